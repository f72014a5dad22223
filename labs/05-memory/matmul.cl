// Sets c (m by n) to a (m by k) times b (k by n). All three are row-major.
// The launch covers c with groups of 16 by 16, with dimension 0 along a row.
kernel void matmul(global const float* a, global const float* b, global float* c,
                   uint m, uint k, uint n) {
  // TODO
}
