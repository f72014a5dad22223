cmake_minimum_required(VERSION 3.22)
cmake_host_system_information(RESULT processor QUERY OS_PLATFORM)
option(GPULAB_PREBUILT "Build nothing in a handout that has the packed program" ON)
if(GPULAB_PREBUILT AND EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/gpulab-${processor}.tar.gz)
  project(gpulab LANGUAGES NONE)
  include(common/cmake/Prebuilt.cmake)
  return()
endif()

cmake_minimum_required(VERSION 3.25)
project(gpulab VERSION 0.1.0 LANGUAGES C CXX)

include(common/cmake/Settings.cmake)
option(BUILD_TESTING "Build the kit's own tests" ON)
enable_testing()

add_subdirectory(common)
include(common/cmake/Labs.cmake)

# The students' tree has no grader, and its program no instructor's commands.
if(EXISTS ${PROJECT_SOURCE_DIR}/grader/CMakeLists.txt)
  add_subdirectory(grader)
  add_executable(gpulab grader/cli/main.cpp)
  target_link_libraries(gpulab PRIVATE gpulab_grader_cli)
else()
  add_executable(gpulab common/cli/main.cpp)
endif()
target_link_libraries(gpulab PRIVATE gpulab_labs gpulab_cli)
add_dependencies(gpulab gpulab_workers)

# Last, when every worker is known. The students' tree has nothing to install.
include(grader/deploy/install/Install.cmake OPTIONAL)
