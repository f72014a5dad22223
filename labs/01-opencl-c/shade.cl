// corners holds n triangles of nine floats each: x, y and z of corner a, then of b, then of c.
// Sets brightness[i] to the cosine of the angle between light and the normal (b - a) x (c - a) of
// triangle i, or to 0 if that cosine is negative. light may have any length from 1 to 16.
// There is one work-item for each triangle, rounded up to whole work-groups.
kernel void shade(global const float* corners, global float* brightness, float3 light, uint n) {
  // TODO
}
