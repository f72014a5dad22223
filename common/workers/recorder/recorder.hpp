#pragma once

#include <CL/cl_icd.h>

#include <algorithm>
#include <deque>
#include <mutex>
#include <unordered_set>

#include "protocol/record/control.hpp"
#include "protocol/record/graph.hpp"
#include "protocol/record/launch_rules.hpp"
#include "workers/recorder/made_up_machine.hpp"

// The recorder stands between the answer and the driver. Besides taking notes, it makes the
// outcome the same on every device and in every run:
//  - two commands that conflict run in the order in which they were enqueued;
//  - the bytes of a write are taken at once, and those of a read arrive only when the host waits;
//  - no buffer shares memory with the host, and a new one is full of rubbish.

namespace gpulab::host {

/// The ICD loader, or the next layer.
const cl_icd_dispatch& driver();

/// Thrown to make the OpenCL call under way return `error`.
struct Refusal {
  cl_int error = 0;
  Incident incident;
};

[[noreturn]] void refuse(cl_int error, std::string title, std::string advice);
/// Refuses the call if there is an objection.
void sustain(const std::optional<Objection>& objection);
/// For what the driver itself answers.
void require_success(cl_int error);

enum class Type : std::uint8_t { context, queue, buffer, program, kernel, event };

/// The driver's object lives until the end of the call in which the answer lets go of it.
struct Object {
  Type type{};
  cl_context context = nullptr;
  int references = 1;
  Site site{};
  /// 0 for what the kit made.
  std::size_t call = 0;
  /// A context's device, a queue's own number, a buffer's place in the record, an event's command.
  std::size_t number = 0;
  /// A queue's properties or a buffer's flags, as the answer gave them.
  cl_bitfield flags = 0;
};

struct BufferState {
  /// In the parent, for a sub-buffer.
  std::size_t origin = 0;
  std::size_t bytes = 0;
  /// For CL_MEM_USE_HOST_PTR.
  std::uint8_t* host = nullptr;
  /// It has no guard zone of its own.
  bool is_sub_buffer = false;
};

/// What a program was built from. Empty for a binary.
struct ProgramSource {
  std::string text{};
  std::string options{};
};

struct KernelState {
  KernelCall call;
  std::vector<cl_mem> buffers;
  std::vector<Bytes> values;
  ProgramSource source;
};

struct Mapping {
  cl_mem buffer = nullptr;
  std::uint8_t* pointer = nullptr;
  std::size_t offset = 0;
  Access access;
  bool reads = false;
  std::size_t command = 0;
};

/// A command's side in the driver.
struct Flight {
  cl_event event = nullptr;
  /// What the driver reads or writes in place of the answer's memory.
  Bytes bytes{};
  void* destination = nullptr;
  /// Of a write. Null once a read that is ordered after it takes the same memory.
  const void* source = nullptr;
  bool landed = false;
  bool polled = false;
};

/// Bytes that went between the host and a device.
struct Crossing {
  Bytes bytes;
  bool to_device = false;
};

class Recorder final : public Control {
 public:
  using Submit = std::function<cl_int(Flight&, cl_uint, const cl_event*, cl_event*)>;
  /// The last three arguments of every clEnqueue function.
  struct Events {
    cl_uint count = 0;
    const cl_event* list = nullptr;
    cl_event* result = nullptr;
  };

  static constexpr std::size_t guard_bytes = 4096;

  [[nodiscard]] std::size_t calls_seen() const override { return calls_seen_; }
  void set_stage(const Setup& setup, const std::vector<cl_device_id>& devices) override;
  void set_answer(std::uintptr_t begin, std::uintptr_t end) override;
  std::vector<cl_device_id> make_up(const std::vector<MadeUpDevice>& devices) override;
  void begin_call() override;
  Record end_call(std::span<const std::uint32_t> output_cells) override;

  /// Runs the body of an OpenCL function, and turns a `Refusal` into an incident and its code.
  cl_int serve(const char* function, const std::function<void()>& body);
  [[nodiscard]] Site here() const;
  void note(Incident incident);

