// Never clears the table, as if scratch started at zero and stayed so.
#define GROUP_SIZE 16
#define RUN 128
#define BITS 4
#define DIGITS (1 << BITS)

#ifdef __cplusplus

void fast_sort(Queue& queue, Buffer in, Buffer out, uint n) {
  const uint runs = (n + RUN - 1) / RUN;
  const uint groups = (runs + GROUP_SIZE - 1) / GROUP_SIZE;
  const Buffer table = queue.scratch(DIGITS * runs);
  const Buffer spare = queue.scratch(n);
  Buffer from = in;
  for (uint pass = 0; pass < 32 / BITS; ++pass) {
    const Buffer to = pass % 2 == 0 ? spare : out;
    queue.launch("count", groups, GROUP_SIZE, from, n, pass * BITS, runs, table);
    queue.launch("scan", 1, 1, table, DIGITS * runs);
    queue.launch("move", groups, GROUP_SIZE, from, n, pass * BITS, runs, table, to);
    from = to;
  }
}

#else

kernel void count(global const uint* keys, uint n, uint shift, uint runs, global uint* table) {
  const uint run = get_global_id(0);
  if (run >= runs) {
    return;
  }
  const uint end = min(n, (run + 1) * RUN);
  for (uint i = run * RUN; i < end; ++i) {
    ++table[(keys[i] >> shift) % DIGITS * runs + run];  // draws: uninitialised
  }
}

kernel void scan(global uint* table, uint cells) {
  uint start = 0;
  for (uint cell = 0; cell < cells; ++cell) {
    const uint here = table[cell];
    table[cell] = start;
    start += here;
  }
}

kernel void move(global const uint* from, uint n, uint shift, uint runs, global uint* table,
                 global uint* to) {
  const uint run = get_global_id(0);
  const uint end = min(n, (run + 1) * RUN);
  for (uint i = run * RUN; i < end; ++i) {
    const uint key = from[i];
    to[table[(key >> shift) % DIGITS * runs + run]++] = key;
  }
}

#endif
