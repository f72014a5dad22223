// The old samples are kept in local memory, so each work-item touches only its own global cell.
__kernel void running_filter(__global float* data, unsigned int n) {
  __local float old[256];
  int gid = get_global_id(0), lid = get_local_id(0);
  int length = min((int)get_local_size(0), (int)n - (gid - lid));
  if (lid < length) old[lid] = data[gid];
  barrier(CLK_LOCAL_MEM_FENCE);
  if (lid >= length) return;
  float here = old[lid];
  data[gid] = here + ((old[max(lid - 1, 0)] - here) + (old[min(lid + 1, length - 1)] - here)) / 4;
}
