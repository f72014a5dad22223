#pragma once

#include <functional>
#include <map>
#include <memory>

#include "protocol/build.hpp"

namespace clang {
class Preprocessor;
}  // namespace clang

namespace llvm {
class LLVMContext;
class Module;
}  // namespace llvm

namespace gpulab::simulator {

/// Clang's opencl-c-base.h, which travels inside the program so that a compiler run opens no file.
extern const char* const opencl_base_header;

/// Ends the process with this build as its answer, since nothing can be thrown through Clang.
using GiveUp = std::function<void(const Build&)>;

/// What a host program may give a compiler beside the source.
struct Surroundings {
  /// Clang's own words.
  std::vector<std::string> options{};
  /// By the name that an #include gives.
  std::map<std::string, std::string> headers{};
  /// For a program that is no answer. It may include files, and this watches in place of the
  /// limit on macros.
  std::function<void(clang::Preprocessor&)> watch{};
};

/// Where Clang sees the source and the headers.
constexpr std::string_view source_folder = "/kit/";

/// Compiles without optimising, because an optimiser removes faulty reads and barriers. Fills in
/// the build's log, its settled source, its varying macros and its suspects. Null if the source has
/// an error.
std::unique_ptr<llvm::Module> run_clang(const std::string& source, llvm::LLVMContext& context,
                                        Build& build, const GiveUp& give_up,
                                        const Surroundings& surroundings = {});

}  // namespace gpulab::simulator
