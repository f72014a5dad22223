#include "workers/simulator/front/user_program.hpp"

#include <llvm/IR/DiagnosticHandler.h>
#include <llvm/Linker/Linker.h>

#include <filesystem>

#include "base/text/text.hpp"
#include "workers/simulator/front/build_options.hpp"
#include "workers/simulator/front/file_list.hpp"
#include "workers/simulator/front/inspect.hpp"
#include "workers/simulator/front/lower.hpp"
#include "workers/simulator/front/translator.hpp"
#include "workers/simulator/front/variables.hpp"

namespace gpulab::simulator {
namespace {

/// Without a handler, LLVM ends the process on an error of its linker.
struct QuietHandler : llvm::DiagnosticHandler {
  bool handleDiagnostics(const llvm::DiagnosticInfo& /*diagnostic*/) override { return true; }
};

std::string first_error_in(const std::string& log) {
  constexpr std::string_view lead = "error: ";
  const std::size_t start = log.find(lead);
  return start == std::string::npos ? "" : split_lines(log.substr(start + lead.size())).at(0);
}

bool looks_at_language(const sanitize::ListedFile& file) {
  return contains(file.text, "__OPENCL_C_VERSION__") || contains(file.text, "__opencl_c_") ||
         contains(file.text, "__cplusplus");
}

std::string obstacle_text(const Feature& feature) {
  switch (feature.kind) {
    case Feature::Kind::undefined_function:
      return "the simulator does not know the function " + feature.name;
    case Feature::Kind::recursion:
      return feature.name + " is recursive, which OpenCL C does not allow";
    case Feature::Kind::local_memory:
    case Feature::Kind::private_memory:
      return "its arrays take " + count_of(feature.bytes, "byte") + ", too many for the simulator";
    case Feature::Kind::too_large:
      return "it is too large for the simulator";
    default:
      return "it uses an extension that the simulator does not have";
  }
}

}  // namespace

UserProgram::UserProgram(const std::vector<sanitize::Unit>& units)
    : context_(std::make_unique<llvm::LLVMContext>()) {
  context_->setDiagnosticHandler(std::make_unique<QuietHandler>());
  for (const sanitize::Unit& unit : units) {
    std::unique_ptr<llvm::Module> module = compile_unit(unit);
    if (!module_) {
      module_ = std::move(module);
    } else if (llvm::Linker::linkModules(*module_, std::move(module))) {
      throw Obstacle("the simulator cannot link its program");
    }
  }
  for (llvm::Function& function : *module_) {
    tag_variables(function);
    mark_swizzles(function);
  }
  kernels_ = describe_kernels(*module_);
}

UserProgram::~UserProgram() = default;

std::unique_ptr<llvm::Module> UserProgram::compile_unit(const sanitize::Unit& unit) {
  std::vector<std::string> options = clang_options(unit.options);
  // Drivers look for headers in the current folder too.
  options.emplace_back("-I.");
  std::error_code folder_is_gone;
  std::filesystem::current_path(unit.folder, folder_is_gone);

  Build build;
  std::unique_ptr<llvm::Module> module =
      run_clang(unit.text, *context_, build, {},
                {options, unit.headers,
                 [this](clang::Preprocessor& preprocessor) { list_files(preprocessor, files_); }});
  // CL/opencl.hpp asks for 2.0 by itself. Code that is also 1.2, and cannot tell, means the same.
  if (asks_for_later_language(unit.options) &&
      (!module || std::ranges::any_of(files_, looks_at_language))) {
    throw Obstacle("its program is in a later language than OpenCL C 1.2");
  }
  if (!module) {
    throw Obstacle("the simulator cannot compile its program (" + first_error_in(build.log) + ")");
  }
  return module;
}

const Kernel& UserProgram::kernel(const std::string& name) {
  if (const auto known = translated_.find(name); known != translated_.end()) {
    return known->second;
  }
  llvm::Function& function = *module_->getFunction(name);
  std::vector<Feature> features;
  find_features(function, features);
  if (const auto bar = std::ranges::find_if(features, prevents_running); bar != features.end()) {
    throw Obstacle(obstacle_text(*bar));
  }
  try {
    return translated_[name] = Translator(function, features).translate();
  } catch (const Refusal& refusal) {
    throw Obstacle(obstacle_text(refusal.feature));
  }
}

}  // namespace gpulab::simulator
