// Scalar arithmetic with pow. The last tile is filled up with bodies that weigh nothing.
kernel void nbody(global const float4* bodies, global float4* accelerations, uint n,
                  float softening, local float4* tile) {
  int gid = get_global_id(0), lid = get_local_id(0), size = get_local_size(0);
  float4 me = bodies[min(gid, (int)n - 1)];
  float4 total = 0;
  for (int t = 0; t < get_num_groups(0); t++) {
    int source = t * size + lid;
    barrier(CLK_LOCAL_MEM_FENCE);
    tile[lid] = source < n ? bodies[source] : (float4)(0);
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int j = size - 1; j >= 0; j--) {
      float4 other = tile[j];
      float dx = other.x - me.x, dy = other.y - me.y, dz = other.z - me.z;
      float scale = other.w / pow(softening + dx * dx + dy * dy + dz * dz, 1.5f);
      total = mad((float4)(dx, dy, dz, 0), (float4)(scale), total);
    }
  }
  if (gid < n) accelerations[gid] = total;
}
