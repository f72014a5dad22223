#define CL_TARGET_OPENCL_VERSION 120
#include <boost/compute/algorithm/exclusive_scan.hpp>
#include <boost/compute/algorithm/reduce.hpp>
#include <boost/compute/algorithm/sort.hpp>
#include <string>

#include "../peers/peer.hpp"

namespace {

namespace compute = boost::compute;

void run_boost(PeerTask& task) {
  const compute::device device(static_cast<cl_device_id>(task.device));
  const compute::context context(device);
  compute::command_queue queue(context, device);
  const compute::buffer in(context, task.input_bytes);
  const compute::buffer out(context, task.output_bytes);
  queue.enqueue_write_buffer(in, 0, task.input_bytes, task.input);

  const std::size_t n = task.input_bytes / sizeof(cl_uint);
  const auto at = compute::make_buffer_iterator<cl_uint>;
  const std::string job = task.job;
  const auto prepare = [&] {
    // Its sort works in place, and is not charged for the copy.
    if (job == "fast_sort") {
      queue.enqueue_copy_buffer(in, out, 0, 0, task.input_bytes).wait();
    }
  };
  const auto run = [&] {
    if (job == "fast_sum") {
      compute::reduce(at(in, 0), at(in, n), at(out, 0), queue);
    } else if (job == "fast_scan") {
      compute::exclusive_scan(at(in, 0), at(in, n), at(out, 0), queue);
    } else {
      compute::sort(at(out, 0), at(out, n), queue);
    }
    queue.finish();
  };
  if (job == "fast_sum" || job == "fast_scan" || job == "fast_sort") {
    time_peer(task, prepare, run);
    queue.enqueue_read_buffer(out, 0, task.output_bytes, task.output);
  }
}

}  // namespace

const char* gpulab_run_peer(PeerTask* task) { return error_of(run_boost, *task); }
