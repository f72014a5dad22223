// Small host programs against CL/opencl.hpp, one of which the argument picks. Each checks its own
// results. The tests find lines by the comments at their ends.

#include <CL/opencl.hpp>
#include <csignal>
#include <future>
#include <iostream>
#include <map>
#include <numeric>

namespace {

using Cells = std::vector<cl_int>;

constexpr std::size_t count = 512;
constexpr std::size_t bytes = count * sizeof(cl_int);

const char* const common_kernels = R"(
kernel void set(global int* out, int value) { out[get_global_id(0)] = value; }
kernel void add(global int* cells, int value) { cells[get_global_id(0)] += value; }  // adds
kernel void copy(global int* out, global int* in) { out[get_global_id(0)] = in[get_global_id(0)]; }
kernel void every_other(global int* out, int first) { out[2 * get_global_id(0) + first] = 1; }
)";

void expect(bool holds) {
  if (!holds) {
    throw std::runtime_error("a result is wrong");
  }
}

struct Stage {
  cl::Context context{CL_DEVICE_TYPE_CPU};
  cl::CommandQueue queue{context};
  cl::Program program{context, common_kernels, true};

  [[nodiscard]] cl::Program build(const std::string& text, const char* options = "") const {
    cl::Program built(context, text);
    built.build(options);
    return built;
  }
  [[nodiscard]] cl::Buffer fresh(cl_mem_flags flags = 0) const { return {context, flags, bytes}; }
  [[nodiscard]] cl::Buffer filled(cl_int value, cl_mem_flags flags = 0) const {
    return {context, flags | CL_MEM_COPY_HOST_PTR, bytes, Cells(count, value).data()};
  }
  [[nodiscard]] Cells read(const cl::Buffer& buffer) const {
    Cells cells(count);
    queue.enqueueReadBuffer(buffer, CL_TRUE, 0, bytes, cells.data());
    return cells;
  }
};

template <class... Arguments>
cl::Kernel kernel(const cl::Program& program, const char* name, const Arguments&... arguments) {
  cl::Kernel made(program, name);
  cl_uint index = 0;
  (made.setArg(index++, arguments), ...);
  return made;
}

cl::Event launch(const cl::CommandQueue& queue, const cl::Kernel& what,
                 const cl::NDRange& items = count, const std::vector<cl::Event>& after = {}) {
  cl::Event event;
  queue.enqueueNDRangeKernel(what, cl::NullRange, items, cl::NullRange, &after, &event);
  return event;
}

// Right programs.

void structures_and_doubles(Stage& stage) {
  struct Line {
    cl_int first;
    cl_double slope;
  };
  const cl::Program program = stage.build(R"(
    typedef struct { int first; double slope; } Line;
    kernel void line(global int* out, Line line, long shift, global int* unused) {
      out[get_global_id(0)] = line.first + line.slope * get_global_id(0) + (shift >> 32) + TERM;
      if (get_global_id(0) == 3 && !unused) printf("from the kernel: %d\n", out[3]);
    })",
                                          "-D TERM=100 -cl-mad-enable -Werror");
  const cl::Buffer out = stage.fresh();
  launch(stage.queue, kernel(program, "line", out, Line{7, 2}, cl_long{5} << 32, cl::Buffer()));
  expect(stage.read(out)[10] == 132);
}

void version_macro(Stage& stage) {
  const cl::Program program =
      stage.build("kernel void tell(global int* out) { *out = __OPENCL_VERSION__; }");
  const cl::Buffer out = stage.fresh();
  launch(stage.queue, kernel(program, "tell", out), 1);
  const std::string version = stage.queue.getInfo<CL_QUEUE_DEVICE>().getInfo<CL_DEVICE_VERSION>();
  const cl_int told = stage.read(out)[0];
  expect(version.starts_with("OpenCL " + std::to_string(told / 100) + "." +
                             std::to_string(told / 10 % 10)));
}

