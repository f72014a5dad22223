// The solution before its last tuning step: it counts the digits anew in each pass.
//
// A radix sort, from the lowest digit up. The keys are cut into chunks, one for each group, and a
// pass over one digit is three launches:
//   1. count how often each chunk holds each digit;
//   2. scan the counts, digit by digit and within a digit chunk by chunk, which gives the place
//      where each chunk's keys with each digit start;
//   3. move the keys there, keeping the order of those with equal digits.

// On a GPU every item has a counter for each digit, so local memory keeps the digits short.
#define GPU_BITS 5
#define GPU_DIGITS (1 << GPU_BITS)
#define GROUP_SIZE 128
// The counters are scanned once for a tile, so the more keys an item holds, the less each pays.
#define KEYS_PER_ITEM 28
#define TILE (GROUP_SIZE * KEYS_PER_ITEM)
// As many as a large GPU's registers hold at once. More would only make the table longer.
#define GROUPS_PER_UNIT 4
#define BANKS 32
// Two 16-bit counters share a word, so one addition scans both: digit d in the low half, and digit
// d + PAIRS in the high half.
#define PAIRS (GPU_DIGITS / 2)
// The words are scanned in rows, with one item for each row.
#define ROW 32
#define ROWS (PAIRS * GROUP_SIZE / ROW)
// A spare cell after each row puts the rows' first cells in different banks.
#define PADDED(cell) ((cell) + (cell) / ROW)

// A core keeps one cache line open for each digit. These 2048 fit its second cache, and three
// passes cover a key.
#define CPU_BITS 11
#define CPU_DIGITS (1 << CPU_BITS)
#define CHUNKS_PER_CORE 2
// A CPU's chunks are multiples of this, since each pays for a table of counts.
#define LEAST_CHUNK 1024

#ifdef __cplusplus

static uint pieces(uint n, uint size) { return (n - 1) / size + 1; }

void fast_sort(Queue& queue, Buffer in, Buffer out, uint n) {
  const bool gpu = queue.is_gpu;
  const uint bits = gpu ? GPU_BITS : CPU_BITS;
  const uint items = gpu ? GROUP_SIZE : 1;
  const uint grain = gpu ? TILE : LEAST_CHUNK;
  const uint most_chunks = queue.compute_units * (gpu ? GROUPS_PER_UNIT : CHUNKS_PER_CORE);
  const uint size = grain * pieces(pieces(n, grain), most_chunks);
  const uint chunks = pieces(n, size);
  const uint cells = chunks << bits;
  const Buffer table = queue.scratch(cells);
  const Buffer spare = queue.scratch(n);

  const uint passes = pieces(32, bits);
  Buffer from = in;
  for (uint pass = 0; pass < passes; ++pass) {
    // The keys go back and forth so that the last pass ends in out.
    const Buffer to = (passes - pass) % 2 == 1 ? out : spare;
    const uint shift = pass * bits;
    queue.launch(gpu ? "count_tiles" : "count_chunks", chunks, items, from, n, size, shift, table);
    queue.launch("scan_table", 1, min(items, cells), table, cells);
    queue.launch(gpu ? "move_tiles" : "move_chunks", chunks, items, from, n, size, shift, table,
                 to);
    from = to;
  }
}

#else

// Turns counts into starts, in place. The table is small, so one group does it.
kernel void scan_table(global uint* table, uint cells) {
  local uint share_sums[GROUP_SIZE];
  const uint item = get_local_id(0);
  const uint first = cells * item / get_local_size(0);
  const uint end = cells * (item + 1) / get_local_size(0);

  uint sum = 0;
  for (uint cell = first; cell < end; ++cell) {
    sum += table[cell];
  }
  share_sums[item] = sum;
  barrier(CLK_LOCAL_MEM_FENCE);

  uint start = 0;
  for (uint earlier = 0; earlier < item; ++earlier) {
    start += share_sums[earlier];
  }
  for (uint cell = first; cell < end; ++cell) {
    const uint count = table[cell];
    table[cell] = start;
    start += count;
  }
}

