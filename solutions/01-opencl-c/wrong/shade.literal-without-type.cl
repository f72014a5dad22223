// With no (float3) in front, the commas are operators and z fills all three lanes.
kernel void shade(global const float* corners, global float* brightness, float3 light, uint n) {
  const size_t i = get_global_id(0);
  if (i < n) {
    const float3 a = vload3(3 * i, corners);
    const float3 u = vload3(3 * i + 1, corners) - a;
    const float3 v = vload3(3 * i + 2, corners) - a;
    const float x = u.y * v.z - u.z * v.y, y = u.z * v.x - u.x * v.z, z = u.x * v.y - u.y * v.x;
    const float3 normal = (x, y, z);  // warns: build-warning
    brightness[i] = fmax(dot(normalize(normal), normalize(light)), 0.0f);  // draws: wrong-output
  }
}
