// The stub with other names, which is no repair.
#define ROOM 64

kernel void hunt_unset(global const float* table, uint entries, global const float* places,
                       global float* out, uint n) {
  local float copy[ROOM];
  for (uint entry = get_local_id(0); entry < entries; entry += get_local_size(0)) {
    copy[entry] = table[entry];
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  const uint i = get_global_id(0);
  if (i < n) {
    const float place = places[i];
    const uint below = (uint)place;
    const float weight = place - below;
    out[i] = (1.0f - weight) * copy[below] + weight * copy[below + 1];  // draws: uninitialised
  }
}
