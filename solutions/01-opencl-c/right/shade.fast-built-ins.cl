// float4s filled by hand, edges normalised first, and the fast_ built-ins.
kernel void shade(global const float* corners, global float* brightness, float3 light, uint n) {
  const size_t i = get_global_id(0);
  if (i < n) {
    global const float* p = corners + 9 * i;
    float4 a = (float4)(p[0], p[1], p[2], 0);
    float4 u = fast_normalize((float4)(p[3], p[4], p[5], 0) - a);
    float4 v = fast_normalize((float4)(p[6], p[7], p[8], 0) - a);
    float cosine = dot(fast_normalize(cross(u, v)).xyz, light) / fast_length(light);
    brightness[i] = cosine > 0 ? cosine : 0;
  }
}
