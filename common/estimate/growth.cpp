#include "estimate/growth.hpp"

#include <cmath>

namespace gpulab {
namespace {

/// A count that grows by less than this when the size doubles is taken to be fixed, plus noise.
constexpr double least_growth = 1.5;

/// The power of the size that a count grows with. A logarithm on top does not raise it.
double degree_of(double smaller, double larger, double highest) {
  return smaller <= 0 ? highest
                      : std::clamp(std::ceil(std::log2(larger / smaller) - 0.3), 1.0, highest);
}

double all_instructions(const Activity& activity) {
  const Efforts total = activity.total();
  return total.arithmetic() + total[Effort::access];
}

/// Takes each count for a fixed part, and a part that grows with a power of the size.
struct Curve {
  Growth growth;
  double highest_degree;

  [[nodiscard]] double sum(double smaller, double larger) const {
    if (larger <= smaller) {
      return larger * growth.units;
    }
    const double degree = degree_of(smaller, larger, highest_degree);
    const double growing = std::min(larger, (larger - smaller) / (1 - std::exp2(-degree)));
    return (larger - growing) * growth.units + growing * std::pow(growth.factor, degree);
  }

  /// A line is either run for each group or for each value, and seldom a mix.
  [[nodiscard]] double on_line(double smaller, double larger) const {
    return sum(larger < least_growth * smaller ? larger : smaller, larger);
  }

  [[nodiscard]] Efforts sums(const Efforts& smaller, const Efforts& larger,
                             double (Curve::*rule)(double, double) const = &Curve::sum) const {
    Efforts grown;
    std::ranges::transform(
        smaller.amounts, larger.amounts, grown.amounts.begin(),
        [&](double first, double second) { return (this->*rule)(first, second); });
    return grown;
  }
};

}  // namespace

std::vector<Activity> by_kernel(const std::vector<Activity>& launches) {
  std::vector<Activity> kernels;
  for (const Activity& launch : launches) {
    const auto known = std::ranges::find(kernels, launch.kernel, &Activity::kernel);
    if (known == kernels.end()) {
      kernels.push_back(launch);
      continue;
    }
    known->launches += launch.launches;
    known->groups += launch.groups;
    known->chains += launch.chains;
    known->longest_chains += launch.longest_chains;
    for (const auto& [line, efforts] : launch.by_line) {
      known->by_line[line] += efforts;
    }
  }
  return kernels;
}

Activity Growth::apply(const Activity& smaller, const Activity& larger) const {
  constexpr double cubic = 3;
  const bool has_more_groups = larger.groups >= least_growth * smaller.groups;
  // A group that is still growing to its full size says nothing about large sizes.
  const bool does_more = all_instructions(larger) >= least_growth * all_instructions(smaller) &&
                         larger.group_items == smaller.group_items;
  if (!has_more_groups && units == 1 && !does_more) {
    return larger;
  }
  const Curve curve{{factor, has_more_groups ? 1 : units},
                    degree_of(all_instructions(smaller), all_instructions(larger), cubic)};
  Activity grown = larger;
  grown.launches += std::max(0.0, larger.launches - smaller.launches) * std::log2(factor);
  grown.groups = has_more_groups ? curve.sum(smaller.groups, larger.groups)
                                 : larger.groups / larger.launches * grown.launches * units;
  for (auto& [line, efforts] : grown.by_line) {
    const auto before = smaller.by_line.find(line);
    efforts = curve.sums(before == smaller.by_line.end() ? Efforts{} : before->second, efforts,
                         &Curve::on_line);
    efforts[Effort::queued_atomic] /= has_table_for_each_unit ? curve.growth.units : 1;
  }
  grown.chains = curve.sums(smaller.chains, larger.chains);
  if (larger.longest_chains.arithmetic() >= least_growth * smaller.longest_chains.arithmetic()) {
    const Curve chain{curve.growth, degree_of(smaller.longest_chains.arithmetic(),
                                              larger.longest_chains.arithmetic(), cubic)};
    grown.longest_chains = chain.sums(smaller.longest_chains, larger.longest_chains);
    for (double& amount : grown.longest_chains.amounts) {
      amount /= curve.growth.units;
    }
  }
  return grown;
}

}  // namespace gpulab
