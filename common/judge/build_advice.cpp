// Advice on what the compiler says, from its message and from the line that it names.

#include <fmt/core.h>

#include <algorithm>

#include "base/text/text.hpp"
#include "judge/findings.hpp"
#include "judge/scene.hpp"

namespace gpulab {
namespace {

bool is_listed(std::string_view word, std::string_view list) {
  return !word.empty() && contains(fmt::format(" {} ", list), fmt::format(" {} ", word));
}

constexpr std::string_view float_functions =
    "pow powr pown sqrt rsqrt cbrt exp exp2 exp10 log log2 log10 sin cos tan asin acos atan atan2 "
    "hypot floor ceil round rint trunc fabs fmin fmax fmod fma mad mix step sign dot cross length "
    "distance normalize native_exp native_sqrt native_divide native_powr";

class BuildAdvice {
 public:
  BuildAdvice(const Evidence& evidence, const Finding& finding)
      : evidence_(evidence), message_(finding.title), line_(finding.line) {
    const std::size_t open = message_.find('\'');
    if (open != std::string::npos) {
      name_ = message_.substr(open + 1, message_.find('\'', open + 1) - open - 1);
    }
  }

  [[nodiscard]] std::string text() const {
    if (says("undeclared") || says("implicit declaration") || says("unknown type name")) {
      return on_unknown_name();
    }
    if (says("is ambiguous") || says("no matching function")) {
      return on_call();
    }
    const std::string advice = on_vectors();
    return advice.empty() ? on_memory() : advice;
  }

 private:
  [[nodiscard]] bool says(std::string_view words) const { return contains(message_, words); }
  [[nodiscard]] bool line_has(std::string_view word) const {
    return std::ranges::any_of(evidence_.source.tokens, [&](const Token& token) {
      return token.line == line_ && token.text == word;
    });
  }

  [[nodiscard]] std::string on_unknown_name() const {
    constexpr std::array too_new{"work_group_barrier",   "work_group_reduce_", "work_group_scan_",
                                 "work_group_broadcast", "sub_group_",         "get_sub_group_",
                                 "atomic_fetch_"};
    if (is_listed(name_,
                  "ctz get_global_linear_id get_local_linear_id work_group_all work_group_any "
                  "atomic_int atomic_uint atomic_load atomic_store") ||
        std::ranges::any_of(too_new, [&](const char* start) { return name_.starts_with(start); })) {
      return "That belongs to OpenCL 2.0 or an extension. This course uses OpenCL C 1.2, which "
             "every GPU runs.";
    }
    if (is_listed(
            name_,
            "__syncthreads __syncwarp threadIdx blockIdx blockDim gridDim atomicAdd atomicCAS "
            "atomicMax atomicMin __shared__ __global__ __device__ __popc make_float4")) {
      return "That is CUDA. docs/opencl-c.md lists what OpenCL C has instead.";
    }
    if (name_.starts_with("convert_") && contains(name_, "_sat")) {
      const std::string plain = replace_all(name_, "_sat", "");
      if (name_.starts_with("convert_float")) {
        return fmt::format("Only a conversion to an integer takes _sat. Write {}.", plain);
      }
      if (const std::size_t rounding = plain.find("_rt");
          rounding != std::string::npos && name_.ends_with("_sat")) {
        return fmt::format("_sat comes before the rounding. Write {}_sat{}.",
                           plain.substr(0, rounding), plain.substr(rounding));
      }
    }
    if (const std::string stem = name_.substr(0, name_.size() - 1);
        name_.ends_with('f') && is_listed(stem, float_functions)) {
      return fmt::format("The built-ins have no f at the end of their names. Write {}.", stem);
    }
    return {};
  }

  [[nodiscard]] std::string on_call() const {
    if (name_.starts_with("atomic_")) {
      return "An atomic takes a pointer to an int or a uint in global or local memory, as in "
             "&cells[i].";
    }
    if (name_ == "select") {
      return "select(a, b, mask) needs a and b of one type, and a mask of integers with the same "
             "number of lanes, of the same size.";
    }
    if (name_ == "abs") {
      return "abs takes integers. For floats, use fabs.";
    }
    if (!says("is ambiguous")) {
      return {};
    }
    if (is_listed(name_, float_functions)) {
      const bool on_integers = !evidence_.cases.cases.empty() &&
                               Scene{&evidence_, &evidence_.trial(0)}.is_all_integers();
      return fmt::format("{} works on floats, and an argument here is not a float. {}", name_,
                         name_ == "pow" && on_integers
                             ? "For a power of a whole number, multiply instead. A float would "
                               "round a large result."
                             : "Convert it, or write a float literal such as 2.0f.");
    }
    return is_listed(name_, "min max clamp abs_diff add_sat sub_sat mul_hi mul24 mad24 rotate hadd")
               ? "The arguments' types differ. Cast them to one type; an id is a size_t."
               : "";
  }

