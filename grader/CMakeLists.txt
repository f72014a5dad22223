find_library(NETTLE_LIBRARY nettle REQUIRED)

add_library(gpulab_grader STATIC)
gpulab_add_folders(gpulab_grader authoring cli cluster export gradescope handout intake lms marking
  publish report sandbox similarity store)
target_include_directories(gpulab_grader PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(gpulab_grader PUBLIC gpulab_common LibArchive::LibArchive
  PRIVATE ${NETTLE_LIBRARY})
gpulab_embed_assets(gpulab_grader report_assets
  STYLE ../common/explain/assets/page.css report/assets/report.css
  SCRIPT ../common/explain/assets/elements.js report/assets/marks_table.js
    report/assets/answer_view.js report/assets/main.js)

add_subdirectory(bench)
add_subdirectory(sandbox)
if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
