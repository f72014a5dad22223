#pragma once

#include <memory>
#include <stdexcept>

#include "protocol/sanitize/unit.hpp"
#include "workers/simulator/code/kernel.hpp"
#include "workers/simulator/front/clang.hpp"

namespace gpulab::simulator {

/// What keeps the simulator from a program or a kernel, in words that complete "because".
struct Obstacle : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// OpenCL C from any host program. No exercise's rule applies to it. All here throws `Obstacle`,
/// and needs `with_deep_stack`.
class UserProgram {
 public:
  /// Compiles the units, and links them.
  explicit UserProgram(const std::vector<sanitize::Unit>& units);
  UserProgram(const UserProgram&) = delete;
  UserProgram& operator=(const UserProgram&) = delete;
  ~UserProgram();

  [[nodiscard]] const std::vector<sanitize::ListedFile>& files() const { return files_; }
  [[nodiscard]] const std::vector<KernelInfo>& kernels() const { return kernels_; }
  /// A library may have hundreds of kernels, so each is translated when it is first launched.
  const Kernel& kernel(const std::string& name);

 private:
  std::unique_ptr<llvm::Module> compile_unit(const sanitize::Unit& unit);

  std::unique_ptr<llvm::LLVMContext> context_;
  std::unique_ptr<llvm::Module> module_;
  std::vector<sanitize::ListedFile> files_;
  std::vector<KernelInfo> kernels_;
  Program translated_;
};

}  // namespace gpulab::simulator
