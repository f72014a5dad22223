#include "workers/simulator/journal/links.hpp"

#include <set>

#include "workers/simulator/journal/access.hpp"

namespace gpulab::simulator {
namespace {

constexpr std::size_t most_uses = 20'000;

class LinkFinder {
 public:
  LinkFinder(const EventLog& log, const Program& program, const Plan& plan,
             const RacyAccesses& races)
      : log_(log), program_(program), plan_(plan), races_(races) {}

  std::vector<Link> find(EventId root) && {
    // The nearest links are the ones that are shown. After them, depth leads to an input soonest.
    constexpr std::size_t nearest = 400;
    link_for_write(root);
    for (std::size_t done = 0; !waiting_.empty() && uses_ < most_uses; ++done) {
      const auto next = done < nearest ? waiting_.begin() : std::prev(waiting_.end());
      const EventId write = *next;
      waiting_.erase(next);
      add_uses(write);
    }
    return std::move(links_);
  }

 private:
  /// The events behind a value that are no mix, and for each whether it only picked a cell.
  struct Sources {
    std::map<EventId, bool> as_index;
    bool complete = true;
  };

  void collect(std::vector<EventId> waiting, bool as_index, Sources& sources) const {
    std::set<EventId> seen{0};
    while (!waiting.empty() && sources.complete) {
      const EventId id = waiting.back();
      waiting.pop_back();
      if (!seen.insert(id).second) {
        continue;
      }
      const Event* event = log_.find(id);
      if (event == nullptr || uses_ + sources.as_index.size() > most_uses) {
        sources.complete = false;
      } else if (event->kind == Event::Kind::mix) {
        waiting.insert(waiting.end(), {event->value, event->index});
      } else {
        sources.as_index.try_emplace(id, as_index);
      }
    }
  }

  void add_uses(EventId id) {
    const Event& write = *log_.find(id);
    Sources sources;
    collect({write.value}, false, sources);
    std::vector<EventId> indices{write.index};
    for (const auto& [source, as_index] : sources.as_index) {
      if (const Event& read = *log_.find(source); read.kind == Event::Kind::read) {
        indices.push_back(read.index);
      }
    }
    collect(indices, true, sources);

    std::vector<Use> uses;
    std::set<std::size_t> used;
    for (const bool indices_now : {false, true}) {
      for (const auto& [source, as_index] : sources.as_index) {
        for (Use& use : as_index == indices_now ? uses_of(source) : std::vector<Use>{}) {
          use.as_index = as_index;
          if (used.insert(use.link).second) {
            uses.push_back(std::move(use));
          }
        }
      }
    }
    uses_ += uses.size();
    Link& link = links_[by_write_.at(id)];
    link.uses = std::move(uses);
    link.complete = sources.complete;
  }

  /// One for each write that a read sees. A scan on the host has the writes themselves as sources.
  std::vector<Use> uses_of(EventId id) {
    const Event& read = *log_.find(id);
    const Link seen = describe(read);
    Sources writes;
    collect({read.kind == Event::Kind::read ? read.value : id}, false, writes);
    std::vector<Use> uses;
    for (const auto& [write, unused] : writes.as_index) {
      uses.push_back({seen.cell, seen.value, link_for_write(write), false, seen.races});
    }
    if (uses.empty()) {
      uses.push_back({seen.cell, seen.value, link_for_end(read, seen), false, seen.races});
    }
    return uses;
  }

  std::size_t link_for_write(EventId id) {
    const auto [entry, is_new] = by_write_.try_emplace(id, links_.size());
    if (is_new) {
      links_.push_back(describe(*log_.find(id)));
      links_.back().complete = false;
      waiting_.push_back(id);
    }
    return entry->second;
  }

  /// For a read that sees no write in the log.
  std::size_t link_for_end(const Event& read, Link seen) {
    const bool has_content = seen.buffer != no_buffer && !plan_.buffers[seen.buffer].poisoned;
    const bool is_table =
        seen.buffer == no_buffer && object_of(read).variable.space == Space::constant;
    seen.kind = read.flaw == Flaw::stray ? Link::Kind::stray
                : read.value != 0        ? Link::Kind::forgotten
                : has_content            ? Link::Kind::input
                : is_table               ? Link::Kind::constant
                                         : Link::Kind::never_written;
    seen.races = false;
    const auto [entry, is_new] =
        by_cell_.try_emplace({seen.kind, seen.buffer, seen.cell, read.value}, links_.size());
    if (is_new) {
      links_.push_back(std::move(seen));
    }
    return entry->second;
  }

  [[nodiscard]] const Kernel& kernel_of(const Event& event) const {
    return program_.at(plan_.steps[event.by.step].kernel);
  }
  [[nodiscard]] const Object& object_of(const Event& event) const {
    return kernel_of(event).objects[event.object];
  }

  [[nodiscard]] Link describe(const Event& event) const {
    const Step& step = plan_.steps[event.by.step];
    if (event.kind == Event::Kind::host_scan) {
      return {Link::Kind::host_scan,    "",           std::to_string(event.bits),
              step.arguments[1].buffer, event.offset, event.by};
    }
    const Object& object = object_of(event);
    const auto bytes = std::bit_cast<std::array<std::uint8_t, 8>>(event.bits);
    auto [cell, value] =
        reading_of(kernel_of(event), object, event.offset, ByteSpan(bytes).first(event.bytes));
    return {
        event.kind == Event::Kind::atomic ? Link::Kind::atomic : Link::Kind::written,
        std::move(cell),
        std::move(value),
        buffer_behind(object, step),
        event.offset,
        event.by,
        event.flaw,
        races_.has(event.by, event.kind == Event::Kind::read, object.variable.name, event.offset)};
  }

  const EventLog& log_;
  const Program& program_;
  const Plan& plan_;
  const RacyAccesses& races_;
  std::vector<Link> links_;
  std::map<EventId, std::size_t> by_write_;
  std::map<std::tuple<Link::Kind, std::size_t, std::string, EventId>, std::size_t> by_cell_;
  std::deque<EventId> waiting_;
  std::size_t uses_ = 0;
};

}  // namespace

std::vector<Link> links_behind(EventId write, const EventLog& log, const Program& program,
                               const Plan& plan, const RacyAccesses& races) {
  return write == 0 ? std::vector<Link>{} : LinkFinder(log, program, plan, races).find(write);
}

}  // namespace gpulab::simulator
