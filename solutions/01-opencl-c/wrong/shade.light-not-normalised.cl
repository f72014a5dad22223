// The light's length stays in the dot product.
kernel void shade(global const float* corners, global float* brightness, float3 light, uint n) {
  const size_t i = get_global_id(0);
  if (i < n) {
    const float3 a = vload3(3 * i, corners);
    const float3 b = vload3(3 * i + 1, corners);
    const float3 c = vload3(3 * i + 2, corners);
    const float3 normal = normalize(cross(b - a, c - a));
    brightness[i] = fmax(dot(normal, light), 0.0f);  // draws: wrong-output
  }
}
