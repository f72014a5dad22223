// The tree with a spare cell after every 32, so that strided accesses fall into different banks.
#define LOG_BANKS 5
#define CONFLICT_FREE_OFFSET(i) ((i) >> LOG_BANKS)
#define CELL(i) temp[(i) + CONFLICT_FREE_OFFSET(i)]

__kernel void scan_blelloch(__global const uint* restrict input, __global uint* restrict output,
                            uint length, __local uint* temp) {
  const uint lid = get_local_id(0);
  const uint m = 2 * get_local_size(0);
  const uint base = get_group_id(0) * m;
  const uint low = lid, high = lid + m / 2;
  CELL(low) = base + low < length ? input[base + low] : 0;
  CELL(high) = base + high < length ? input[base + high] : 0;

  uint offset = 1;
  for (uint d = m >> 1; d > 0; d >>= 1, offset <<= 1) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lid < d) CELL(offset * (2 * lid + 2) - 1) += CELL(offset * (2 * lid + 1) - 1);
  }
  if (lid == 0) CELL(m - 1) = 0;
  for (uint d = 1; d < m; d <<= 1) {
    offset >>= 1;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lid < d) {
      const uint a = offset * (2 * lid + 1) - 1, b = a + offset;
      const uint t = CELL(a);
      CELL(a) = CELL(b);
      CELL(b) += t;
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  if (base + low < length) output[base + low] = CELL(low);
  if (base + high < length) output[base + high] = CELL(high);
}
