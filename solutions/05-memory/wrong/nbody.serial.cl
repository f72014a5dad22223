// One work-item sums the pulls on all the bodies of its group.
kernel void nbody(global const float4* bodies, global float4* accelerations, uint n,
                  float softening, local float4* tile) {
  if (get_local_id(0) != 0) {
    return;
  }
  const uint first = get_group_id(0) * get_local_size(0);
  const uint end = min(first + (uint)get_local_size(0), n);
  for (uint i = first; i < end; ++i) {  // draws: over-budget
    const float3 position = bodies[i].xyz;
    float3 pull = 0.0f;
    for (uint j = 0; j < n; ++j) {
      const float4 other = bodies[j];
      const float3 d = other.xyz - position;
      const float inverse = rsqrt(dot(d, d) + softening);
      pull += other.w * inverse * inverse * inverse * d;
    }
    accelerations[i] = (float4)(pull, 0.0f);
  }
}
