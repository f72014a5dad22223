#include "grader/publish/similarity/matches.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <set>
#include <unordered_map>

namespace gpulab {
namespace {

constexpr unsigned least_percent = 60;
/// More than a whole kernel with a guard and one assignment has.
constexpr std::size_t least_weight = 30;

struct DistinctCode {
  const Fragments& fragments;
  const std::vector<std::size_t>& students;
  /// The solution with which it is listed, if any.
  std::string solution{};
};

/// How many of some students have each fragment.
struct Census {
  std::size_t students = 0;
  std::unordered_map<std::uint64_t, std::size_t> holders;

  void add(const DistinctCode& code) {
    students += code.students.size();
    for (const std::uint64_t fragment : code.fragments) {
      holders[fragment] += code.students.size();
    }
  }

  [[nodiscard]] std::size_t holders_of(std::uint64_t fragment) const {
    const auto found = holders.find(fragment);
    return found == holders.end() ? 0 : found->second;
  }
};

/// 1 for a fragment that nobody else has, and nearly 0 for one that a whole class has.
double rarity(std::size_t other_holders, std::size_t other_students) {
  // A handful of students is too few to show that code is common.
  constexpr double unseen_students = 20;
  return 1 - std::log(1 + static_cast<double>(other_holders)) /
                 std::log(unseen_students + static_cast<double>(other_students));
}

Fragments shared_by(const Fragments& one, const Fragments& other) {
  Fragments shared;
  std::ranges::set_intersection(one, other, std::back_inserter(shared));
  return shared;
}

/// Of the shorter file, so that added code hides nothing.
unsigned percent_shared(const Fragments& one, const Fragments& other) {
  const std::size_t shorter = std::max<std::size_t>(std::min(one.size(), other.size()), 1);
  return static_cast<unsigned>(100 * shared_by(one, other).size() / shorter);
}

class MatchFinder {
 public:
  MatchFinder(const Exercise& exercise, const Authors& authors) : exercise_(exercise) {
    for (const auto& [fragments, students] : authors) {
      for (const std::uint64_t fragment : fragments) {
        if (std::vector<std::size_t>& first = first_holders_[fragment];
            first.size() < most_holders) {
          first.push_back(codes_.size());
        }
      }
      codes_.push_back({fragments, students});
      class_.add(codes_.back());
    }
  }

  std::vector<Match> find(const Solutions& solutions) {
    for (const auto& [path, followers] : followers_of(solutions)) {
      add_solution(path, solutions.at(path), followers);
    }
    for (std::size_t code = 0; code < codes_.size(); ++code) {
      add_twins(codes_[code]);
      add_nearest(code);
    }
    return std::move(matches_);
  }

 private:
  /// A fragment that more codes have says little about which of them is the nearest.
  static constexpr std::size_t most_holders = 32;
  static constexpr std::size_t most_candidates = 8;

  /// For fragments that all of `involved` students have.
  [[nodiscard]] std::size_t weight_of(const Fragments& shared, std::size_t involved) const {
    double weight = 0;
    for (const std::uint64_t fragment : shared) {
      weight += rarity(class_.holders_of(fragment) - involved, class_.students - involved);
    }
    return static_cast<std::size_t>(weight);
  }

  /// Each code goes with the solution of which it has most.
  [[nodiscard]] std::map<std::string, std::vector<std::size_t>> followers_of(
      const Solutions& solutions) const {
    std::map<std::string, std::vector<std::size_t>> followers;
    for (std::size_t code = 0; code < codes_.size(); ++code) {
      std::pair<std::size_t, std::string> nearest;
      for (const auto& [path, solution] : solutions) {
        const std::size_t shared = shared_by(codes_[code].fragments, solution).size();
        if (shared > nearest.first &&
            percent_shared(codes_[code].fragments, solution) >= least_percent) {
          nearest = {shared, path};
        }
      }
      if (nearest.first > 0) {
        followers[nearest.second].push_back(code);
      }
    }
    return followers;
  }

  void add_solution(const std::string& path, const Fragments& solution,
                    const std::vector<std::size_t>& followers) {
    // Only the others tell what is common, or a solution that many copied would count for nothing.
    Census involved;
    for (const std::size_t code : followers) {
      involved.add(codes_[code]);
    }
    Match match{.exercise = &exercise_, .solution = path, .percent = 100};
    for (const std::size_t place : followers) {
      DistinctCode& code = codes_[place];
      double weight = 0;
      for (const std::uint64_t fragment : shared_by(code.fragments, solution)) {
        weight += rarity(class_.holders_of(fragment) - involved.holders_of(fragment),
                         class_.students - involved.students);
      }
      if (weight >= least_weight) {
        code.solution = path;
        match.students.insert(match.students.end(), code.students.begin(), code.students.end());
        match.percent = std::min(match.percent, percent_shared(code.fragments, solution));
        match.weight = std::max(match.weight, static_cast<std::size_t>(weight));
      }
    }
    add(std::move(match));
  }

  void add_twins(const DistinctCode& code) {
    if (code.students.size() > 1 && code.solution.empty()) {
      add({&exercise_, code.students, "", 100, weight_of(code.fragments, code.students.size())});
    }
  }

  /// The codes that seem to share most with this one.
  [[nodiscard]] std::vector<std::size_t> candidates_for(std::size_t code) const {
    std::vector<double> votes(codes_.size());
    for (const std::uint64_t fragment : codes_[code].fragments) {
      const double vote = rarity(class_.holders_of(fragment) - 1, class_.students - 1);
      for (const std::size_t other : first_holders_.at(fragment)) {
        votes[other] += vote;
      }
    }
    const std::string& solution = codes_[code].solution;
    std::vector<std::size_t> candidates;
    for (std::size_t other = 0; other < codes_.size(); ++other) {
      const bool listed_together = !solution.empty() && codes_[other].solution == solution;
      if (other != code && votes[other] > 0 && !listed_together) {
        candidates.push_back(other);
      }
    }
    std::ranges::stable_sort(candidates, std::greater(),
                             [&](std::size_t other) { return votes[other]; });
    candidates.resize(std::min(candidates.size(), most_candidates));
    return candidates;
  }

  /// One student stands for each of the two codes, since twins have a match of their own.
  void add_nearest(std::size_t code) {
    const DistinctCode& own = codes_[code];
    Match nearest;
    for (const std::size_t candidate : candidates_for(code)) {
      const DistinctCode& other = codes_[candidate];
      const unsigned percent = percent_shared(own.fragments, other.fragments);
      const std::size_t weight =
          percent < least_percent ? 0 : weight_of(shared_by(own.fragments, other.fragments), 2);
      if (weight > nearest.weight) {
        nearest = {&exercise_, {own.students.front(), other.students.front()}, "", percent, weight};
      }
    }
    std::ranges::sort(nearest.students);
    if (pairs_.insert(nearest.students).second) {
      add(std::move(nearest));
    }
  }

  void add(Match match) {
    if (match.weight >= least_weight) {
      std::ranges::sort(match.students);
      matches_.push_back(std::move(match));
    }
  }

  const Exercise& exercise_;
  std::vector<DistinctCode> codes_;
  Census class_;
  /// For each fragment, places in `codes_`.
  std::unordered_map<std::uint64_t, std::vector<std::size_t>> first_holders_;
  std::set<std::vector<std::size_t>> pairs_;
  std::vector<Match> matches_;
};

}  // namespace

std::vector<Match> matches_among(const Exercise& exercise, const Authors& authors,
                                 const Solutions& solutions) {
  return MatchFinder(exercise, authors).find(solutions);
}

}  // namespace gpulab
