#include "accuracy.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/text/text.hpp"

namespace gpulab::model {
namespace {

struct Accuracy {
  std::set<const Exercise*> exercises;
  std::vector<double> errors;
  std::size_t close = 0;
  std::size_t pairs = 0;
  std::size_t ordered_pairs = 0;
  std::string misses;
};

Accuracy accuracy_of(const std::vector<TimedKernel>& kernels, bool fitted) {
  constexpr double clear_difference = 1.25;
  Accuracy half;
  for (const TimedKernel& kernel : kernels) {
    if (is_fitted(*kernel.exercise) != fitted) {
      continue;
    }
    const double ratio = kernel.estimate / kernel.seconds;
    half.exercises.insert(kernel.exercise);
    half.errors.push_back(std::abs(ratio - 1));
    if (ratio >= 0.5 && ratio <= 2) {
      ++half.close;
    } else {
      half.misses += fmt::format("{}: estimated {}, measured {}\n", kernel.file,
                                 time_text(kernel.estimate), time_text(kernel.seconds));
    }
    for (const TimedKernel& slower : kernels) {
      if (slower.exercise != kernel.exercise ||
          slower.seconds < clear_difference * kernel.seconds) {
        continue;
      }
      ++half.pairs;
      if (slower.estimate > kernel.estimate) {
        ++half.ordered_pairs;
      } else {
        half.misses += fmt::format("{} is in fact slower than {}\n", slower.file, kernel.file);
      }
    }
  }
  std::ranges::sort(half.errors);
  return half;
}

std::array<std::string, 4> column_of(const Accuracy& half) {
  const std::size_t count = half.errors.size();
  const double median =
      count == 0 ? 0 : (half.errors[(count - 1) / 2] + half.errors[count / 2]) / 2;
  return {fmt::format("{} of {}", count, count_of(half.exercises.size(), "exercise")),
          fmt::format("{} of {}", half.ordered_pairs, half.pairs),
          fmt::format("{:.0f}%", 100 * median), fmt::format("{} of {}", half.close, count)};
}

// The plot runs from 10 µs to 1 s on both axes.
constexpr double first_power = -5;
constexpr int decades = 5;
constexpr double decade_pixels = 80;
constexpr double left_margin = 80;
constexpr double top_margin = 20;

double pixels_for(double seconds) {
  return decade_pixels * std::clamp(std::log10(seconds) - first_power, 0.0, double{decades});
}
double plot_x(double seconds) { return left_margin + pixels_for(seconds); }
double plot_y(double seconds) { return top_margin + decades * decade_pixels - pixels_for(seconds); }

}  // namespace

std::string accuracy_text(const std::vector<TimedKernel>& kernels) {
  constexpr std::array rows{"kernels", "pairs in the right order", "median error of the time",
                            "kernels within a factor of 2"};
  const Accuracy fitted = accuracy_of(kernels, true);
  const Accuracy kept_back = accuracy_of(kernels, false);
  std::string text = "| | Fitted | Kept back |\n|---|--:|--:|\n";
  for (std::size_t row = 0; row < rows.size(); ++row) {
    text += fmt::format("| {} | {} | {} |\n", rows.at(row), column_of(fitted).at(row),
                        column_of(kept_back).at(row));
  }
  return text + fmt::format("\nFitted:\n{}\nKept back:\n{}", fitted.misses, kept_back.misses);
}

std::string accuracy_plot(const std::vector<TimedKernel>& kernels) {
  std::string svg =
      R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 510 475" width="510" font-family="sans-serif" font-size="13">
<title>The estimated time of each kernel against its measured time</title>
<style>rect{fill:#fff} text{fill:#222} path{stroke:#d5d9de;fill:none} .band{fill:#8883;stroke:none}
.equal{stroke:#888} .fitted{fill:none;stroke:#1f6fd0;stroke-width:1.5} .kept{fill:#e06c00}
@media (prefers-color-scheme:dark){rect{fill:#14171c} text{fill:#ddd} path{stroke:#363c45} .fitted{stroke:#6cb0ff}}</style>
<rect width="510" height="475"/>
)";
  const double least = std::pow(10, first_power);
  const double most = std::pow(10, first_power + decades);
  constexpr std::array<const char*, decades + 1> labels{"10 µs", "0.1 ms", "1 ms",
                                                        "10 ms", "100 ms", "1 s"};
  double tick = least;
  for (const char* label : labels) {
    svg += fmt::format(
        "<path d=\"M{0:.0f} 20v400M80 {1:.0f}h400\"/><text x=\"{0:.0f}\" y=\"438\" "
        "text-anchor=\"middle\">{2}</text><text x=\"74\" y=\"{1:.0f}\" dy=\"4\" "
        "text-anchor=\"end\">{2}</text>\n",
        plot_x(tick), plot_y(tick), label);
    tick *= 10;
  }
  svg +=
      fmt::format("<path class=\"band\" d=\"M80 420V{:.0f}L{:.0f} 20H480V{:.0f}L{:.0f} 420z\"/>\n",
                  plot_y(2 * least), plot_x(most / 2), plot_y(most / 2), plot_x(2 * least));
  svg += R"svg(<path class="equal" d="M80 420L480 20"/>
<text x="280" y="463" text-anchor="middle">measured</text>
<text transform="translate(16 220) rotate(-90)" text-anchor="middle">estimated</text>
<circle class="fitted" cx="100" cy="42" r="3.5"/><text x="112" y="46">fitted</text>
<circle class="kept" cx="100" cy="62" r="3.5"/><text x="112" y="66">kept back</text>
<path class="band" d="M94 76h12v12h-12z"/><text x="112" y="86">within a factor of 2</text>
)svg";
  for (const TimedKernel& kernel : kernels) {
    svg += fmt::format("<circle class=\"{}\" cx=\"{:.0f}\" cy=\"{:.0f}\" r=\"3\"/>\n",
                       is_fitted(*kernel.exercise) ? "fitted" : "kept", plot_x(kernel.seconds),
                       plot_y(kernel.estimate));
  }
  return svg + "</svg>\n";
}

}  // namespace gpulab::model
