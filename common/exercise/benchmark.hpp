#pragma once

#include <cstring>
#include <span>

#include "exercise/cases.hpp"

namespace gpulab {

/// Each kind has a roof of its own. A multiply-add counts as two, and a popcount is of 32 bits.
enum class Arithmetic : std::uint8_t { integer, floating, popcount };

/// What the task itself needs, whichever way an answer goes about it.
struct Workload {
  /// Each input read once, and each output written once.
  double bytes = 0;
  /// 0 where they are not counted.
  double operations = 0;
  Arithmetic arithmetic = Arithmetic::integer;
};

/// The arguments of a case's first launch by their position, for a version in plain C++.
class PlainCall {
 public:
  explicit PlainCall(Plan& plan) : plan_(plan) {}

  template <class T>
  [[nodiscard]] std::span<T> buffer(std::size_t position) const {
    Bytes& bytes = plan_.buffers.at(argument(position).buffer).bytes;
    return {reinterpret_cast<T*>(bytes.data()), bytes.size() / sizeof(T)};
  }

  template <class T>
  [[nodiscard]] T value(std::size_t position) const {
    T scalar{};
    std::memcpy(&scalar, &argument(position).value.at(0), sizeof scalar);
    return scalar;
  }

 private:
  [[nodiscard]] const Argument& argument(std::size_t position) const {
    return plan_.steps.at(0).arguments.at(position);
  }

  Plan& plan_;
};

/// How `gpulab bench` times an exercise. Without one it takes the largest case.
struct Benchmark {
  /// Beyond a laptop's caches, and yet over in seconds.
  uint size = 1U << 24U;
  /// For a GPU with 12 GiB of memory or more.
  uint large_size = 1U << 26U;
  /// The most that `--size` may ask for: the reference is computed on one core.
  uint largest_size = 1U << 28U;
  /// The case at a size. By default that many random values, in groups of 256.
  Case (*shape)(uint size) = nullptr;
  /// By default the bytes of the inputs and the expected outputs, and no operations.
  Workload (*workload)(const Case& shape) = nullptr;
  /// By default an answer runs on one compute unit of the CPU device.
  void (*on_one_core)(const PlainCall& call) = nullptr;
};

}  // namespace gpulab
