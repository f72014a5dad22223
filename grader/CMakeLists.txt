add_library(gpulab_grader STATIC)
gpulab_add_folders(gpulab_grader authoring cli export intake lms marking)
target_include_directories(gpulab_grader PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(gpulab_grader PUBLIC gpulab_common)

add_subdirectory(sandbox)
find_library(NETTLE_LIBRARY nettle REQUIRED)
gpulab_add_folders(gpulab_grader cluster gradescope sandbox store)
target_link_libraries(gpulab_grader PRIVATE ${NETTLE_LIBRARY})

gpulab_add_folders(gpulab_grader handout report similarity)
gpulab_embed_assets(gpulab_grader report_assets
  STYLE ../common/explain/assets/page.css report/assets/report.css
  SCRIPT ../common/explain/assets/elements.js report/assets/marks_table.js
    report/assets/answer_view.js report/assets/main.js)

target_link_libraries(gpulab_grader PUBLIC LibArchive::LibArchive)

add_subdirectory(bench)
if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
