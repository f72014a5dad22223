#pragma once

#include <string>
#include <vector>

#include "exercise/plan.hpp"
#include "protocol/suspect.hpp"

namespace gpulab {

enum class Space : std::uint8_t { private_memory, global, constant, local };

struct Parameter {
  /// Where a pointer points. A value is in private memory.
  Space space = Space::private_memory;
  /// Without qualifiers or the star: "uint", "float4".
  std::string type;
  std::string name;
  /// Known of an exercise's signature and of host code's kernels. An answer's qualifiers are free.
  bool is_const = false;

  [[nodiscard]] bool is_image() const { return type.starts_with("image"); }
};

struct KernelInfo {
  std::string name;
  /// Empty, like `line`, where a driver does not tell.
  std::vector<Parameter> parameters;
  std::size_t parameter_count = 0;
  int line = 0;
  /// Zeros unless the kernel has `reqd_work_group_size`.
  Triple required_group{};
};

/// Something that the compiled program does, and where.
struct Feature {
  enum class Kind : std::uint8_t {
    built_in,
    undefined_function,
    compiler_extension,

    recursion,
    double_precision,
    local_memory,
    private_memory,
    /// A test or a use of a macro that differs between compilers.
    varying_macro,
    bad_format,
    /// More code than the simulator takes, once its macros or its helpers are expanded.
    too_large,
  };

  Kind kind{};
  /// The function or the macro; for memory the kernel; for a format what is wrong with it.
  std::string name;
  int line = 0;
  std::size_t bytes = 0;
};

struct Build {
  bool succeeded = false;
  std::string log;
  std::vector<KernelInfo> kernels;
  /// Only the simulator looks into the compiled program.
  std::vector<Feature> features;
  /// From the simulator: the source with each #if decided, on the same lines, so that a device runs
  /// the same code. Empty if the source has none.
  std::string settled_source{};
  std::vector<Suspect> suspects{};
};

/// The simulator's compiler sees this unknown name for inline assembly, so its log has the line.
constexpr std::string_view assembly_marker = "__gpulab_inline_assembly";

/// OpenCL 1.2 promises this much local memory to a group.
constexpr std::size_t guaranteed_local_bytes = std::size_t{32} << 10U;

/// Whether a program with this feature is unfit to run anywhere.
bool prevents_running(const Feature& feature);

/// "global", "local", ...
std::string_view name_of(Space space);

}  // namespace gpulab
