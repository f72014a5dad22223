#include "check/kernel/stages.hpp"

#include <bit>

#include "protocol/signature_match.hpp"

namespace gpulab {
namespace {

/// Follows a trial step by step, with the right content of each buffer.
class Stager {
 public:
  Stager(const Trial& trial, const std::vector<KernelInfo>& signatures)
      : trial_(trial),
        steps_(trial.plan().steps),
        signatures_(signatures),
        buffers_(trial.plan().buffers) {}

  std::optional<Trial> stage(const std::string& kernel) {
    Trial staged(trial_.shape(), Random(default_seed));
    staged.set_name(trial_.name());
    for (std::size_t step = 0; step < steps_.size(); ++step) {
      const std::vector<Argument>& arguments = steps_[step].arguments;
      if (steps_[step].kind == Step::Kind::exclusive_scan) {
        Buffer& sums = buffers_[arguments[1].buffer];
        sums.bytes = exclusive_scan_bytes(buffers_[arguments[0].buffer].bytes, sums.bytes.size());
        sums.poisoned = false;
      } else if (!launch(step, steps_[step].kernel == kernel ? &staged : nullptr)) {
        return std::nullopt;
      }
    }
    return staged;
  }

 private:
  [[nodiscard]] bool writes(std::size_t step, std::size_t buffer) const {
    const KernelInfo* kernel = find_kernel(signatures_, steps_[step].kernel);
    for (std::size_t place = 0; kernel != nullptr && place < kernel->parameters.size(); ++place) {
      const Argument& argument = steps_[step].arguments[place];
      const Parameter& parameter = kernel->parameters[place];
      if (argument.kind == Argument::Kind::buffer && argument.buffer == buffer &&
          parameter.space == Space::global && !parameter.is_const && !buffers_[buffer].read_only) {
        return true;
      }
    }
    return false;
  }

  /// What the buffer must hold right after the step, or null if the definition does not say.
  [[nodiscard]] const Expectation* expectation_after(std::size_t step, std::size_t buffer) const {
    for (const Expectation& expectation : trial_.expectations()) {
      if (expectation.buffer.index == buffer && expectation.after_steps > step) {
        for (std::size_t later = step + 1; later < expectation.after_steps; ++later) {
          if (writes(later, buffer)) {
            return nullptr;
          }
        }
        return &expectation;
      }
    }
    return nullptr;
  }

  /// Adds the launch to `staged`, if there is one, and then puts in its right results.
  bool launch(std::size_t step, Trial* staged) {
    std::vector<Argument> arguments = steps_[step].arguments;
    std::map<std::size_t, BufferId> copies;
    for (Argument& argument : arguments) {
      if (argument.kind != Argument::Kind::buffer) {
        continue;
      }
      const auto [copy, is_new] = copies.try_emplace(argument.buffer);
      if (is_new && staged != nullptr) {
        Buffer buffer = buffers_[argument.buffer];
        buffer.read_only = !writes(step, argument.buffer);
        copy->second = staged->add(std::move(buffer), trial_.layout({argument.buffer}));
      }
      argument = copy->second;
    }
    if (staged != nullptr) {
      staged->launch(steps_[step].kernel, steps_[step].range, arguments);
    }
    for (const auto& [buffer, copy] : copies) {
      if (!writes(step, buffer)) {
        continue;
      }
      const Expectation* right = expectation_after(step, buffer);
      if (right == nullptr) {
        return false;
      }
      if (staged != nullptr) {
        staged->add({copy, right->values, right->errors});
      }
      fill(buffers_[buffer], right->values);
    }
    return true;
  }

  static void fill(Buffer& buffer, const std::vector<double>& values) {
    auto value = values.begin();
    buffer.bytes = filled_with(buffer.element, values.size(), [&] {
      return buffer.element == Element::f32
                 ? std::bit_cast<uint>(static_cast<float>(*value++))
                 : static_cast<uint>(static_cast<std::int64_t>(*value++));
    });
    buffer.poisoned = false;
  }

  const Trial& trial_;
  const std::vector<Step>& steps_;
  const std::vector<KernelInfo>& signatures_;
  std::vector<Buffer> buffers_;
};

}  // namespace

std::optional<CaseSet> stage_cases(const CaseSet& cases, const std::vector<KernelInfo>& signatures,
                                   const std::string& kernel) {
  CaseSet staged{cases.group_names, {}};
  for (const PreparedCase& prepared : cases.cases) {
    std::optional<Trial> trial = Stager(prepared.trial, signatures).stage(kernel);
    if (!trial) {
      return std::nullopt;
    }
    if (prepared.group && !trial->plan().steps.empty()) {
      staged.cases.push_back({std::move(*trial), prepared.group, prepared.batch});
    }
  }
  return staged.cases.empty() ? std::nullopt : std::optional(std::move(staged));
}

}  // namespace gpulab
