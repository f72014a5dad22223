#include "sanitize/kernel_findings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/text/text.hpp"
#include "base/text/unicode.hpp"
#include "check/host/own_kernels.hpp"
#include "judge/access_words.hpp"
#include "judge/findings.hpp"
#include "judge/naming.hpp"

namespace gpulab::sanitize {
namespace {

template <class T>
std::string number_in(const Bytes& bytes) {
  T value{};
  std::copy_n(bytes.begin(), std::min(bytes.size(), sizeof value),
              reinterpret_cast<std::uint8_t*>(&value));
  return fmt::format("{}", value);
}

/// Empty for a vector or a structure.
std::string scalar_text(const Bytes& bytes, const std::string& type) {
  static const std::map<std::string, std::string (*)(const Bytes&)> readers{
      {"char", number_in<std::int8_t>},   {"uchar", number_in<std::uint8_t>},
      {"short", number_in<std::int16_t>}, {"ushort", number_in<std::uint16_t>},
      {"int", number_in<std::int32_t>},   {"uint", number_in<std::uint32_t>},
      {"long", number_in<std::int64_t>},  {"ulong", number_in<std::uint64_t>},
      {"float", number_in<float>},        {"double", number_in<double>}};
  const auto reader = readers.find(type);
  return reader == readers.end() ? "" : reader->second(bytes);
}

Finding finding_for(const SeenFault& seen, const HostLines& host) {
  const Step& launch = seen.first.plan.steps.at(0);
  Finding finding = host::word_own_fault(seen.fault, launch.range);
  const Place origin = host.place_of(seen.first.site);
  finding.seen_with = fmt::format("{} (launch {} of {}{})",
                                  launch_text(launch, seen.first.signature), seen.first.number,
                                  launch.kernel, origin.line == 0 ? "" : ", from " + origin.name());
  return finding;
}

}  // namespace

std::string launch_text(const Step& launch, const KernelInfo& signature) {
  constexpr std::size_t most_values = 4;
  std::vector<std::string> parts;
  for (std::size_t index = 0; index < launch.arguments.size(); ++index) {
    const Parameter& parameter = signature.parameters.at(index);
    const std::string value = scalar_text(launch.arguments[index].value, parameter.type);
    if (parameter.space == Space::private_memory && !value.empty() && parts.size() < most_values) {
      parts.push_back(parameter.name + " = " + value);
    }
  }
  const Range& range = launch.range;
  parts.push_back(volume(range.global) == 1
                      ? "1 work-item"
                      : fmt::format("{} work-items in groups of {}",
                                    sides_text(range.global, range.dimensions),
                                    sides_text(range.local, range.dimensions)));
  return join(parts, ", ");
}

std::vector<Counted<Finding>> kernel_findings(const KernelRuns& kernel, const HostLines& host) {
  std::vector<Counted<Finding>> findings;
  for (const SeenFault& seen : kernel.faults) {
    const auto is_cause = [&](const SeenFault& other) {
      return follows_from(seen.fault, other.fault);
    };
    // Stores of the same value do no harm.
    if (seen.fault.kind != Fault::Kind::same_value_write &&
        std::ranges::none_of(kernel.faults, is_cause)) {
      findings.push_back({finding_for(seen, host), seen.launches});
    }
  }
  return findings;
}

std::vector<CostlyAccess> costliest_accesses(const KernelRuns& kernel, const Lines& lines) {
  constexpr std::size_t most_shown = 3;
  std::vector<CostlyAccess> accesses;
  for (AccessCost access : kernel.accesses) {
    const Metric metric =
        access.variable.space == Space::local ? Metric::bank_passes : Metric::sectors;
    const std::uint64_t amount = access.counts.at(static_cast<std::size_t>(metric));
    const Place place = lines(std::exchange(access.line, 1));
    const std::uint64_t wasted = access.is_async_copy ? 0 : access.wasted;
    if (amount > 0) {
      accesses.push_back(
          {place, printable(access_name(access, {place.text})), metric, amount, wasted,
           10 * wasted < amount ? ""
                                : printable(fmt::format("It {}. {}", request_price_text(access),
                                                        waste_cause(access)))});
    }
  }
  std::ranges::stable_sort(accesses, std::greater(), &CostlyAccess::amount);
  accesses.resize(std::min(accesses.size(), most_shown));
  return accesses;
}

}  // namespace gpulab::sanitize
