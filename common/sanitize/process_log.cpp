#include "sanitize/process_log.hpp"

#include "protocol/signature_match.hpp"

namespace gpulab::sanitize {
namespace {

/// The first entry that matches, or else a new last one.
template <class T, class Match>
T& find_or_add(std::vector<T>& entries, Match match, T fresh) {
  const auto found = std::ranges::find_if(entries, match);
  return found != entries.end() ? *found : entries.emplace_back(std::move(fresh));
}

bool has_same_text(const Listing& one, const Listing& other) {
  return std::ranges::equal(one.files, other.files, {}, &ListedFile::text, &ListedFile::text);
}

void add_cost(std::vector<AccessCost>& sums, const AccessCost& access) {
  const auto place = [](const AccessCost& one) {
    return std::tie(one.line, one.column, one.action, one.variable.name);
  };
  const auto sum = std::ranges::find(sums, place(access), place);
  if (sum == sums.end()) {
    return sums.push_back(access);
  }
  sum->requests += access.requests;
  sum->wasted += access.wasted;
  add_counts(sum->counts, access.counts);
  if (access.sample.taken - access.sample.needed > sum->sample.taken - sum->sample.needed) {
    sum->sample = access.sample;
  }
}

}  // namespace

void ProcessLog::take(Message message) {
  std::visit(
      [this](auto& content) {
        if constexpr (requires { this->note(std::move(content)); }) {
          this->note(std::move(content));
        }
      },
      message);
}

void ProcessLog::note(Stack stack) {
  stacks_.push_back(observed_.stacks.size());
  observed_.stacks.push_back(std::move(stack));
}

void ProcessLog::note(Made made) {
  made.site = site_in_run(made.site);
  objects_[made.object] = made;
}

void ProcessLog::note(Misuse misuse) {
  // A title may hold sizes, which differ from call to call.
  const auto without_digits = [](std::string title) {
    std::erase_if(title, [](char letter) { return letter >= '0' && letter <= '9'; });
    return title;
  };
  misuse.site = site_in_run(misuse.site);
  const auto is_same = [&](const Counted<Misuse>& known) {
    return known.what.site.offsets == misuse.site.offsets &&
           without_digits(known.what.title) == without_digits(misuse.title);
  };
  ++find_or_add(observed_.misuses, is_same, {misuse}).count;
}

void ProcessLog::note(Listing listing) {
  if (!listing.obstacle.empty()) {
    return;
  }
  listing.site = site_in_run(listing.site);
  const auto is_same = [&](const auto& known) { return has_same_text(*known, listing); };
  programs_[listing.program] = {
      find_or_add(observed_.programs, is_same, std::make_shared<const Listing>(listing)),
      listing.build.kernels};
}

void ProcessLog::note(CheckedLaunch launch) {
  running_.clear();
  const Program& program = programs_.at(launch.program);
  const KernelInfo& signature = *find_kernel(program.kernels, launch.plan.steps.at(0).kernel);
  KernelRuns& kernel =
      find_or_add(observed_.kernels,
                  [&](const KernelRuns& known) {
                    return known.program == program.listing && known.name == signature.name;
                  },
                  {signature.name, program.listing, signature.line});
  const Launched launched{launch.plan, signature, site_in_run(launch.site), ++kernel.launches};
  for (const AccessCost& access : launch.outcome.accesses) {
    add_cost(kernel.accesses, access);
  }
  kernel.time.add(estimate_time(launch.outcome.activities, observed_.gpu));
  for (const Fault& fault : launch.outcome.faults) {
    const auto is_same = [&](const SeenFault& known) {
      return known.fault.kind == fault.kind && known.fault.variable.name == fault.variable.name;
    };
    ++find_or_add(kernel.faults, is_same, {fault, launched}).launches;
  }

  std::optional<TracedLaunch>& traced = observed_.traced;
  if (!launch.outcome.traces.empty() &&
      (!traced || (shows_undefined_behaviour(launch.outcome) &&
                   !shows_undefined_behaviour(traced->outcome)))) {
    traced = {static_cast<std::size_t>(&kernel - observed_.kernels.data()), launched,
              std::move(launch.outcome)};
  }
}

void ProcessLog::note(UncheckedLaunch launch) {
  running_.clear();
  launch.site = site_in_run(launch.site);
  const auto is_same = [&](const Counted<UncheckedLaunch>& known) {
    return known.what.kernel == launch.kernel && known.what.reason == launch.reason;
  };
  ++find_or_add(observed_.unchecked, is_same, {launch}).count;
}

void ProcessLog::note(const OrderUnknown& notice) {
  window_.close();
  knows_order_ = false;
  observed_.reasons_for_unknown_order.insert(notice.reason);
}

void ProcessLog::note(host::Command command) {
  if (knows_order_) {
    command.site = site_in_run(command.site);
    window_.add(std::move(command), objects_);
  }
}

void ProcessLog::note(const host::Flush& flush) {
  if (knows_order_) {
    window_.add(flush);
  }
}

void ProcessLog::close() {
  window_.close(has_ended_);
  if (!running_.empty()) {
    observed_.interrupted.insert(running_);
  }
  if (!has_ended_) {
    return;
  }
  for (const auto& entry : objects_) {
    const Made& made = entry.second;
    const auto is_same = [&](const Counted<Made>& known) {
      return known.what.site.offsets == made.site.offsets && known.what.noun == made.noun;
    };
    ++find_or_add(observed_.leaks, is_same, {made}).count;
  }
}

}  // namespace gpulab::sanitize
