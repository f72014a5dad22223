// The last work-item of the launch shades all the triangles.
kernel void shade(global const float* corners, global float* brightness, float3 light, uint n) {
  if (get_global_id(0) != get_global_size(0) - 1) {
    return;
  }
  for (uint i = 0; i < n; ++i) {  // draws: over-budget
    const float3 a = vload3(3 * i, corners);
    const float3 b = vload3(3 * i + 1, corners);
    const float3 c = vload3(3 * i + 2, corners);
    brightness[i] = fmax(dot(normalize(cross(b - a, c - a)), normalize(light)), 0.0f);
  }
}
