// What `gpulab bench --calibrate` measures a GPU with. Each kernel spends its time on one thing.
// data holds zeros, which the compiler cannot know. So it can leave nothing out, and yet the
// results are hardly ever stored. mask is one less than the number of cells, a power of two.

#define PROBE(name) \
  kernel void name(global uint* data, uint mask, uint rounds, uint stride, local uint* spare)
#define FOUR_TIMES(STEP) STEP STEP STEP STEP
// A round has 16 steps.
#define EACH_STEP \
  for (uint round = 0; round < rounds; ++round) _Pragma("unroll") for (uint k = 0; k < 16; ++k)

#define ID ((uint)get_global_id(0))
#define ITEM ((uint)get_local_id(0))

void keep(global uint* data, uint mask, uint result) {
  if (result == 0x9E3779B9u) {
    data[ID & mask] = 0;
  }
}

PROBE(nothing) {}

// Four independent chains keep the pipelines full.
#define ARITHMETIC(name, T, NEXT)                                           \
  PROBE(name) {                                                             \
    const T x = data[ID & mask] + 3, y = data[(ID + 1) & mask] + 1000;      \
    T a = ITEM + 1, b = a + x, c = b + x, d = c + x;                        \
    for (uint round = 0; round < rounds; ++round) {                         \
      FOUR_TIMES(a = NEXT(a); b = NEXT(b); c = NEXT(c); d = NEXT(d);)       \
    }                                                                       \
    keep(data, mask, as_uint(a) ^ as_uint(b) ^ as_uint(c) ^ as_uint(d));    \
  }

#define XOR_ADD(value) ((value ^ x) + y)
#define MULTIPLY_ADD(value) (value * x + y)
#define COUNT_BITS(value) popcount(value)
#define DIVIDE(value) (y / value)
#define EXPONENTIAL(value) exp(-value)

ARITHMETIC(integers, uint, XOR_ADD)
ARITHMETIC(floats, float, MULTIPLY_ADD)
ARITHMETIC(popcounts, uint, COUNT_BITS)
ARITHMETIC(divisions, uint, DIVIDE)
ARITHMETIC(float_divisions, float, DIVIDE)
ARITHMETIC(exponentials, float, EXPONENTIAL)

PROBE(float_chain) {
  const float x = data[ID & mask];
  float value = ITEM;
  EACH_STEP { value = value * x + x; }
  keep(data, mask, as_uint(value));
}

PROBE(barriers) {
  local uint cells[256];
  cells[ITEM] = data[ID & mask];
  uint sum = 0;
  for (uint round = 0; round < rounds; ++round) {
    // An access between two barriers keeps the compiler from joining them.
    FOUR_TIMES(FOUR_TIMES(barrier(CLK_LOCAL_MEM_FENCE); sum += ((volatile local uint*)cells)[0];))
  }
  keep(data, mask, sum);
}

void copy_to_local(global const uint* data, local uint* cells) {
  for (uint cell = ITEM; cell < 1024; cell += get_local_size(0)) {
    cells[cell] = data[cell];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
}

// Each read takes four passes.
PROBE(local_reads) {
  local uint cells[1024];
  copy_to_local(data, cells);
  uint sum = 0;
  EACH_STEP { sum += ((volatile local uint*)cells)[ITEM % 32 * 4 + k]; }
  keep(data, mask, sum);
}

PROBE(local_chain) {
  local uint cells[1024];
  copy_to_local(data, cells);
  uint cell = ITEM;
  EACH_STEP { cell = cells[cell]; }
  keep(data, mask, cell);
}

PROBE(local_atomics) {
  local uint cells[1024];
  copy_to_local(data, cells);
  EACH_STEP { atomic_inc(&cells[ITEM + 32 * k]); }
  barrier(CLK_LOCAL_MEM_FENCE);
  keep(data, mask, cells[ITEM]);
}

// Each work-item of a warp reads another line of a small table, and all use the same bank.
PROBE(line_reads) {
  uint sum = 0;
  EACH_STEP { sum += data[ITEM % 32 * 32 + (round + k) % 32]; }
  keep(data, mask, sum);
}

uint mixed(uint number) {
  number *= 0x9E3779B1u;
  return (number ^ number >> 15) * 0x85EBCA6Bu >> 4;
}

// Each group reads one stretch after another, from a place of its own.
PROBE(sector_reads) {
  const uint start = mixed(get_group_id(0)) * 256 + ITEM;
  uint sum = 0;
  EACH_STEP { sum += data[(start + (16 * round + k) * 256) & mask]; }
  keep(data, mask, sum);
}

// Each work-item writes to another line. All write the same value.
PROBE(sector_writes) {
  EACH_STEP { data[(ID * 32 + (16 * round + k) * 8200) & mask] = 0; }
}

PROBE(stream_in) {
  const uint4 quad = ((global const uint4*)data)[ID];
  keep(data, mask, quad.x ^ quad.y ^ quad.z ^ quad.w);
}

PROBE(stream_out) { ((global uint4*)data)[ID] = (uint4)(stride); }

PROBE(scattered_reads) {
  uint sum = 0;
  EACH_STEP { sum += data[mixed((ID * rounds + round) * 16 + k) & mask]; }
  keep(data, mask, sum);
}

// With a mask of 0, all go to one cell.
PROBE(spread_atomics) {
  EACH_STEP { atomic_add(&data[mixed((ID * rounds + round) * 16 + k) & mask], stride); }
}

// Each read needs the one before. The other work-items only hold their places.
PROBE(chase) {
  if (ITEM == 0) {
    uint cell = mixed(get_group_id(0)) * 32 & mask;
    for (uint round = 0; round < rounds; ++round) {
      cell = (cell + data[cell] + stride) & mask;
    }
    spare[0] = cell;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  keep(data, mask, spare[0]);
}
