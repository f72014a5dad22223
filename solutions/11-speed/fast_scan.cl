// Exclusive scan: out[i] is the sum of in[0] to in[i - 1], for each i below n. Sums wrap.
//
// Reduce, then scan: first sum each piece of the input, then scan each piece, starting from the sum
// of those before it. That moves 3n values, where scanning first and adding offsets later moves 4n.
// Moving only 2n takes groups that wait for each other, which OpenCL does not promise to work.

#define GROUP_SIZE 256
#define QUADS_PER_ITEM 4
#define TILE_QUADS (GROUP_SIZE * QUADS_PER_ITEM)
#define TILE (4 * TILE_QUADS)
// The sums of a tile's quads are scanned in rows, with one item for each row.
#define ROW 32
#define ROWS (TILE_QUADS / ROW)
// A spare cell after each row puts the rows' first cells in different banks.
#define PADDED(cell) ((cell) + (cell) / ROW)

// A CPU gets one chunk for each core. Nobody needs the last chunk's sum, so the others are summed
// in parts, which keeps all the cores busy.
#define PARTS 4
// A part is read in several places at once, since a core fetches only so far ahead in each.
#define STREAMS 4
// A chunk is a multiple of this: whole vectors of eight in each stream of each part.
#define GRAIN (8 * STREAMS * PARTS)

#ifdef __cplusplus

static uint pieces(uint n, uint size) { return (n - 1) / size + 1; }

static void scan_on_gpu(Queue& queue, Buffer in, Buffer out, uint n) {
  const uint tiles = pieces(n, TILE);
  const Buffer starts = queue.scratch(tiles);
  if (tiles > 1) {
    const Buffer sums = queue.scratch(tiles);
    queue.launch("sum_tiles", tiles, GROUP_SIZE, in, n, sums);
    scan_on_gpu(queue, sums, starts, tiles);
  }
  queue.launch("scan_tiles", tiles, GROUP_SIZE, in, n, starts, out);
}

static void scan_on_cpu(Queue& queue, Buffer in, Buffer out, uint n) {
  const uint size = GRAIN * pieces(n, GRAIN * queue.compute_units);
  const uint chunks = pieces(n, size);
  const Buffer sums = queue.scratch(chunks * PARTS);
  if (chunks > 1) {
    queue.launch("sum_parts", (chunks - 1) * PARTS, 1, in, size / GRAIN, sums);
  }
  queue.launch("scan_chunks", chunks, 1, in, n, size, sums, out);
}

void fast_scan(Queue& queue, Buffer in, Buffer out, uint n) {
  if (queue.is_gpu) {
    scan_on_gpu(queue, in, out, n);
  } else {
    scan_on_cpu(queue, in, out, n);
  }
}

#else

uint sum_of_quad(uint4 quad) { return quad.x + quad.y + quad.z + quad.w; }

// Stores the part of a quad that lies below n.
void store_quad(uint4 values, global uint* out, uint quad, uint n) {
  if (quad < n / 4) {
    ((global uint4*)out)[quad] = values;
    return;
  }
  for (uint i = 4 * quad; i < n; ++i) {
    out[i] = values.x;
    values = values.yzwx;
  }
}

// Loads a quad, with zeros from n on.
uint4 load_quad(global const uint* in, uint quad, uint n) {
  if (quad < n / 4) {
    return ((global const uint4*)in)[quad];
  }
  const uint i = 4 * quad;
  return (uint4)(i < n ? in[i] : 0, i + 1 < n ? in[i + 1] : 0, i + 2 < n ? in[i + 2] : 0, 0);
}

