#include "report/timing/roofline.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace gpulab::bench {
namespace {

/// Whole powers of ten around some values, laid between two places of the picture.
class Axis {
 public:
  Axis(double least, double most, double start, double end)
      : first_(static_cast<int>(std::floor(std::log10(least)))),
        last_(static_cast<int>(std::ceil(std::log10(most)))),
        start_(start),
        end_(end) {}

  [[nodiscard]] double least() const { return std::pow(10.0, first_); }
  [[nodiscard]] double most() const { return std::pow(10.0, last_); }
  [[nodiscard]] double place(double value) const {
    return std::lerp(start_, end_, (std::log10(value) - first_) / (last_ - first_));
  }
  [[nodiscard]] std::vector<double> ticks() const {
    std::vector<double> values;
    for (int power = first_; power <= last_; ++power) {
      values.push_back(std::pow(10.0, power));
    }
    return values;
  }

 private:
  int first_;
  int last_;
  double start_;
  double end_;
};

constexpr double plot_left = 64;
constexpr double plot_right = 624;
constexpr double plot_top = 12;
constexpr double plot_bottom = 332;

Markup svg_text(std::string_view style, double x, double y, const Markup& text,
                double degrees = 0) {
  return html::format(
      "<text class=\"{}\" transform=\"translate({:.1f} {:.1f}) rotate({:.1f})\">{}</text>\n", style,
      x, y, degrees, text);
}

Markup svg_line(std::string_view style, double x1, double y1, double x2, double y2) {
  return html::format("<path class=\"{}\" d=\"M{:.1f} {:.1f}L{:.1f} {:.1f}\"/>\n", style, x1, y1,
                      x2, y2);
}

Markup grid_of(const Axis& across, const Axis& up, std::string_view unit) {
  Markup svg;
  for (const double tick : across.ticks()) {
    const double x = across.place(tick);
    svg += svg_line("rule", x, plot_top, x, plot_bottom) +
           svg_text("tick middle", x, plot_bottom + 18, html::format("{:g}", tick));
  }
  for (const double tick : up.ticks()) {
    const double y = up.place(tick);
    svg += svg_line("rule", plot_left, y, plot_right, y) +
           svg_text("tick end", plot_left - 8, y + 4, html::format("{:g}", tick / 1e9));
  }
  return svg +
         svg_text("tick middle", (plot_left + plot_right) / 2, plot_bottom + 40,
                  "operations for each useful byte") +
         svg_text("tick middle", 12, (plot_top + plot_bottom) / 2, unit, -90);
}

Markup roof_lines(const Axis& across, const Axis& up, double copy_rate, double peak,
                  std::string_view unit) {
  const double foot = std::max(across.least(), up.least() / copy_rate);
  const double foot_x = across.place(foot);
  const double foot_y = up.place(foot * copy_rate);
  const double ridge_x = across.place(peak / copy_rate);
  const double ridge_y = up.place(peak);
  const double slope = std::atan2(ridge_y - foot_y, ridge_x - foot_x) * 180 / std::numbers::pi;
  return svg_line("roof", foot_x, foot_y, ridge_x, ridge_y) +
         svg_line("roof", ridge_x, ridge_y, plot_right, ridge_y) +
         svg_text("", std::lerp(foot_x, ridge_x, 0.06), std::lerp(foot_y, ridge_y, 0.06) - 9,
                  html::format("copy: {} GB/s", billions_text(copy_rate)), slope) +
         svg_text("end", plot_right - 6, ridge_y - 8,
                  html::format("arithmetic: {} {}", billions_text(peak), unit));
}

}  // namespace

std::string series_of(const Contest& contest, const Entry& entry) {
  constexpr std::ptrdiff_t answer_colours = 3;
  return entry.kind == Entry::Kind::reference ? "reference"
         : entry.kind == Entry::Kind::one_core
             ? "one-core"
             : fmt::format("answer-{}", (&entry - contest.entries.data()) % answer_colours);
}

Markup roofline_plot(const Contest& contest, const Roofs& roofs) {
  const Workload& workload = contest.workload;
  const std::string_view unit = unit_of(workload.arithmetic);
  const double peak = roofs.operations_per_second.at(workload.arithmetic);
  const double ridge = peak / roofs.bytes_per_second;
  const double intensity = workload.operations / workload.bytes;
  std::vector<std::pair<double, const Entry*>> points;
  double lowest = std::min(peak / 10, intensity * roofs.bytes_per_second);
  double highest = peak;
  for (const Entry& entry : contest.entries) {
    if (entry.is_timed()) {
      const double rate = workload.operations / entry.timing.median();
      points.emplace_back(rate, &entry);
      lowest = std::min(lowest, rate);
      highest = std::max(highest, rate);
    }
  }
  std::sort(points.rbegin(), points.rend());

  const Axis across(std::min(intensity, ridge) / 8, std::max(intensity, ridge) * 8, plot_left,
                    plot_right);
  const Axis up(lowest / 2, highest * 2, plot_bottom, plot_top);
  const double x = across.place(intensity);
  Markup svg =
      grid_of(across, up, unit) +
      svg_line("intensity", x, up.place(std::min(peak, intensity * roofs.bytes_per_second)), x,
               plot_bottom) +
      roof_lines(across, up, roofs.bytes_per_second, peak, unit);
  // Labels keep a line apart, and below the flat roof. They go to the side that has more room.
  constexpr double line_height = 15;
  const bool leftwards = x > plot_right - 150;
  double label_y = up.place(peak) + 2;
  for (const auto& [rate, entry] : points) {
    const std::string series = series_of(contest, *entry);
    label_y = std::max(label_y + line_height, up.place(rate) + 8);
    svg += html::format(
        "<circle class=\"{}\" cx=\"{:.1f}\" cy=\"{:.1f}\" r=\"5.5\"><title>{}: {} {}</title>"
        "</circle>\n",
        series, x, up.place(rate), entry->label, billions_text(rate), unit);
    svg += svg_text(series + (leftwards ? " end" : ""), x + (leftwards ? -12 : 12), label_y,
                    entry->label);
  }
  return html::format(
      "<svg class=\"roofline\" viewBox=\"0 0 648 384\" role=\"img\" aria-label=\"The roofline of "
      "{}\">\n{}</svg>\n",
      contest.name, svg);
}

}  // namespace gpulab::bench
