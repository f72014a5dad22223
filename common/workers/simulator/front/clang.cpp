#include "workers/simulator/front/clang.hpp"

#include <clang/AST/ASTContext.h>
#include <clang/CodeGen/CodeGenAction.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <clang/Tooling/Tooling.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/VirtualFileSystem.h>

#include <set>

#include "workers/simulator/front/ir.hpp"
#include "workers/simulator/front/macro_watch.hpp"
#include "workers/simulator/front/suspects.hpp"

namespace gpulab::simulator {
namespace {

// Clang crashes on an initialised array of its own event type, so events are pointers here.
constexpr const char* events_header = R"(
#pragma clang system_header
typedef struct __event* __event_t;
#define event_t __event_t
#define __BUILT_IN __attribute__((overloadable))
#define __COPIES(T, to, from) \
  event_t __BUILT_IN async_work_group_copy(to T*, const from T*, size_t, event_t); \
  event_t __BUILT_IN async_work_group_strided_copy(to T*, const from T*, size_t, size_t, event_t);
#define __BOTH_WAYS(T) __COPIES(T, __local, __global) __COPIES(T, __global, __local)
#define __ALL_WIDTHS(T) __BOTH_WAYS(T) __BOTH_WAYS(T##2) __BOTH_WAYS(T##3) __BOTH_WAYS(T##4) \
  __BOTH_WAYS(T##8) __BOTH_WAYS(T##16)
__ALL_WIDTHS(char) __ALL_WIDTHS(uchar) __ALL_WIDTHS(short) __ALL_WIDTHS(ushort) __ALL_WIDTHS(int)
__ALL_WIDTHS(uint) __ALL_WIDTHS(long) __ALL_WIDTHS(ulong) __ALL_WIDTHS(float) __ALL_WIDTHS(double)
void __BUILT_IN wait_group_events(int, event_t*);
)";

std::vector<std::string> clang_command(const std::vector<std::string>& options) {
  llvm::SmallVector<llvm::StringRef> words;
  llvm::StringRef(
      "clang -cc1 -triple spir64 -cl-std=CL1.2 -cl-kernel-arg-info -O0 -disable-O0-optnone "
      "-disable-llvm-passes -debug-info-kind=limited -ffp-contract=on "
      "-cl-ext=-all,+cl_khr_fp64,+cl_khr_byte_addressable_store,+cl_khr_3d_image_writes,"
      "+cl_khr_global_int32_base_atomics,+cl_khr_global_int32_extended_atomics,"
      "+cl_khr_local_int32_base_atomics,+cl_khr_local_int32_extended_atomics,"
      "+cl_khr_int64_base_atomics,+cl_khr_int64_extended_atomics "
      "-finclude-default-header -fdeclare-opencl-builtins -nostdsysteminc -nobuiltininc "
      "-internal-isystem /kit -include gpulab-events.h -D__OPENCL_VERSION__=120 "
      // Without its optimiser, Clang would leave out the body of an inline function.
      "-Dinline= -D__inline= -D__inline__= "
      // The warnings are those that point at real mistakes in a learner's kernel.
      "-Wunused-value -Wparentheses -Wmisleading-indentation -Wno-format -Wno-format-security "
      "-Werror=implicit-function-declaration -ferror-limit 20 -fno-caret-diagnostics")
      .split(words, ' ');
  std::vector<std::string> command(words.begin(), words.end());
  for (const char* keyword : {"asm", "__asm", "__asm__"}) {
    command.push_back(std::string("-D").append(keyword).append("=").append(assembly_marker));
  }
  command.insert(command.end(), options.begin(), options.end());
  command.insert(command.end(), {"-x", "cl", "/kit/answer.cl"});
  return command;
}

class LogWriter : public clang::DiagnosticConsumer {
 public:
  explicit LogWriter(std::string& log) : log_(log) {}

  void HandleDiagnostic(clang::DiagnosticsEngine::Level level,
                        const clang::Diagnostic& diagnostic) override {
    constexpr std::size_t longest_log = 1U << 16U;
    DiagnosticConsumer::HandleDiagnostic(level, diagnostic);
    const bool error = level >= clang::DiagnosticsEngine::Error;
    if (!error && (level != clang::DiagnosticsEngine::Warning || log_.size() > longest_log)) {
      return;
    }
    if (diagnostic.getLocation().isValid()) {
      const clang::SourceManager& sources = diagnostic.getSourceManager();
      const clang::PresumedLoc place =
          sources.getPresumedLoc(sources.getFileLoc(diagnostic.getLocation()));
      log_ += (llvm::Twine(place.getFilename()) + ":" + llvm::Twine(place.getLine()) + ":" +
               llvm::Twine(place.getColumn()) + ": ")
                  .str();
    }
    llvm::SmallString<256> message;
    diagnostic.FormatDiagnostic(message);
    log_.append(error ? "error: " : "warning: ").append(message.str()).append("\n");
  }

