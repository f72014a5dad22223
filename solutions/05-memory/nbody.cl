float3 pull(float3 position, float4 body, float softening) {
  const float3 offset = body.xyz - position;
  const float nearness = rsqrt(dot(offset, offset) + softening);
  return offset * (body.w * nearness * nearness * nearness);
}

// A body has its position in xyz and its mass in w. Sets the xyz of accelerations[i] to the sum
// over all bodies of mass * d / (dot(d, d) + softening)^1.5, where d is the vector from body i to
// that body. Sets its w to 0. There is one work-item for each of the n bodies, rounded up to whole
// work-groups, and tile has one cell for each work-item.
kernel void nbody(global const float4* bodies, global float4* accelerations, uint n,
                  float softening, local float4* tile) {
  const size_t i = get_global_id(0);
  const size_t item = get_local_id(0);
  const size_t tile_size = get_local_size(0);
  // Work-items beyond n have no body, but stay to fetch for the others.
  const float3 position = i < n ? bodies[i].xyz : (float3)(0.0f);

  float3 sum = 0.0f;
  for (size_t start = 0; start < n; start += tile_size) {
    const size_t length = min(tile_size, n - start);
    if (item < length) {
      tile[item] = bodies[start + item];
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    // A body's pull on itself is zero, so it needs no special case.
    for (size_t other = 0; other < length; ++other) {
      sum += pull(position, tile[other], softening);
    }
    // Nobody may fetch the next tile while another still reads this one.
    barrier(CLK_LOCAL_MEM_FENCE);
  }

  if (i < n) {
    accelerations[i] = (float4)(sum, 0.0f);
  }
}
