find_path(Seccomp_INCLUDE_DIR seccomp.h REQUIRED)
find_library(Seccomp_LIBRARY seccomp REQUIRED)

add_executable(gpulab-confine)
gpulab_add_folders(gpulab-confine wrapper)
target_include_directories(gpulab-confine PRIVATE ${PROJECT_SOURCE_DIR} ${Seccomp_INCLUDE_DIR})
target_link_libraries(gpulab-confine PRIVATE gpulab_base ${Seccomp_LIBRARY})
add_dependencies(gpulab_workers gpulab-confine)
