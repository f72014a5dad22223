#include "exercise/metric.hpp"

namespace gpulab {

const MetricText& text_of(Metric metric) {
  static constexpr std::array<MetricText, std::size_t(Metric::busiest_device) + 1> texts{{
      {"global_reads", "global reads",
       "Global memory is the slowest memory that a kernel can read. A value that is needed many "
       "times should be fetched once and kept in local or private memory."},
      {"global_writes", "global writes",
       "Each write goes all the way to global memory. Build a result in a private variable and "
       "store it once."},
      {"sectors", "sectors",
       "A GPU moves global memory in sectors of 32 bytes, for 32 work-items (a warp) at a time. "
       "Each sector that a warp touches is moved whole, even if little of it is used."},
      {"constant_reads", "constant reads",
       "Constant memory is fast, but each read still takes time. Keep a value that you need again "
       "in a private variable."},
      {"local_accesses", "local accesses",
       "Local memory is fast, but each access still takes time. Values that only one work-item "
       "needs belong in private variables."},
      {"bank_passes", "bank passes",
       "Local memory has 32 banks. Each access by a warp (32 work-items) takes one pass, even if "
       "only a few of them take part. It takes more passes if they want different words of one "
       "bank."},
      {"global_atomics", "global atomics",
       "Atomics on one cell of global memory run one after another, across the whole GPU. Combine "
       "values within the group first, and send few results."},
      {"local_atomics", "local atomics",
       "Atomics on one cell of local memory run one after another."},
      {"barriers", "barriers", "At each barrier the whole group waits for its slowest work-item."},
      {"work", "operations of work",
       "Work counts the arithmetic on data by all work-items together. Once a GPU is full, its "
       "time grows with the work, even if the work is parallel."},
      {"span", "steps of span",
       "Span is the longest chain of arithmetic on data that must run one step after another. "
       "While one work-item runs such a chain, the rest of its group waits."},
      {"instructions", "instructions",
       "Each instruction takes time, also those for loop counters and indices."},
      {"moved_bytes", "bytes moved",
       "A transfer between host and device is many times slower than the device's own memory. Send "
       "each value once, leave intermediate results on the device, and fetch only the results."},
      {"buffer_bytes", "bytes of buffers",
       "The point of working in chunks is that the data need not fit on the device. Make a few "
       "buffers once, and use them in turn."},
      {"builds", "builds",
       "A build runs a compiler, and takes as long as thousands of launches. Build a program once "
       "for each context, and keep it."},
      {"launches", "launches",
       "Each launch costs microseconds, and sends its results through global memory. One kernel "
       "that does all the steps keeps them in registers."},
      {"launch_chain", "launches in a row",
       "Each of these must end before the next may start, though not all need one another's "
       "results. Order only what shares a buffer, and let the host wait only at the end."},
      {"command_chain", "commands in a row",
       "Each of these must end before the next may start, so the device cannot move one chunk "
       "while it computes another. An in-order queue and a wait by the host both hold back all "
       "that follows."},
      {"busiest_device", "work-items on one device",
       "The job is done only when the busiest device is. Launch each device only over its own "
       "share."},
  }};
  return texts.at(static_cast<std::size_t>(metric));
}

}  // namespace gpulab