void sub_buffers_and_maps(Stage& stage) {
  cl::Buffer whole = stage.fresh(CL_MEM_ALLOC_HOST_PTR);
  auto* cells =
      static_cast<cl_int*>(stage.queue.enqueueMapBuffer(whole, CL_TRUE, CL_MAP_WRITE, 0, bytes));
  std::iota(cells, cells + count, 0);
  stage.queue.enqueueUnmapMemObject(whole, cells);
  const cl_buffer_region back{bytes / 2, bytes / 2};
  const cl::Buffer half = whole.createSubBuffer(0, CL_BUFFER_CREATE_TYPE_REGION, &back);
  launch(stage.queue, kernel(stage.program, "add", half, 1000), count / 2);
  const cl::Buffer hidden = stage.fresh(CL_MEM_HOST_NO_ACCESS);
  launch(stage.queue, kernel(stage.program, "copy", hidden, whole));
  Cells own(count);
  const cl::Buffer shared(stage.context, CL_MEM_USE_HOST_PTR, bytes, own.data());
  launch(stage.queue, kernel(stage.program, "copy", shared, hidden));
  stage.queue.enqueueUnmapMemObject(
      shared, stage.queue.enqueueMapBuffer(shared, CL_FALSE, CL_MAP_READ, 0, bytes));
  stage.queue.finish();
  expect(own[255] == 255 && own[256] == 1256);
}

void images(Stage& stage) {
  const cl::Program program = stage.build(R"(
    kernel void shift(write_only image2d_t out, read_only image2d_t in, sampler_t sampler) {
      const int2 place = (int2)(get_global_id(0), get_global_id(1));
      write_imagei(out, place, read_imagei(in, sampler, place + (int2)(1, 0)));
    })");
  Cells pixels(std::size_t{4} * 5 * 3);
  std::iota(pixels.begin(), pixels.end(), 0);
  const cl::ImageFormat format(CL_RGBA, CL_SIGNED_INT32);
  const cl::Image2D in(stage.context, CL_MEM_READ_ONLY, format, 5, 3);
  const cl::Image2D out(stage.context, CL_MEM_WRITE_ONLY, format, 5, 3);
  stage.queue.enqueueWriteImage(in, CL_TRUE, {0, 0, 0}, {5, 3, 1}, 0, 0, pixels.data());
  const cl::Sampler sampler(stage.context, CL_FALSE, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST);
  launch(stage.queue, kernel(program, "shift", out, in, sampler), {5, 3});
  stage.queue.enqueueReadImage(out, CL_TRUE, {0, 0, 0}, {5, 3, 1}, 0, 0, pixels.data());
  expect(pixels[0] == 4 && pixels[16] == 16 && pixels[20] == 24);
}

void threads_and_contexts(Stage& stage) {
  const cl::Buffer total = stage.filled(0);
  std::vector<std::future<void>> threads(4);
  for (std::future<void>& thread : threads) {
    thread = std::async(std::launch::async, [&] {
      const Stage own;
      const cl::Buffer cells = own.filled(1);
      for (int round = 0; round < 5; ++round) {
        launch(own.queue, kernel(own.program, "add", cells, 2));
        launch(stage.queue, kernel(stage.program, "add", total, 1));
      }
      expect(own.read(cells) == Cells(count, 11));
    });
  }
  for (std::future<void>& thread : threads) {
    thread.get();
  }
  expect(stage.read(total) == Cells(count, 20));
}

void linked(Stage& stage) {
  cl::Program helper(stage.context, "int twice(int x) { return 2 * x; }");
  cl::Program caller(stage.context,
                     "int twice(int x); kernel void use(global int* out) { *out = twice(21); }");
  helper.compile();
  caller.compile();
  const cl::Buffer out = stage.fresh();
  launch(stage.queue, kernel(cl::linkProgram(helper, caller), "use", out), 1);
  expect(stage.read(out)[0] == 42);
}

/// Nothing orders the two queues, and nothing needs to.
void apart(Stage& stage) {
  const cl::CommandQueue other(stage.context);
  const cl::Buffer in = stage.filled(3);
  const std::array outs{stage.fresh(), stage.fresh(), stage.fresh()};
  launch(stage.queue, kernel(stage.program, "copy", outs[0], in));
  launch(other, kernel(stage.program, "copy", outs[1], in));
  launch(stage.queue, kernel(stage.program, "every_other", outs[2], 0), count / 2);
  launch(other, kernel(stage.program, "every_other", outs[2], 1), count / 2);
  other.finish();
  launch(stage.queue, kernel(stage.program, "add", outs[2], 1));
  expect(stage.read(outs[2]) == Cells(count, 2));
}

