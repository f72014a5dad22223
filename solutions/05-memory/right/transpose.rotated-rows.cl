// No padding: row r of the tile is rotated by r cells. Loads are clamped rather than guarded.
uint slot(uint row, uint column) { return row * 16 + ((column + row) & 15); }

kernel void transpose(global const float* in, global float* out, uint width, uint height) {
  local float tile[256];
  const uint x = get_local_id(0);
  const uint y = get_local_id(1);
  const uint column = min((uint)get_global_id(0), width - 1);
  const uint row = min((uint)get_global_id(1), height - 1);
  tile[slot(y, x)] = in[row * width + column];
  barrier(CLK_LOCAL_MEM_FENCE);
  const uint2 target = (uint2)(get_group_id(1) * 16 + x, get_group_id(0) * 16 + y);
  if (all(target < (uint2)(height, width))) {
    out[target.y * height + target.x] = tile[slot(x, y)];
  }
}
