// One rounding in place of two, with underscores, restrict and an int index.
__kernel void saxpy(const float alpha, __global const float* restrict X, __global float* restrict Y,
                    const unsigned int count) {
  int gid = get_global_id(0);
  if (gid >= count) return;
  Y[gid] = fma(alpha, X[gid], Y[gid]);
}
