// A definition draws its inputs and computes its reference in one go. So a student's inputs are
// slipped in where it draws, and its reference counts only if they reach the plan unchanged.

#include "check/cases/own_case.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/text/text.hpp"
#include "check/cases/input_slots.hpp"

namespace gpulab {
namespace {

constexpr uint longest_side = 4096;

/// A typed input, as the slot that it asks for.
InputSlot wish_for(TypedInput input, const std::vector<InputSlot>& slots,
                   const std::string& exercise) {
  std::vector<std::string> names;
  std::vector<std::string> arrays;
  for (const InputSlot& slot : slots) {
    names.push_back(slot.name);
    if (slot.buffer != no_buffer) {
      arrays.push_back(slot.name);
    }
  }
  if (input.name.empty() && arrays.size() == 1) {
    input.name = arrays.front();
  }
  const InputSlot* slot = find_slot(slots, input.name);
  if (slot == nullptr) {
    throw std::runtime_error(fmt::format(
        "{}\n{}",
        input.name.empty() ? "--input needs a name before its values, as in 'name=3,1,4'"
                           : fmt::format("{} has no input \"{}\"", exercise, input.name),
        names.empty() ? "It takes none." : "Its inputs are " + join_in_words(names) + "."));
  }
  InputSlot wish = *slot;
  wish.content = typed_bytes(input, slot->element);
  if (slot->buffer == no_buffer && wish.count() != slot->count()) {
    throw std::runtime_error(fmt::format("--input gives {} {}, and it takes {}", input.name,
                                         count_of(wish.count(), "value"), slot->count()));
  }
  wish.row_length = slot->row_length > 0 && input.rows.size() > 1 ? input.rows.front() : 0;
  for (std::size_t row = 1; wish.row_length > 0 && row < input.rows.size(); ++row) {
    if (input.rows[row] != wish.row_length) {
      throw std::runtime_error(
          fmt::format("--input gives {} rows of different lengths: row 0 has {}, and row {} has {}",
                      input.name, count_of(wish.row_length, "value"), row, input.rows[row]));
    }
  }
  return wish;
}

/// A reference's bounds on rounding hold only for floats of the size that the kit draws.
bool has_wild_float(const InputSlot& wish) {
  for (std::size_t index = 0; wish.element == Element::f32 && index < wish.count(); ++index) {
    const double size = std::abs(value_at(wish.content, wish.element, index));
    if (size != 0 && !(size >= 0.5e-15 && size <= 1e15)) {
      return true;
    }
  }
  return false;
}

/// The lengths of a side that could lead to these inputs, from the likeliest.
std::vector<uint> likely_sides(const std::vector<InputSlot>& wishes) {
  std::vector<uint> sides;
  const auto add = [&](std::size_t side) {
    if (side >= 1 && side <= longest_side && std::ranges::count(sides, side) == 0) {
      sides.push_back(static_cast<uint>(side));
    }
  };
  for (const InputSlot& wish : wishes) {
    if (wish.is_size()) {
      add(static_cast<std::size_t>(value_at(wish.content, wish.element, 0)));
    }
    if (wish.buffer == no_buffer) {
      continue;
    }
    const std::size_t across = wish.row_length > 0 ? wish.row_length : wish.count();
    add(wish.count() / across);
    // A point may be a vector, or several.
    for (const std::size_t numbers : {1U, 2U, 3U, 4U, 8U, 9U, 12U, 16U}) {
      add(across % numbers == 0 ? across / numbers : 0);
    }
    add(across - 1);
  }
  return sides;
}

class CaseFitter {
 public:
  CaseFitter(const Kind& kind, const CaseList& list, const ListedCase& base,
             std::vector<InputSlot> wishes)
      : kind_(kind), list_(list), base_(base), wishes_(std::move(wishes)) {}

