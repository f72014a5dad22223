// Runs on CUDA's first device.

#include <cub/device/device_histogram.cuh>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <memory>
#include <stdexcept>
#include <string>

#include "../peers/peer.hpp"

namespace {

void check(cudaError_t status) {
  if (status != cudaSuccess) {
    throw std::runtime_error(cudaGetErrorString(status));
  }
}

auto allocate(std::size_t bytes) {
  void* memory = nullptr;
  check(cudaMalloc(&memory, bytes));
  return std::unique_ptr<void, cudaError_t (*)(void*)>(memory, cudaFree);
}

void run_cub(PeerTask& task) {
  const auto input = allocate(task.input_bytes);
  const auto output = allocate(task.output_bytes);
  check(cudaMemcpy(input.get(), task.input, task.input_bytes, cudaMemcpyHostToDevice));
  const auto* in = static_cast<const unsigned*>(input.get());
  auto* out = static_cast<unsigned*>(output.get());
  const auto n = static_cast<int>(task.input_bytes / sizeof(unsigned));

  const std::string job = task.job;
  std::size_t scratch_bytes = 0;
  // Without scratch memory, a call only says how much it needs.
  const auto call = [&](void* scratch) {
    if (job == "fast_sum") {
      return cub::DeviceReduce::Sum(scratch, scratch_bytes, in, out, n);
    }
    if (job == "fast_scan") {
      return cub::DeviceScan::ExclusiveSum(scratch, scratch_bytes, in, out, n);
    }
    if (job == "fast_sort") {
      return cub::DeviceRadixSort::SortKeys(scratch, scratch_bytes, in, out, n);
    }
    return cub::DeviceHistogram::HistogramEven(scratch, scratch_bytes,
                                               static_cast<const unsigned char*>(input.get()), out,
                                               257, 0, 256, 4 * n);
  };
  check(call(nullptr));
  const auto scratch = allocate(scratch_bytes);
  const auto run = [&] {
    check(call(scratch.get()));
    check(cudaDeviceSynchronize());
  };
  time_peer(
      task, [] {}, run);
  check(cudaMemcpy(task.output, out, task.output_bytes, cudaMemcpyDeviceToHost));
}

}  // namespace

const char* gpulab_run_peer(PeerTask* task) { return error_of(run_cub, *task); }