// For a GPU: one group for each tile.
kernel void sum_tiles(global const uint* in, uint n, global uint* sums) {
  local uint item_sums[GROUP_SIZE];
  local uint column_sums[ROW];
  const uint item = get_local_id(0);
  const uint tile = get_group_id(0);

  uint4 quads[QUADS_PER_ITEM];
  for (uint k = 0; k < QUADS_PER_ITEM; ++k) {
    quads[k] = load_quad(in, tile * TILE_QUADS + k * GROUP_SIZE + item, n);
  }
  uint sum = 0;
  for (uint k = 0; k < QUADS_PER_ITEM; ++k) {
    sum += sum_of_quad(quads[k]);
  }
  item_sums[item] = sum;

  barrier(CLK_LOCAL_MEM_FENCE);
  if (item < ROW) {
    for (uint row = 1; row < GROUP_SIZE / ROW; ++row) {
      sum += item_sums[row * ROW + item];
    }
    column_sums[item] = sum;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (item == 0) {
    for (uint column = 1; column < ROW; ++column) {
      sum += column_sums[column];
    }
    sums[tile] = sum;
  }
}

// The values stay in registers. Only one sum for each quad goes through local memory.
kernel void scan_tiles(global const uint* in, uint n, global const uint* starts, global uint* out) {
  local uint cells[PADDED(TILE_QUADS)];
  local uint row_sums[ROWS];
  const uint item = get_local_id(0);
  // Backwards, since the tiles that were summed last are still in the cache.
  const uint tile = get_num_groups(0) - 1 - get_group_id(0);
  // The first tile starts at 0, and if it is the only one, nobody has written that down.
  const uint tile_start = tile == 0 ? 0 : starts[tile];

  // All loads come before the first use, so that they are on their way together.
  uint4 quads[QUADS_PER_ITEM];
  for (uint k = 0; k < QUADS_PER_ITEM; ++k) {
    quads[k] = load_quad(in, tile * TILE_QUADS + k * GROUP_SIZE + item, n);
  }
  for (uint k = 0; k < QUADS_PER_ITEM; ++k) {
    cells[PADDED(k * GROUP_SIZE + item)] = sum_of_quad(quads[k]);
  }

  barrier(CLK_LOCAL_MEM_FENCE);
  if (item < ROWS) {
    uint sum = 0;
    for (uint column = 0; column < ROW; ++column) {
      sum += cells[PADDED(item * ROW) + column];
    }
    row_sums[item] = sum;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (item < ROWS) {
    uint sum = tile_start;
    for (uint row = 0; row < item; ++row) {
      sum += row_sums[row];
    }
    for (uint column = 0; column < ROW; ++column) {
      const uint value = cells[PADDED(item * ROW) + column];
      cells[PADDED(item * ROW) + column] = sum;
      sum += value;
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  for (uint k = 0; k < QUADS_PER_ITEM; ++k) {
    const uint4 quad = quads[k];
    const uint4 within = (uint4)(0, quad.x, quad.x + quad.y, quad.x + quad.y + quad.z);
    store_quad(cells[PADDED(k * GROUP_SIZE + item)] + within, out,
               tile * TILE_QUADS + k * GROUP_SIZE + item, n);
  }
}

// For a CPU: a group is one item. Each stream is length vectors long.
kernel void sum_parts(global const uint8* in, uint length, global uint* sums) {
  const uint part = get_global_id(0);
  uint8 sum = 0;
  for (uint vector = 0; vector < length; ++vector) {
    for (uint stream = 0; stream < STREAMS; ++stream) {
      sum += in[(part * STREAMS + stream) * length + vector];
    }
  }
  sums[part] = sum_of_quad(sum.lo + sum.hi);
}

kernel void scan_chunks(global const uint* in, uint n, uint size, global const uint* sums,
                        global uint* out) {
  const uint chunk = get_global_id(0);
  const uint end = min((chunk + 1) * size, n);
  // There are so few parts that each chunk can add up those before it.
  uint8 before = 0;
  for (uint earlier = 0; earlier < chunk * PARTS; ++earlier) {
    before += sums[earlier];
  }

  for (uint vector = chunk * size / 8; vector < end / 8; ++vector) {
    const uint8 values = ((global const uint8*)in)[vector];
    // Three shifted additions scan a register. None of them waits for the vector before.
    uint8 through = values + (uint8)(0, values.s012, values.s3456);
    through += (uint8)(0, 0, through.s01, through.s2345);
    through += (uint8)((uint4)0, through.lo);
    ((global uint8*)out)[vector] = before + through - values;
    before += through.s7;
  }
  uint sum = before.s0;
  for (uint i = end / 8 * 8; i < end; ++i) {
    out[i] = sum;
    sum += in[i];
  }
}

#endif
