#include "check/test_card.hpp"

#include <array>
#include <cmath>

#include "base/image/colour.hpp"
#include "exercise/random.hpp"

namespace gpulab {
namespace {

constexpr int card_width = 900;
constexpr int card_height = 600;
constexpr int landscape_height = 420;
constexpr int strip_height = 60;

Colour landscape_at(int x, int y) {
  const auto ridge = [&](int period, int shift) {
    return std::abs((x + shift) % period - period / 2);
  };
  if (y > 350 + 22 * std::sin(x / 85.0)) {
    return blend({95, 175, 70}, {20, 95, 50}, (y - 328) / 92.0);
  }
  if (y > 170 + 0.8 * ridge(380, 20) + 0.35 * ridge(70, 0)) {
    return y < 205 + 0.6 * ridge(36, 0) ? Colour{245, 245, 250} : Colour{75, 70, 120};
  }
  if (std::hypot(x - 735, y - 110) < 62) {
    return {255, 215, 60};
  }
  return blend({35, 95, 200}, {255, 185, 145}, y / 350.0);
}

Colour strips_at(int x, int y) {
  constexpr std::array<Colour, 6> bars{{{230, 40, 40},
                                        {240, 220, 40},
                                        {40, 190, 70},
                                        {40, 210, 220},
                                        {40, 60, 220},
                                        {210, 50, 200}}};
  constexpr Colour black{0, 0, 0};
  constexpr Colour white{255, 255, 255};
  const int bar = x * static_cast<int>(bars.size()) / card_width;
  if (y < strip_height) {
    return bars[static_cast<std::size_t>(bar)];
  }
  if (y < 2 * strip_height) {
    return blend(black, white, x / (card_width - 1.0));
  }
  // Squares of 1, 2, 4 ... pixels: a blur wipes out those that are smaller than its window.
  return ((x >> bar) + (y >> bar)) % 2 == 0 ? black : white;
}

}  // namespace

Image test_card() {
  Image card{card_width, card_height, 4, {}};
  Random random(1);
  for (int y = 0; y < card_height; ++y) {
    for (int x = 0; x < card_width; ++x) {
      const bool in_landscape = y < landscape_height;
      Colour colour = in_landscape ? landscape_at(x, y) : strips_at(x, y - landscape_height);
      // From left to right the landscape has specks, no noise, and grain.
      if (in_landscape && x < card_width / 3 && random.between(0, 39) == 0) {
        colour.fill(255.0 * random.between(0, 1));
      } else if (in_landscape && x >= 2 * card_width / 3) {
        for (double& level : colour) {
          level += random.real(-22, 22);
        }
      }
      append_pixel(card, colour);
    }
  }
  return card;
}

}  // namespace gpulab
