// The packed corners are declared as float3, which takes four slots.
kernel void shade(global const float3* corners,  // draws: signature
                  global float* brightness, float3 light, uint n) {
  const size_t i = get_global_id(0);
  if (i < n) {
    const float3 a = corners[3 * i], b = corners[3 * i + 1], c = corners[3 * i + 2];
    const float3 normal = normalize(cross(b - a, c - a));
    brightness[i] = fmax(dot(normal, normalize(light)), 0.0f);
  }
}
