// A place on an entry reads that entry twice.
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
    const float share = place - below;
    out[i] = mix(copy[below], copy[(uint)ceil(place)], share);
  }
}
