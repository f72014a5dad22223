#include "workers/simulator/front/inspect.hpp"

#include <llvm/IR/Constants.h>

#include <algorithm>
#include <map>
#include <set>

#include "workers/simulator/front/variables.hpp"

namespace gpulab::simulator {
namespace {

/// "float __attribute__((ext_vector_type(4)))*" becomes "float4".
std::string plain_type_name(llvm::StringRef name) {
  const auto [scalar, attribute] = name.rtrim('*').split(" __attribute__((ext_vector_type(");
  return (scalar + attribute.split(')').first).str();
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
  return llvm::any_of(std::array{"llvm.mem", "llvm.fmuladd", "llvm.dbg", "__translate_sampler"},
                      [&](const char* prefix) { return name.starts_with(prefix); });
}

struct MemoryUse {
  void add(std::size_t more_bytes, int where) {
    bytes += std::min(more_bytes, std::size_t{1} << 40U);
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
    // Helpers are inlined, so a tree of calls multiplies them.
    constexpr std::size_t most_instructions = 200'000;
    const std::string name = kernel.getName().str();
    if (search(kernel) > most_instructions) {
      features_.push_back({Feature::Kind::too_large, name, line_of(kernel)});
    }
    features_.push_back({Feature::Kind::private_memory, name, private_.line, private_.bytes});
    features_.push_back({Feature::Kind::local_memory, name, local_.line, local_.bytes});
  }

 private:
  /// Returns the function's size with all its calls inlined.
  std::size_t search(const llvm::Function& function) {
    constexpr std::size_t vast = std::size_t{1} << 40U;
    if (const auto known = sizes_.find(&function); known != sizes_.end()) {
      return known->second;
    }
    running_.insert(&function);
    std::size_t size = 0;
    for (const llvm::Instruction& instruction : llvm::instructions(function)) {
      if (involves_double(instruction)) {
        add(Feature::Kind::double_precision, "", instruction);
      }
      if (llvm::isa<llvm::AllocaInst>(instruction)) {
        private_.add(describe_variable(instruction).variable.bytes, declaration_line(instruction));
      }
      count_local_variables(instruction);
      const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
      size = std::min(size + 1 + (call == nullptr ? 0 : search_call(*call)), vast);
    }
    running_.erase(&function);
    return sizes_[&function] = size;
  }

  void count_local_variables(const llvm::User& user) {
    for (const llvm::Value* operand : user.operand_values()) {
      if (const auto* expression = llvm::dyn_cast<llvm::ConstantExpr>(operand)) {
        count_local_variables(*expression);
      } else if (llvm::isa<llvm::GlobalVariable>(operand) && space_of(*operand) == Space::local &&
                 seen_.insert(operand).second) {
        local_.add(describe_variable(*operand).variable.bytes, declaration_line(*operand));
      }
    }
  }

  std::size_t search_call(const llvm::CallInst& call) {
    const llvm::Function* callee = callee_of(call);
    const std::string name = called_name(call);
    if (callee == nullptr) {
      add(Feature::Kind::compiler_extension, "", call);
    } else if (running_.contains(callee)) {
      add(Feature::Kind::recursion, name, call);
    } else if (!callee->isDeclaration()) {
      return search(*callee);
    } else {
      add_declared(*callee, name, call);
    }
    return 0;
  }

  void add_declared(const llvm::Function& callee, const std::string& name,
                    const llvm::CallInst& call) {
    const bool is_own = callee.hasFnAttribute(own_prototype);
    if (!is_own && (callee.getName().starts_with("_Z") || name == "printf")) {
      add(Feature::Kind::built_in, name, call);
    } else if (callee.isIntrinsic() && !is_compiler_support(name)) {
      add(Feature::Kind::compiler_extension,
          llvm::StringRef(name).drop_front(5).split('.').first.str(), call);
    } else if (is_own || !is_compiler_support(name)) {
      add(Feature::Kind::undefined_function, name, call);
    }
  }

  void add(Feature::Kind kind, const std::string& name, const llvm::Instruction& where) {
    if (std::none_of(features_.begin(), features_.end(), [&](const Feature& feature) {
          return feature.kind == kind && feature.name == name;
        })) {
      features_.push_back({kind, name, line_of(where)});
    }
  }

  std::vector<Feature>& features_;
  std::map<const llvm::Function*, std::size_t> sizes_;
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
      kernel.parameters.push_back({space_of(argument), plain_type_name(type->getString()),
                                   parameter_name(function, argument.getArgNo())});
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

void find_features(const llvm::Function& kernel, std::vector<Feature>& features) {
  FeatureSearch(features).search_kernel(kernel);
}

}  // namespace gpulab::simulator