uint gpu_digit(uint key, uint shift) { return key >> shift & (GPU_DIGITS - 1); }

// For a GPU. There is a copy of the counts in each bank, so the items of a warp never collide.
kernel void count_tiles(global const uint* keys, uint n, uint size, uint shift,
                        global uint* table) {
  local uint counts[GPU_DIGITS * BANKS];
  const uint item = get_local_id(0);
  const uint chunk = get_group_id(0);
  const uint end = min((chunk + 1) * size, n);
  local uint* const copy = counts + item % BANKS;

  for (uint cell = item; cell < GPU_DIGITS * BANKS; cell += GROUP_SIZE) {
    counts[cell] = 0;
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  for (uint quad = chunk * size / 4 + item; quad < end / 4; quad += GROUP_SIZE) {
    const uint4 four = ((global const uint4*)keys)[quad];
    atomic_inc(&copy[gpu_digit(four.x, shift) * BANKS]);
    atomic_inc(&copy[gpu_digit(four.y, shift) * BANKS]);
    atomic_inc(&copy[gpu_digit(four.z, shift) * BANKS]);
    atomic_inc(&copy[gpu_digit(four.w, shift) * BANKS]);
  }
  // Up to three keys of the last chunk fill no quad.
  if (item < end % 4) {
    atomic_inc(&copy[gpu_digit(keys[end - 1 - item], shift) * BANKS]);
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  if (item < GPU_DIGITS) {
    uint count = 0;
    for (uint k = 0; k < BANKS; ++k) {
      count += counts[item * BANKS + (item + k) % BANKS];
    }
    table[item * get_num_groups(0) + chunk] = count;
  }
}

// Loads a quad. From n on it holds the largest key, which ends up behind all real keys of its tile.
uint4 load_quad(global const uint* keys, uint quad, uint n) {
  if (quad < n / 4) {
    return ((global const uint4*)keys)[quad];
  }
  const uint i = 4 * quad;
  return (uint4)(i < n ? keys[i] : UINT_MAX, i + 1 < n ? keys[i + 1] : UINT_MAX,
                 i + 2 < n ? keys[i + 2] : UINT_MAX, UINT_MAX);
}

// Which word holds an item's counter for a digit, and at which bit of it the counter starts.
uint word_of(uint digit, uint item) { return digit % PAIRS * PADDED(GROUP_SIZE) + PADDED(item); }
uint bit_of(uint digit) { return digit / PAIRS * 16; }

uint read_counter(local const uint* words, uint digit, uint item) {
  return words[word_of(digit, item)] >> bit_of(digit) & 0xFFFF;
}

// Replaces each counter by the sum of those for lower digits, and for the same digit in lower
// items: the place in the sorted tile of the item's first key with that digit.
void scan_counters(local uint* words, local uint* row_sums, uint item) {
  if (item < ROWS) {
    uint sum = 0;
    for (uint column = 0; column < ROW; ++column) {
      sum += words[PADDED(item * ROW) + column];
    }
    row_sums[item] = sum;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (item < ROWS) {
    uint sum = 0;
    for (uint row = 0; row < ROWS; ++row) {
      // The digits in the high halves come after all those in the low halves.
      sum += (row_sums[row] << 16) + (row < item ? row_sums[row] : 0);
    }
    for (uint column = 0; column < ROW; ++column) {
      const uint counts = words[PADDED(item * ROW) + column];
      words[PADDED(item * ROW) + column] = sum;
      sum += counts;
    }
  }
}

// Sorts each tile by its digit in local memory first. Keys with equal digits then lie side by side
// both here and in their new place, so that the stores coalesce.
kernel void move_tiles(global const uint* from, uint n, uint size, uint shift,
                       global const uint* table, global uint* to) {
  local uint words[PADDED(PAIRS * GROUP_SIZE)];
  local uint row_sums[ROWS];
  local uint sorted[TILE];
  // From a key's place in the sorted tile to its place in the output, for each digit.
  local uint jumps[GPU_DIGITS];
  const uint item = get_local_id(0);
  const uint chunk = get_group_id(0);
  const uint end = min((chunk + 1) * size, n);
  // Item d keeps track of where the chunk's next key with digit d belongs.
  uint next = item < GPU_DIGITS ? table[item * get_num_groups(0) + chunk] : 0;

  for (uint tile = chunk * size; tile < end; tile += TILE) {
    // An item takes consecutive keys, so the order of items is the order of keys. The loops over
    // them are unrolled, which lets the arrays live in registers.
    uint keys[KEYS_PER_ITEM];
#pragma unroll
    for (uint k = 0; k < KEYS_PER_ITEM / 4; ++k) {
      const uint4 quad = load_quad(from, (tile + item * KEYS_PER_ITEM) / 4 + k, n);
      keys[4 * k] = quad.x;
      keys[4 * k + 1] = quad.y;
      keys[4 * k + 2] = quad.z;
      keys[4 * k + 3] = quad.w;
    }
    for (uint pair = 0; pair < PAIRS; ++pair) {
      words[word_of(pair, item)] = 0;
    }
    // A key's rank is the number of this item's earlier keys with the same digit.
    uint ranks[KEYS_PER_ITEM];
#pragma unroll
    for (uint k = 0; k < KEYS_PER_ITEM; ++k) {
      const uint digit = gpu_digit(keys[k], shift);
      ranks[k] = read_counter(words, digit, item);
      words[word_of(digit, item)] += 1 << bit_of(digit);
    }

    barrier(CLK_LOCAL_MEM_FENCE);
    scan_counters(words, row_sums, item);
    barrier(CLK_LOCAL_MEM_FENCE);

#pragma unroll
    for (uint k = 0; k < KEYS_PER_ITEM; ++k) {
      sorted[read_counter(words, gpu_digit(keys[k], shift), item) + ranks[k]] = keys[k];
    }
    if (item < GPU_DIGITS) {
      // The first item's counters say where each digit starts in the sorted tile.
      const uint start = read_counter(words, item, 0);
      const uint stop = item + 1 < GPU_DIGITS ? read_counter(words, item + 1, 0) : TILE;
      jumps[item] = next - start;
      next += stop - start;
    }
    barrier(CLK_LOCAL_MEM_FENCE);

#pragma unroll
    for (uint k = 0; k < KEYS_PER_ITEM; ++k) {
      const uint place = k * GROUP_SIZE + item;
      const uint key = sorted[place];
      const uint target = place + jumps[gpu_digit(key, shift)];
      if (place < end - tile) {
        to[target] = key;
      }
    }
  }
}

uint cpu_digit(uint key, uint shift) { return key >> shift & (CPU_DIGITS - 1); }

// For a CPU: a group is one item, which walks through its chunk in order.
kernel void count_chunks(global const uint* keys, uint n, uint size, uint shift,
                         global uint* table) {
  const uint chunk = get_global_id(0);
  const uint end = min((chunk + 1) * size, n);
  uint counts[CPU_DIGITS] = {0};
  for (uint i = chunk * size; i < end; ++i) {
    ++counts[cpu_digit(keys[i], shift)];
  }
  for (uint digit = 0; digit < CPU_DIGITS; ++digit) {
    table[digit * get_global_size(0) + chunk] = counts[digit];
  }
}

kernel void move_chunks(global const uint* from, uint n, uint size, uint shift,
                        global const uint* table, global uint* to) {
  const uint chunk = get_global_id(0);
  const uint end = min((chunk + 1) * size, n);
  uint next[CPU_DIGITS];
  for (uint digit = 0; digit < CPU_DIGITS; ++digit) {
    next[digit] = table[digit * get_global_size(0) + chunk];
  }
  for (uint i = chunk * size; i < end; ++i) {
    const uint key = from[i];
    to[next[cpu_digit(key, shift)]++] = key;
  }
}

#endif
