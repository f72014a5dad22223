// The statements of generated kernels that work on data.

#include "tests/support/fuzz_statements.hpp"

#include <fmt/core.h>

#include <array>

#include "base/text/text.hpp"

namespace gpulab::test::fuzz {

Statements::Statements(Random& random, const Definitions& definitions, std::vector<Place> places)
    : random_(random),
      definitions_(definitions),
      context_{definitions.constants},
      expressions_(random, context_.places) {
  context_.places.push_back({"id", shape_of({}), false});
  context_.places.insert(context_.places.end(), places.begin(), places.end());
}

void Statements::line(const std::string& text) {
  text_ += std::string(2 * indent_, ' ') + text + "\n";
}

std::string Statements::fresh_name(std::string_view stem) {
  return fmt::format("{}_{}", stem, names_++);
}

void Statements::nest(const std::string& opening, const std::function<void()>& inside,
                      const std::string& closing) {
  const Context outside = context_;
  line(opening);
  ++indent_;
  inside();
  --indent_;
  line(closing);
  context_ = outside;
}

void Statements::some(int depth) {
  for (unsigned left = random_.between(1, 3); left > 0; --left) {
    if (depth > 0 && one_in(random_, 2)) {
      control(depth - 1);
    } else if (one_in(random_, 5)) {
      jump();
    } else {
      simple();
    }
  }
}

ShapePointer Statements::any_shape(bool arrays) {
  ShapePointer shape =
      one_in(random_, 5) ? one_of(random_, definitions_.structs) : shape_of(any_value(random_));
  if (arrays && one_in(random_, 4)) {
    const bool rows = shape->is_value() && one_in(random_, 3);
    shape = array_of(shape, random_.between(2, 4));
    return rows ? array_of(shape, random_.between(2, 3)) : shape;
  }
  return shape;
}

void Statements::declare_variable() {
  const Place place{fresh_name("value"), any_shape(true)};
  if (one_in(random_, 4)) {
    line(place.shape->declare(place.text) + ";");
    fill(place);
  } else {
    line(fmt::format("{} = {};", place.shape->declare(place.text),
                     expressions_.initialiser(*place.shape, one_in(random_, 5))));
  }
  context_.places.push_back(place);
}

void Statements::observe(const Place& place) {
  const Shape& shape = *place.shape;
  if (shape.is_value()) {
    line(fmt::format("trail = trail * 31u + {};", Expressions::digest(place.text, shape.value)));
  } else if (shape.length > 0) {
    const std::string cell = fresh_name("cell");
    nest(fmt::format("for (int {0} = 0; {0} < {1}; ++{0}) {{", cell, shape.length), [&] {
      observe({fmt::format("{}[{}]", place.text, cell), shape.parts[0]});
    });
  } else {
    for (std::size_t member = 0; member < shape.parts.size(); ++member) {
      observe({fmt::format("{}.m{}", place.text, member), shape.parts[member]});
    }
  }
}

void Statements::fill(const Place& place) {
  const Shape& shape = *place.shape;
  if (shape.length > 0) {
    const std::string cell = fresh_name("cell");
    nest(fmt::format("for (uint {0} = {1}; {0}-- > 0;) {{", cell, shape.length), [&] {
      context_.places.push_back({cell, shape_of({}), false});
      fill({fmt::format("{}[{}]", place.text, cell), shape.parts[0]});
    });
  } else if (!shape.is_value()) {
    for (std::size_t member = 0; member < shape.parts.size(); ++member) {
      fill({fmt::format("{}.m{}", place.text, member), shape.parts[member]});
    }
  } else if (const unsigned width = shape.value.width; width > 1 && one_in(random_, 2)) {
    // The compiler reads the whole vector to set a part of it, while the rest is still unset.
    fill(
        {place.text + (width == 3 ? ".zx" : ".odd"), shape_of(shape.value.times((width + 1) / 2))});
    fill({place.text + (width == 3 ? ".y" : ".even"), shape_of(shape.value.times(width / 2))});
  } else {
    line(fmt::format("{} = {};", place.text, expressions_.to_store(shape.value, 1)));
  }
}

void Statements::simple() {
  using Writer = void (Statements::*)();
  constexpr std::array<Writer, 18> writers{
      &Statements::assign,       &Statements::assign,     &Statements::assign,
      &Statements::update,       &Statements::update,     &Statements::swap_values,
      &Statements::swap_values,  &Statements::copy_whole, &Statements::declare_variable,
      &Statements::walk_array,   &Statements::set_late,   &Statements::declare_pointer,
      &Statements::pun,          &Statements::atomic,     &Statements::call,
      &Statements::store_vector, &Statements::mark_path,  &Statements::call};
  (this->*one_of(random_, writers))();
}

Place Statements::target() {
  const Place place = expressions_.value_in(expressions_.whole(true), 1);
  return one_in(random_, 2) ? expressions_.components_of(place) : place;
}

std::optional<Place> Statements::find_like(const Shape& shape, const std::string& space,
                                           bool writable) {
  for (int tries = 0; tries < 30; ++tries) {
    for (Place place = expressions_.whole(writable); space.empty() || place.space == space;
         place = expressions_.part_of(place, 0)) {
      if (place.shape->type_name() == shape.type_name()) {
        return place;
      }
      if (place.shape->is_value()) {
        break;
      }
    }
  }
  return std::nullopt;
}

void Statements::assign() {
  const Place place = target();
  line(fmt::format("{} = {};", place.text, expressions_.to_store(place.shape->value, 2)));
}

void Statements::update() {
  const Place place = target();
  const Value type = place.shape->value;
  if (type.floating()) {
    line(fmt::format("{} -= {};", place.text, expressions_.literal(type)));
  } else if (type.family == Value::Family::without_sign && one_in(random_, 3)) {
    line(place.text + (one_in(random_, 2) ? "++;" : "--;"));
  } else {
    const char* operation = type.family == Value::Family::without_sign
                                ? one_of(random_, std::array{"+=", "-=", "^=", "<<="})
                                : one_of(random_, std::array{"^=", "^=", "|=", ">>="});
    line(fmt::format("{} {} {};", place.text, operation, expressions_.of(type, 2)));
  }
}

/// In a loop these become registers that must all change at once.
void Statements::swap_values() {
  const Place first = expressions_.value_in(expressions_.whole(true), -1);
  const std::optional<Place> second = find_like(*first.shape, "", true);
  const std::string held = fresh_name("held");
  line(fmt::format("{} = {};", first.shape->declare(held), first.text));
  if (second) {
    line(fmt::format("{0} = {1}; {1} = {2};", first.text, second->text, held));
  }
  context_.places.push_back({held, first.shape});
}

void Statements::copy_whole() {
  const ShapePointer shape = one_of(random_, definitions_.structs);
  const std::optional<Place> source = find_like(*shape, "", false);
  const std::optional<Place> other = find_like(*shape, "", false);
  if (!source || !other) {
    declare_variable();
    return;
  }
  const std::string copy = fresh_name("copy");
  line(fmt::format("{} = {} ? {} : {};", shape->declare(copy), expressions_.condition(0),
                   source->text, other->text));
  if (const std::optional<Place> destination = find_like(*shape, "", true)) {
    line(fmt::format("{} = {};", destination->text, copy));
  }
  context_.places.push_back({copy, shape});
}

/// The lanes of a warp may then point into different variables.
void Statements::declare_pointer() {
  Place first = expressions_.whole(true);
  while (first.shape->length > 0 || (!first.shape->is_value() && one_in(random_, 2))) {
    first = expressions_.part_of(first, 1);
  }
  const Place second = find_like(*first.shape, first.space, true).value_or(first);
  const std::string type = fmt::format("{} {}*", first.space, first.shape->type_name());
  const std::string name = fresh_name("pointer");
  const std::string when = expressions_.condition(0);
  std::string pointer = name;
  switch (random_.between(0, 5)) {
    case 0:
      line(fmt::format("{} {}[2] = {{&{}, &{}}};", type, name, first.text, second.text));
      pointer = fmt::format("{}[{}]", name, expressions_.index(2, 0));
      break;
    case 1:
      line(fmt::format("struct {{ char tag; {} to; }} {} = {{1, &{}}}, {}_copy;", type, name,
                       first.text, name));
      line(fmt::format("if ({0}) {1}.to = &{2}; {1}_copy = {1};", when, name, second.text));
      pointer = name + "_copy.to";
      break;
    case 2:
      line(fmt::format("{0} {1} = 0; if ({2}) {1} = &{3};", type, name, when, first.text));
      line(fmt::format("if (!{0}) {0} = &{1};", name, second.text));
      break;
    case 3:
      line(fmt::format("{0} {1} = ({0})({2} ? (uintptr_t)&{3} : (uintptr_t)&{4});", type, name,
                       when, first.text, second.text));
      break;
    default:
      line(fmt::format("{} {} = {} ? &{} : &{};", type, name, when, first.text, second.text));
      line(fmt::format("trail += {} == &{};", name, second.text));
  }
  context_.places.push_back({"(*" + pointer + ")", first.shape, true, first.space});
}

/// Its pointer ends one past the array.
void Statements::walk_array() {
  for (int tries = 0; tries < 10; ++tries) {
    Place array = expressions_.whole(false);
    while (!array.shape->is_value() &&
           (array.shape->length == 0 || !array.shape->parts[0]->is_value())) {
      array = expressions_.part_of(array, -1);
    }
    if (array.shape->is_value()) {
      continue;
    }
    const ShapePointer& element = array.shape->parts[0];
    const std::string walker = fresh_name("walker");
    nest(fmt::format("for ({0} const {1}* {2} = {3} + {4}; {2} < {3} + {5}; ++{2}) {{", array.space,
                     element->type_name(), walker, array.text,
                     expressions_.index(array.shape->length, 0), array.shape->length),
         [&] {
           observe({"(*" + walker + ")", element});
           line(fmt::format("trail += (uint)({} - {});", walker, array.text));
         });
    return;
  }
  mark_path();
}

/// What is unset is copied about, but never has an effect.
void Statements::set_late() {
  const std::string flag = fresh_name("flag");
  const Place late{fresh_name("late"), any_shape(false)};
  const Place copy{fresh_name("copy"), late.shape};
  line(fmt::format("bool {} = {};", flag, expressions_.condition(1)));
  line(late.shape->declare(late.text) + ";");
  if (late.shape->is_value()) {
    nest("if (" + flag + ") {", [&] { fill(late); });
    simple();
    nest("if (" + flag + ") {", [&] { observe(late); });
    return;
  }
  fill({late.text + ".m0", late.shape->parts[0]});
  line(fmt::format("{} = {};", copy.shape->declare(copy.text), late.text));
  context_.places.push_back({copy.text + ".m0", late.shape->parts[0]});
}

void Statements::pun() {
  Value wide = any_value(random_);
  wide.width = wide.width == 3 ? 4 : std::min(wide.width, 4U);
  const unsigned bytes = wide.bytes * wide.width;
  const Value narrow{Value::Family::without_sign, std::min(bytes, 1U << random_.between(0, 2))};
  const Place cells{fresh_name("both"), array_of(shape_of(narrow), bytes / narrow.bytes)};
  line(fmt::format("union {{ {} whole; {}; }} {};", wide.name(), cells.shape->declare("cells"),
                   cells.text));
  line(fmt::format("{}.whole = {};", cells.text, expressions_.to_store(wide, 1)));
  const std::string cell = expressions_.index(cells.shape->length, 0);
  line(fmt::format("trail ^= {}.cells[{}]++;", cells.text, cell));
  if (!wide.floating()) {
    observe({cells.text + ".whole", shape_of(wide)});
  }
}

void Statements::store_vector() {
  const Value type = any_value(random_).times(random_.between(2, 4));
  const Place cells{fresh_name("cells"), array_of(shape_of(type.times(1)), 2 * type.width + 1)};
  line(cells.shape->declare(cells.text) + " = {0};");
  const std::string stored = expressions_.to_store(type, 1);
  line(fmt::format("vstore{}({}, {}, {} + 1);", type.width, stored, expressions_.index(2, 0),
                   cells.text));
  context_.places.push_back(cells);
}

/// Each cell of `totals` sees one kind of change, so the order of the work-items does not show.
void Statements::atomic() {
  const std::string operand = expressions_.of({}, 1);
  if (!context_.counter.empty()) {
    line(fmt::format("atomic_add(&{}, {});", context_.counter, operand));
    return;
  }
  constexpr std::array changes{
      "atomic_add(totals + id % 3, @);",
      "atomic_sub(&totals[id % 2], @);",
      "atomic_inc(totals + @ % 4);",
      "atomic_dec(totals + 3);",
      "atomic_min(totals + 4, @);",
      "atomic_max((global int*)totals + 5, as_int(@));",
      "atomic_and(totals + 6, ~(1u << @));",
      "atomic_or(totals + 7, 1u << @);",
      "atomic_xor(totals + 8, @);",
      "for (uint old = 0, seen; (seen = atomic_cmpxchg(totals + 9, old, old + @)) != old;) old = "
      "seen;"};
  line(replace_all(one_of(random_, changes), "@", operand));
}

void Statements::call() {
  if (definitions_.helpers.empty()) {
    assign();
    return;
  }
  const Helper helper = one_of(random_, definitions_.helpers);
  const std::optional<Place> far = find_like(*helper.pointee, "global", true);
  if (helper.far && !far) {
    update();
    return;
  }
  const auto operand = [&](const ShapePointer& shape, const std::string& space) {
    if (const std::optional<Place> found = find_like(*shape, space, !space.empty())) {
      return found->text;
    }
    std::string name = fresh_name("given");
    line(fmt::format("{} = {};", shape->declare(name), expressions_.initialiser(*shape, false)));
    context_.places.push_back({name, shape});
    return name;
  };
  std::string arguments = "in, totals, id, &trail";
  for (const ShapePointer& shape : helper.values) {
    arguments += ", " + operand(shape, "");
  }
  arguments += ", &" + (helper.far ? far->text : operand(helper.pointee, "private"));
  const Place result{fresh_name("result"), helper.result};
  line(fmt::format("{} = {}({});", result.shape->declare(result.text), helper.name, arguments));
  context_.places.push_back(result);
}

void Statements::mark_path() { observe(expressions_.value_in(expressions_.whole(false), 0)); }

}  // namespace gpulab::test::fuzz
