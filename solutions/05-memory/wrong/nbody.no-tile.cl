// Every work-item reads every body from global memory.
float3 pull(float3 position, float4 body, float softening) {
  const float3 offset = body.xyz - position;
  const float nearness = rsqrt(dot(offset, offset) + softening);
  return offset * (body.w * nearness * nearness * nearness);
}

kernel void nbody(global const float4* bodies, global float4* accelerations, uint n,
                  float softening, local float4* tile) {
  const size_t i = get_global_id(0);
  if (i < n) {
    const float3 position = bodies[i].xyz;
    float3 sum = 0.0f;
    for (uint other = 0; other < n; ++other) {
      sum += pull(position, bodies[other], softening);  // draws: over-budget
    }
    accelerations[i] = (float4)(sum, 0.0f);
  }
}
