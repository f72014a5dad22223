// Boost.Compute's sum, scan and sort, against the standard library's.

#include <algorithm>
#include <boost/compute/algorithm/exclusive_scan.hpp>
#include <boost/compute/algorithm/reduce.hpp>
#include <boost/compute/algorithm/sort.hpp>
#include <boost/compute/container/vector.hpp>
#include <iostream>
#include <numeric>

namespace compute = boost::compute;

int main() try {
  std::vector<unsigned> values(100'003);
  std::generate(values.begin(), values.end(),
                [state = 1U]() mutable { return state = state * 1664525 + 1013904223; });
  compute::command_queue queue = compute::system::default_queue();
  compute::vector<unsigned> input(values.begin(), values.end(), queue);
  compute::vector<unsigned> output(values.size(), queue.get_context());
  const auto fetched = [&](const compute::vector<unsigned>& source) {
    std::vector<unsigned> cells(source.size());
    compute::copy(source.begin(), source.end(), cells.begin(), queue);
    return cells;
  };

  unsigned sum = 0;
  compute::reduce(input.begin(), input.end(), &sum, queue);
  std::cout << std::boolalpha << "sum " << (sum == std::reduce(values.begin(), values.end()));

  std::vector<unsigned> expected(values.size());
  std::exclusive_scan(values.begin(), values.end(), expected.begin(), 0U);
  compute::exclusive_scan(input.begin(), input.end(), output.begin(), queue);
  std::cout << ", scan " << (fetched(output) == expected);

  std::sort(values.begin(), values.end());
  compute::sort(input.begin(), input.end(), queue);
  std::cout << ", sort " << (fetched(input) == values) << "\n";
} catch (const std::exception& error) {
  std::cerr << error.what() << "\n";
  return 2;
}
