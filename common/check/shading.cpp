#include "check/shading.hpp"

#include <limits>
#include <stdexcept>

#include "base/image/colour.hpp"

namespace gpulab {
namespace {

Colour glow(double share) {
  constexpr std::array<Colour, 6> stops{{{12, 10, 60},
                                         {70, 20, 125},
                                         {175, 45, 115},
                                         {245, 115, 55},
                                         {255, 205, 80},
                                         {255, 255, 235}}};
  const double place = std::clamp(share, 0.0, 1.0) * (stops.size() - 1);
  const std::size_t below = std::min(static_cast<std::size_t>(place), stops.size() - 2);
  return blend(stops[below], stops[below + 1], place - static_cast<double>(below));
}

Colour shade(double value, double lowest, double highest, bool is_count) {
  const double range = highest > lowest ? highest - lowest : 1;
  if (!(value >= lowest - range && value <= highest + range)) {
    return {0, 255, 0};
  }
  if (!is_count) {
    return glow((value - lowest) / range);
  }
  // Most counts are small, and the highest is usually a limit at which the counting gave up.
  return value >= highest ? Colour{0, 0, 0}
                          : glow(std::log1p(std::max(value - lowest, 0.0)) / std::log1p(range));
}

}  // namespace

Image picture_of(const Trial& trial, const Outcome& outcome) {
  const std::vector<Expectation>& expectations = trial.expectations();
  const auto last = std::find_if(expectations.rbegin(), expectations.rend(),
                                 [](const Expectation& one) { return !one.advisory; });
  const Layout layout = last == expectations.rend() ? Layout{} : trial.layout(last->buffer);
  const std::size_t row_cells = std::size_t{layout.width} * layout.lanes;
  if (row_cells == 0 || last->values.size() % row_cells != 0) {
    throw std::runtime_error(
        "the exercise's definition is at fault: the buffer of its last expect needs a Layout of "
        "whole rows");
  }
  const Buffer& initial = trial.plan().buffers.at(last->buffer.index);
  const Bytes& changed = outcome.buffers.at(last->buffer.index);
  const Bytes& bytes = changed.empty() ? initial.bytes : changed;
  const auto width = static_cast<int>(layout.width);
  const auto height = static_cast<int>(last->values.size() / row_cells);
  if (initial.element == Element::u8 && (layout.lanes == 1 || layout.lanes == 4)) {
    return {width, height, static_cast<int>(layout.lanes), bytes};
  }

  double lowest = std::numeric_limits<double>::infinity();
  double highest = -lowest;
  for (std::size_t cell = 0; cell < last->values.size(); cell += layout.lanes) {
    if (last->errors.empty() || std::isfinite(last->errors[cell])) {
      lowest = std::min(lowest, last->values[cell]);
      highest = std::max(highest, last->values[cell]);
    }
  }
  Image picture{width, height, 4, {}};
  for (std::size_t cell = 0; cell < last->values.size(); cell += layout.lanes) {
    append_pixel(picture, shade(value_at(bytes, initial.element, cell), lowest, highest,
                                initial.element != Element::f32));
  }
  return picture;
}

}  // namespace gpulab
