# Finds Oclgrind's core library, and the LLVM that it was built with.
#
#   Oclgrind_ROOT          the prefix of a self-built Oclgrind
#   Oclgrind_LLVM_CONFIG   the llvm-config of its LLVM, where that cannot be told from the library
#
# Defines the target Oclgrind::Oclgrind.

find_path(Oclgrind_INCLUDE_DIR oclgrind/Plugin.h)
find_library(Oclgrind_LIBRARY oclgrind)

if(Oclgrind_LIBRARY AND NOT Oclgrind_LLVM_CONFIG)
  file(STRINGS ${Oclgrind_LIBRARY} needed REGEX "^libLLVM(-|\\.so\\.)[0-9]+" LIMIT_COUNT 1)
  string(REGEX MATCH "[0-9]+" major "${needed}")
  if(major)
    find_program(Oclgrind_LLVM_CONFIG llvm-config-${major})
  endif()
endif()

if(Oclgrind_LLVM_CONFIG)
  execute_process(COMMAND ${Oclgrind_LLVM_CONFIG} --includedir
    OUTPUT_VARIABLE llvm_includes OUTPUT_STRIP_TRAILING_WHITESPACE)
  execute_process(COMMAND ${Oclgrind_LLVM_CONFIG} --libfiles --link-shared
    OUTPUT_VARIABLE Oclgrind_LLVM_LIBRARY OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  find_path(Oclgrind_LLVM_INCLUDE_DIR llvm/IR/Module.h PATHS ${llvm_includes} NO_DEFAULT_PATH)
endif()

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(Oclgrind REQUIRED_VARS
  Oclgrind_LIBRARY Oclgrind_INCLUDE_DIR Oclgrind_LLVM_INCLUDE_DIR Oclgrind_LLVM_LIBRARY)

if(Oclgrind_FOUND AND NOT TARGET Oclgrind::Oclgrind)
  add_library(Oclgrind::Oclgrind INTERFACE IMPORTED)
  target_include_directories(Oclgrind::Oclgrind INTERFACE
    ${Oclgrind_INCLUDE_DIR} ${Oclgrind_LLVM_INCLUDE_DIR})
  target_link_libraries(Oclgrind::Oclgrind INTERFACE ${Oclgrind_LIBRARY} ${Oclgrind_LLVM_LIBRARY})
  # Oclgrind has no type information for a plugin's base class to link against.
  target_compile_options(Oclgrind::Oclgrind INTERFACE -fno-rtti)
endif()
