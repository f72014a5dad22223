# Builds everything with AddressSanitizer and UBSan. Any report ends its program.

# LLVM's classes may have no type information for the vptr check to read.
set(sanitizers -fsanitize=address,undefined -fno-sanitize=vptr -fno-sanitize-recover=all)
add_compile_options(${sanitizers} -g1 -fno-omit-frame-pointer)
add_link_options(${sanitizers})

function(gpulab_sanitize_workers)
  get_target_property(workers gpulab_workers MANUALLY_ADDED_DEPENDENCIES)
  # The probe stands in for a worker in the sandbox's tests. The two benchmarks load a driver, as
  # workers do, and PoCL leaks.
  foreach(worker IN LISTS workers ITEMS sandbox-probe bare-launch gpulab-peers)
    if(TARGET ${worker})
      target_sources(${worker} PRIVATE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/sanitized_worker.cpp)
    endif()
  endforeach()
endfunction()
cmake_language(DEFER CALL gpulab_sanitize_workers)
