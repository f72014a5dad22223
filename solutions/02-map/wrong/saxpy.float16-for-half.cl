// float16 is taken for a float of 16 bits. It is a vector of 16 floats.
kernel void saxpy(float a, global const float16* x, global float16* y,  // draws: signature
                  uint n) {
  const size_t i = get_global_id(0);
  if (i < n) {
    y[i] = a * x[i] + y[i];
  }
}
