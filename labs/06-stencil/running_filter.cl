// Replaces each of the n samples by (left + 2 * itself + right) / 4, all three as they were before.
// Each work-group's samples are a signal of their own; the last signal may be shorter.
// At either end of a signal, the sample itself stands in for the missing neighbour.
kernel void running_filter(global float* samples, uint n) {
  // TODO
}
