#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "judge/comparison.hpp"
#include "judge/naming.hpp"
#include "report/explain/drawing_data.hpp"

namespace gpulab {
namespace {

/// The part of one axis that is drawn.
struct Window {
  std::size_t start = 0;
  std::size_t size = 0;
};

Window window_round(std::size_t place, std::size_t length) {
  constexpr std::size_t longest_side = 64;
  const std::size_t size = std::min(length, longest_side);
  return {std::min(place - std::min(place, size / 2), length - size), size};
}

/// The point whose scalars start at `first`. A cell that may hold anything has no expected value.
nlohmann::json point_json(const Comparison& comparison, std::size_t first, std::size_t lanes) {
  std::vector<std::string> expected;
  std::vector<std::string> actual;
  bool right = true;
  bool unwritten = true;
  for (std::size_t cell = first; cell < first + lanes; ++cell) {
    expected.push_back(std::isinf(comparison.allowed_error(cell))
                           ? "anything"
                           : number_text(comparison.expected(cell), comparison.element()));
    actual.push_back(number_text(comparison.actual(cell), comparison.element()));
    right = right && comparison.is_right(cell);
    unwritten = unwritten && comparison.is_poison(cell);
  }
  return nlohmann::json::array({right       ? "right"
                                : unwritten ? "unwritten"
                                            : "wrong",
                                expected, actual});
}

}  // namespace

std::string picture_json(const Explanation& explanation, const CaseRun& run) {
  const Comparison comparison(run.trial, *pictured_expectation(run.trial), run.outcome);
  const Layout& layout = run.trial.layout(comparison.buffer());
  const std::size_t height = comparison.size() / layout.lanes / layout.width;
  std::vector<std::size_t> wrong_points;
  for (const std::size_t cell : comparison.wrong_cells()) {
    if (wrong_points.empty() || wrong_points.back() != cell / layout.lanes) {
      wrong_points.push_back(cell / layout.lanes);
    }
  }

  const std::size_t centre = wrong_points.empty() ? 0 : wrong_points.front();
  const Window columns = window_round(centre % layout.width, layout.width);
  const Window rows = window_round(centre / layout.width, height);
  nlohmann::json points = nlohmann::json::array();
  for (std::size_t y = rows.start; y < rows.start + rows.size; ++y) {
    for (std::size_t x = columns.start; x < columns.start + columns.size; ++x) {
      points.push_back(point_json(comparison, (y * layout.width + x) * layout.lanes, layout.lanes));
    }
  }
  const nlohmann::json picture{
      {"name", buffer_name(explanation.kernels, run.trial.plan(), comparison.buffer().index)},
      {"width", layout.width},
      {"height", height},
      {"left", columns.start},
      {"top", rows.start},
      {"columns", columns.size},
      {"rows", rows.size},
      {"colour", comparison.element() == Element::u8 && layout.lanes == 4},
      {"wrong", wrong_points.size()},
      {"points", points}};
  return picture.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace gpulab
