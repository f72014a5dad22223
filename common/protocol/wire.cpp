#include "protocol/wire.hpp"

#include <cstring>
#include <nlohmann/json.hpp>
#include <stdexcept>

namespace gpulab {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ImageFormat, kind, channel_order, channel_type, size)
// A buffer's bytes are left out here: as CBOR they would be parsed one by one.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Buffer, element, poisoned, read_only, image)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Argument, kind, element, value, buffer, local_bytes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Range, dimensions, global, local, offset)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Step, kind, kernel, range, arguments)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Plan, buffers, steps, keeps_cells_unset)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Target, is_gpu, compute_units)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Followed, step, group, item, most_moments)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Following, wanted, items, buffer, offset, after_step,
                                   endless_step)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Doer, step, group, item, whole_group, barriers, line, time)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Round, loop, line, number)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Moment, kind, by, name, value, old_value, function, flaw, races,
                                   writers, rounds, skipped)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Use, cell, value, link, as_index, races)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Link, kind, cell, value, buffer, offset, by, flaw, races, uses,
                                   complete)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SharedArray, name, space, buffer, cell_bytes, columns, indexed)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Change, array, cell, value, time, lasts)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Snapshot, step, group, line, changes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Journal, moments, links, arrays, snapshots)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Run, plan, batch, measured, traced, known_to_be_quick, duty,
                                   target, following, cache_bytes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Parameter, space, type, name)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(KernelInfo, name, parameters, parameter_count, line,
                                   required_group)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CompiledCode, library, last_words, cpu_seconds)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Job, source, kernels, runs, device, optimised, code, options)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Feature, kind, name, line, bytes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Suspect, kind, line, name, loop_line, kernel)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Build, succeeded, log, kernels, features, settled_source,
                                   suspects)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Actor, action, line, global_id, group_id, whole_group)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Variable, name, space, bytes, element_bytes, columns, indexed)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Fault, kind, step, variable, offset, actor, other, barrier_line,
                                   guarded_buffer, detail, cell, row_length, parting_line,
                                   loop_line, bypassed_barrier_line)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TraceEvent, group, interval, item, whole_group, variable, offset,
                                   bytes, action, line, racy)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Trace, step, variables, events, truncated)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(WarpLane, global_id, active, offset)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SampleRequest, lanes, dimensions, bytes, taken, needed)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(AccessCost, line, column, action, variable, is_async_copy,
                                   requests, counts, wasted, sample)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(BranchCost, line, visits, partings, dimensions, ways)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Sharing, items, pairs, busy_items, total, by_busiest,
                                   by_busiest_of_launch, accesses, alike_accesses, own_results,
                                   shared_atomics, longest_chain, reads, lone_reads, line)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Efforts, amounts)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Activity, kernel, launches, groups, group_items, local_bytes,
                                   by_line, chains, longest_chains)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Outcome, run, printed, faults, ordering_line, buffers_in_reverse,
                                   costs, accesses, branches, activities, traces, store_lines,
                                   sharing, cut_short, buffers_in_other_orders,
                                   buffers_with_other_strays, journal, nanoseconds)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(DeviceInfo, index, type, name, platform, language, compute_units,
                                   largest_group, local_bytes, global_bytes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Failed, reason)

namespace {

using Json = nlohmann::json;

void put_frame(const MessageSink& write, const Bytes& frame) {
  const std::uint64_t size = frame.size();
  write({reinterpret_cast<const char*>(&size), sizeof size});
  write({reinterpret_cast<const char*>(frame.data()), frame.size()});
}

Bytes take_frame(std::string_view& message) {
  std::uint64_t size = 0;
  if (message.size() >= sizeof size) {
    std::memcpy(&size, message.data(), sizeof size);
  }
  if (message.size() < sizeof size || size > message.size() - sizeof size) {
    throw std::runtime_error("a worker's message is cut short");
  }
  Bytes frame = to_bytes(message.data() + sizeof size, size);
  message.remove_prefix(sizeof size + size);
  return frame;
}

Job job_from(const std::function<Bytes()>& next_frame) {
  Job job = Json::from_cbor(next_frame()).get<Job>();
  for (Run& run : job.runs) {
    for (Buffer& buffer : run.plan.buffers) {
      buffer.bytes = next_frame();
    }
  }
  return job;
}

Reply take_reply(std::string_view& message) {
  const Json header = Json::from_cbor(take_frame(message));
  if (header.contains("outcome")) {
    auto outcome = header.at("outcome").get<Outcome>();
    for (auto left = header.at("buffers").get<std::size_t>(); left > 0; --left) {
      outcome.buffers.push_back(take_frame(message));
    }
    return outcome;
  }
  if (header.contains("recorded")) {
    return Recorded{header.at("recorded").get<std::size_t>(), take_frame(message)};
  }
  if (header.contains("build")) {
    return header.at("build").get<Build>();
  }
  if (header.contains("device")) {
    return header.at("device").get<DeviceInfo>();
  }
  if (header.contains("failed")) {
    return header.at("failed").get<Failed>();
  }
  return header.at("completed").get<bool>() ? Reply{Completed{}} : Reply{Started{}};
}

}  // namespace

void write_job(const Job& job, const MessageSink& write) {
  Json header = job;
  for (std::size_t run = 0; run < job.runs.size(); ++run) {
    header.at("runs").at(run)["plan"] = job.runs[run].sent_plan();
  }
  put_frame(write, Json::to_cbor(header));
  for (const Run& run : job.runs) {
    for (const Buffer& buffer : run.sent_plan().buffers) {
      put_frame(write, buffer.bytes);
    }
  }
}

void write_reply(const Reply& reply, const MessageSink& write) {
  const auto* outcome = std::get_if<Outcome>(&reply);
  const auto* recorded = std::get_if<Recorded>(&reply);
  Json header;
  if (outcome != nullptr) {
    header["outcome"] = *outcome;
    header["buffers"] = outcome->buffers.size();
  } else if (recorded != nullptr) {
    header["recorded"] = recorded->run;
  } else if (const auto* build = std::get_if<Build>(&reply)) {
    header["build"] = *build;
  } else if (const auto* device = std::get_if<DeviceInfo>(&reply)) {
    header["device"] = *device;
  } else if (const auto* failed = std::get_if<Failed>(&reply)) {
    header["failed"] = *failed;
  } else {
    header["completed"] = std::holds_alternative<Completed>(reply);
  }

  put_frame(write, Json::to_cbor(header));
  if (outcome != nullptr) {
    for (const Bytes& buffer : outcome->buffers) {
      put_frame(write, buffer);
    }
  } else if (recorded != nullptr) {
    put_frame(write, recorded->bytes);
  }
}

Job read_job(const MessageSource& read) {
  return job_from([&] {
    std::uint64_t size = 0;
    read(&size, sizeof size);
    Bytes frame(size);
    read(frame.data(), frame.size());
    return frame;
  });
}

Job decode_job(std::string_view bytes) {
  return job_from([&] { return take_frame(bytes); });
}

std::string encode(const Job& job) {
  std::string message;
  write_job(job, [&](std::string_view part) { message += part; });
  return message;
}

std::string encode(const Reply& reply) {
  std::string message;
  write_reply(reply, [&](std::string_view part) { message += part; });
  return message;
}

std::vector<Reply> decode_replies(std::string_view bytes) {
  std::vector<Reply> replies;
  try {
    while (!bytes.empty()) {
      replies.push_back(take_reply(bytes));
    }
  } catch (const std::exception&) {
    // What came before the damage stands, and the missing `Completed` tells the rest.
  }
  return replies;
}

}  // namespace gpulab
