// The packed corners are read through a pointer to float3, which steps by four floats.
kernel void shade(global const float* corners, global float* brightness, float3 light, uint n) {
  const size_t i = get_global_id(0);
  if (i < n) {
    global const float3* points = (global const float3*)corners + 3 * i;
    const float3 a = points[0], b = points[1], c = points[2];  // draws: out-of-bounds
    const float3 normal = normalize(cross(b - a, c - a));
    brightness[i] = fmax(dot(normal, normalize(light)), 0.0f);  // draws: wrong-output
  }
}
