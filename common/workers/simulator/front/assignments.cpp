#include "workers/simulator/front/assignments.hpp"

#include <llvm/IR/DIBuilder.h>
#include <llvm/IR/IRBuilder.h>

#include "workers/simulator/front/variables.hpp"

namespace gpulab::simulator {
namespace {

constexpr const char* note_function = "gpulab.assigned";

/// Right before `place`, which gives the note its line.
void add_note(llvm::Instruction& place, llvm::Value& value, const llvm::DIVariable& declaration) {
  llvm::LLVMContext& context = place.getContext();
  const llvm::FunctionCallee note = place.getModule()->getOrInsertFunction(
      note_function, llvm::Type::getVoidTy(context), llvm::Type::getMetadataTy(context));
  llvm::Value* argument = llvm::MetadataAsValue::get(context, llvm::ValueAsMetadata::get(&value));
  set_tag(*llvm::IRBuilder<>(&place).CreateCall(note, {argument}), declaration);
}

void note_stores(llvm::AllocaInst& allocation, const llvm::DIVariable& declaration) {
  for (llvm::User* user : allocation.users()) {
    auto* store = llvm::dyn_cast<llvm::StoreInst>(user);
    if (store == nullptr) {
      continue;
    }
    // A parameter is stored on no line. One that is no number mostly repeats an array's name.
    const llvm::Type* type = store->getValueOperand()->getType();
    if (line_of(*store) != 0 || type->isIntOrIntVectorTy() || type->isFPOrFPVectorTy()) {
      add_note(*store, *store->getValueOperand(), declaration);
    }
  }
}

}  // namespace

void note_assignments(llvm::AllocaInst& allocation) {
  const llvm::DIVariable* declaration = declaration_of(allocation);
  if (declaration != nullptr && !declaration->getName().empty()) {
    note_stores(allocation, *declaration);
  }
}

void note_results(llvm::Function& function) {
  llvm::DISubprogram* source = function.getSubprogram();
  const llvm::Type* type = function.getReturnType();
  if (source == nullptr || type->isVoidTy() || type->isAggregateType()) {
    return;
  }
  const llvm::DIVariable* result =
      llvm::DIBuilder(*function.getParent())
          .createAutoVariable(source, result_name, source->getFile(), source->getLine(),
                              source->getType()->getTypeArray()[0]);
  for (llvm::ReturnInst* exit : instructions_of<llvm::ReturnInst>(function)) {
    // Several `return` statements store to one variable, and leave through the closing brace.
    auto* load = llvm::dyn_cast<llvm::LoadInst>(exit->getReturnValue());
    auto* shared =
        load == nullptr ? nullptr : llvm::dyn_cast<llvm::AllocaInst>(load->getPointerOperand());
    if (shared != nullptr && declaration_of(*shared) == nullptr) {
      note_stores(*shared, *result);
    } else {
      add_note(*exit, *exit->getReturnValue(), *result);
    }
  }
}

std::optional<Assignment> assignment_noted_by(const llvm::CallInst& call) {
  if (called_name(call) != note_function) {
    return std::nullopt;
  }
  const auto* declaration = llvm::cast<llvm::DILocalVariable>(declaration_of(call));
  const auto* value = llvm::dyn_cast<llvm::ValueAsMetadata>(
      llvm::cast<llvm::MetadataAsValue>(call.getArgOperand(0))->getMetadata());
  llvm::StringRef function = declaration->getScope()->getSubprogram()->getName();
  function.consume_front(kernel_body_prefix);
  return Assignment{{declaration->getName().str(), function.str(), describe_variable(call).shape},
                    line_of(call) != 0 ? line_of(call) : declaration_line(call),
                    value == nullptr ? nullptr : value->getValue()};
}

/// Clang swaps the ways of a branch for `!`, so only its names for the blocks tell.
Edge::Answer answer_of(const llvm::BasicBlock& target) {
  const auto is_among = [&](std::initializer_list<const char*> names) {
    return llvm::any_of(names,
                        [&](const char* name) { return target.getName().starts_with(name); });
  };
  if (is_among({"if.then", "for.body", "while.body", "do.body", "cond.true"})) {
    return Edge::Answer::yes;
  }
  return is_among({"if.else", "if.end", "for.end", "for.cond.cleanup", "while.end", "while.exit",
                   "do.end", "cond.false"})
             ? Edge::Answer::no
             : Edge::Answer::open;
}

}  // namespace gpulab::simulator
