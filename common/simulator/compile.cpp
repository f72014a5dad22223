#include "simulator/compile.hpp"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/Module.h>

#include <stdexcept>

#include "protocol/signature_match.hpp"
#include "simulator/inspect.hpp"
#include "simulator/lower.hpp"

namespace gpulab::simulator {
namespace {

// Oclgrind's optimiser hides faults, and makes instructions that its interpreter does not know.
// The warnings are those that point at real mistakes in a learner's kernel.
constexpr const char* build_options =
    "-cl-std=CL1.2 -cl-opt-disable -Wunused-value -Wparentheses -Wmisleading-indentation "
    "-Werror=implicit-function-declaration -ferror-limit 20";

std::unique_ptr<llvm::Module> module_of(const oclgrind::Program& program,
                                        llvm::LLVMContext& context) {
  std::string bitcode(program.getBinarySize(), '\0');
  program.getBinary(reinterpret_cast<unsigned char*>(bitcode.data()));
  auto module = llvm::parseBitcodeFile({bitcode, "program"}, context);
  if (!module) {
    throw std::runtime_error(llvm::toString(module.takeError()));
  }
  return std::move(*module);
}

}  // namespace

Compiled compile(const oclgrind::Context& context, const Job& job) {
  oclgrind::Program original(&context, job.source);
  Compiled compiled;
  Build& build = compiled.build;
  std::string options = build_options;
  for (const char* keyword : {"asm", "__asm", "__asm__"}) {
    options.append(" -D").append(keyword).append("=").append(assembly_marker);
  }
  build.succeeded = original.build(oclgrind::Program::BUILD, options.c_str());
  build.log = original.getBuildLog();
  if (!build.succeeded) {
    return compiled;
  }

  llvm::LLVMContext scratch;
  const std::unique_ptr<llvm::Module> module = module_of(original, scratch);
  build.kernels = describe_kernels(*module);
  build.features = find_features(*module, job.kernels);
  if (!can_run(job, build)) {
    return compiled;
  }

  for (const KernelInfo& kernel : job.kernels) {
    lower(*module->getFunction(kernel.name));
  }
  std::string bitcode;
  llvm::raw_string_ostream stream(bitcode);
  llvm::WriteBitcodeToFile(*module, stream);
  stream.flush();
  compiled.program.reset(oclgrind::Program::createFromBitcode(
      &context, reinterpret_cast<const unsigned char*>(bitcode.data()), bitcode.size()));
  if (!compiled.program) {
    throw std::runtime_error("Oclgrind cannot load the lowered program");
  }
  return compiled;
}

}  // namespace gpulab::simulator
