// Gives the cell after the last entry a value.
#define ROOM 64

kernel void hunt_unset(global const float* table, uint entries, global const float* places,
                       global float* out, uint n) {
  local float copy[ROOM];
  for (uint entry = get_local_id(0); entry <= entries; entry += get_local_size(0)) {
    copy[entry] = entry < entries ? table[entry] : 0.0f;
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  const uint i = get_global_id(0);
  if (i < n) {
    const float place = places[i];
    const uint below = (uint)place;
    const float share = place - below;
    out[i] = (1.0f - share) * copy[below] + share * copy[below + 1];
  }
}
