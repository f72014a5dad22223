# The Debian package, which `cpack` makes in the build folder.

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_PACKAGE_CONTACT "gpulab maintainers" CACHE STRING "The package's maintainer")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "lab kit for a course in GPU programming with OpenCL")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "Writes the students' handout, checks their kernels and host code, and grades
a class. It needs no GPU, and holds no solutions.")
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/OpenFolders.cmake)
set(CPACK_VERBATIM_VARIABLES ON)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
# This finds what the programs link, Clang's and LLVM's libraries included.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# A driver; PoCL's linker and addr2line; and what answers and definitions in C++ are compiled with.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
  "pocl-opencl-icd | opencl-icd, binutils, g++, libfmt-dev, opencl-c-headers, opencl-clhpp-headers")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS bash-completion)

include(CPack)