  [[nodiscard]] std::string on_vectors() const {
    if (says("requires expression of scalar type") && says("vector")) {
      return "A comparison of vectors gives one answer for each lane, and a condition can go only "
             "one way. select(a, b, mask) chooses lane by lane. any(mask) and all(mask) give one "
             "answer for the whole vector.";
    }
    if (says("between ext-vector type")) {
      return "A cast cannot change a vector's type. The convert_ functions do, as in "
             "convert_float4.";
    }
    if (says("greater rank")) {
      return "A vector does not change its type by itself. Convert it first, as with "
             "convert_float4.";
    }
    const bool has_vectors = std::ranges::any_of(evidence_.source.tokens, [](const Token& token) {
      const std::size_t digits = token.text.find_first_of("123468");
      return digits != std::string::npos &&
             is_listed(token.text.substr(0, digits),
                       "char uchar short ushort int uint long ulong float");
    });
    if (says("left operand of comma") && has_vectors && comma_follows("(")) {
      return "A vector needs its type in front, as in (float4)(a, b, c, d). Without it only the "
             "last value counts.";
    }
    return says("left operand of comma") && comma_follows("[")
               ? "Each index needs its own brackets, as in tile[y][x]. With a comma only the last "
                 "one counts."
               : "";
  }

  /// Whether the line has a comma directly inside such a bracket, and not that of a call.
  [[nodiscard]] bool comma_follows(std::string_view bracket) const {
    const std::vector<Token>& tokens = evidence_.source.tokens;
    std::vector<std::string_view> open{""};
    for (std::size_t index = 1; index < tokens.size(); ++index) {
      const std::string& text = tokens[index].text;
      if (text == "(" || text == "[") {
        const bool is_call = text == "(" && tokens[index - 1].kind == Token::Kind::word &&
                             tokens[index - 1].text != "return";
        open.push_back(is_call ? std::string_view() : text);
      } else if ((text == ")" || text == "]") && open.size() > 1) {
        open.pop_back();
      } else if (text == "," && tokens[index].line == line_ && open.back() == bracket) {
        return true;
      }
    }
    return false;
  }

  [[nodiscard]] std::string on_memory() const {
    if (says("changes address space")) {
      return fmt::format(
          "A pointer with no address space points to private memory. Give the parameter or "
          "variable the same address space as the array, as in {} uint* cells.",
          name_.starts_with("const __global") || says("passing '__global") || !says("__local")
              ? (says("__constant") ? "constant" : "global")
              : "local");
    }
    if (says("outermost scope")) {
      return "Move the declaration to the top of the kernel's body.";
    }
    if (says("'__local' variable cannot have an initializer")) {
      return "Declare it with no value. Then let the work-items set it before any of them reads "
             "it.";
    }
    if (!says("variable length array")) {
      return {};
    }
    const bool gets_local_memory = std::ranges::any_of(
        evidence_.kind.exercise.kernels,
        [](const std::string& signature) { return contains(signature, "local "); });
    return std::string("An array's size must be a constant. ") +
           ((line_has("local") || line_has("__local")) && gets_local_memory
                ? "The kernel's local parameter already has a size that fits the group."
                : "Declare it for the largest size that the exercise can need.");
  }

  const Evidence& evidence_;
  std::string message_;
  int line_;
  /// The first thing that the message quotes.
  std::string name_;
};

/// All later errors follow from a type like `unsigned int4`.
void advise_on_unsigned_vectors(const Source& source, std::vector<Finding>& findings) {
  for (std::size_t index = 1; index < source.tokens.size(); ++index) {
    const Token& type = source.tokens[index];
    const std::size_t digits = type.text.find_first_of("123468");
    if (source.tokens[index - 1].text == "unsigned" && digits != std::string::npos &&
        type.line == findings.front().line &&
        is_listed(type.text.substr(0, digits), "char short int long")) {
      findings.front().explanation =
          fmt::format("There is no type unsigned {0}: its name is u{0}.", type.text);
      findings.resize(1);
    }
  }
}

}  // namespace

std::vector<Finding> build_findings(const Evidence& evidence, const Build& build) {
  std::vector<Finding> findings = compiler_findings(build);
  for (Finding& finding : findings) {
    if (finding.explanation.empty()) {
      finding.explanation = BuildAdvice(evidence, finding).text();
    }
  }
  if (!build.succeeded) {
    advise_on_unsigned_vectors(evidence.source, findings);
  }
  return findings;
}

}  // namespace gpulab
