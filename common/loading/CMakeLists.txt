gpulab_folder(loading USES check LIBRARIES ${CMAKE_DL_LIBS})

# A loaded definition calls the functions of exercise/ in the program.
target_link_options(gpulab_loading INTERFACE -rdynamic)

# It is compiled against headers that travel inside the program, so the two always agree.
set(common ${PROJECT_SOURCE_DIR}/common)
file(GLOB headers CONFIGURE_DEPENDS RELATIVE ${common} ${common}/exercise/*.hpp)
set(entries "")
foreach(header IN LISTS headers ITEMS base/image/image.hpp)
  file(READ ${common}/${header} text)
  string(APPEND entries "      {\"common/${header}\", R\"header(${text})header\"},\n")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${common}/${header})
endforeach()
configure_file(interface.cpp.in ${PROJECT_BINARY_DIR}/generated/exercise_interface.cpp @ONLY)
target_sources(gpulab_loading PRIVATE ${PROJECT_BINARY_DIR}/generated/exercise_interface.cpp)
