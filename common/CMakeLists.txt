list(APPEND CMAKE_MODULE_PATH ${CMAKE_CURRENT_SOURCE_DIR}/cmake)
set(CMAKE_FIND_PACKAGE_TARGETS_GLOBAL ON)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(Iconv REQUIRED)
find_package(LibArchive REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenCL REQUIRED)
find_package(OpenCLHeaders REQUIRED)
find_package(OpenCLHeadersCpp REQUIRED)
find_package(Stb REQUIRED)
find_package(Threads REQUIRED)
find_package(Toml REQUIRED)

# Adds the sources of the named folders to a target, but for a program's entry point.
function(gpulab_add_folders target)
  list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE patterns)
  file(GLOB sources CONFIGURE_DEPENDS ${patterns})
  list(FILTER sources EXCLUDE REGEX "/cli/main\\.cpp$")
  target_sources(${target} PRIVATE ${sources})
  gpulab_compile_by_folder(${target})
endfunction()

# What the workers share with the program. It knows no exercise and no score.
add_library(gpulab_base STATIC)
gpulab_add_folders(gpulab_base exercise os protocol text)
target_include_directories(gpulab_base PUBLIC .)
target_link_libraries(gpulab_base PUBLIC fmt::fmt nlohmann_json::nlohmann_json Threads::Threads)

add_library(gpulab_common STATIC)
gpulab_add_folders(gpulab_common bench check checker cli course explain host/check host/judge judge
  launch picture report scheme source zip)
target_link_libraries(gpulab_common PUBLIC gpulab_base gpulab_record Stb::Stb
  PRIVATE CLI11::CLI11 Iconv::Iconv LibArchive::LibArchive Toml::Toml)

include(Assets)
set(style page.css drawings.css)
set(script elements.js accesses.js bands.js line_view.js grid_view.js spotlight.js
  launch_figure.js pictures.js main.js)
list(TRANSFORM style PREPEND explain/assets/)
list(TRANSFORM script PREPEND explain/assets/)
gpulab_embed_assets(gpulab_common explain_assets STYLE ${style} SCRIPT ${script})
gpulab_embed_assets(gpulab_common bench_assets STYLE explain/assets/page.css bench/assets/bench.css)

add_executable(gpulab-device)
gpulab_add_folders(gpulab-device device)
target_link_libraries(gpulab-device PRIVATE gpulab_base OpenCL::HeadersCpp OpenCL::OpenCL)
# Whatever this depends on is installed beside the program.
add_custom_target(gpulab_workers)
add_dependencies(gpulab_workers gpulab-device)
add_subdirectory(host)

# Launch code is compiled against headers that travel inside the program.
foreach(header queue request)
  file(READ launch/answer/${header}.hpp ${header}_header)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS launch/answer/${header}.hpp)
endforeach()
configure_file(cmake/launch_headers.cpp.in ${PROJECT_BINARY_DIR}/generated/launch_headers.cpp @ONLY)
target_sources(gpulab_common PRIVATE ${PROJECT_BINARY_DIR}/generated/launch_headers.cpp)
add_executable(gpulab-launch launch/worker/main.cpp host/worker/watched_library.cpp)
target_link_libraries(gpulab-launch PRIVATE gpulab_base ${CMAKE_DL_LIBS})
add_dependencies(gpulab_workers gpulab-launch)

add_subdirectory(simulator)

# The students' tree comes without the tests, which hold right answers.
if(BUILD_TESTING AND EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/tests/CMakeLists.txt)
  add_subdirectory(tests)
endif()
