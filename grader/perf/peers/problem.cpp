#include "problem.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <stdexcept>

#include "base/os/parallel.hpp"
#include "base/os/system.hpp"
#include "exercise/random.hpp"
#include "one_core.hpp"

namespace gpulab::peers {
namespace {

Words random_words(std::uint32_t count, std::uint64_t seed) {
  Words words(count);
  std::ranges::generate(words, [random = Random(seed)]() mutable { return random.bits(); });
  return words;
}

Words histogram_of(const Words& words) {
  Words bins(256);
  for (const std::uint32_t word : words) {
    for (unsigned shift = 0; shift < 32; shift += 8) {
      ++bins[(word >> shift) & 0xFFU];
    }
  }
  return bins;
}

/// One std::sort would take longer than all the measuring, so the top byte splits it among cores.
Words sorted(const Words& keys) {
  std::array<Words, 256> buckets;
  for (const std::uint32_t key : keys) {
    buckets[key >> 24U].push_back(key);
  }
  os::for_each_index(buckets.size(), os::core_count(),
                     [&](std::size_t i) { std::ranges::sort(buckets[i]); });
  Words all;
  all.reserve(keys.size());
  for (const Words& bucket : buckets) {
    all.insert(all.end(), bucket.begin(), bucket.end());
  }
  return all;
}

Problem neighbours(std::uint32_t count) {
  const Words queries = random_words(4 * count, 1);
  const Words strings = random_words(4 * count, 2);
  Words nearest(count);
  os::for_each_index(count, os::core_count(), [&](std::size_t q) {
    nearest[q] = nearest_by_popcount(&queries[4 * q], strings);
  });
  return {"fast_neighbours", "fast_neighbours", {queries, strings}, {count, count}, nearest};
}

}  // namespace

std::vector<Problem> problems_of(const std::string& job, std::uint32_t n) {
  std::vector<Problem> problems;
  if (job == "fast_neighbours") {
    problems.push_back(neighbours(static_cast<std::uint32_t>(4 * std::sqrt(n))));
    return problems;
  }
  const auto add = [&](const std::string& title, Words input, std::uint32_t count) -> Problem& {
    problems.push_back({job, title, {}, {count}, {}});
    problems.back().inputs.push_back(std::move(input));
    return problems.back();
  };
  if (job == "fast_histogram") {
    add(job + ", uniform bytes", random_words(n, 1), 4 * n);
    add(job + ", equal bytes", Words(n, 0x2A2A2A2A), 4 * n);
    for (Problem& problem : problems) {
      problem.expected = histogram_of(problem.inputs[0]);
    }
    return problems;
  }
  Problem& problem = add(job, random_words(n, 1), n);
  const Words& in = problem.inputs[0];
  if (job == "fast_sum") {
    problem.expected = {std::accumulate(in.begin(), in.end(), 0U)};
  } else if (job == "fast_scan") {
    problem.expected.resize(n);
    std::exclusive_scan(in.begin(), in.end(), problem.expected.begin(), 0U);
  } else {
    problem.expected = sorted(in);
  }
  return problems;
}

void verify(const Problem& problem, const Words& output, const std::string& maker) {
  const auto [got, wanted] = std::ranges::mismatch(output, problem.expected);
  if (got != output.end()) {
    throw std::runtime_error(fmt::format("{} is wrong on {}: value {} is {}, not {}", maker,
                                         problem.title, got - output.begin(), *got, *wanted));
  }
}

}  // namespace gpulab::peers
