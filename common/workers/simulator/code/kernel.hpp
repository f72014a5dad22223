#pragma once

#include <limits>
#include <string>
#include <vector>

#include "protocol/outcome.hpp"
#include "workers/simulator/built_ins/lanes.hpp"
#include "workers/simulator/built_ins/print_format.hpp"
#include "workers/simulator/code/shape.hpp"

// A kernel as plain data: what the front end makes, and all that the machine knows of the source.
namespace gpulab::simulator {

/// In place of any index.
constexpr uint none = std::numeric_limits<uint>::max();

/// A pointer is an object's number above an offset, so no stray index reaches another object.
/// The object starts in the middle of its range, which keeps `p - 1` below `p`. Object 0 is null.
using Address = std::uint64_t;
constexpr unsigned offset_bits = 48;
constexpr uint most_objects = 1U << (64 - offset_bits);

constexpr Address start_of(uint object) {
  return Address{object} << offset_bits | Address{1} << (offset_bits - 1);
}
constexpr uint object_of(Address address) { return static_cast<uint>(address >> offset_bits); }
constexpr Address moved(Address address, std::uint64_t bytes) {
  constexpr Address offset_mask = (Address{1} << offset_bits) - 1;
  return (address & ~offset_mask) | ((address + bytes) & offset_mask);
}

/// A variable, or the memory behind a parameter.
struct Object {
  /// For a parameter, the launch gives the size.
  Variable variable;
  Shape shape;
  uint parameter = none;
  /// The content of constant memory.
  Bytes initial{};
  /// The compiler made it, to initialise a private array from.
  bool hidden = false;
  /// False only if no instruction can write to it.
  bool written = false;
};

/// A variable that lives in registers.
struct PrivateVariable {
  std::string name;
  std::string function;
  Shape shape;
};

/// The name of the variable that stands for what a helper returns.
constexpr const char* result_name = "return";

/// A place in the source where something happens.
struct Site {
  int line = 0;
  int column = 0;
  /// Of an access: what it does, and what its address must be a multiple of.
  Action action{};
  uint alignment = 1;
  /// What the cost model charges each work-item that gets here.
  uint work = 0;
  bool counts_as_instruction = false;
  /// It only serves a printf.
  bool free = false;
  /// A plain read that only serves as the first guess of a compare-and-swap, or the like.
  bool peeks = false;
  /// An atomic whose result the work-item looks at.
  bool result_used = false;
  /// An access whose address is computed from a value in memory.
  bool is_indirect = false;
};

/// The race detector packs a site's number into a stamp.
constexpr unsigned site_bits = 18;

/// After each: its results <- its arguments, and what its `detail` is.
enum class Opcode : std::uint8_t {
  compute,
  /// `&` or an integer `*`: a zero on one side hides the other. The bytes of a lane.
  absorbing,
  /// A quotient or a remainder. The same.
  divide,
  /// value <- condition, if true, if false
  select,
  // Those above have a `compute`.
  /// The only op that leaves the lanes that are not active as they are. The bytes of a lane.
  move,
  /// The value of a variable before its first assignment. Its object.
  unset,
  /// A constant that has no defined value.
  undefined,
  /// Lets the other warps catch up.
  yield,
  /// components <- address. The bytes of a component.
  load,
  /// <- address, components. The same.
  store,
  /// <- destination, source. The bytes. The write's site follows the read's.
  copy,
  /// <- destination, a constant byte. The bytes.
  fill,
  /// old value <- address, operand, compared value. An `Atomic`.
  atomic,
  /// <- address of the access, start of the row, index. An index into the kernel's rows.
  subscript,
  fence,
  /// event <- destination, source, length, stride, event. The bytes of an element; two sites.
  async_copy,
  /// colour <- image, sampler, three coordinates. An `ImageAccess`.
  image_read,
  /// <- image, three coordinates, colour. The same.
  image_write,
  /// <- components of the values. An index into the kernel's prints.
  print,
  /// <- components. An index into the kernel's variables. Only a witness has a use for it.
  assigned,
};

struct Atomic {
  enum class Kind : std::uint8_t { add, exchange, compare_exchange, min, max, all, any, toggle };
  Kind kind{};
  Scalar scalar{};
};

struct ImageAccess {
  Scalar channel{};
  bool floating_coordinates = false;
};

/// An op's `detail` holds these small structures.
template <class T>
uint pack_detail(T value) {
  return std::bit_cast<std::uint16_t>(value);
}
template <class T>
T unpack_detail(uint detail) {
  return std::bit_cast<T>(static_cast<std::uint16_t>(detail));
}

struct Op {
  Compute compute = nullptr;
  uint detail = 0;
  uint site = 0;
  /// Where its results, and then its arguments, stand in the kernel's `operands`.
  uint first_operand = 0;
  std::uint16_t arguments = 0;
  std::uint8_t results = 0;
  Opcode opcode = Opcode::compute;
};

struct Edge {
  /// What taking it says of the condition in the source. A part of `&&` leaves that open.
  enum class Answer : std::uint8_t { open, yes, no };