void events_and_callbacks(Stage& stage) {
  cl::CommandQueue other(stage.context, CL_QUEUE_PROFILING_ENABLE);
  const cl::Buffer cells = stage.fresh();
  const cl::Event first = launch(stage.queue, kernel(stage.program, "set", cells, 1));
  stage.queue.flush();
  cl::Event second = launch(other, kernel(stage.program, "add", cells, 1), count, {first});
  other.flush();
  std::promise<void> ended;
  second.setCallback(
      CL_COMPLETE,
      [](cl_event, cl_int, void* promise) {
        static_cast<std::promise<void>*>(promise)->set_value();
      },
      &ended);
  ended.get_future().get();
  expect(second.getInfo<CL_EVENT_COMMAND_TYPE>() == CL_COMMAND_NDRANGE_KERNEL);
  expect(second.getProfilingInfo<CL_PROFILING_COMMAND_START>() <
         second.getProfilingInfo<CL_PROFILING_COMMAND_END>());
  expect(stage.read(cells) == Cells(count, 2));
}

/// The queue orders the read after the write, so the two may share their memory.
void there_and_back(Stage& stage) {
  const cl::Buffer cells = stage.fresh();
  Cells both(count);
  for (int round = 0; round < 3; ++round) {
    stage.queue.enqueueWriteBuffer(cells, CL_FALSE, 0, bytes, both.data());
    launch(stage.queue, kernel(stage.program, "add", cells, 1));
    stage.queue.enqueueReadBuffer(cells, CL_FALSE, 0, bytes, both.data());
  }
  stage.queue.finish();
  expect(both == Cells(count, 3));
}

/// More commands than one record holds.
void long_chain(Stage& stage) {
  const std::array queues{stage.queue, cl::CommandQueue(stage.context)};
  const cl::Buffer cells = stage.filled(0);
  const cl::Kernel add = kernel(stage.program, "add", cells, 1);
  std::vector<cl::Event> last;
  for (std::size_t round = 0; round < 4500; ++round) {
    last = {launch(queues.at(round % 2), add, 1, last)};
    queues.at(round % 2).flush();
  }
  last.front().wait();
  expect(stage.read(cells)[0] == 4500);
}

// Right programs with a launch that the simulator cannot run.

void user_event(Stage& stage) {
  const cl::Buffer cells = stage.fresh();
  cl::UserEvent gate(stage.context);
  launch(stage.queue, kernel(stage.program, "set", cells, 1), count, {gate});
  gate.setStatus(CL_COMPLETE);
  launch(stage.queue, kernel(stage.program, "add", cells, 1));
  expect(stage.read(cells) == Cells(count, 2));
}

void from_binary(Stage& stage) {
  const cl::Program program(stage.context, stage.context.getInfo<CL_CONTEXT_DEVICES>(),
                            stage.program.getInfo<CL_PROGRAM_BINARIES>());
  program.build();
  const cl::Buffer cells = stage.fresh();
  launch(stage.queue, kernel(program, "set", cells, 1));
  launch(stage.queue, kernel(stage.program, "add", cells, 1));
  expect(stage.read(cells) == Cells(count, 2));
}

void later_language(Stage& stage) {
  const cl::Buffer cells = stage.fresh();
  const cl::Program program = stage.build(
      "kernel void set(global int* out) { out[get_global_linear_id()] = 1; }", "-cl-std=CL3.0");
  launch(stage.queue, kernel(program, "set", cells));
  expect(stage.read(cells) == Cells(count, 1));
}

// Faults.

void missing_event(Stage& stage) {
  const cl::CommandQueue other(stage.context);
  const cl::Buffer cells = stage.filled(0);
  for (int round = 0; round < 3; ++round) {
    launch(other, kernel(stage.program, "add", cells, 1));
    Cells back(count);
    stage.queue.enqueueReadBuffer(cells, CL_TRUE, 0, bytes, back.data());  // reads too early
    other.finish();
  }
}