  /// Nothing if no shape has inputs of these sizes.
  [[nodiscard]] std::optional<Trial> fit() const {
    const std::vector<Case> shapes = fitting_shapes();
    if (shapes.empty()) {
      return std::nullopt;
    }
    if (std::ranges::none_of(wishes_, has_wild_float)) {
      if (std::optional<Trial> trial = with_reference(shapes)) {
        return trial;
      }
    }
    Trial trial = kind_.prepare({shapes.front(), base_.data});
    const std::vector<InputSlot> slots = input_slots(kind_, trial);
    Plan plan = trial.plan();
    for (const InputSlot& wish : wishes_) {
      refill(plan, kind_.signatures(), *find_slot(slots, wish.name), wish.content);
    }
    trial.use_unforeseen(std::move(plan));
    return trial;
  }

 private:
  /// Nothing where the definition refuses a shape that it was not written for.
  [[nodiscard]] std::optional<Trial> laid_out(Trial blank) const {
    try {
      return kind_.prepare(std::move(blank));
    } catch (const std::runtime_error&) {
      return std::nullopt;
    }
  }

  [[nodiscard]] bool has_wished_sizes(const Trial& trial) const {
    const std::vector<InputSlot> slots = input_slots(kind_, trial);
    return std::ranges::all_of(wishes_, [&](const InputSlot& wish) {
      const InputSlot* slot = find_slot(slots, wish.name);
      return slot != nullptr && slot->count() == wish.count() &&
             (wish.row_length == 0 || slot->row_length == wish.row_length) &&
             (!wish.is_size() || slot->content == wish.content);
    });
  }

  /// The base's value first. Only what differs between the exercise's own cases may differ here.
  [[nodiscard]] std::vector<uint> choices_for(uint Case::*field) const {
    std::vector<uint> seen;
    for (const ListedCase& listed : list_.cases) {
      if (std::ranges::count(seen, listed.shape.*field) == 0) {
        seen.push_back(listed.shape.*field);
      }
    }
    std::vector<uint> choices = seen;
    if (field != &Case::parameter && (field == &Case::n || seen.size() > 1)) {
      choices = likely_sides(wishes_);
      choices.push_back(base_.shape.*field);
    }
    std::stable_partition(choices.begin(), choices.end(),
                          [&](uint value) { return value == base_.shape.*field; });
    choices.erase(std::unique(choices.begin(), choices.end()), choices.end());
    return choices;
  }

  /// A definition may count on what all its cases have in common, such as a parameter that is no
  /// larger than a side, or a length in whole groups.
  [[nodiscard]] bool is_like_the_cases(const Case& shape) const {
    constexpr std::array fields{&Case::n, &Case::height, &Case::depth, &Case::parameter};
    const auto keeps = [&](auto rule) {
      return rule(shape) || !std::ranges::all_of(list_.cases, rule, &ListedCase::shape);
    };
    for (uint Case::*one : fields) {
      for (uint Case::*other : fields) {
        if (!keeps([&](const Case& any) { return any.*one <= any.*other; })) {
          return false;
        }
      }
    }
    return keeps([](const Case& any) { return any.group == 0 || any.n % any.group == 0; });
  }

  /// The first sizes that fit, with each parameter that fits too.
  [[nodiscard]] std::vector<Case> fitting_shapes() const {
    constexpr std::size_t most_points = std::size_t{1} << 14U;
    std::vector<Case> sized{base_.shape};
    for (uint Case::*field : {&Case::depth, &Case::height, &Case::n}) {
      std::vector<Case> more;
      for (Case shape : sized) {
        for (const uint side : choices_for(field)) {
          shape.*field = side;
          more.push_back(shape);
        }
      }
      sized = std::move(more);
    }
    const std::vector<uint> parameters = choices_for(&Case::parameter);
    std::vector<Case> shapes;
    for (auto shape = sized.begin(); shape != sized.end() && shapes.empty(); ++shape) {
      for (std::size_t index = 0; index < parameters.size() && shape->points() <= most_points;
           ++index) {
        shape->parameter = parameters[index];
        shape->simulated = true;
        const std::optional<Trial> trial =
            is_like_the_cases(*shape) ? laid_out({*shape, base_.data}) : std::nullopt;
        if (trial && has_wished_sizes(*trial)) {
          shapes.push_back(*shape);
        }
      }
    }
    return shapes;
  }

