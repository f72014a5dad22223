find_package(GTest REQUIRED)

add_library(gpulab_test_support STATIC)
gpulab_add_folders(gpulab_test_support support)
target_link_libraries(gpulab_test_support PUBLIC gpulab_common GTest::gmock GTest::gtest_main)

# A test program from the current folder's sources, a few to each compiler run.
function(gpulab_add_tests target)
  file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
  add_executable(${target} ${sources})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 6)
  target_compile_options(${target} PRIVATE -O0)
  target_link_libraries(${target} PRIVATE gpulab_test_support gpulab_labs)
  add_dependencies(${target} gpulab)
  # Here, since CMake 3.25 keeps the path of its script in a variable of the including scope.
  include(GoogleTest)
  gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
    PROPERTIES LABELS kit TIMEOUT 600)
endfunction()

gpulab_add_tests(gpulab-common-tests)
