// The kernels that the exercises of lab 10 launch. Each stops the work-items beyond its data.

// Three times each value, less its left neighbour. `tile` has one value for each item of a group.
kernel void emphasise(global const uint* in, global uint* out, uint width, uint height,
                      local uint* tile) {
  const uint x = get_global_id(0);
  const uint y = get_global_id(1);
  const uint slot = get_local_id(1) * get_local_size(0) + get_local_id(0);
  const bool inside = x < width && y < height;
  tile[slot] = inside ? in[y * width + x] : 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (inside) {
    const uint left = get_local_id(0) > 0 ? tile[slot - 1] : x > 0 ? in[y * width + x - 1] : 0;
    out[y * width + x] = 3 * tile[slot] - left;
  }
}

// The four corners of the diamond.

kernel void spread(global const uint* in, global uint* middle, uint n) {
  const uint i = get_global_id(0);
  if (i < n) {
    middle[i] = 3 * in[i] + 1;
  }
}

kernel void square(global const uint* middle, global uint* left, uint n) {
  const uint i = get_global_id(0);
  if (i < n) {
    left[i] = middle[i] * middle[i];
  }
}

kernel void halve(global const uint* middle, global uint* right, uint n) {
  const uint i = get_global_id(0);
  if (i < n) {
    right[i] = middle[i] / 2;
  }
}

kernel void combine(global const uint* left, global const uint* right, global uint* out, uint n) {
  const uint i = get_global_id(0);
  if (i < n) {
    out[i] = left[i] - right[i];
  }
}

// In place.
kernel void scramble(global uint* values, uint n) {
  const uint i = get_global_id(0);
  if (i < n) {
    values[i] = 5 * values[i] + 3;
  }
}
