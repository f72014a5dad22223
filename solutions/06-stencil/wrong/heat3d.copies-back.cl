// The result is copied back for the next step, after a barrier that holds back no other group.
kernel void heat3d(global float* in, global float* out, uint width, uint height, uint depth,
                   float rate) {
  const uint x = get_global_id(0);
  const uint y = get_global_id(1);
  const uint z = get_global_id(2);
  const uint slice = width * height;
  const uint cell = z * slice + y * width + x;
  const bool inner = x > 0 && x + 1 < width && y > 0 && y + 1 < height && z > 0 && z + 1 < depth;
  if (inner) {
    const float along_x = in[cell - 1] + in[cell + 1];
    const float along_y = in[cell - width] + in[cell + width];
    const float along_z = in[cell - slice] + in[cell + slice];  // draws: race
    out[cell] = in[cell] + rate * (along_x + along_y + along_z - 6.0f * in[cell]);
  } else if (x < width && y < height && z < depth) {
    out[cell] = in[cell];
  }
  barrier(CLK_GLOBAL_MEM_FENCE);
  if (inner) {
    in[cell] = out[cell];
  }
}
