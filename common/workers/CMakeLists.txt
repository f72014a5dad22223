# The programs that run an answer. They link no lab, and know no expected output and no score.

gpulab_folder(workers/simulator/built_ins USES protocol)
gpulab_folder(workers/simulator/code USES workers/simulator/built_ins)
gpulab_folder(workers/simulator/analysis USES workers/simulator/code)
gpulab_folder(workers/simulator/machine USES workers/simulator/analysis)
gpulab_folder(workers/simulator/journal USES workers/simulator/machine)
gpulab_folder(workers/simulator/front USES protocol/sanitize workers/simulator/code
  LIBRARIES ClangFrontEnd::ClangFrontEnd)
gpulab_folder(workers/simulator PROGRAM gpulab-simulator
  USES workers/simulator/front workers/simulator/journal)

gpulab_folder(workers/opencl USES protocol LIBRARIES OpenCL::HeadersCpp OpenCL::OpenCL)
gpulab_folder(workers/device PROGRAM gpulab-device USES workers/opencl)

gpulab_folder(workers/loader USES protocol LIBRARIES ${CMAKE_DL_LIBS})
gpulab_folder(workers/recorder MODULE gpulab-recorder USES protocol/record workers/loader)
gpulab_folder(workers/sanitizer MODULE gpulab-sanitizer USES protocol/sanitize
  LIBRARIES ${CMAKE_DL_LIBS})
gpulab_folder(workers/host/answer)
gpulab_folder(workers/host PROGRAM gpulab-host
  USES protocol/record workers/host/answer workers/loader workers/opencl)
gpulab_folder(workers/launch/answer)
gpulab_folder(workers/launch PROGRAM gpulab-launch USES workers/launch/answer workers/loader)

# Whatever this depends on is installed beside the program.
add_custom_target(gpulab_workers)
add_dependencies(gpulab_workers
  gpulab-device gpulab-host gpulab-launch gpulab-recorder gpulab-sanitizer gpulab-simulator)

# These run every large case, so they are always built for speed.
foreach(part analysis built_ins code machine)
  target_compile_options(gpulab_workers_simulator_${part}
    PRIVATE -O3 -fno-math-errno -fno-trapping-math)
endforeach()
file(READ ${ClangFrontEnd_OPENCL_HEADER} opencl_base_header)
configure_file(../cmake/opencl_header.cpp.in ${PROJECT_BINARY_DIR}/generated/opencl_header.cpp @ONLY)
target_sources(gpulab_workers_simulator_front PRIVATE ${PROJECT_BINARY_DIR}/generated/opencl_header.cpp)

target_compile_definitions(gpulab-recorder PRIVATE CL_USE_DEPRECATED_OPENCL_1_1_APIS)
# As a layer it must reach its own functions, not the loader's of the same names.
target_link_options(gpulab-recorder PRIVATE LINKER:-Bsymbolic-functions)
# The sanitizer lives in a user's program, and shares no name with it but those of OpenCL.
set(exports ${PROJECT_BINARY_DIR}/generated/sanitizer.map)
file(CONFIGURE OUTPUT ${exports} CONTENT "{ global: cl[A-Z]*; local: *; };")
target_link_options(gpulab-sanitizer PRIVATE
  LINKER:-Bsymbolic-functions "LINKER:--version-script=${exports}")
set_target_properties(gpulab-recorder gpulab-sanitizer PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
set_target_properties(gpulab-host PROPERTIES BUILD_RPATH $ORIGIN)
