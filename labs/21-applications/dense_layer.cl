// Runs m samples of k inputs through n neurons. in has a row of k for each sample, and weights has
// a row of k for each neuron. out has a row of n for each sample. Its cell is the dot product of
// the sample's row and the neuron's row, plus the neuron's bias, or 0 if that is negative.
// The launch covers out with groups of 16 by 16, dimension 0 along a row.
kernel void dense_layer(global const float* in, global const float* weights,
                        global const float* biases, global float* out, uint m, uint k, uint n) {
  // TODO
}
