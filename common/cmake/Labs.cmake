# Turns each labs/LAB/definition/NAME.cpp into an entry of the course and a CTest test.

function(gpulab_add_exercise_test lab name)
  add_test(NAME ${name} COMMAND gpulab check ${name} --skip-code 77)
  set_tests_properties(${name} PROPERTIES LABELS "labs;${lab}" SKIP_RETURN_CODE 77)
endfunction()

# The program loads NAME.own.cpp and NAME.so by itself: see course/definition_file.hpp.
file(GLOB definitions CONFIGURE_DEPENDS
  ${PROJECT_SOURCE_DIR}/labs/*/definition/*.cpp ${PROJECT_SOURCE_DIR}/labs/*/definition/*.so)
foreach(definition IN LISTS definitions)
  if(definition MATCHES "/([^/]+)/definition/([^/.]+)\\.(own\\.cpp|so)$")
    gpulab_add_exercise_test(${CMAKE_MATCH_1} ${CMAKE_MATCH_2})
  endif()
endforeach()
list(FILTER definitions EXCLUDE REGEX "\\.(own\\.cpp|so)$")

set(declarations "")
set(entries "")
set(gpulab_exercises "")
foreach(definition IN LISTS definitions)
  if(NOT definition MATCHES "/([0-9][0-9]-[a-z0-9-]+)/definition/([a-z][a-z0-9_]*)\\.cpp$")
    message(FATAL_ERROR "${definition}: a definition is labs/NN-topic/definition/name.cpp, "
      "in lower-case letters and digits")
  endif()
  set(lab ${CMAKE_MATCH_1})
  set(name ${CMAKE_MATCH_2})
  if(DEFINED lab_of_${name})
    message(FATAL_ERROR "The exercise ${name} is defined in both labs/${lab_of_${name}} and "
      "labs/${lab}. Rename one: some submissions arrive with no folders.")
  endif()
  set(lab_of_${name} ${lab})
  list(APPEND gpulab_exercises ${name})

  string(APPEND declarations "namespace ${name} {\nExercise define();\n}\n")
  string(APPEND entries "      {\"${lab}\", \"${name}\", with_form<labs::${name}::define>},\n")
  gpulab_add_exercise_test(${lab} ${name})
endforeach()

configure_file(${CMAKE_CURRENT_LIST_DIR}/definitions.cpp.in generated/definitions.cpp @ONLY)
add_library(gpulab_labs OBJECT ${definitions})
if(definitions)
  gpulab_compile_by_folder(gpulab_labs)
endif()
target_sources(gpulab_labs PRIVATE ${PROJECT_BINARY_DIR}/generated/definitions.cpp)
target_link_libraries(gpulab_labs PUBLIC gpulab_check)
