#include <fmt/core.h>

#include <algorithm>

#include "base/text/text.hpp"
#include "check/kernel/kernel_kind.hpp"
#include "course/source/signature.hpp"

namespace gpulab {
namespace {

/// Stores 0, or an input of the same type, in each buffer that the signature lets the kernel write.
std::string storing_everywhere(const std::string& signature, bool copies) {
  const std::vector<Parameter> parameters = parse_signature(signature).parameters;
  std::string body = "size_t cell_ = get_global_id(1) * get_global_size(0) + get_global_id(0);";
  for (const Parameter& target : parameters) {
    if (target.space != Space::global || target.is_const) {
      continue;
    }
    const auto source = std::ranges::find_if(parameters, [&](const Parameter& other) {
      return other.is_const && other.type == target.type;
    });
    const bool has_source = copies && source != parameters.end();
    if (target.is_image()) {
      constexpr const char* pixel = "(int2)(get_global_id(0), get_global_id(1))";
      body += fmt::format(
          " write_imagef({}, {}, {});", target.name, pixel,
          has_source ? fmt::format("read_imagef({}, {})", source->name, pixel) : "(float4)(0)");
    } else {
      body +=
          fmt::format(" {}[cell_] = {};", target.name, has_source ? source->name + "[cell_]" : "0");
    }
  }
  return fmt::format("{} {{ {} }}\n", signature, body);
}

}  // namespace

std::vector<LazyAnswer> KernelKind::lazy_answers() const {
  std::string constant;
  std::string copy;
  for (const std::string& signature : exercise.kernels) {
    constant += storing_everywhere(signature, false);
    copy += storing_everywhere(signature, true);
  }
  std::vector<LazyAnswer> answers{{"an empty kernel", join(exercise.kernels, " {}\n") + " {}\n"},
                                  {"a kernel that writes zeros", constant}};
  if (copy != constant) {
    answers.push_back({"a kernel that copies its input", copy});
  }
  return answers;
}

}  // namespace gpulab
