# toml++ as headers alone, so that the program needs no further library where it runs.

find_path(Toml_INCLUDE_DIR toml++/toml.h)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(Toml REQUIRED_VARS Toml_INCLUDE_DIR)

if(Toml_FOUND AND NOT TARGET Toml::Toml)
  add_library(Toml::Toml INTERFACE IMPORTED)
  target_include_directories(Toml::Toml INTERFACE ${Toml_INCLUDE_DIR})
endif()
