// Adds the flow through each of the six faces in turn, with vector coordinates.
#define T(p) u[((p).z * size.y + (p).y) * size.x + (p).x]

__constant int4 faces[6] = {(int4)(1, 0, 0, 0),  (int4)(0, 1, 0, 0),  (int4)(0, 0, 1, 0),
                            (int4)(-1, 0, 0, 0), (int4)(0, -1, 0, 0), (int4)(0, 0, -1, 0)};

__kernel void heat3d(__global const float* u, __global float* next, uint nx, uint ny, uint nz,
                     float k) {
  int3 size = (int3)(nx, ny, nz);
  int3 p = (int3)(get_global_id(0), get_global_id(1), get_global_id(2));
  if (any(p >= size)) return;
  float t = T(p);
  if (all(p > 0) && all(p < size - 1))
    for (int f = 0; f < 6; f++) t = mad(k, T(p + faces[f].xyz) - T(p), t);
  next[(p.z * ny + p.y) * nx + p.x] = t;
}