void unawaited_read(Stage& stage) {
  static Cells back(count);
  stage.queue.enqueueReadBuffer(stage.filled(0), CL_FALSE, 0, bytes, back.data());  // never awaited
}

void reused_source(Stage& stage) {
  const cl::Buffer cells = stage.fresh();
  Cells source(count);
  for (int round = 0; round < 3; ++round) {
    source[0] = round;
    stage.queue.enqueueWriteBuffer(cells, CL_FALSE, 0, bytes, source.data());  // is overtaken
    launch(stage.queue, kernel(stage.program, "add", cells, 1));
  }
  stage.queue.finish();
}

void half_written(Stage& stage) {
  const cl::Buffer cells = stage.fresh();
  launch(stage.queue, kernel(stage.program, "set", cells, 1), 100);
  stage.queue.enqueueFillBuffer(cells, 0, 400, 400);
  launch(stage.queue, kernel(stage.program, "add", cells, 1));
}

void barred_uses(Stage& stage) {
  const cl::Buffer out = stage.filled(0, CL_MEM_READ_ONLY);
  const cl::Buffer in = stage.filled(1, CL_MEM_WRITE_ONLY);
  void* mapped = stage.queue.enqueueMapBuffer(in, CL_TRUE, CL_MAP_WRITE, 0, bytes);
  launch(stage.queue, kernel(stage.program, "copy", out, in));
  stage.queue.enqueueUnmapMemObject(in, mapped);
}

void released_argument(Stage& stage) {
  const cl::Kernel set = kernel(stage.program, "set", stage.fresh(), 1);
  launch(stage.queue, set);
}

void odd_sizes(Stage& stage) {
  const cl::Buffer cells = stage.fresh();
  const cl::Kernel set = kernel(stage.program, "set", cells, 1);
  stage.queue.enqueueNDRangeKernel(set, cl::NullRange, 100, 64);  // no multiple
}

void short_structure(Stage& stage) {
  const cl::Program program = stage.build(R"(
    typedef struct { int count; float4 colour; } Paint;
    kernel void paint(global int* out, Paint paint) { *out = paint.count; })");
  const cl::Buffer out = stage.fresh();
  launch(stage.queue, kernel(program, "paint", out, std::array<cl_int, 5>{}), 1);
}

void size_in_cells(Stage& stage) {
  const cl::Buffer cells(stage.context, 0, 10);
  launch(stage.queue, kernel(stage.program, "set", cells, 1), 10);
}

void leak(Stage& stage) {
  for (int round = 0; round < 3; ++round) {
    clCreateBuffer(stage.context(), 0, bytes, nullptr, nullptr);  // leaks
  }
}

void fault_then_kill(Stage& stage) {
  const cl::Buffer cells = stage.fresh();
  launch(stage.queue, kernel(stage.program, "set", cells, 1), count + 1);
  std::raise(SIGKILL);
}

}  // namespace

int main(int word_count, char** words) try {
#define SCENE(name) \
  { #name, name }
  const std::map<std::string, void (*)(Stage&)> scenes{SCENE(structures_and_doubles),
                                                       SCENE(sub_buffers_and_maps),
                                                       SCENE(images),
                                                       SCENE(threads_and_contexts),
                                                       SCENE(linked),
                                                       SCENE(apart),
                                                       SCENE(events_and_callbacks),
                                                       SCENE(long_chain),
                                                       SCENE(user_event),
                                                       SCENE(from_binary),
                                                       SCENE(later_language),
                                                       SCENE(missing_event),
                                                       SCENE(unawaited_read),
                                                       SCENE(half_written),
                                                       SCENE(barred_uses),
                                                       SCENE(released_argument),
                                                       SCENE(odd_sizes),
                                                       SCENE(short_structure),
                                                       SCENE(leak),
                                                       SCENE(size_in_cells),
                                                       SCENE(version_macro),
                                                       SCENE(reused_source),
                                                       SCENE(there_and_back),
                                                       SCENE(fault_then_kill)};
  Stage stage;
  scenes.at(word_count > 1 ? words[1] : "")(stage);
} catch (const std::exception& error) {
  std::cerr << error.what() << "\n";
  return 3;
}
