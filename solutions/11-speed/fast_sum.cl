// total[0] is the sum of the n values of in. Sums wrap.
//
// A sum reads each value once and does next to nothing with it, so all that counts is to keep the
// memory busy. One launch leaves a partial sum for each group, and a second, of one group, adds
// those up.

#define GROUP_SIZE 256
// As many as a large GPU's compute unit holds at once.
#define GROUPS_PER_UNIT 8
// The items' sums are added up as a square with this many rows.
#define ROWS 16
// A CPU's cores take the next chunk when they are free, so a few chunks each even out their loads.
#define CHUNKS_PER_CORE 4
#define STREAMS 4
// Less than this is not worth a group of its own.
#define LEAST_SHARE 2048

#ifdef __cplusplus

void fast_sum(Queue& queue, Buffer in, uint n, Buffer total) {
  const char* const name = queue.is_gpu ? "sum_interleaved" : "sum_chunks";
  const uint items = queue.is_gpu ? GROUP_SIZE : 1;
  const uint most_groups = queue.compute_units * (queue.is_gpu ? GROUPS_PER_UNIT : CHUNKS_PER_CORE);
  const uint groups = min((n - 1) / LEAST_SHARE + 1, most_groups);
  const Buffer partial = queue.scratch(groups);
  queue.launch(name, groups, items, in, n, partial);
  queue.launch(name, 1, items, partial, groups, total);
}

#else

// For a GPU: neighbouring items read neighbouring quads, so a warp asks for 512 bytes in one piece.
kernel void sum_interleaved(global const uint* in, uint n, global uint* partial) {
  local uint item_sums[GROUP_SIZE];
  local uint row_sums[ROWS];
  const uint item = get_local_id(0);
  const uint id = get_global_id(0);
  const uint stride = get_global_size(0);
  global const uint4* const quads = (global const uint4*)in;

  uint4 sums = 0;
  // Unrolled, an item has four loads on their way before it waits for the first.
#pragma unroll 4
  for (uint quad = id; quad < n / 4; quad += stride) {
    sums += quads[quad];
  }
  // Up to three values fill no quad.
  const uint left_over = id < n % 4 ? in[n - 1 - id] : 0;
  item_sums[item] = sums.x + sums.y + sums.z + sums.w + left_over;

  // Two short chains need two barriers, where a tree needs eight.
  barrier(CLK_LOCAL_MEM_FENCE);
  if (item < ROWS) {
    uint sum = 0;
    for (uint cell = item; cell < GROUP_SIZE; cell += ROWS) {
      sum += item_sums[cell];
    }
    row_sums[item] = sum;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (item == 0) {
    uint sum = 0;
    for (uint row = 0; row < ROWS; ++row) {
      sum += row_sums[row];
    }
    partial[get_group_id(0)] = sum;
  }
}

// For a CPU: a group is one item, which walks through one chunk, a cache line at a step. It does so
// in several places at once, since a core fetches only so far ahead in each.
kernel void sum_chunks(global const uint* in, uint n, global uint* partial) {
  const uint chunk = get_global_id(0);
  const uint chunks = get_global_size(0);
  const uint length = n / (16 * STREAMS * chunks);
  global const uint16* const lines = (global const uint16*)in + chunk * STREAMS * length;

  uint16 sums = 0;
  for (uint line = 0; line < length; ++line) {
    for (uint stream = 0; stream < STREAMS; ++stream) {
      sums += lines[stream * length + line];
    }
  }
  const uint8 eight = sums.lo + sums.hi;
  const uint4 four = eight.lo + eight.hi;
  uint sum = four.x + four.y + four.z + four.w;
  // What does not divide evenly is little.
  for (uint i = 16 * STREAMS * chunks * length + chunk; i < n; i += chunks) {
    sum += in[i];
  }
  partial[chunk] = sum;
}

#endif
