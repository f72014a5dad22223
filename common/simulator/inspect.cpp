#include "simulator/inspect.hpp"

#include <llvm/IR/Constants.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>

#include <algorithm>
#include <set>

namespace gpulab::simulator {
namespace {

/// "float __attribute__((ext_vector_type(4)))*" becomes "float4".
std::string plain_type_name(llvm::StringRef name) {
  const auto [scalar, attribute] = name.rtrim('*').split(" __attribute__((ext_vector_type(");
  return (scalar + attribute.split(')').first).str();
}

int line_of(const llvm::Function& function) {
  const llvm::DISubprogram* source = function.getSubprogram();
  return source == nullptr ? 0 : static_cast<int>(source->getLine());
}

bool involves_double(const llvm::Instruction& instruction) {
  const auto is_double = [](const llvm::Value* value) {
    return value->getType()->getScalarType()->isDoubleTy();
  };
  const auto is_print = [](const llvm::User* user) {
    return called_name(*llvm::cast<llvm::Instruction>(user)) == "printf";
  };
  // printf widens a float by itself.
  if (is_print(&instruction) ||
      (llvm::isa<llvm::FPExtInst>(instruction) && llvm::all_of(instruction.users(), is_print))) {
    return false;
  }
  return is_double(&instruction) || llvm::any_of(instruction.operand_values(), is_double);
}

/// Whether the compiler calls this by itself, for plain OpenCL C.
bool is_compiler_support(std::string_view name) {
  return llvm::any_of(
      std::array{"llvm.mem", "llvm.fmuladd", "llvm.lifetime", "llvm.dbg", "__translate_sampler"},
      [&](const char* prefix) { return name.starts_with(prefix); });
}

int declaration_line(const llvm::GlobalVariable& variable) {
  llvm::SmallVector<llvm::DIGlobalVariableExpression*> declarations;
  variable.getDebugInfo(declarations);
  return declarations.empty() ? 0
                              : static_cast<int>(declarations.front()->getVariable()->getLine());
}

/// Oclgrind strips the declarations of private variables.
int first_use(const llvm::Instruction& allocation) {
  int first = 0;
  for (const llvm::User* user : allocation.users()) {
    const int line = simulator::line_of(*llvm::cast<llvm::Instruction>(user));
    first = line != 0 && (first == 0 || line < first) ? line : first;
  }
  return first;
}

struct MemoryUse {
  void add(std::size_t more_bytes, int where) {
    bytes += more_bytes;
    line = more_bytes > largest ? where : line;
    largest = std::max(largest, more_bytes);
  }

  std::size_t bytes = 0;
  std::size_t largest = 0;
  /// Of the largest variable.
  int line = 0;
};

class FeatureSearch {
 public:
  explicit FeatureSearch(std::vector<Feature>& features) : features_(features) {}

  void search_kernel(const llvm::Function& kernel) {
    search(kernel);
    const std::string name = kernel.getName().str();
    features_.push_back({Feature::Kind::private_memory, name, private_.line, private_.bytes});
    features_.push_back({Feature::Kind::local_memory, name, local_.line, local_.bytes});
  }

 private:
  void search(const llvm::Function& function) {
    if (!seen_.insert(&function).second) {
      return;
    }
    running_.insert(&function);
    for (const llvm::Instruction& instruction : llvm::instructions(function)) {
      if (involves_double(instruction)) {
        add(Feature::Kind::double_precision, "", instruction);
      }
      if (llvm::isa<llvm::AllocaInst>(instruction)) {
        private_.add(variable_for(instruction).bytes, first_use(instruction));
      }
      count_local_variables(instruction);
      if (const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction)) {
        search_call(*call);
      }
    }
    running_.erase(&function);
  }

  void count_local_variables(const llvm::User& user) {
    for (const llvm::Value* operand : user.operand_values()) {
      if (const auto* expression = llvm::dyn_cast<llvm::ConstantExpr>(operand)) {
        count_local_variables(*expression);
      } else if (llvm::isa<llvm::GlobalVariable>(operand) && space_of(*operand) == Space::local &&
                 seen_.insert(operand).second) {
        local_.add(variable_for(*operand).bytes,
                   declaration_line(*llvm::cast<llvm::GlobalVariable>(operand)));
      }
    }
  }

  void search_call(const llvm::CallInst& call) {
    const llvm::Function* callee = callee_of(call);
    const std::string name = called_name(call);
    if (callee == nullptr) {
      add(Feature::Kind::compiler_extension, "", call);
    } else if (running_.contains(callee)) {
      add(Feature::Kind::recursion, name, call);
    } else if (!callee->isDeclaration()) {
      search(*callee);
    } else if (callee->getName() != name || name == "printf") {
      add(Feature::Kind::built_in, name, call);
    } else if (callee->isIntrinsic() && !is_compiler_support(name)) {
      add(Feature::Kind::compiler_extension,
          llvm::StringRef(name).drop_front(5).split('.').first.str(), call);
    } else if (!is_compiler_support(name)) {
      add(Feature::Kind::undefined_function, name, call);
    }
  }

  void add(Feature::Kind kind, const std::string& name, const llvm::Instruction& where) {
    if (std::none_of(features_.begin(), features_.end(), [&](const Feature& feature) {
          return feature.kind == kind && feature.name == name;
        })) {
      features_.push_back({kind, name, simulator::line_of(where)});
    }
  }

  std::vector<Feature>& features_;
  std::set<const llvm::Value*> seen_;
  std::set<const llvm::Function*> running_;
  MemoryUse private_;
  MemoryUse local_;
};

}  // namespace

std::vector<KernelInfo> describe_kernels(const llvm::Module& module) {
  std::vector<KernelInfo> kernels;
  for (const llvm::Function& function : module) {
    if (!is_kernel(function)) {
      continue;
    }
    KernelInfo kernel{function.getName().str(), {}, function.arg_size(), line_of(function), {}};
    const llvm::MDNode* types = function.getMetadata("kernel_arg_base_type");
    for (const llvm::Argument& argument : function.args()) {
      const auto* type = llvm::cast<llvm::MDString>(types->getOperand(argument.getArgNo()));
      kernel.parameters.push_back(
          {space_of(argument), plain_type_name(type->getString()), argument.getName().str()});
    }
    if (const llvm::MDNode* required = function.getMetadata("reqd_work_group_size")) {
      for (unsigned axis = 0; axis < 3; ++axis) {
        kernel.required_group[axis] =
            llvm::mdconst::extract<llvm::ConstantInt>(required->getOperand(axis))->getZExtValue();
      }
    }
    kernels.push_back(std::move(kernel));
  }
  return kernels;
}

std::vector<Feature> find_features(const llvm::Module& module,
                                   const std::vector<KernelInfo>& kernels) {
  std::vector<Feature> features;

  for (const KernelInfo& kernel : kernels) {
    if (const llvm::Function* function = module.getFunction(kernel.name)) {
      FeatureSearch(features).search_kernel(*function);
    }
  }
  return features;
}

}  // namespace gpulab::simulator
