#include "check/trace/places.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <regex>
#include <stdexcept>
#include <variant>

#include "base/text/text.hpp"
#include "base/text/unicode.hpp"
#include "judge/naming.hpp"
#include "protocol/signature_match.hpp"

namespace gpulab {
namespace {

/// A buffer under a name that a launch or the launch code has for it.
struct NamedBuffer {
  std::string name;
  std::size_t buffer = 0;
  /// The components of the type that it points to.
  std::size_t lanes = 1;
};

std::size_t lanes_of(const Parameter& parameter) {
  std::smatch width;
  if (!std::regex_match(parameter.type, width, std::regex("[a-z]+(2|3|4|8|16)"))) {
    return 1;
  }
  return width[1] == "3" ? 4 : std::stoul(width[1]);
}

/// The names of launch code's signature first, and then those of each launch from the last.
std::vector<NamedBuffer> named_buffers(const FollowedCase& run, std::optional<std::size_t> only) {
  const Plan& plan = run.trial.plan();
  std::vector<NamedBuffer> of_signature;
  for (std::size_t buffer = 0; buffer < plan.buffers.size(); ++buffer) {
    if (const std::string& name = plan.buffers[buffer].name;
        !name.empty() && !contains(name, " ")) {
      of_signature.push_back({name, buffer});
    }
  }
  std::vector<NamedBuffer> named;
  for (std::size_t step = plan.steps.size(); step-- > 0;) {
    const KernelInfo* kernel =
        only.value_or(step) == step ? find_kernel(run.kernels, plan.steps[step].kernel) : nullptr;
    for (std::size_t place = 0; kernel != nullptr && place < kernel->parameters.size(); ++place) {
      if (const Argument& argument = plan.steps[step].arguments.at(place);
          argument.kind == Argument::Kind::buffer) {
        const Parameter& parameter = kernel->parameters[place];
        named.push_back({parameter.name, argument.buffer, lanes_of(parameter)});
      }
    }
  }
  // A launch that is asked for has the last word on its names.
  named.insert(only ? named.end() : named.begin(), of_signature.begin(), of_signature.end());
  return named;
}

std::size_t numbers_in(const Buffer& buffer) {
  return buffer.bytes.size() / size_of(buffer.element);
}

std::string element_name(const NamedBuffer& array, std::size_t index) {
  const std::size_t lane = index % array.lanes;
  return fmt::format("{}[{}]{}", array.name, index / array.lanes,
                     array.lanes == 1   ? ""
                     : array.lanes <= 4 ? fmt::format(".{}", "xyzw"[lane])
                                        : fmt::format(".s{:x}", lane));
}

struct TypedCell {
  std::string array;
  std::vector<std::size_t> indices{};
  std::optional<std::size_t> component{};
};

TypedCell read_cell(const std::string& text) {
  constexpr std::size_t longest = 200;
  const std::regex form(
      R"(\*?(\w+)(?:\[(\d{1,12})(?:\]\[(\d{1,12}))?\])?(?:\.(?:([xyzw])|[sS]([0-9a-fA-F])))?)");
  const std::string tight = replace_all(text, " ", "");
  std::smatch parts;
  if (tight.size() > longest || !std::regex_match(tight, parts, form)) {
    throw std::runtime_error(
        fmt::format("--cell takes a cell such as 'out[3]', 'out[1][2]' or 'out[3].x', not \"{}\"",
                    shorten(text, longest)));
  }
  TypedCell cell{parts[1]};
  for (const std::size_t part : {2U, 3U}) {
    if (parts[part].matched) {
      cell.indices.push_back(std::stoul(parts[part]));
    }
  }
  if (parts[4].matched) {
    cell.component = std::string_view("xyzw").find(parts[4].str());
  } else if (parts[5].matched) {
    cell.component = std::stoul(parts[5], nullptr, 16);
  }
  return cell;
}

/// The index of its number in the buffer, or why there is none.
std::variant<std::size_t, std::string> index_in(const FollowedCase& run, const NamedBuffer& array,
                                                const TypedCell& cell) {
  const Layout& layout = run.trial.layout({array.buffer});
  const bool by_rows = cell.indices.size() == 2;
  const std::size_t lanes =
      by_rows || cell.component ? std::max<std::size_t>(array.lanes, layout.lanes) : array.lanes;
  const std::size_t cells = numbers_in(run.trial.plan().buffers[array.buffer]) / lanes;
  std::size_t index = cell.indices.empty() ? 0 : cell.indices.back();
  if (by_rows && layout.width == 0) {
    return fmt::format("{} has no rows, so it takes one index", array.name);
  }
  if (by_rows && (index >= layout.width || cell.indices[0] >= cells / layout.width)) {
    return fmt::format("{} has {} of {}, and the row comes first", array.name,
                       count_of(cells / layout.width, "row"), count_of(layout.width, "cell"));
  }
  index += by_rows ? cell.indices[0] * layout.width : 0;
  if (index >= cells || (cell.indices.empty() && cells > 1)) {
    return fmt::format("{0} has {1}, so name one from '{0}[0]' to '{0}[{2}]'", array.name,
                       count_of(cells, "cell"), cells - 1);
  }
  if (cell.component.value_or(0) >= lanes) {
    return fmt::format("a cell of {} has {}", array.name, count_of(lanes, "component"));
  }
  // Of a whole vector, a wrong component tells most.
  const std::optional<Comparison> comparison = run.comparison_for(array.buffer);
  for (std::size_t lane = 0; comparison && !cell.component && lane < lanes; ++lane) {
    if (!comparison->is_right(index * lanes + lane)) {
      return index * lanes + lane;
    }
  }
  return index * lanes + cell.component.value_or(0);
}

std::string ids_text(const Range& range) {
  Triple last{};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    last[axis] = range.offset[axis] + range.global[axis] - 1;
  }
  return id_text(range.offset, range.dimensions) + " to " + id_text(last, range.dimensions);
}

std::vector<std::size_t> read_id(const std::string& text) {
  constexpr std::size_t longest = 60;
  const std::regex form(R"([ (\[]*(\d{1,12})(?:[ ,]+(\d{1,12}))?(?:[ ,]+(\d{1,12}))?[ )\]]*)");
  std::smatch parts;
  if (text.size() > longest || !std::regex_match(text, parts, form)) {
    throw std::runtime_error(
        fmt::format("--item takes a global id such as 5, or 3,4 in two dimensions, not \"{}\"",
                    shorten(text, longest)));
  }
  std::vector<std::size_t> id;
  for (std::size_t part = 1; part < parts.size() && parts[part].matched; ++part) {
    id.push_back(std::stoul(parts[part]));
  }
  return id;
}

}  // namespace

