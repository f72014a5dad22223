// corners holds n triangles of nine floats each: x, y and z of corner a, then of b, then of c.
// Sets brightness[i] to the cosine of the angle between light and the normal (b - a) x (c - a) of
// triangle i, or to 0 if that cosine is negative. light may have any length from 1 to 16.
// There is one work-item for each triangle, rounded up to whole work-groups.
kernel void shade(global const float* corners, global float* brightness, float3 light, uint n) {
  const size_t i = get_global_id(0);
  if (i < n) {
    // vload3 steps by three floats, where a pointer to float3 would step by four.
    const float3 a = vload3(3 * i, corners);
    const float3 b = vload3(3 * i + 1, corners);
    const float3 c = vload3(3 * i + 2, corners);
    const float3 normal = normalize(cross(b - a, c - a));
    brightness[i] = fmax(dot(normal, normalize(light)), 0.0f);
  }
}
