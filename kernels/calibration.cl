// What `gpulab bench` measures a device's roofs with.

kernel void copy(global const uint4* in, global uint4* out) {
  out[get_global_id(0)] = in[get_global_id(0)];
}

// Each work-item keeps four independent chains of wide vectors going, which fills the vector units
// of a CPU and the pipelines of a GPU. All that they start from is read at run time, so a compiler
// can skip no round, and differs between neighbours, so it cannot do the work once for a group.
#define CHAINS(name, Vector, ROUND)                                                     \
  kernel void name(global const Vector* in, global Vector* out, uint rounds) {          \
    global const Vector* own = in + get_global_id(0) % 2 * 6;                           \
    Vector a = own[0], b = own[1], c = own[2], d = own[3];                              \
    const Vector x = own[4], y = own[5];                                                \
    for (uint round = 0; round < rounds; ++round) {                                     \
      a = ROUND(a), b = ROUND(b), c = ROUND(c), d = ROUND(d);                           \
    }                                                                                   \
    out[get_global_id(0)] = a + b + c + d;                                              \
  }

#define MULTIPLY_ADD(value) (value * x + y)
#define XOR_ADD(value) ((value ^ x) + y)
#define COUNT_BITS(value) (popcount(value) ^ x)

CHAINS(multiply_add, float16, MULTIPLY_ADD)
CHAINS(xor_add, uint16, XOR_ADD)
CHAINS(count_bits, uint16, COUNT_BITS)
// A CPU may count 64 bits in the time of 32.
CHAINS(count_long_bits, ulong8, COUNT_BITS)
