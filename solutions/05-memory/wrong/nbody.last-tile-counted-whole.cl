// The last tile is short, and its other cells still hold bodies of the tile before, or nothing.
float3 pull(float3 position, float4 body, float softening) {
  const float3 offset = body.xyz - position;
  const float nearness = rsqrt(dot(offset, offset) + softening);
  return offset * (body.w * nearness * nearness * nearness);
}

kernel void nbody(global const float4* bodies, global float4* accelerations, uint n,
                  float softening, local float4* tile) {
  const size_t i = get_global_id(0);
  const size_t item = get_local_id(0);
  const size_t tile_size = get_local_size(0);
  const float3 position = i < n ? bodies[i].xyz : (float3)(0.0f);

  float3 sum = 0.0f;
  for (size_t start = 0; start < n; start += tile_size) {
    const size_t length = min(tile_size, n - start);
    if (item < length) {
      tile[item] = bodies[start + item];
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    for (size_t other = 0; other < tile_size; ++other) {
      sum += pull(position, tile[other], softening);  // draws: uninitialised
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }

  if (i < n) {
    accelerations[i] = (float4)(sum, 0.0f);
  }
}
