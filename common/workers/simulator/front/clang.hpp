#pragma once

#include <functional>
#include <memory>

#include "protocol/build.hpp"

namespace llvm {
class LLVMContext;
class Module;
}  // namespace llvm

namespace gpulab::simulator {

/// Clang's opencl-c-base.h, which travels inside the program so that a compiler run opens no file.
extern const char* const opencl_base_header;

/// Ends the process with this build as its answer, since nothing can be thrown through Clang.
using GiveUp = std::function<void(const Build&)>;

/// Compiles without optimising, because an optimiser removes faulty reads and barriers. Fills in
/// the build's log, its settled source, its varying macros and its suspects. Null if the source has
/// an error.
std::unique_ptr<llvm::Module> run_clang(const std::string& source, llvm::LLVMContext& context,
                                        Build& build, const GiveUp& give_up);

}  // namespace gpulab::simulator
