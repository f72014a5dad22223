find_package(GTest REQUIRED)

gpulab_folder(tests/support USES cli LIBRARIES GTest::gmock GTest::gtest_main)

# A test program from the sources below the current folder, a few to each compiler run.
function(gpulab_add_tests target)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *_test.cpp)
  add_executable(${target} ${sources})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 6)
  target_compile_options(${target} PRIVATE -O0)
  target_link_libraries(${target} PRIVATE gpulab_tests_support gpulab_labs)
  add_dependencies(${target} gpulab)
  # Here, since CMake 3.25 keeps the path of its script in a variable of the including scope.
  include(GoogleTest)
  gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
    PROPERTIES LABELS kit TIMEOUT 600)
endfunction()

gpulab_add_tests(gpulab-common-tests)
target_link_libraries(gpulab-common-tests PRIVATE gpulab_workers_simulator_analysis)
add_subdirectory(programs)
