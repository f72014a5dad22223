// Replaces each of the n samples by (left + 2 * itself + right) / 4, using the values from before
// the launch.
// Each work-group's samples are a separate signal; the last signal may be shorter.
// At either end of a signal, the sample itself is used in place of the missing neighbour.
kernel void running_filter(global float* samples, uint n) {
  // TODO
}
