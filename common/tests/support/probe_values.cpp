#include "tests/support/probe_values.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <map>
#include <set>

#include "exercise/random.hpp"

namespace gpulab::test::probes {
namespace {

struct FloatingFormat {
  int digits;
  /// Of the highest finite value. That of the lowest normal one is 1 minus this.
  int exponent;
};

FloatingFormat format_of(Scalar scalar) {
  if (scalar == Scalar::f16) {
    return {11, 15};
  }
  return scalar == Scalar::f32 ? FloatingFormat{24, 127} : FloatingFormat{53, 1023};
}

int size_in_bits(Scalar scalar) { return static_cast<int>(8 * bytes_in(scalar)); }
Bits cut(Bits bits, Scalar scalar) { return bits & ~Bits{0} >> (64 - size_in_bits(scalar)); }

Bits floating_bits(Real value, Scalar scalar) {
  return scalar == Scalar::f32 ? std::bit_cast<std::uint32_t>(static_cast<float>(value))
                               : std::bit_cast<Bits>(static_cast<double>(value));
}

/// `many` adds the edges of every other type, which matter to conversions.
std::set<Bits> integer_edges(Scalar scalar, bool many) {
  const int size = size_in_bits(scalar);
  std::set<Bits> edges;
  for (int power = 0; power < size; ++power) {
    if (many || power <= 2 || power == 5 || power == 7 || power == 23 || power == size / 2 ||
        power >= size - 2) {
      const Bits base = Bits{1} << power;
      std::vector<Bits> near{base - 1, base, base + 1};
      if (many) {
        // Halfway between two values of a `float` or a `double`, and just beyond.
        for (const Bits half : {base >> 24, base >> 53}) {
          near.insert(near.end(), {base + half, base + half + 1, base + 3 * half});
        }
      }
      for (const Bits bits : near) {
        edges.insert({cut(bits, scalar), cut(0 - bits, scalar)});
      }
    }
  }
  return edges;
}

std::set<Bits> floating_edges(Scalar scalar, bool many) {
  const Real tiniest = spacing_at(0, scalar);
  const Real normal = std::ldexp(1.0L, 1 - format_of(scalar).exponent);
  const Real step = spacing_at(1, scalar);
  std::vector<Real> sizes{0, tiniest, normal - tiniest, normal, highest(scalar), INFINITY, NAN};
  sizes.insert(sizes.end(), {1e-7, 0.25, 0.5, 1 - step / 2, 1, 1 + step, 1.5, 2, 2.5, 3, M_PI, 100,
                             127.5, 1001, 1 / step + 1, 1e20});
  if (many) {
    // Ties of a `half`, and the arguments at which functions overflow.
    sizes.insert(sizes.end(), {0x3p-25, 0x7ffp-25, 0x801p-11, 0x803p-11, 65504, 65520, M_PI_2, 35.1,
                               88.7, 89.4, 103.9, 171.6, 709.7, 710.4, 745});
    // Ties of a `float`.
    sizes.insert(sizes.end(), {0x3p-150, 1 + 0x1p-24, 1 + 0x3p-24, 0x1.ffffffp127});
    for (const int power : {-150, -25, -24, -14, -1, 7, 8, 15, 16, 23, 31, 32, 52, 63, 64, 128}) {
      const Real base = std::ldexp(1.0L, power);
      sizes.insert(sizes.end(), {base, base - 0.5, base + 0.5, base - 1, base + 1});
    }
  }
  std::set<Bits> edges;
  for (const Real size : sizes) {
    for (const Bits bits : {floating_bits(size, scalar), floating_bits(-size, scalar)}) {
      edges.insert(bits);
      if (many) {
        edges.insert({cut(bits - 1, scalar), cut(bits + 1, scalar)});
      }
    }
  }
  return edges;
}

std::vector<Bits> edges_of(Scalar scalar, bool many) {
  std::set<Bits> edges;
  if (scalar == Scalar::f16) {
    for (Bits top = 0; top < 0x10000; top += 0x400) {
      edges.insert({top, top + 1, top + 0x200, top + 0x3ff});
    }
  } else {
    edges = is_floating(scalar) ? floating_edges(scalar, many) : integer_edges(scalar, many);
  }
  return {edges.begin(), edges.end()};
}

/// Half of them are any bits, and half are of an everyday size.
Bits seeded_value(Scalar scalar, Random& random) {
  const Bits upper = random.bits();
  const Bits bits = upper << 32U | random.bits();
  if (scalar == Scalar::f16 || random.between(0, 1) == 0) {
    return cut(bits, scalar);
  }
  const auto number = static_cast<std::int64_t>(bits);
  if (is_floating(scalar)) {
    return floating_bits(std::ldexp(Real(number), static_cast<int>(random.between(0, 10)) - 66),
                         scalar);
  }
  return cut(static_cast<Bits>(number >> random.between(40, 62)), scalar);
}

std::vector<Tuple> make_tuples(const std::vector<Scalar>& scalars) {
  Random random(12);
  std::vector<Tuple> tuples{{}};
  for (std::size_t position = 0; position < scalars.size(); ++position) {
    const std::vector<Bits> edges = edges_of(scalars[position], scalars.size() == 1);
    std::vector<Tuple> longer;
    for (const Tuple& tuple : tuples) {
      // All triples would be too many, so a pair gets one third value.
      const std::size_t count = position < 2 ? edges.size() : 1;
      const std::size_t first = random.bits();
      for (std::size_t index = first; index < first + count; ++index) {
        longer.push_back(tuple);
        longer.back().push_back(edges[index % edges.size()]);
      }
    }
    tuples = std::move(longer);
  }
  for (int count = 0; count < 400; ++count) {
    Tuple& tuple = tuples.emplace_back();
    for (const Scalar scalar : scalars) {
      tuple.push_back(seeded_value(scalar, random));
    }
  }
  // So that the components of a vector differ in every argument.
  std::vector<Tuple> shuffled;
  for (const std::uint32_t index : random.permutation(static_cast<std::uint32_t>(tuples.size()))) {
    shuffled.push_back(tuples[index]);
  }
  return shuffled;
}

}  // namespace

std::string spelling(Type type) {
  constexpr std::array names{"char", "uchar", "short",  "ushort", "int",   "uint",
                             "long", "ulong", "ushort", "float",  "double"};
  return names.at(static_cast<std::size_t>(type.scalar)) +
         (type.width == 1 ? "" : std::to_string(type.width));
}

Real value_of(Bits bits, Scalar scalar) {
  if (scalar == Scalar::f32) {
    return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
  }
  if (scalar == Scalar::f64) {
    return std::bit_cast<double>(bits);
  }
  if (scalar == Scalar::f16) {
    const int exponent = static_cast<int>(bits >> 10U & 31U);
    const Real fraction = bits & 0x3ffU;
    Real size = std::ldexp(exponent == 0 ? 2 * fraction : 1024 + fraction, exponent - 25);
    if (exponent == 31) {
      size = fraction == 0 ? INFINITY : NAN;
    }
    return bits >= 0x8000 ? -size : size;
  }
  const int unused = 64 - size_in_bits(scalar);
  return is_signed_integer(scalar) ? Real(static_cast<std::int64_t>(bits << unused) >> unused)
                                   : Real(bits);
}

Real lowest(Scalar scalar) {
  if (is_floating(scalar)) {
    return -highest(scalar);
  }
  return is_signed_integer(scalar) ? -highest(scalar) - 1 : 0;
}

Real highest(Scalar scalar) {
  if (is_floating(scalar)) {
    const auto [digits, exponent] = format_of(scalar);
    return std::ldexp(2 - std::ldexp(1.0L, 1 - digits), exponent);
  }
  return cut(~Bits{0}, scalar) >> (is_signed_integer(scalar) ? 1U : 0U);
}

Real spacing_at(Real value, Scalar scalar) {
  const auto [digits, exponent] = format_of(scalar);
  return std::ldexp(1.0L, std::clamp(std::ilogb(value), 1 - exponent, exponent) + 1 - digits);
}

const std::vector<Tuple>& tuples_of(const std::vector<Scalar>& scalars) {
  static std::map<std::vector<Scalar>, std::vector<Tuple>> made;
  std::vector<Tuple>& tuples = made[scalars];
  if (tuples.empty()) {
    tuples = make_tuples(scalars);
  }
  return tuples;
}

}  // namespace gpulab::test::probes
