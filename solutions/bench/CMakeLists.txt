add_executable(gpulab-model-bench model_bench.cpp)
target_link_libraries(gpulab-model-bench PRIVATE gpulab_labs gpulab_common)
add_dependencies(gpulab-model-bench gpulab_workers)
