# For a handout that has the packed program: nothing is built, and each test calls the launcher.

enable_testing()
file(GLOB stubs CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/labs/*/definition/*.stub)
foreach(stub IN LISTS stubs)
  string(REGEX MATCH "/([^/]+)/definition/([^/]+)\\.stub$" found ${stub})
  add_test(NAME ${CMAKE_MATCH_2}
    COMMAND sh ${PROJECT_SOURCE_DIR}/gpulab check ${CMAKE_MATCH_2} --skip-code 77)
  set_tests_properties(${CMAKE_MATCH_2} PROPERTIES LABELS "labs;${CMAKE_MATCH_1}" SKIP_RETURN_CODE 77)
endforeach()
