#pragma once

#include <cstdlib>
#include <memory>
#include <new>

#include "workers/simulator/code/kernel.hpp"

// What the machine tells the analyses.
namespace gpulab::simulator {

/// Zeros that take memory only where they are touched.
template <class T>
class SparseArray {
 public:
  SparseArray() = default;
  explicit SparseArray(std::size_t count) : cells_(static_cast<T*>(std::calloc(count, sizeof(T)))) {
    if (!cells_) {
      throw std::bad_alloc();
    }
  }

  [[nodiscard]] T* data() const { return cells_.get(); }

 private:
  struct Free {
    void operator()(T* cells) const { std::free(cells); }
  };
  std::unique_ptr<T, Free> cells_;
};

/// Where a value without a meaning came from: an unset variable, or an undefined operation.
struct Origin {
  /// The variable, or 0.
  std::uint16_t object;
  std::uint16_t item;
  uint offset;
  /// Who read or made it. `none` while a variable is only passed along.
  uint site;
  Fault::Detail detail;
};

enum class ByteState : std::uint8_t { set, never_written, holds_unset_value };

constexpr std::uint8_t was_read = 1;
constexpr std::uint8_t was_written = 2;

/// An object while a launch runs.
struct Region {
  const Object* object = nullptr;
  uint id = 0;
  Space space{};
  std::size_t bytes = 0;
  std::uint8_t* data = nullptr;
  /// For each byte, or null if all are set.
  ByteState* states = nullptr;
  /// In private memory, the distance from one work-item's copy to the next. Else 0.
  std::size_t stride = 0;
  std::size_t copies = 1;
  /// For each word that holds an unset value.
  SparseArray<Origin> origins{};
  bool read_only = false;
  /// Whether this launch can write to it. If not, its reads cannot race.
  bool written = false;
  const ImageFormat* image = nullptr;
  /// A line that has written to it.
  int store_line = 0;
  /// For each byte, `was_read` and `was_written`. Null where nobody asks.
  std::uint8_t* uses = nullptr;
};

/// The accesses that a warp makes together to one region, within its bounds.
struct Request {
  Region* region;
  uint site;
  Action action;
  uint bytes;
  /// The work-item of lane 0, or `none` for a part of an async copy.
  uint first_item;
  LaneMask lanes;
  /// Of a write: the lanes that store what was there, and those whose cell was never written.
  LaneMask unchanged;
  LaneMask fresh;
  std::array<uint, warp_size> offsets;

  [[nodiscard]] uint item(unsigned lane) const {
    return first_item == none ? none : first_item + lane;
  }
};

}  // namespace gpulab::simulator
