#pragma once

#include <deque>
#include <memory>
#include <stdexcept>

#include "workers/simulator/code/kernel.hpp"

namespace gpulab::simulator {

/// An event's place in its log. 0 stands for none.
using EventId = std::uint32_t;

/// A read or write of one number, or a value that is computed from two others.
struct Event {
  enum class Kind : std::uint8_t { mix, read, write, atomic, host_scan };

  Kind kind{};
  Flaw flaw{};
  std::uint8_t bytes = 0;
  uint object = 0;
  /// What a write stores, or the write that a read sees. Of a mix, one side.
  EventId value = 0;
  /// What picked the cell. Of a mix, the other side.
  EventId index = 0;
  std::int64_t offset = 0;
  std::uint64_t bits = 0;
  Doer by{};
};

/// The latest events of a run. A copy is cheap, and keeps its events when the original moves on.
class EventLog {
 public:
  EventId add(const Event& event) {
    if (next_ == std::numeric_limits<EventId>::max()) {
      throw std::runtime_error("the run is too long to follow");
    }
    if (next_ / page_size == first_page_ + pages_.size()) {
      pages_.push_back(std::make_shared<Page>());
      if (pages_.size() > most_pages) {
        pages_.pop_front();
        ++first_page_;
      }
    }
    (*pages_.back())[next_ % page_size] = event;
    return next_++;
  }

  /// An event that stands for both.
  EventId mix(EventId one, EventId other) {
    const auto [earlier, later] = std::minmax(one, other);
    if (earlier == 0 || earlier == later) {
      return later;
    }
    // A loop tends to mix the same value in again and again.
    const Event* known = find(later);
    const bool has_it = known != nullptr && known->kind == Event::Kind::mix &&
                        (known->value == earlier || known->index == earlier);
    return has_it ? later : add({.value = earlier, .index = later});
  }

  /// Null for 0, and for an event that is too long ago.
  [[nodiscard]] const Event* find(EventId id) const {
    return id == 0 || id / page_size < first_page_
               ? nullptr
               : &(*pages_[id / page_size - first_page_])[id % page_size];
  }

 private:
  // Two million events take 150 MB, and a copy of the log may keep as many.
  static constexpr std::size_t page_size = std::size_t{1} << 14U;
  static constexpr std::size_t most_pages = 128;
  using Page = std::array<Event, page_size>;

  std::deque<std::shared_ptr<Page>> pages_;
  std::size_t first_page_ = 0;
  EventId next_ = 1;
};

}  // namespace gpulab::simulator
