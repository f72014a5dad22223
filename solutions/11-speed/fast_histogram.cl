// bins[b] is the number of bytes equal to b among the n bytes of data, for each b below 256.
//
// Counting is quick unless two counts want the same cell at the same time. So each group counts in
// several copies of the bins, and adds them to the real ones at its end.

#define BINS 256
// One item for each bin, when the copies are added up.
#define GROUP_SIZE BINS
// One copy for each bank of local memory: 32 KiB in all.
#define COPIES 32
// Clearing and adding up the copies costs as much as counting 16 KiB, so there are only as many
// groups as a large GPU's local memory holds at once.
#define GROUPS_PER_UNIT 6
#define CHUNKS_PER_CORE 4
// A core takes turns among this many tables.
#define TABLES 4
// Less than this is not worth a group of its own.
#define LEAST_SHARE 8192

#ifdef __cplusplus

void fast_histogram(Queue& queue, Buffer data, uint n, Buffer bins) {
  const uint most_groups = queue.compute_units * (queue.is_gpu ? GROUPS_PER_UNIT : CHUNKS_PER_CORE);
  const uint groups = min((n - 1) / LEAST_SHARE + 1, most_groups);
  queue.launch("clear_bins", 1, BINS, bins);
  if (queue.is_gpu) {
    queue.launch("count_interleaved", groups, GROUP_SIZE, data, n, bins);
  } else {
    queue.launch("count_chunks", groups, 1, data, n, bins);
  }
}

#else

kernel void clear_bins(global uint* bins) { bins[get_global_id(0)] = 0; }

void count_word(uint word, local uint* copy) {
  atomic_inc(&copy[(word & 0xFF) * COPIES]);
  atomic_inc(&copy[(word >> 8 & 0xFF) * COPIES]);
  atomic_inc(&copy[(word >> 16 & 0xFF) * COPIES]);
  atomic_inc(&copy[(word >> 24) * COPIES]);
}

// For a GPU. Copy c of bin b is cell b * COPIES + c, so a copy lies in one bank. Each item of a
// warp has a copy of its own, and no data can make two of them collide. Other warps share the
// copies, hence the atomics.
kernel void count_interleaved(global const uchar* data, uint n, global uint* bins) {
  local uint counts[BINS * COPIES];
  const uint item = get_local_id(0);
  const uint id = get_global_id(0);
  const uint stride = get_global_size(0);
  local uint* const copy = counts + item % COPIES;

  for (uint cell = item; cell < BINS * COPIES; cell += GROUP_SIZE) {
    counts[cell] = 0;
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  for (uint quad = id; quad < n / 16; quad += stride) {
    const uint4 words = ((global const uint4*)data)[quad];
    count_word(words.x, copy);
    count_word(words.y, copy);
    count_word(words.z, copy);
    count_word(words.w, copy);
  }
  // Up to 15 bytes fill no quad.
  if (id < n % 16) {
    atomic_inc(&copy[data[n - 1 - id] * COPIES]);
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  // Each item starts at another copy, and so in another bank.
  uint count = 0;
  for (uint k = 0; k < COPIES; ++k) {
    count += counts[item * COPIES + (item + k) % COPIES];
  }
  atomic_add(&bins[item], count);
}

// For a CPU: a group is one item, which needs no atomics for tables of its own. With one table, a
// run of equal bytes would make each count wait for the store of the one before.
kernel void count_chunks(global const uchar* data, uint n, global uint* bins) {
  const uint chunk = get_global_id(0);
  const uint chunks = get_global_size(0);
  const uint end = (ulong)(n / 8) * (chunk + 1) / chunks;
  uint counts[TABLES][BINS] = {{0}};

  for (uint word = (ulong)(n / 8) * chunk / chunks; word < end; ++word) {
    const ulong bytes = ((global const ulong*)data)[word];
#pragma unroll
    for (uint k = 0; k < 8; ++k) {
      ++counts[k % TABLES][bytes >> 8 * k & 0xFF];
    }
  }
  // Up to seven bytes fill no word.
  for (uint i = n / 8 * 8 + chunk; i < n; i += chunks) {
    ++counts[0][data[i]];
  }

  for (uint bin = 0; bin < BINS; ++bin) {
    uint count = 0;
    for (uint table = 0; table < TABLES; ++table) {
      count += counts[table][bin];
    }
    atomic_add(&bins[bin], count);
  }
}

#endif