std::size_t named_launch(const Plan& plan, const std::string& number) {
  for (std::size_t step = 0; step < plan.steps.size(); ++step) {
    if (plan.steps[step].kind == Step::Kind::launch &&
        std::to_string(launch_number_of(plan, step)) == number) {
      return step;
    }
  }
  throw std::runtime_error(fmt::format(
      "there is no launch \"{}\": this case has {}, counted from 1", number, launch_count(plan)));
}

Followed named_item(const Plan& plan, const std::string& text, std::optional<std::size_t> step,
                    std::size_t likely_step) {
  const std::vector<std::size_t> typed = read_id(text);
  Triple id{};
  std::ranges::copy(typed, id.begin());
  std::vector<std::size_t> steps{step.value_or(likely_step)};
  for (std::size_t other = 0; !step && other < plan.steps.size(); ++other) {
    steps.push_back(other);
  }
  for (const std::size_t candidate : steps) {
    const std::optional<Followed> item = find_item(plan, candidate, id);
    if (item && plan.steps[candidate].range.dimensions == typed.size()) {
      return *item;
    }
  }
  throw std::runtime_error(fmt::format(
      "there is no work-item {}\nThe global ids of {} go from {}.",
      id_text(id, static_cast<uint>(typed.size())),
      launch_count(plan) == 1 ? "this case"
                              : fmt::format("launch {}", launch_number_of(plan, steps.front())),
      ids_text(plan.steps[steps.front()].range)));
}

FollowedCell named_cell(const FollowedCase& run, const std::string& text,
                        std::optional<std::size_t> step) {
  const TypedCell typed = read_cell(text);
  std::vector<NamedBuffer> arrays = named_buffers(run, step);
  // Where launches share a name, the buffer that a finding speaks of is meant.
  if (const std::optional<Comparison> failure = run.mismatch()) {
    std::stable_partition(arrays.begin(), arrays.end(), [&](const NamedBuffer& array) {
      return array.buffer == failure->buffer().index;
    });
  }
  std::string objection;
  std::vector<std::string> names;
  for (const NamedBuffer& array : arrays) {
    if (std::ranges::count(names, array.name) == 0) {
      names.push_back(array.name);
    }
    if (array.name != typed.array) {
      continue;
    }
    const auto index = index_in(run, array, typed);
    if (const auto* found = std::get_if<std::size_t>(&index)) {
      return {element_name(array, *found), array.buffer, *found,
              step.value_or(run.trial.plan().steps.size() - 1)};
    }
    objection = objection.empty() ? std::get<std::string>(index) : objection;
  }
  std::ranges::sort(names);
  throw std::runtime_error(
      !objection.empty()
          ? fmt::format("there is no cell {} in this case: {}", text, objection)
          : fmt::format("there is no buffer \"{}\": --cell takes a cell of {}\nLocal and private "
                        "arrays show with --item, and on the page of gpulab explain.",
                        typed.array, replace_all(join_in_words(names), " and ", " or ")));
}

FollowedCell cell_at_end(const FollowedCase& run, std::size_t buffer, std::size_t index) {
  NamedBuffer array{buffer_name(run.kernels, run.trial.plan(), buffer), buffer};
  const std::vector<NamedBuffer> arrays = named_buffers(run, std::nullopt);
  const auto known = std::ranges::find_if(arrays, [&](const NamedBuffer& other) {
    return other.buffer == buffer && other.name == array.name;
  });
  return {element_name(known == arrays.end() ? array : *known, index), buffer, index,
          run.trial.plan().steps.size() - 1};
}

}  // namespace gpulab