 private:
  std::string& log_;
};

/// An overloaded prototype of the student's would otherwise pass for the built-in of its name.
void mark_own_prototypes(const clang::ASTContext& tree, llvm::Module& module) {
  std::set<std::string> names;
  std::vector<const clang::DeclContext*> scopes{tree.getTranslationUnitDecl()};
  while (!scopes.empty()) {
    const clang::DeclContext* scope = scopes.back();
    scopes.pop_back();
    for (const clang::Decl* declaration : scope->decls()) {
      const auto* function = llvm::dyn_cast<clang::FunctionDecl>(declaration);
      if (function == nullptr || function->isImplicit() ||
          !tree.getSourceManager().isInMainFile(function->getLocation())) {
        continue;
      }
      scopes.push_back(function);
      if (!function->isDefined()) {
        names.insert(function->getNameAsString());
      }
    }
  }
  for (llvm::Function& function : module) {
    if (function.getName() != "printf" && names.contains(source_name(function))) {
      function.addFnAttr(own_prototype);
    }
  }
}

class EmitModule : public clang::EmitLLVMOnlyAction {
 public:
  EmitModule(llvm::LLVMContext& context, std::unique_ptr<llvm::Module>& module, Build& build,
             const GiveUp& give_up, const Surroundings& surroundings)
      : EmitLLVMOnlyAction(&context),
        module_(module),
        build_(build),
        give_up_(give_up),
        surroundings_(surroundings) {}

 private:
  bool BeginInvocation(clang::CompilerInstance& compiler) override {
    compiler.getPreprocessorOpts().DisablePragmaDebugCrash = true;
    return true;
  }

  void ExecuteAction() override {
    if (surroundings_.watch) {
      surroundings_.watch(getCompilerInstance().getPreprocessor());
    } else {
      watch_macros(getCompilerInstance().getPreprocessor(), build_, give_up_);
    }
    EmitLLVMOnlyAction::ExecuteAction();
  }

  void EndSourceFileAction() override {
    EmitLLVMOnlyAction::EndSourceFileAction();
    module_ = takeModule();
    if (module_) {
      mark_own_prototypes(getCompilerInstance().getASTContext(), *module_);
      build_.suspects = find_suspects(getCompilerInstance().getASTContext());
    }
  }

  std::unique_ptr<llvm::Module>& module_;
  Build& build_;
  const GiveUp& give_up_;
  const Surroundings& surroundings_;
};

}  // namespace

std::unique_ptr<llvm::Module> run_clang(const std::string& source, llvm::LLVMContext& context,
                                        Build& build, const GiveUp& give_up,
                                        const Surroundings& surroundings) {
  const bool uses_events = surroundings.watch || source.find("event_t") != std::string::npos;
  const auto files = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  for (const auto& [path, text] :
       {std::pair<const char*, llvm::StringRef>{"/kit/answer.cl", source},
        {"/kit/opencl-c-base.h", opencl_base_header},
        {"/kit/gpulab-events.h", uses_events ? events_header : ""}}) {
    files->addFile(path, 0, llvm::MemoryBuffer::getMemBuffer(text));
  }
  for (const auto& [name, text] : surroundings.headers) {
    files->addFile(std::string(source_folder) + name, 0, llvm::MemoryBuffer::getMemBuffer(text));
  }
  llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> visible = files;
  if (surroundings.watch) {
    const auto with_disk =
        llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(llvm::vfs::getRealFileSystem());
    with_disk->pushOverlay(files);
    visible = with_disk;
  }
  const auto manager =
      llvm::makeIntrusiveRefCnt<clang::FileManager>(clang::FileSystemOptions(), visible);

  std::unique_ptr<llvm::Module> module;
  LogWriter log(build.log);
  clang::tooling::ToolInvocation invocation(
      clang_command(surroundings.options),
      std::make_unique<EmitModule>(context, module, build, give_up, surroundings), manager.get());
  invocation.setDiagnosticConsumer(&log);
  build.succeeded = invocation.run() && module != nullptr;
  return build.succeeded ? std::move(module) : nullptr;
}

}  // namespace gpulab::simulator
