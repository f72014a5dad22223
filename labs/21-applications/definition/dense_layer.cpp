#include "exercise/exercise.hpp"

namespace gpulab::labs::dense_layer {

// A case's height is its number of samples, its depth that of inputs and its width that of neurons.
std::vector<CaseGroup> cases(Random& random) {
  const auto layer = [](uint samples, uint inputs, uint neurons, Data data = Data::random) {
    return Case{.n = neurons, .height = samples, .depth = inputs, .data = data};
  };
  const uint prime = random.prime_near(19, 29);
  const uint large = random.between(0, 20);
  return {
      {"one group",
       {layer(1, 1, 1, Data::positive), layer(2, 3, 4, Data::small), layer(16, 16, 16)}},
      {"many groups", {layer(32, 16, 16, Data::small), layer(16, 48, 32), layer(48, 32, 64)}},
      {"ragged sizes",
       {layer(1, prime, 6, Data::small), layer(18, 2, 3, Data::small), layer(3, 5, 17, Data::small),
        layer(prime, 33, 10), layer(35, 15, prime), layer(20, 70, 45)}},
      {"extreme values",
       {layer(4, 6, 9, Data::extreme), layer(19, 35, 22, Data::negative),
        layer(33, 18, 21, Data::repeated), layer(21, 40, 34, Data::extreme)}},
      {"large", {layer(71 + large, 197 + large, 130 + large)}},
  };
}

void prepare(Trial& trial) {
  const uint m = trial.shape().height;
  const uint k = trial.shape().depth;
  const uint n = trial.shape().n;
  const auto samples = trial.values<float>(std::size_t{m} * k);
  const auto weights = trial.values<float>(std::size_t{n} * k);
  const auto biases = trial.values<float>(n);
  std::vector<Estimate> activations;
  for (uint cell = 0; cell < m * n; ++cell) {
    const uint neuron = cell % n;
    FloatSum sum;
    sum.add(biases[neuron]);
    for (uint input = 0; input < k; ++input) {
      sum.add(double{samples[cell / n * k + input]} * weights[neuron * k + input]);
    }
    // Cutting off at 0 moves no two values further apart, so the sum's bound still holds.
    activations.push_back({std::max(sum.estimate().value, 0.0), sum.estimate().error});
  }

  const BufferId in = trial.input(samples, {.width = k});
  const BufferId weight_rows = trial.input(weights, {.width = k});
  const BufferId out = trial.output<float>(activations.size(), {.width = n});
  trial.launch(cover_2d(n, m), {in, weight_rows, trial.input(biases), out, m, k, n});
  trial.expect(out, activations);
}

Exercise define() {
  return {
      .step = 4,
      .title = "Run a layer of a neural network in one kernel",
      .kernels = {"kernel void dense_layer(global const float* in, global const float* weights, "
                  "global const float* biases, global float* out, uint m, uint k, uint n)"},
      .cases = cases,
      .prepare = prepare,
      .sample = {.n = 4, .height = 2, .depth = 3},
      .budget =
          Budget{
              {.n = 32, .height = 16, .depth = 64, .data = Data::random},
              {{.metric = Metric::global_reads,
                .most = 12288,
                .solution = 4608,
                .hints = {"The 16 work-items in a row of a group read the same row of in. The "
                          "16 in a column read the same row of weights.",
                          "Take 16 inputs at a time. The group then needs 16 by 16 values of "
                          "in and as many of weights: one of each for every work-item to load."}},
               {.metric = Metric::sectors,
                .most = 1000,
                .solution = 608,
                .hints = {"Look at the load from weights. When the local id in dimension 0 "
                          "grows by 1, how far does the address move?",
                          "A work-item need not load a weight of its own neuron. Let local id "
                          "0 pick the input and local id 1 pick the neuron, as for in."}}}},
      .hints = {"Start with no tiles: one loop over k, then the bias and the activation. That "
                "earns the output and safety points, and shows that your indices are right.",
                "Add the bias once, and cut off at 0 once, after the last tile. A sum that is "
                "negative halfway may still end above 0.",
                "When you load the tile of weights, guard the neuron that you load, which may not "
                "be your own. Fill cells beyond a matrix with 0, and let all work-items reach "
                "both barriers."},
      .benchmark = Benchmark{
          .size = 400,
          .large_size = 800,
          .largest_size = 1600,
          .shape =
              [](uint side) {
                return Case{.n = side, .height = side, .depth = side, .data = Data::random};
              },
          .workload =
              [](const Case& shape) {
                return Workload{12.0 * shape.n * shape.n, 2.0 * static_cast<double>(shape.points()),
                                Arithmetic::floating};
              }},
  };
}

}  // namespace gpulab::labs::dense_layer
