#include "check/launch/schedule.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

namespace gpulab::launch {
namespace {

constexpr long long largest_group = 256;

std::size_t sum_of(const std::vector<std::size_t>& sizes) {
  return std::accumulate(sizes.begin(), sizes.end(), std::size_t{0});
}

std::size_t most_scratch_bytes(const Call& call) {
  return 4 * sum_of(call.buffer_bytes) + ((4 + std::size_t{call.target.compute_units}) << 18U);
}

/// Far more than there is work for.
std::size_t most_work_items(const Call& call) {
  return std::min<std::size_t>(
      16 * sum_of(call.buffer_bytes) + ((4 + std::size_t{call.target.compute_units}) << 14U),
      ~uint{0});
}

Finding misuse(const Request& request, std::string title, std::string explanation) {
  return at_line(Code::api_misuse, std::max(request.line, 0), std::move(title),
                 std::move(explanation));
}

std::optional<Finding> grant_scratch(const Request& request, const Call& call, Schedule& schedule) {
  if (schedule.scratch_bytes.size() == most_requests) {
    return misuse(request, fmt::format("more than {} scratch buffers are made", most_requests),
                  "Look for a loop that never ends. You can reuse two buffers, and swap them after "
                  "each step.");
  }
  if (request.count < 1) {
    return misuse(request,
                  fmt::format("the launch code asks for {} uints of scratch", request.count),
                  "OpenCL has no empty buffers. Does a division round down to 0?");
  }
  const std::size_t left =
      (most_scratch_bytes(call) - sum_of(schedule.scratch_bytes)) / sizeof(uint);
  if (static_cast<std::size_t>(request.count) > left) {
    return misuse(request,
                  fmt::format("the launch code asks for {} uints of scratch, but only {} are left",
                              request.count, left),
                  "All scratch together may take 4 times the bytes of the function's own buffers, "
                  "plus 1 MiB, plus 256 KiB for each compute unit. The size counts uints, not "
                  "bytes. Does a subtraction wrap around?");
  }
  schedule.scratch_bytes.push_back(static_cast<std::size_t>(request.count) * sizeof(uint));
  schedule.scratch_lines.push_back(std::max(request.line, 0));
  return std::nullopt;
}

std::optional<Finding> refuse_range(const Request& request, const Call& call,
                                    const std::string& kernel) {
  if (request.group_size < 1 || request.group_size > largest_group) {
    return misuse(
        request,
        fmt::format("{} is launched in groups of {} work-items", kernel, request.group_size),
        "A group has 1 to 256 work-items, because many GPUs allow no more. The number of groups "
        "comes first, and then their size.");
  }
  if (request.count < 1) {
    return misuse(request, fmt::format("{} is launched with {} groups", kernel, request.count),
                  "OpenCL has no empty launches. Round the number of groups up, or leave the "
                  "launch out when there is nothing to do.");
  }
  const std::size_t most = most_work_items(call);
  if (static_cast<std::size_t>(request.count) >
      most / static_cast<std::size_t>(request.group_size)) {
    return misuse(request,
                  fmt::format("{} is launched with {} groups of {}, and {} work-items are allowed",
                              kernel, request.count, request.group_size, most),
                  "The second argument counts groups, not work-items. Compute it from the size of "
                  "the data or from queue.compute_units.");
  }
  return std::nullopt;
}

std::optional<Finding> grant_launch(const Request& request, const Call& call, Schedule& schedule) {
  if (schedule.steps.size() == most_requests) {
    return misuse(request, fmt::format("more than {} launches are made", most_requests),
                  "Look for a loop that never ends. A launch costs microseconds before it does "
                  "anything, so each should cover all the data.");
  }
  Step step;
  step.kernel.assign(request.name, std::find(request.name, request.name + longest_name, '\0'));
  step.line = std::max(request.line, 0);
  if (std::optional<Finding> refusal = refuse_range(request, call, step.kernel)) {
    return refusal;
  }
  step.range.local[0] = static_cast<std::size_t>(request.group_size);
  step.range.global[0] = static_cast<std::size_t>(request.count * request.group_size);
  for (uint index = 0; index < std::min(request.argument_count, most_arguments); ++index) {
    const Value& value = request.arguments[index];
    if (value.is_buffer == 0) {
      step.arguments.emplace_back(value.number);
    } else if (value.number < call.buffer_bytes.size() + schedule.scratch_bytes.size()) {
      step.arguments.emplace_back(BufferId{value.number});
    } else {
      return misuse(
          request,
          fmt::format("argument {} of {} is a Buffer that refers to no memory", index + 1,
                      step.kernel),
          "A Buffer comes from the function's parameters or from queue.scratch, and lasts for one "
          "call.");
    }
  }
  schedule.steps.push_back(std::move(step));
  return std::nullopt;
}

}  // namespace

Plan plan_with(Plan plan, const Schedule& schedule) {
  for (std::size_t index = 0; index < schedule.scratch_bytes.size(); ++index) {
    Bytes content = poison(Element::u32, schedule.scratch_bytes[index] / sizeof(uint));
    // Outputs hold the same poison, and a copy of it would look like a cell that was never written.
    std::reverse(content.begin(), content.end());
    plan.buffers.push_back(
        {.element = Element::u32,
         .bytes = std::move(content),
         .poisoned = true,
         .name = fmt::format("scratch from line {}", schedule.scratch_lines.at(index))});
  }
  plan.steps = schedule.steps;
  plan.keeps_cells_unset = true;
  return plan;
}

std::optional<Finding> grant(const Request& request, const Call& call, Schedule& schedule) {
  return request.kind == Request::scratch ? grant_scratch(request, call, schedule)
                                          : grant_launch(request, call, schedule);
}

}  // namespace gpulab::launch
