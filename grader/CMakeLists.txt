gpulab_find(Nettle nettle/sha2.h nettle)
gpulab_find(Zlib zlib.h z)
gpulab_find(Seccomp seccomp.h seccomp)

# The map of grader/. Each folder uses only common/ and folders above it.
gpulab_folder(grader/lms USES base/archive base/os base/text)
gpulab_folder(grader/intake USES course grader/lms LIBRARIES Zlib)
gpulab_folder(grader/sandbox/wrapper PROGRAM gpulab-confine USES base/os LIBRARIES Seccomp)
gpulab_folder(grader/sandbox USES run)
gpulab_folder(grader/marking USES check/timing grader/intake report LIBRARIES Nettle)
gpulab_folder(grader/authoring USES report)
gpulab_folder(grader/publish/similarity USES grader/authoring grader/intake)
gpulab_folder(grader/publish/report USES grader/marking grader/publish/similarity)
gpulab_folder(grader/publish USES grader/publish/report)
gpulab_folder(grader/publish/totals USES grader/publish)
gpulab_folder(grader/deploy/handout USES base/archive loading report)
gpulab_folder(grader/deploy/gradescope USES grader/deploy/handout)
gpulab_folder(grader/cli
  USES cli grader/authoring grader/deploy/gradescope grader/publish/totals grader/sandbox)

add_dependencies(gpulab_workers gpulab-confine)

set(assets publish/report/assets)
gpulab_embed_assets(gpulab_grader_publish_report report_assets
  STYLE ../common/report/assets/page.css ${assets}/report.css
  SCRIPT ../common/report/assets/elements.js ${assets}/marks_table.js ${assets}/answer_view.js
    ${assets}/main.js ${assets}/review.js)
gpulab_embed_assets(gpulab_grader_publish_totals totals_assets
  STYLE ../common/report/assets/page.css publish/totals/totals.css)

# An autograder's copy of the kit has neither.
if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/perf/CMakeLists.txt)
  add_subdirectory(perf)
endif()
if(BUILD_TESTING AND EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/tests/CMakeLists.txt)
  add_subdirectory(tests)
endif()
