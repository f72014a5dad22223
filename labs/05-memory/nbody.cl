// A body has its position in xyz and its mass in w. Sets the xyz of accelerations[i] to the sum
// over all bodies of mass * d / (dot(d, d) + softening)^1.5, where d is the vector from body i to
// that body. Sets its w to 0. There is one work-item for each of the n bodies, rounded up to whole
// work-groups, and tile has one cell for each work-item.
kernel void nbody(global const float4* bodies, global float4* accelerations, uint n,
                  float softening, local float4* tile) {
  // TODO
}
