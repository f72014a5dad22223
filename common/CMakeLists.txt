list(APPEND CMAKE_MODULE_PATH ${CMAKE_CURRENT_SOURCE_DIR}/cmake)
set(CMAKE_FIND_PACKAGE_TARGETS_GLOBAL ON)
find_package(ClangFrontEnd REQUIRED)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(Iconv REQUIRED)
find_package(LibArchive REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenCL REQUIRED)
find_package(OpenCLHeaders REQUIRED)
find_package(OpenCLHeadersCpp REQUIRED)
find_package(Threads REQUIRED)

# For a library that brings no CMake package: its target, a header, and its file if it has one.
function(gpulab_find name header)
  find_path(${name}_INCLUDE_DIR ${header} PATH_SUFFIXES stb REQUIRED)
  add_library(${name} INTERFACE IMPORTED GLOBAL)
  target_include_directories(${name} INTERFACE ${${name}_INCLUDE_DIR})
  if(ARGN)
    find_library(${name}_LIBRARY ${ARGN} REQUIRED)
    target_link_libraries(${name} INTERFACE ${${name}_LIBRARY})
  endif()
endfunction()
gpulab_find(Stb stb_image.h stb)
gpulab_find(Toml toml++/toml.h)
gpulab_find(Utf8proc utf8proc.h utf8proc)

include(Assets)
include(Folders)

# The map of common/. Each folder uses only folders above it.
gpulab_folder(base/os LIBRARIES fmt::fmt Threads::Threads)
gpulab_folder(base/text LIBRARIES fmt::fmt Iconv::Iconv Utf8proc)
gpulab_folder(base/archive LIBRARIES LibArchive::LibArchive)
gpulab_folder(base/image USES base/os LIBRARIES Stb)
gpulab_folder(base/markup USES base/text)
gpulab_folder(exercise USES base/image)
gpulab_folder(protocol USES base/os base/text exercise LIBRARIES nlohmann_json::nlohmann_json)
gpulab_folder(protocol/record USES protocol LIBRARIES OpenCL::Headers)
gpulab_folder(protocol/sanitize USES protocol/record)
add_subdirectory(workers)
gpulab_folder(course/source USES protocol)
gpulab_folder(course USES course/source LIBRARIES Toml)
gpulab_folder(run USES course protocol/record)
gpulab_folder(judge USES course protocol/record)
add_subdirectory(estimate)
gpulab_folder(check/kind USES estimate judge run)
gpulab_folder(check/kernel USES check/kind)
# Each further kind of exercise declares its own folder.
file(GLOB kinds CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} check/*/CMakeLists.txt)
list(TRANSFORM kinds REPLACE /CMakeLists.txt "")
foreach(kind IN LISTS kinds)
  add_subdirectory(${kind})
endforeach()
gpulab_folder(check/cases USES check/kind)
gpulab_folder(check/trace USES check/kind)
gpulab_folder(check USES check/cases check/kernel check/trace ${kinds})
gpulab_folder(check/timing USES check)
add_subdirectory(loading)
gpulab_folder(sanitize USES check protocol/sanitize)
gpulab_folder(report USES base/markup check)
gpulab_folder(report/trace USES report)
gpulab_folder(report/explain USES report/trace)
gpulab_folder(report/timing USES check/timing report)
gpulab_folder(report/sanitize USES report/explain sanitize)
gpulab_folder(cli USES base/archive loading report/explain report/sanitize report/timing
  LIBRARIES CLI11::CLI11)

# The recorder and the sanitizer are shared libraries.
set_target_properties(gpulab_base_image gpulab_base_os gpulab_base_text gpulab_exercise
  gpulab_protocol gpulab_protocol_record gpulab_protocol_sanitize
  PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_definitions(gpulab_protocol_record PUBLIC CL_TARGET_OPENCL_VERSION=120)

set(script accesses.js bands.js line_view.js grid_view.js spotlight.js launch_figure.js pictures.js
  value_tables.js stepper.js inside.js main.js)
list(TRANSFORM script PREPEND report/explain/assets/)
gpulab_embed_assets(gpulab_report_explain explain_assets
  STYLE report/assets/page.css report/explain/assets/drawings.css
    report/explain/assets/warps.css report/explain/assets/inside.css
  SCRIPT report/assets/elements.js ${script})
gpulab_embed_assets(gpulab_report_timing bench_assets
  STYLE report/assets/page.css report/timing/assets/timing.css)

# The students' tree comes without the tests, which hold right answers.
if(BUILD_TESTING AND EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/tests/CMakeLists.txt)
  add_subdirectory(tests)
endif()
