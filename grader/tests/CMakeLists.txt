gpulab_add_tests(gpulab-grader-tests)
target_link_libraries(gpulab-grader-tests PRIVATE gpulab_grader_cli)
find_package(rapidcheck REQUIRED)
target_link_libraries(gpulab-grader-tests PRIVATE rapidcheck)

add_executable(sandbox-probe probe/main.cpp)
target_link_libraries(sandbox-probe PRIVATE Threads::Threads)
add_executable(without-landlock without_landlock/main.cpp)
target_link_libraries(without-landlock PRIVATE Seccomp)
add_dependencies(gpulab-grader-tests sandbox-probe user-sum without-landlock)

add_dependencies(gpulab-grader-tests bare-launch gpulab-model-bench gpulab-peers kit-bench)

# Each exercise's solution, stub, lazy answers, variants, handout and a sample of its mutants.
# The same checks are held against the recorded verdicts.
# The driver takes minutes to compile the wrong variants, so only CI asks it about them.
if(NOT DEFINED ENV{CI})
  set(verify_options --quick)
endif()
foreach(exercise IN LISTS gpulab_exercises)
  add_test(NAME Verify.${exercise} COMMAND gpulab verify ${exercise} --jobs 1 ${verify_options}
    --verdicts ${PROJECT_SOURCE_DIR}/solutions/verdicts.txt)
  set_tests_properties(Verify.${exercise} PROPERTIES LABELS kit TIMEOUT 600)
endforeach()

# For the Layout tests. Every folder is declared by now.
get_property(folders GLOBAL PROPERTY GPULAB_FOLDERS)
file(WRITE ${PROJECT_BINARY_DIR}/folders.txt "${folders}")