  /// A definition may plant values for some kinds of data, and draws its numbers by chance. So
  /// other kinds and other draws are tried, and more of them for the small cases that are usual.
  [[nodiscard]] std::optional<Trial> with_reference(const std::vector<Case>& shapes) const {
    const std::array kinds{base_.shape.data, Data::small, Data::random, Data::repeated};
    const std::size_t attempts =
        kinds.size() * (shapes.front().points() <= 64 ? 200 : shapes.size());
    for (std::size_t attempt = 0; attempt < attempts; ++attempt) {
      Case shape = shapes[attempt / kinds.size() % shapes.size()];
      shape.data = kinds.at(attempt % kinds.size());
      if (std::optional<Trial> trial = slip_in(
              {shape, attempt == 0 ? base_.data : base_.data.fork(std::to_string(attempt))})) {
        return trial;
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] bool holds(const std::optional<Trial>& trial, const InputSlot& wish) const {
    const std::vector<InputSlot> slots =
        trial ? input_slots(kind_, *trial) : std::vector<InputSlot>{};
    const InputSlot* slot = find_slot(slots, wish.name);
    return slot != nullptr && slot->content == wish.content;
  }

  /// Finds for each buffer the call of `Trial::values` that it comes from.
  [[nodiscard]] std::optional<Trial> slip_in(Trial blank) const {
    std::optional<Trial> trial = laid_out(blank);
    const std::size_t calls = trial ? trial->calls_of_values() : 0;
    for (const InputSlot& wish : wishes_) {
      for (std::size_t call = 0; call < calls && wish.buffer != no_buffer; ++call) {
        Trial other = blank;
        other.use_values(call, {wish.element, wish.content});
        if (std::optional<Trial> changed = laid_out(other); holds(changed, wish)) {
          blank = std::move(other);
          trial = std::move(changed);
          break;
        }
      }
    }
    const bool holds_all =
        std::ranges::all_of(wishes_, [&](const InputSlot& wish) { return holds(trial, wish); });
    return trial && holds_all && has_wished_sizes(*trial) ? trial : std::nullopt;
  }

  const Kind& kind_;
  const CaseList& list_;
  const ListedCase& base_;
  std::vector<InputSlot> wishes_;
};

}  // namespace

Trial own_case(const Kind& kind, const CaseList& list, const ListedCase& base,
               std::vector<TypedInput> inputs) {
  const std::string& exercise = kind.exercise.name;
  if (!kind.form().has_kernels) {
    throw std::runtime_error(fmt::format(
        "--input is for kernels, and {} is host code\n--case runs one of its cases.", exercise));
  }
  const std::vector<InputSlot> slots = input_slots(kind, kind.prepare_listed(base));
  std::vector<InputSlot> wishes;
  for (TypedInput& input : inputs) {
    InputSlot wish = wish_for(std::move(input), slots, exercise);
    if (find_slot(wishes, wish.name) != nullptr) {
      throw std::runtime_error(fmt::format("--input gives {} twice", wish.name));
    }
    wishes.push_back(std::move(wish));
  }
  std::optional<Trial> trial = CaseFitter(kind, list, base, wishes).fit();
  if (!trial) {
    throw std::runtime_error(fmt::format(
        "{} has no case in which {}\nThe sizes must fit together as they do in the case {}, where "
        "{}.",
        exercise, slots_text(wishes), base.name, slots_text(slots)));
  }
  trial->set_name(std::string(own_case_name));
  return std::move(*trial);
}

}  // namespace gpulab
