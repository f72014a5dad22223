// A fixed network of 19 exchanges, with unsigned coordinates that never go below 0.
#define ORDER(a, b) { const uchar low = min(p[a], p[b]); p[b] = max(p[a], p[b]); p[a] = low; }

kernel void median3x3(global const uchar* restrict in, global uchar* restrict out, uint width,
                      uint height) {
  const uint x = get_global_id(0), y = get_global_id(1);
  if (x >= width || y >= height) return;
  const uint l = sub_sat(x, 1u), r = min(x + 1, width - 1);
  const uint t = sub_sat(y, 1u) * width, m = y * width, b = min(y + 1, height - 1) * width;
  uchar p[9] = {in[t + l], in[t + x], in[t + r], in[m + l], in[m + x],
                in[m + r], in[b + l], in[b + x], in[b + r]};
  ORDER(0, 1) ORDER(3, 4) ORDER(6, 7) ORDER(1, 2) ORDER(4, 5) ORDER(7, 8)
  ORDER(0, 1) ORDER(3, 4) ORDER(6, 7) ORDER(0, 3) ORDER(3, 6) ORDER(5, 8)
  ORDER(2, 5) ORDER(1, 4) ORDER(4, 7) ORDER(1, 4) ORDER(2, 4) ORDER(4, 6)
  ORDER(2, 4)
  out[m + x] = p[4];
}
