#include "workers/simulator/front/compile.hpp"

#include <llvm/Support/thread.h>

#include <future>

#include "protocol/signature_match.hpp"
#include "workers/simulator/front/build_options.hpp"
#include "workers/simulator/front/inspect.hpp"
#include "workers/simulator/front/lower.hpp"
#include "workers/simulator/front/translator.hpp"
#include "workers/simulator/front/variables.hpp"

namespace gpulab::simulator {
namespace {

Compiled compile_here(const Job& job, const GiveUp& give_up) {
  Compiled compiled;
  Build& build = compiled.build;
  llvm::LLVMContext context;
  const std::unique_ptr<llvm::Module> module =
      run_clang(job.source, context, build, give_up,
                {job.options.empty() ? std::vector<std::string>{} : clang_options(job.options)});
  if (!module) {
    return compiled;
  }
  for (llvm::Function& function : *module) {
    tag_variables(function);
    mark_swizzles(function);
  }

  build.kernels = describe_kernels(*module);
  std::map<std::string, llvm::Function*> wanted;
  for (const KernelInfo& kernel : job.kernels) {
    llvm::Function* function = module->getFunction(kernel.name);
    if (function != nullptr && is_kernel(*function) &&
        wanted.emplace(kernel.name, function).second) {
      find_features(*function, build.features);
    }
  }
  if (!can_run(job, build)) {
    return compiled;
  }
  const bool with_notes =
      llvm::any_of(job.runs, [](const Run& run) { return run.following.wanted; });
  if (with_notes) {
    llvm::for_each(*module, note_results);
  }
  try {
    for (const auto& [name, function] : wanted) {
      compiled.program[name] = Translator(*function, build.features, with_notes).translate();
    }
  } catch (const Refusal& refusal) {
    build.features.push_back(refusal.feature);
  }
  return compiled;
}

}  // namespace

void with_deep_stack(const std::function<void()>& work) {
  // Clang recurses as deeply as the source nests. With a stack as large as the worker's memory, no
  // source ends in a crash: it meets the limit on memory first.
  constexpr unsigned stack_bytes = 2U << 30U;
  std::packaged_task<void()> task(work);
  llvm::thread(std::optional(stack_bytes), [&] { task(); }).join();
  task.get_future().get();
}

Compiled compile(const Job& job, const GiveUp& give_up) {
  Compiled compiled;
  with_deep_stack([&] { compiled = compile_here(job, give_up); });
  return compiled;
}

}  // namespace gpulab::simulator
