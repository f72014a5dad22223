#define ROOM 64

// Sets out[i] to the table's value at places[i], on a straight line between the two nearest
// entries. The table has from 1 to 48 entries, and each place is from 0 to entries - 1.
// There is one work-item for each of the n places, rounded up to whole work-groups.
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
    // The last entry has none after it. A share of 0 does not hide an unset cell: it may be NaN.
    const uint above = min(below + 1, entries - 1);
    const float share = place - below;
    out[i] = (1.0f - share) * copy[below] + share * copy[above];
  }
}
