#include "tests/support/probes.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <map>
#include <stdexcept>

#include "course/source/signature.hpp"
#include "exercise/random.hpp"
#include "run/machine.hpp"
#include "run/workers.hpp"

namespace gpulab::test::probes {
namespace {

constexpr std::size_t probes_in_a_kernel = 120;
/// Of each name. The driver's compiler is slow, so fewer of the probes that need it are taken.
constexpr std::size_t sampled_with_reference = 6;
constexpr std::size_t sampled_with_driver = 3;

constexpr uint items_in_a_group = 64;
constexpr std::size_t cell_bytes = 256;
constexpr const char* probe_signature =
    "kernel void probes(global const uint* in, global uint* out, global uint* global_cells, "
    "local uint* local_cells, constant uint* constant_cells)";

/// The values of one argument or result, one for each work-item, as a part of a buffer.
struct Column {
  Type type;
  std::size_t start = 0;

  /// Makes room at the end of the buffer, aligned for any type.
  Column(Type of, std::size_t items, Bytes& buffer) : type(of), start(buffer.size()) {
    buffer.resize((place(items, 0) + 127) / 128 * 128, 0xa5);
  }

  [[nodiscard]] std::size_t place(std::size_t item, unsigned component) const {
    return start + (item * (type.width == 3 ? 4 : type.width) + component) * bytes_in(type.scalar);
  }

