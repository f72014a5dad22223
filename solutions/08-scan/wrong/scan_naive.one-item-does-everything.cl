// The first work-item walks the whole block while the others wait.
kernel void scan_naive(global const uint* in, global uint* out, uint n, local uint* scratch) {
  const size_t i = get_global_id(0);
  const size_t item = get_local_id(0);
  scratch[item] = i < n ? in[i] : 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (item == 0) {
    for (size_t cell = 1; cell < get_local_size(0); ++cell) {  // draws: over-budget
      scratch[cell] += scratch[cell - 1];
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (i < n) {
    out[i] = scratch[item];
  }
}
