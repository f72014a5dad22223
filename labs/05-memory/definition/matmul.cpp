#include "exercise/exercise.hpp"

namespace gpulab::labs::matmul {

// A case's height is m, its depth k and its width n.
std::vector<CaseGroup> cases(Random& random) {
  const auto product = [](uint m, uint k, uint n, Data data) {
    return Case{.n = n, .height = m, .depth = k, .data = data};
  };
  const uint prime = random.prime_near(19, 29);
  const uint large = random.between(0, 15) * 2;
  return {
      {"one group",
       {product(1, 1, 1, Data::positive), product(2, 4, 3, Data::small),
        product(16, 16, 16, Data::random)}},
      {"many groups",
       {product(16, 32, 32, Data::small), product(48, 64, 32, Data::random),
        product(32, 48, 80, Data::random)}},
      {"ragged sizes",
       {product(17, 2, 3, Data::small), product(3, prime, 5, Data::random),
        product(2, 3, 17, Data::small), product(33, 15, 17, Data::random),
        product(prime, 67, 47, Data::random)}},
      {"extreme values",
       {product(5, 7, 3, Data::extreme), product(18, 33, 21, Data::negative),
        product(35, 20, 18, Data::repeated), product(20, 50, 37, Data::extreme)}},
      {"large", {product(281 + large, 131 + large, 331 + large, Data::random)}},
  };
}

void prepare(Trial& trial) {
  const uint m = trial.shape().height;
  const uint k = trial.shape().depth;
  const uint n = trial.shape().n;
  const auto a = trial.values<float>(std::size_t{m} * k);
  const auto b = trial.values<float>(std::size_t{k} * n);
  std::vector<Estimate> product;
  for (uint row = 0; row < m; ++row) {
    for (uint column = 0; column < n; ++column) {
      FloatSum sum;
      for (uint i = 0; i < k; ++i) {
        sum.add(double{a[row * k + i]} * b[i * n + column]);
      }
      product.push_back(sum.estimate());
    }
  }

  const BufferId c = trial.output<float>(product.size(), {.width = n});
  trial.launch(cover_2d(n, m),
               {trial.input(a, {.width = k}), trial.input(b, {.width = n}), c, m, k, n});
  trial.expect(c, product);
}

Case cube(uint side) { return {.n = side, .height = side, .depth = side, .data = Data::random}; }

Workload workload(const Case& shape) {
  const double side = shape.n;
  return {3 * side * side * sizeof(float), 2 * side * side * side, Arithmetic::floating};
}

void on_one_core(const PlainCall& call) {
  const auto a = call.buffer<float>(0);
  const auto b = call.buffer<float>(1);
  const auto c = call.buffer<float>(2);
  const std::size_t k = call.value<uint>(4);
  const std::size_t n = call.value<uint>(5);
  for (std::size_t cell = 0; cell < c.size(); ++cell) {
    const float* row = &a[cell / n * k];
    const float* column = &b[cell % n];
    float sum = 0;
    for (std::size_t i = 0; i < k; ++i) {
      sum += row[i] * column[i * n];
    }
    c[cell] = sum;
  }
}

Exercise define() {
  return {
      .step = 3,
      .title = "Multiply matrices tile by tile",
      .kernels = {"kernel void matmul(global const float* a, global const float* b, global float* "
                  "c, uint m, uint k, uint n)"},
      .cases = cases,
      .prepare = prepare,
      .sample = {.n = 6, .height = 4, .depth = 20},
      .budget = Budget{{.n = 16, .height = 32, .depth = 48, .data = Data::random},
                       {{.metric = Metric::global_reads,
                         .most = 9216,
                         .solution = 3072,
                         .hints = {"Count how many work-items of a group read the same cell of a, "
                                   "and the same cell of b.",
                                   "Loop over k in steps of 16. In each step, each work-item "
                                   "copies one cell of a and one cell of b to local memory. All "
                                   "products then use the local copies."}}}},
      .hints = {"First write it without tiles: one work-item computes one cell of c, with one loop "
                "over k. A row of a is k cells long, and a row of b or c is n cells long.",
                "A work-item outside c must not return early. It may have to load a cell that "
                "others need, and it must reach the barriers.",
                "lx and ly are the local ids. Fill in the gaps:\n"
                "  for (uint start = 0; start < k; start += 16) {\n"
                "    tile_a[ly][lx] = ___ ? a[___] : ___;\n"
                "    tile_b[ly][lx] = ___ ? b[___] : ___;\n"
                "    barrier(CLK_LOCAL_MEM_FENCE);\n"
                "    for (uint i = 0; i < 16; ++i) { sum += ___; }\n"
                "    ___\n"
                "  }"},
      .benchmark = Benchmark{.size = 528,
                             .large_size = 1040,
                             .largest_size = 2100,
                             .shape = cube,
                             .workload = workload,
                             .on_one_core = on_one_core},
  };
}

}  // namespace gpulab::labs::matmul
