gpulab_folder(check/launch USES check/kernel workers/launch/answer)

# Launch code is compiled against headers that travel inside the program.
foreach(header queue request)
  set(path ../../workers/launch/answer/${header}.hpp)
  file(READ ${path} ${header}_header)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
endforeach()
configure_file(headers.cpp.in ${PROJECT_BINARY_DIR}/generated/launch_headers.cpp @ONLY)
target_sources(gpulab_check_launch PRIVATE ${PROJECT_BINARY_DIR}/generated/launch_headers.cpp)