  Object& adopt(void* handle, Type type, cl_context context);
  /// Refuses a handle that is null, released, of another type or, if given, of another context.
  Object& find(void* handle, Type type, cl_context context = nullptr);
  [[nodiscard]] bool is_buffer(void* handle) const;
  void count_reference(void* handle, Type type, int change);
  [[nodiscard]] std::size_t number_of(cl_device_id device) const;
  [[nodiscard]] const Setup& setup() const { return setup_; }

  /// Returns the command's index.
  std::size_t enqueue(cl_command_queue queue, Command command, Flight flight, Events events,
                      const Submit& submit);
  void add_host_command(Command command);
  /// The driver needs none, since `enqueue` flushes each command.
  void note_flush(std::size_t queue, bool is_explicit);
  /// The commands behind events. Those of earlier calls have ended, and are left out.
  std::vector<std::size_t> commands_of(cl_uint count, const cl_event* events,
                                       cl_context context = nullptr);
  /// Whether to admit that a command has ended. The first to ask is told no, as on a slow device.
  bool poll(std::size_t command);
  void note_upload(const void* data, std::size_t bytes);
  /// Gives the first bytes of a buffer, as the launch that is being enqueued will find them.
  using Fetch = std::function<Bytes(cl_mem, std::size_t)>;
  void keep_own_launch(const KernelState& kernel, const Range& range, const Fetch& fetch);

  Record record;
  MadeUpMachine machine;
  std::map<cl_mem, BufferState> buffers;
  std::map<cl_kernel, KernelState> kernels;
  /// By kernel name, from the last build from source: a binary need not name its parameters.
  std::map<std::string, std::vector<Parameter>> known_parameters;
  std::unordered_set<cl_program> binaries;
  std::map<cl_program, ProgramSource> sources;
  /// The buffers that anything may have written to, by their places in the record.
  std::unordered_set<std::size_t> filled_buffers;
  std::vector<Mapping> mappings;
  std::deque<Bytes> mapped_memory;
  std::size_t queue_count = 0;

 private:
  std::size_t append(Command command, Flight flight);
  void land(std::size_t command);
  void land_awaited();
  void take_source(std::size_t command);
  void claim_destination(std::size_t command);
  void check_outputs(std::span<const std::uint32_t> cells);
  void check_guards();
  void release_unheld();
  void note_holdings();
  std::optional<Plan> plan_for(const KernelState& kernel, Range range, const Fetch& fetch);

  std::recursive_mutex mutex_;
  std::size_t calls_seen_ = 0;
  std::size_t call_ = 0;
  /// Of buffers, for this call's own launches.
  std::size_t kept_bytes_ = 0;
  Setup setup_;
  std::vector<cl_device_id> devices_;
  std::uintptr_t answer_begin_ = 0;
  std::uintptr_t answer_end_ = 0;
  std::map<void*, Object> objects_;
  Graph graph_;
  std::deque<Flight> flights_;
  /// A queue in which each buffer was used in this call.
  std::map<std::size_t, cl_command_queue> last_queues_;
  /// Looked into only after the call, which would otherwise stretch its timeline.
  std::vector<Crossing> crossings_;
};

Recorder& recorder();

/// What a new buffer and its guard zone are filled with. It differs between neighbouring buffers.
constexpr std::uint8_t rubbish_for(std::size_t buffer) {
  return static_cast<std::uint8_t>(0xC1 + buffer % 13);
}

/// What the target of a read holds until the host has waited for it. As a float it is a NaN.
constexpr std::uint32_t placeholder_of(std::size_t command) {
  return 0x7FDE0000U + static_cast<std::uint32_t>(command);
}

inline bool conflicts_with(const Command& command, const Access& access) {
  return std::any_of(command.accesses.begin(), command.accesses.end(),
                     [&](const Access& own) { return conflict(own, access); });
}

/// `Recorder::serve` for a function that returns a handle.
template <class Body>
auto serve_creation(const char* function, cl_int* error, Body body) {
  decltype(body()) handle = nullptr;
  const cl_int code = recorder().serve(function, [&] { handle = body(); });
  if (error != nullptr) {
    *error = code;
  }
  return handle;
}

}  // namespace gpulab::host
