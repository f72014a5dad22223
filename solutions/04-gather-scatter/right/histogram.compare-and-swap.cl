// Builds the increment from compare-and-swap. The plain read is only a first guess.
__kernel void histogram(__global const uchar* data, uint n, volatile __global uint* bins) {
  int i = get_global_id(0);
  if (i >= n) return;
  volatile __global uint* bin = bins + data[i];
  uint seen = *bin;
  uint guess;
  do {
    guess = seen;
    seen = atomic_cmpxchg(bin, guess, guess + 1);
  } while (seen != guess);
}