  uint target = 0;
  /// In a `choose`: the value that takes this edge.
  std::uint64_t value = 0;
  /// Moves that give the target's merged variables their values.
  std::vector<Op> moves{};
  /// The loop that the target heads, and whether this edge starts another round of it.
  uint loop = none;
  bool repeats = false;
  Answer answer = Answer::open;
};

struct Block {
  enum class Exit : std::uint8_t {
    jump,
    /// <- condition. The first edge is for true.
    branch,
    /// <- value of 64 bits. The first edge is the default.
    choose,
    /// <- flags, a number that tells the rounds of the loops around it apart
    barrier,
    /// <- number of events, their address, the rounds
    wait,
    finish,
  };

  std::vector<Op> ops;
  Exit exit = Exit::finish;
  /// The site and the arguments of the exit.
  Op last;
  std::vector<Edge> edges;
  /// Its sites run from here up to the next block's first.
  uint first_site = 0;
  /// The innermost loop around it.
  uint loop = none;
  /// Where the ways from its branch meet again.
  uint join = none;
  /// Its branch decides whether shared memory is written, or a private array.
  bool guards_store = false;
  bool guards_private_store = false;
  /// It is a branch that decides whether a barrier is met, or a way from one, or its join.
  bool leads_to_barrier = false;
  /// A measure of the simulator's own time: this much for a warp, and this much for each lane.
  uint steps = 0;
  uint lane_steps = 0;
};

constexpr int unrolled_rounds = 4;

struct Loop {
  uint parent = none;
  int line = 0;
  /// The registers that change from round to round and bear on whether the loop ends.
  std::vector<Register> deciders{};
  /// Whether memory bears on it too, and whether through an atomic or a volatile read.
  bool reads_memory = false;
  bool polls = false;
  bool has_barrier = false;
  /// Whether a GPU's compiler makes `unrolled_rounds` of it into one.
  bool is_unrolled = false;
};

/// A register that has its value before the kernel starts.
struct Input {
  enum class Kind : std::uint8_t {
    constant,
    /// A component of a parameter, or for a pointer the address.
    argument,
    image_size,
    image_channel_type,
    image_channel_order,
    dimensions,
    global_size,
    local_size,
    group_count,
    global_offset,
    local_id,
    // These differ from group to group.
    group_id,
    global_id,
  };

  Kind kind{};
  /// The bits of a constant, or the position of a parameter.
  std::uint64_t number = 0;
  /// The axis or the component.
  uint part = 0;
  uint bytes = 0;
  Register target = 0;
};

/// An array inside an object, whose index is checked by itself.
struct Row {
  std::uint64_t length = 0;
  std::uint64_t cell_bytes = 0;
};

struct Print {
  std::string format;
  std::vector<Printed> arguments;
};

/// What a GPU issues for a line each time that a warp runs a block.
struct Issued {
  uint block = 0;
  int line = 0;
  Effort effort{};
  double amount = 0;
};

/// A register of 32-bit lanes takes one slot, and one of 64-bit lanes two.
constexpr uint slot_bytes = warp_size * sizeof(std::uint32_t);

/// A register is either lasting, and then written by moves alone, or serves inside one block.
struct Kernel {
  /// In an order in which work-items that have parted meet again, if the lowest always runs first.
  std::vector<Block> blocks;
  std::vector<Register> operands;
  std::vector<Site> sites;
  std::vector<Loop> loops;
  std::vector<Object> objects;
  std::vector<Input> inputs;
  std::vector<Row> rows;
  std::vector<Print> prints;
  std::vector<PrivateVariable> variables;
  std::vector<Issued> issued;
  /// The bytes of a lane of each register, by slot.
  std::vector<std::uint8_t> slots;
};

/// By name.
using Program = std::map<std::string, Kernel>;

}  // namespace gpulab::simulator