  [[nodiscard]] Real value(const Bytes& buffer, std::size_t item, unsigned component) const {
    Bits bits = 0;
    std::memcpy(&bits, &buffer.at(place(item, component)), bytes_in(type.scalar));
    return value_of(bits, type.scalar);
  }
};

struct PlacedProbe {
  const Probe& probe;
  std::size_t items;
  Column result;
  std::vector<Column> arguments{};
};

/// The probes of one kernel. Each has a line of its own, and the first is on line 2.
struct Batch {
  std::vector<PlacedProbe> probes;
  Bytes in;
  Bytes out;
};

bool in_domain(const Probe& probe, const Tuple& tuple) {
  if (!probe.domain) {
    return true;
  }
  std::array<Real, 3> values{};
  for (std::size_t position = 0; position < tuple.size(); ++position) {
    values.at(position) = value_of(tuple[position], probe.arguments[position].scalar);
  }
  return probe.domain({values[0], values[1], values[2], probe.arguments[0].scalar});
}

/// An argument that is narrower than the others repeats the value of the first component.
Tuple tuple_for(const Probe& probe, unsigned component, Tuple own, const Tuple& first) {
  for (std::size_t position = 0; position < own.size(); ++position) {
    if (component >= probe.arguments[position].width) {
      own[position] = first[position];
    }
  }
  return in_domain(probe, own) ? own : first;
}

void add_to_batch(Batch& batch, const Probe& probe) {
  std::vector<Scalar> scalars;
  unsigned width = 1;
  for (const Type type : probe.arguments) {
    scalars.push_back(type.scalar);
    width = std::max(width, type.width);
  }
  std::vector<const Tuple*> tuples;
  for (const Tuple& tuple : tuples_of(scalars)) {
    if (in_domain(probe, tuple)) {
      tuples.push_back(&tuple);
    }
  }
  if (tuples.size() < 20) {
    throw std::logic_error("too few values are left for " + probe.code);
  }
  const std::size_t items = (tuples.size() + width - 1) / width;
  PlacedProbe placed{probe, items, {probe.result, items, batch.out}};
  for (const Type type : probe.arguments) {
    placed.arguments.emplace_back(type, items, batch.in);
  }
  for (std::size_t index = 0; index < items * width; ++index) {
    const auto component = static_cast<unsigned>(index % width);
    const Tuple tuple =
        tuple_for(probe, component, *tuples[index % tuples.size()], *tuples[index - component]);
    for (std::size_t position = 0; position < tuple.size(); ++position) {
      const Column& column = placed.arguments[position];
      if (component < column.type.width) {
        std::memcpy(&batch.in.at(column.place(index / width, component)), &tuple[position],
                    bytes_in(column.type.scalar));
      }
    }
  }
  batch.probes.push_back(std::move(placed));
}

std::string line_of(const PlacedProbe& placed) {
  std::string line =
      fmt::format("if (i < {0}) {{ global {1}* result = (global {1}*)(out + {2}) + i; ",
                  placed.items, spelling(placed.result.type), placed.result.start / 4);
  char name = 'a';
  for (const Column& column : placed.arguments) {
    line += fmt::format("{0} {1} = ((global const {0}*)(in + {2}))[i]; ", spelling(column.type),
                        name++, column.start / 4);
  }
  const std::string& code = placed.probe.code;
  return line + (code.ends_with(';') ? code : "*result = " + code + ";") + " }\n";
}

Job job_of(const Batch& batch) {
  std::string source = fmt::format(
      "{0} {{ size_t i = get_global_id(0); global uint* global_cell = global_cells + {1} * i; "
      "local uint* local_cell = local_cells + {1} * get_local_id(0); "
      "constant uint* constant_cell = constant_cells + {1} * get_local_id(0);\n",
      probe_signature, cell_bytes / 4);
  std::size_t items = 0;
  for (const PlacedProbe& placed : batch.probes) {
    source += line_of(placed);
    items = std::max(items, placed.items);
  }
  Bytes constants(items_in_a_group * cell_bytes);
  Random random(7);
  std::generate(constants.begin(), constants.end(), [&] { return uchar(random.bits()); });
  const Step launch{
      Step::Kind::launch,
      "probes",
      cover(static_cast<uint>(items), items_in_a_group),
      {BufferId{0}, BufferId{1}, BufferId{2}, LocalMemory{constants.size()}, BufferId{3}}};
  const Plan plan{{{Element::u32, batch.in},
                   {Element::u32, batch.out},
                   {Element::u32, Bytes(launch.range.global[0] * cell_bytes)},
                   {Element::u32, constants}},
                  {launch}};
  return {source + "}\n", {parse_signature(probe_signature)}, {{plan}}};
}

Outcome only_outcome(Observation seen, const char* worker, const Batch& batch) {
  if (seen.outcomes.empty() || seen.outcomes.at(0).buffers.at(1).empty()) {
    throw std::runtime_error(fmt::format("{} gave no results for {} to {}: {}\n{}", worker,
                                         batch.probes.front().probe.name,
                                         batch.probes.back().probe.name, seen.reason,
                                         seen.build ? seen.build->log.substr(0, 3000) : ""));
  }
  return std::move(seen.outcomes.at(0));
}

bool is_close(Real got, Expected expected, Real ulps, Scalar scalar) {
  const Real exact = expected.value;
  if (!is_floating(scalar) || std::isinf(exact)) {
    return got == exact;
  }
  if (std::isnan(exact) || std::isnan(got)) {
    return std::isnan(exact) && std::isnan(got);
  }
  if (expected.slack == 0 && (exact == 0 || got == 0) && std::signbit(got) != std::signbit(exact)) {
    return false;
  }
  // An overflow counts as the value that would follow the highest.
  const Real beyond = highest(scalar) + spacing_at(highest(scalar), scalar);
  const Real error = std::clamp(got, -beyond, beyond) - std::clamp(exact, -beyond, beyond);
  return std::fabs(error) <= (exact == 0 ? 0 : ulps * spacing_at(exact, scalar)) + expected.slack;
}

/// Section 7.5 allows no error at special arguments, such as `exp(0)` or `atanpi(INFINITY)`.
bool is_prescribed(const Probe& probe, const Call& call, Real exact) {
  const auto special = [](Real value) { return value == 0 || std::isinf(value); };
  return (special(call.x) || (probe.arguments.size() > 1 && special(call.y))) &&
         std::fabs(exact) <= 2 && 4 * exact == std::floor(4 * exact);
}

std::string describe(const Probe& probe) {
  std::string types;
  for (const Type type : probe.arguments) {
    types += (types.empty() ? "" : ", ") + spelling(type);
  }
  return fmt::format("{} of ({})", probe.code, types);
}

/// Empty if all results are right. `witness` holds the driver's results, if the probe needs them.
std::string mistake_of(const PlacedProbe& placed, const Bytes& in, const Bytes& out,
                       const Bytes& witness) {
  const Probe& probe = placed.probe;
  std::string first;
  std::size_t wrong = 0;
  std::array<std::array<Real, 16>, 3> values{};
  for (std::size_t item = 0; item < placed.items; ++item) {
    for (std::size_t position = 0; position < placed.arguments.size(); ++position) {
      const Column& column = placed.arguments[position];
      for (unsigned component = 0; component < std::max(column.type.width, probe.result.width);
           ++component) {
        values[position][component] = column.value(in, item, component % column.type.width);
      }
    }
    const Type type = probe.arguments[0];
    for (unsigned component = 0; component < probe.result.width; ++component) {
      const Call call{values[0][component],
                      values[1][component],
                      values[2][component],
                      type.scalar,
                      std::span(values[0]).first(type.width),
                      std::span(values[1]).first(type.width),
                      component};
      const Real got = placed.result.value(out, item, component);
      const Expected expected = probe.reference
                                    ? probe.reference(call)
                                    : Expected(placed.result.value(witness, item, component));
      const Real ulps = is_prescribed(probe, call, expected.value) ? 0 : probe.ulps;
      if (!is_close(got, expected, ulps, probe.result.scalar) && wrong++ == 0) {
        first = fmt::format("component {} at ({:.20g}, {:.20g}, {:.20g}) is {:.20g}, not {:.20g}",
                            component, call.x, call.y, call.z, got, expected.value);
      }
    }
  }
  return wrong == 0 ? "" : fmt::format("{}: {} wrong; {}", describe(probe), wrong, first);
}

void run_batch(const Batch& batch, std::vector<std::string>& mistakes) {
  Job job = job_of(batch);
  const Outcome simulated =
      only_outcome(run_on_simulator(job, WorkerLimits{}.simulator), "the simulator", batch);
  for (const Fault& fault : simulated.faults) {
    const auto index = static_cast<std::size_t>(fault.actor.line - 2);
    mistakes.push_back(fmt::format(
        "{}: a fault of kind {}",
        index < batch.probes.size() ? describe(batch.probes[index].probe) : "the kernel",
        static_cast<int>(fault.kind)));
  }
  Bytes witness;
  if (!batch.probes.front().probe.reference) {
    static const std::size_t cpu = open_device("cpu").index;
    job.device = cpu;
    witness =
        only_outcome(run_on_device(job, {.cpu_seconds = 200}), "the driver", batch).buffers[1];
  }
  for (const PlacedProbe& placed : batch.probes) {
    std::string mistake = mistake_of(placed, batch.in, simulated.buffers[1], witness);
    if (!mistake.empty()) {
      mistakes.push_back(std::move(mistake));
    }
  }
}

std::vector<const Probe*> chosen_from(const std::vector<Probe>& probes) {
  const char* setting = std::getenv("GPULAB_ALL_BUILT_INS");
  const bool all = setting != nullptr && std::string_view(setting) == "1";
  std::map<std::string, std::size_t> taken;
  std::vector<const Probe*> chosen;
  for (const uint index : Random(1).permutation(static_cast<uint>(probes.size()))) {
    const Probe& probe = probes[index];
    const std::size_t most = probe.reference ? sampled_with_reference : sampled_with_driver;
    if (all || taken[probe.name]++ < most) {
      chosen.push_back(&probe);
    }
  }
  std::sort(chosen.begin(), chosen.end());
  return chosen;
}

}  // namespace

std::vector<std::string> mistakes_in(const std::vector<Probe>& probes) {
  const std::vector<const Probe*> chosen = chosen_from(probes);
  if (chosen.empty()) {
    throw std::logic_error("there are no probes");
  }
  testing::Test::RecordProperty("probes", static_cast<int>(chosen.size()));
  std::vector<std::string> mistakes;
  for (const bool with_reference : {true, false}) {
    Batch batch;
    for (const Probe* probe : chosen) {
      if (static_cast<bool>(probe->reference) == with_reference) {
        add_to_batch(batch, *probe);
      }
      if (batch.probes.size() == probes_in_a_kernel ||
          (probe == chosen.back() && !batch.probes.empty())) {
        run_batch(batch, mistakes);
        batch = {};
      }
    }
  }
  return mistakes;
}

}  // namespace gpulab::test::probes
