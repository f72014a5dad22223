#include "judge/output_causes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "judge/scene.hpp"
#include "judge/symptoms.hpp"

namespace gpulab {
namespace {

using Failures = std::vector<Comparison>;
using Symptom = bool (*)(const Comparison&);

/// A suspect in the code, and the symptom that convicts it. In the text, {0} is the suspect's line
/// and {1} its name.
struct Trap {
  Suspect::Kind suspect;
  Symptom symptom;
  const char* text;
};

/// The first that fits is told, so those with the sharpest symptoms come first.
constexpr std::array<Trap, 17> traps{{
    {Suspect::Kind::ties_away, symptom::one_above_even,
     "{1} on line {0} rounds 2.5 to 3. A conversion with _rte rounds a value that is exactly "
     "halfway to the even number."},
    {Suspect::Kind::dropped_fraction, symptom::one_too_low,
     "The conversion on line {0} drops the fraction. With _rte it rounds to the nearest number."},
    {Suspect::Kind::unsaturated, symptom::only_at_limits,
     "{1} on line {0} wraps around when a value does not fit. With _sat it stops at 0 and 255."},
    {Suspect::Kind::compared_with_nan, symptom::has_nan_input,
     "Line {0} compares with NaN. No value is equal to NaN, not even NaN itself. Use isnan."},
    {Suspect::Kind::mask_as_number, symptom::wrong_sign,
     "Line {0} uses a comparison of vectors as a number. A true lane is -1, not 1."},
    {Suspect::Kind::unsigned_below_zero, symptom::near_low_border,
     "On line {0}, {1} works on an unsigned value, which is never below 0. So 0 - 1 is a very "
     "large number, which ends up at the opposite border. Make the coordinates int."},
    {Suspect::Kind::clamped_index, symptom::near_any_border,
     "Line {0} clamps the final index, so the window continues into the next row. Clamp the column "
     "and the row separately."},
    {Suspect::Kind::integer_in_float, symptom::has_long_integers,
     "Line {0} puts an integer into a float, which rounds whole numbers above 16777216. Only cases "
     "with such numbers fail. Keep the value in an integer type."},
    {Suspect::Kind::integer_quotient, symptom::has_odd_size,
     "Line {0} divides two integers, which drops the fraction before the value becomes a float: 5 "
     "/ 2 is 2. Divide by a float, such as 2.0f."},
    {Suspect::Kind::narrow_sum, symptom::too_low,
     "The type of {1} has too few bits, so on line {0} a large result wraps around. Use int or "
     "uint."},
    {Suspect::Kind::dropped_fraction, symptom::only_at_limits,
     "The conversion on line {0} rounds towards zero, so -0.5 becomes 0. floor rounds down."},
    {Suspect::Kind::narrow_counter, symptom::outgrows_narrow_index,
     "The type of {1} on line {0} has too few bits, so the value wraps around. Only large cases "
     "fail. Use uint."},
    {Suspect::Kind::narrow_vector_arithmetic, symptom::is_8_bit,
     "Line {0} computes with a vector of 8-bit lanes, so large results wrap around. Convert it "
     "first, as with convert_float4."},
    {Suspect::Kind::converted_bits, symptom::is_whole,
     "Line {0} takes bits from a converted float. A conversion keeps the value. To get the bits, "
     "use as_uint."},
    {Suspect::Kind::sum_in_mask, symptom::is_whole,
     "On line {0}, + is evaluated before &, so a & b + c means a & (b + c). Use brackets."},
    {Suspect::Kind::mask_against_one, symptom::has_lanes,
     "Line {0} compares a mask with 1. A true lane is -1, not 1."},
    {Suspect::Kind::one_way_for_all_lanes, symptom::has_lanes,
     "The if with {1} on line {0} takes the same branch for all lanes. select chooses lane by "
     "lane."},
}};

OutputCause trap_in_code(const Scene& scene, const Failures& failures) {
  for (const Trap& trap : traps) {
    // An unsigned min is to blame only where nothing else guards the low side.
    const Suspect* suspect = scene.any_suspect(
        trap.suspect, [](const Suspect& candidate) { return candidate.name != "min"; });
    suspect =
        suspect == nullptr && !scene.mentions("max") ? scene.any_suspect(trap.suspect) : suspect;
    if (suspect != nullptr && std::ranges::all_of(failures, trap.symptom)) {
      return {fmt::format(fmt::runtime(trap.text), suspect->line, suspect->name), suspect->line};
    }
  }
  return {};
}

/// Whether the buffer has one size in all cases, as bins do.
bool has_fixed_size(const Evidence& evidence, const Comparison& failure) {
  const std::size_t bytes = failure.size() * size_of(failure.element());
  return std::ranges::all_of(evidence.cases.cases, [&](const PreparedCase& prepared) {
    const std::vector<Buffer>& buffers = prepared.trial.plan().buffers;
    return failure.buffer().index < buffers.size() &&
           buffers[failure.buffer().index].bytes.size() == bytes;
  });
}

/// The one size of group with which the answer is right, if the code has it as a number. Else 0.
std::size_t assumed_group_size(const Scene& scene, const Failures& failures) {
  const Evidence& evidence = *scene.evidence;
  if (evidence.kind.exercise.has_launch_code) {
    return 0;
  }
  std::set<std::size_t> right;
  for (const PreparedCase& prepared : evidence.cases.cases) {
    right.insert(volume(prepared.trial.first_call().range.local));
  }
  for (const Comparison& failure : failures) {
    right.erase(volume(failure.trial().first_call().range.local));
  }
  const auto written = std::ranges::find_if(right, [&](std::size_t size) {
    return size >= 32 && evidence.source.line_with(std::to_string(size)) != 0;
  });
  if (written == right.end() || scene.mentions("get_local_size")) {
    return 0;
  }
  const auto fills_larger_group = [&](const Trial& trial) {
    return std::min<std::size_t>(trial.shape().n, volume(trial.first_call().range.local)) >
           *written;
  };
  const auto larger = static_cast<std::size_t>(
      std::ranges::count_if(evidence.cases.cases, fills_larger_group, &PreparedCase::trial));
  const bool fails_in_just_those =
      failures.size() == larger &&
      std::ranges::all_of(failures, fills_larger_group, &Comparison::trial);
  return fails_in_just_those || failures.size() * 4 >= evidence.cases.cases.size() ? *written : 0;
}

std::string trap_in_values(const Scene& scene, const Failures& failures) {
  const auto all = [&](Symptom shown) { return std::ranges::all_of(failures, shown); };
  const Comparison& first = failures.front();
  const bool fixed_size = has_fixed_size(*scene.evidence, first);
  if (fixed_size && all(symptom::stops_at_group_size)) {
    return fmt::format(
        "A group has fewer work-items than there are cells ({}), so the remaining cells get no "
        "value. Let each work-item take several, in a loop that steps by get_local_size(0).",
        first.size());
  }
  if (all(symptom::stops_at_launch_size)) {
    return "The launch has fewer work-items than there are cells, so the remaining cells get no "
           "value. Let each work-item take several, in a loop that steps by get_global_size(0).";
  }
  if (all(symptom::stops_at_group_size) && scene.mentions("get_local_id") &&
      !scene.mentions("get_global_id") && !scene.mentions("get_group_id")) {
    return "A local id starts again at 0 in each group, so all groups write the same cells. Use "
           "get_global_id.";
  }
  const bool reduces = std::ranges::any_of(failures, [](const Comparison& failure) {
    return failure.size() < failure.trial().shape().n;
  });
  const bool is_ever_right = failures.size() < scene.evidence->cases.cases.size();
  if (reduces && is_ever_right && all(symptom::first_lane_zero) && scene.mentions("*")) {
    return "Each wrong result begins with 0, as if it was multiplied by 0. A work-item past the "
           "end of the data must use the identity, which is the value that does not change the "
           "result.";
  }
  if (reduces && is_ever_right && all(symptom::zero_for_negative)) {
    return "Only negative results are wrong. The identity of a maximum is -INFINITY. It is not 0 "
           "or FLT_MIN (the smallest positive float), because both are larger than any negative "
           "value.";
  }
  const bool is_exclusive = scene.mentions("+") && first.trial().shape().n == first.size() &&
                            std::ranges::all_of(failures, [](const Comparison& failure) {
                              return failure.expected(0) == 0;
                            });
  if (is_exclusive && all(symptom::own_value_added)) {
    return "Each result is too large by the input at the same index. An exclusive scan leaves that "
           "value out.";
  }
  if (all(symptom::own_value_missing)) {
    return "Each result is too small by the input at the same index.";
  }
  if (const std::size_t size = assumed_group_size(scene, failures); size != 0) {
    return fmt::format(
        "The result is right in groups of {0}, and the code has the number {0}. The group size "
        "varies from case to case, so use get_local_size(0).",
        size);
  }
  return {};
}

}  // namespace

OutputCause name_cause(const Evidence& evidence, const std::vector<Comparison>& failures) {
  const Scene scene{&evidence, &failures.front().trial()};
  if (std::string text = trap_in_values(scene, failures); !text.empty()) {
    return {std::move(text)};
  }
  return trap_in_code(scene, failures);
}

}  // namespace gpulab
