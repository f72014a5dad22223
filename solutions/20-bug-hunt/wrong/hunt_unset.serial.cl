// One work-item does it all.
#define ROOM 64

kernel void hunt_unset(global const float* table, uint entries, global const float* places,
                       global float* out, uint n) {
  for (uint i = 0; i < n && get_global_id(0) == 0; ++i) {  // draws: over-budget
    const uint below = (uint)places[i];
    out[i] = mix(table[below], table[min(below + 1, entries - 1)], places[i] - below);
  }
}
