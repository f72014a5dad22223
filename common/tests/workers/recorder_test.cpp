#include <fmt/core.h>
#include <gmock/gmock.h>

#include "check/kinds.hpp"
#include "course/course.hpp"
#include "tests/support/kernels.hpp"

// The record that a small host answer leaves. A compilation is slow, so each answer does much.

namespace gpulab::host::recorder_tests {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using Lines = std::vector<std::string>;

/// The body starts on line 1, after its first line feed. It has an in-order `queue`, the buffers
/// `a` and `b` of 1024 bytes, the 256 `cells`, `refused` for a call that must fail, and `require`.
Record record_left_by(const std::string& body) {
  const Exercise exercise{
      .kernels = {"void answer(const cl::Context& context, const cl::Device& device, "
                  "std::vector<cl_uint>& out)"},
      .prepare =
          [](Trial& trial) {
            const BufferId out = trial.output<uint>(1);
            trial.call({out});
            trial.expect(out, std::vector<uint>{0});
          },
      .host = HostTask{.arguments = {"out"}},
      .name = "answer",
      .root = Course::built_in().root()};
  const std::string text = R"(
      #define require(...) if (!(__VA_ARGS__)) throw std::logic_error(#__VA_ARGS__)
      #define refused(code, ...) \
        try { __VA_ARGS__; require(false); } catch (cl::Error& e) { require(e.err() == code); }
      )" + exercise.kernels.front() +
                           R"({
      cl::CommandQueue queue(context, device);
      cl::Buffer a(context, 0, 1024), b(context, 0, 1024);
      std::vector<cl_uint> cells(256, 7);
      #line 1)" + body + "}";
  const Source source = make_source("answer.cpp", text, {});
  Explanation explanation{{}, exercise, source, {}};
  kind_of(exercise)->gather(explanation, test::cpu_settings());
  Record record = explanation.record.value();
  EXPECT_EQ(record.exception, "") << "on line " << record.thrown_at.line();
  return record;
}

/// Buffers are lettered in the order of their first use, and commands are known by their lines.
Lines commands_in(const Record& record) {
  const std::array names{"write",   "read",   "copy",    "fill",   "map",  "unmap",  "launch",
                         "migrate", "marker", "barrier", "finish", "wait", "profile"};
  const auto line_of = [&](std::size_t command) { return record.commands.at(command).site.line(); };
  std::map<std::size_t, char> letters;
  Lines lines;
  for (const Command& command : record.commands) {
    std::string text = fmt::format(
        "{}: {}{}{}", command.site.line(), command.in_order ? "" : "loose ",
        command.blocking ? "blocking " : "", names.at(static_cast<std::size_t>(command.kind)));
    for (const Access& access : command.accesses) {
      letters.try_emplace(access.buffer, static_cast<char>('a' + letters.size()));
      text += fmt::format(" {} {}[{},{})", access.writes ? "to" : "from", letters[access.buffer],
                          access.begin, access.end);
    }
    for (const std::size_t awaited : command.waits) {
      text += fmt::format(" after {}", line_of(awaited));
    }
    if (command.kind == Command::Kind::unmap || command.kind == Command::Kind::profile) {
      text += fmt::format(" of {}", line_of(command.subject));
    }
    lines.push_back(
        command.moved_bytes == 0 ? text : fmt::format("{} moves {}", text, command.moved_bytes));
  }
  return lines;
}

Lines incidents_in(const Record& record, Incident::Kind kind) {
  Lines lines;
  for (const Incident& incident : record.incidents) {
    if (incident.kind == kind) {
      lines.push_back(fmt::format("{}: {}", incident.site.line(), incident.title));
    }
  }
  return lines;
}

TEST(Recording, CopiesSubBuffersAndMapsNameTheBytesThatTheyTouch) {
  const Record record = record_left_by(R"(
      queue.enqueueWriteBuffer(a, CL_TRUE, 0, 1024, cells.data());
      cl_buffer_region half{512, 512};
      cl::Buffer upper = b.createSubBuffer(0, CL_BUFFER_CREATE_TYPE_REGION, &half);
      queue.enqueueCopyBuffer(a, upper, 4, 8, 16);
      queue.enqueueFillBuffer(upper, 9, 24, 4);
      queue.enqueueCopyBuffer(upper, b, 20, 0, 8);
      auto* seen = (cl_uint*)queue.enqueueMapBuffer(b, CL_FALSE, CL_MAP_READ, 0, 12);
      require(seen[0] != 7);
      queue.finish();
      require(seen[0] == 7 && seen[1] == 9 && seen[2] != 0);
      queue.enqueueUnmapMemObject(b, seen);
      auto* given = (cl_uint*)queue.enqueueMapBuffer(upper, CL_TRUE, CL_MAP_WRITE, 12, 8);
      given[0] = 5;
      queue.enqueueUnmapMemObject(upper, given);
      queue.enqueueReadBuffer(b, CL_TRUE, 524, 8, cells.data());
      require(cells[0] == 5 && cells[1] == 7);
      cl::Buffer shared(context, CL_MEM_USE_HOST_PTR, 1024, cells.data());
      queue.enqueueCopyBuffer(b, shared, 4, 8, 4);
      queue.finish();
      require(cells[2] == 7);
      void* own = queue.enqueueMapBuffer(shared, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 8, 4);
      require(own == &cells[2] && cells[2] == 9);
      queue.enqueueUnmapMemObject(shared, own);)");
  EXPECT_EQ(
      commands_in(record),
      (Lines{"1: blocking write to a[0,1024) moves 1024", "4: copy from a[4,20) to b[520,536)",
             "5: fill to b[536,540)", "6: copy from b[532,540) to b[0,8)",
             "7: map from b[0,12) moves 12", "9: finish", "11: unmap of 7",
             "12: blocking map to b[524,532)", "14: unmap to b[524,532) of 12 moves 8",
             "15: blocking read from b[524,532) moves 8", "18: copy from b[4,8) to c[8,12)",
             "19: finish", "21: blocking map to c[8,12) moves 4", "23: unmap to c[8,12) of 21"}));
  EXPECT_THAT(record.incidents, IsEmpty());
  EXPECT_THAT(record.holdings, IsEmpty());
  EXPECT_TRUE(record.buffers.back().uses_host_memory);
}

TEST(Recording, MarkersBarriersAndPollsDecideWhenAReadArrives) {
  const Record record = record_left_by(R"(
      cl::CommandQueue loose(context, device,
          CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE);
      std::vector<cl::Event> filled(1), marked(1), barred(1);
      loose.enqueueFillBuffer(a, 9, 0, 8, nullptr, &filled[0]);
      loose.enqueueReadBuffer(a, CL_FALSE, 0, 4, &cells[0]);
      loose.enqueueMarkerWithWaitList(&filled, &marked[0]);
      marked[0].wait();
      require(cells[0] != 7 && cells[0] != 9);
      loose.enqueueBarrierWithWaitList(nullptr, &barred[0]);
      queue.enqueueBarrierWithWaitList(&barred);
      queue.finish();
      require(cells[0] == 9);
      loose.enqueueReadBuffer(a, CL_FALSE, 4, 4, &cells[1]);
      loose.enqueueMarkerWithWaitList(nullptr, &marked[0]);
      require(marked[0].getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>() == CL_RUNNING);
      require(cells[1] != 9);
      require(marked[0].getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>() == CL_COMPLETE);
      require(cells[1] == 9);
      filled[0].getProfilingInfo<CL_PROFILING_COMMAND_END>();)");
  EXPECT_EQ(commands_in(record),
            (Lines{"4: loose fill to a[0,8)", "5: loose read from a[0,4) moves 4",
                   "6: loose marker after 4", "7: wait after 6", "9: loose barrier",
                   "10: barrier after 9", "11: finish", "13: loose read from a[4,8) moves 4",
                   "14: loose marker", "17: wait after 14", "19: profile of 4"}));
  EXPECT_THAT(record.incidents, IsEmpty());
  EXPECT_NE(record.commands.at(4).queue, record.commands.at(5).queue);
}

TEST(Recording, ARefusedCallFailsOnItsLineAndLeavesNoCommand) {
  const Record record = record_left_by(R"(
      cl::Event marked; queue.enqueueMarkerWithWaitList(nullptr, &marked);
      const cl::array<size_t, 3> zero{}, box{4, 1, 1}; const int barred = CL_INVALID_OPERATION;
      refused(barred, cl::UserEvent event(context));
      refused(barred, marked.setCallback(CL_COMPLETE, [](cl_event, int, void*) { abort(); }));
      refused(barred, queue.enqueueCopyBufferRect(a, b, zero, zero, box, 0, 0, 0, 0));
      refused(barred, queue.enqueueReadBufferRect(a, 1, zero, zero, box, 0, 0, 0, 0, &cells[0]));
      refused(barred, queue.enqueueWriteBufferRect(a, 1, zero, zero, box, 0, 0, 0, 0, &cells[0]));
      const auto part = [](cl::Buffer whole, cl_buffer_region region, cl_mem_flags flags = 0) {
        return whole.createSubBuffer(flags, CL_BUFFER_CREATE_TYPE_REGION, &region); };
      refused(CL_MISALIGNED_SUB_BUFFER_OFFSET, part(a, {128, 4}));
      refused(CL_INVALID_VALUE, part(a, {512, 513}));
      refused(CL_INVALID_VALUE, queue.enqueueCopyBuffer(a, part(b, {0, 8}), 0, 4, 8));
      refused(CL_MEM_COPY_OVERLAP, queue.enqueueCopyBuffer(a, part(a, {512, 8}), 516, 0, 8));
      refused(CL_INVALID_VALUE, queue.enqueueUnmapMemObject(a, &cells[0]));
      cl::Buffer sent(context, CL_MEM_HOST_WRITE_ONLY, 8), got(context, CL_MEM_HOST_READ_ONLY, 8);
      cl::Buffer hidden(context, CL_MEM_HOST_NO_ACCESS, 8);
      refused(barred, queue.enqueueReadBuffer(sent, CL_TRUE, 0, 4, &cells[0]));
      refused(barred, queue.enqueueWriteBuffer(got, CL_TRUE, 0, 4, &cells[0]));
      refused(barred, queue.enqueueMapBuffer(part(hidden, {0, 8}, CL_MEM_READ_ONLY), 1,
                                             CL_MAP_READ, 0, 4));
      refused(barred, queue.enqueueMapBuffer(got, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, 4));
      queue.enqueueWriteBuffer(sent, CL_TRUE, 0, 4, &cells[0]);
      queue.enqueueCopyBuffer(sent, got, 0, 0, 4);
      queue.enqueueReadBuffer(got, CL_TRUE, 0, 4, &cells[0]);)");
  EXPECT_THAT(commands_in(record), ElementsAre("1: marker", "22: blocking write to a[0,4) moves 4",
                                               "23: copy from a[0,4) to b[0,4)",
                                               "24: blocking read from b[0,4) moves 4"));
  EXPECT_EQ(incidents_in(record, Incident::Kind::forbidden),
            (Lines{"3: this lab does not allow clCreateUserEvent",
                   "4: this lab does not allow clSetEventCallback",
                   "5: this lab does not allow clEnqueueCopyBufferRect",
                   "6: this lab does not allow clEnqueueReadBufferRect",
                   "7: this lab does not allow clEnqueueWriteBufferRect"}));
  EXPECT_EQ(incidents_in(record, Incident::Kind::misuse),
            (Lines{"9: a sub-buffer of 4 bytes starts at 128 in a buffer of 1024",
                   "9: a sub-buffer of 513 bytes starts at 512 in a buffer of 1024",
                   "12: 8 bytes from offset 4 do not fit in a buffer of 8 bytes",
                   "13: clEnqueueCopyBuffer fails with CL_MEM_COPY_OVERLAP",
                   "14: this pointer is not an open mapping of this buffer",
                   "17: the host reads a buffer that was made CL_MEM_HOST_WRITE_ONLY",
                   "18: the host writes a buffer that was made CL_MEM_HOST_READ_ONLY",
                   "19: the host reads a buffer that was made CL_MEM_HOST_NO_ACCESS",
                   "21: the host writes a buffer that was made CL_MEM_HOST_READ_ONLY"}));
}

TEST(Recording, FlagsThatOpenClForbidsAreRefusedAndTheOthersAreNot) {
  const Record record = record_left_by(R"(
      #define made(flags, pointer) cl::Buffer(context, flags, 1024, pointer)
      #define part(whole, flags) whole.createSubBuffer(flags, CL_BUFFER_CREATE_TYPE_REGION, &half)
      const cl_buffer_region half{0, 512}; const int bad = CL_INVALID_VALUE; cl_int code = 0;
      refused(bad, made(CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY, nullptr));
      refused(bad, made(CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS, nullptr));
      refused(bad, made(CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR, &cells[0]));
      refused(bad, made(CL_MEM_USE_HOST_PTR | CL_MEM_ALLOC_HOST_PTR, &cells[0]));
      require(!clCreateBuffer(context(), 1024 | CL_MEM_READ_ONLY, 4, 0, &code) && code == bad);
      refused(CL_INVALID_HOST_PTR, made(CL_MEM_USE_HOST_PTR, nullptr));
      refused(CL_INVALID_HOST_PTR, made(CL_MEM_ALLOC_HOST_PTR, &cells[0]));
      refused(bad, part(a, CL_MEM_COPY_HOST_PTR));
      refused(bad, part(a, CL_MEM_READ_WRITE | CL_MEM_READ_ONLY));
      refused(bad, part(made(CL_MEM_READ_ONLY, nullptr), CL_MEM_READ_WRITE));
      refused(bad, part(made(CL_MEM_WRITE_ONLY, nullptr), CL_MEM_READ_ONLY));
      refused(bad, part(made(CL_MEM_HOST_NO_ACCESS, nullptr), CL_MEM_HOST_READ_ONLY));
      refused(CL_INVALID_MEM_OBJECT, part(part(a, 0), 0));
      refused(bad, queue.enqueueMapBuffer(a, 1, CL_MAP_READ | CL_MAP_WRITE_INVALIDATE_REGION, 0, 4));
      refused(bad, queue.enqueueMapBuffer(a, 1, 8, 0, 4));
      b = made(CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR | CL_MEM_HOST_NO_ACCESS, &cells[0]);
      queue.enqueueFillBuffer(part(b, CL_MEM_WRITE_ONLY), 0, 0, 4);
      b = made(CL_MEM_READ_ONLY | CL_MEM_HOST_WRITE_ONLY, nullptr);
      part(b, CL_MEM_READ_ONLY | CL_MEM_HOST_NO_ACCESS);
      queue.enqueueMapBuffer(part(b, 0), 1, CL_MAP_WRITE_INVALIDATE_REGION, 0, 4);)");
  const auto clash = [](const char* start, const char* one, const char* other) {
    return fmt::format("{} is made with CL_MEM_{} | CL_MEM_{}, which exclude each other", start,
                       one, other);
  };
  EXPECT_EQ(
      incidents_in(record, Incident::Kind::misuse),
      (Lines{
          clash("4: a buffer", "READ_ONLY", "WRITE_ONLY"),
          clash("5: a buffer", "HOST_READ_ONLY", "HOST_NO_ACCESS"),
          clash("6: a buffer", "USE_HOST_PTR", "COPY_HOST_PTR"),
          clash("7: a buffer", "USE_HOST_PTR", "ALLOC_HOST_PTR"),
          "8: a buffer is made with flags that OpenCL 1.2 does not have: 0x400",
          "9: a buffer's flags ask for a host pointer, and it is given none",
          "10: a buffer is given a host pointer, and no flag says what to do with it",
          "11: a sub-buffer is made with CL_MEM_COPY_HOST_PTR",
          clash("12: a sub-buffer", "READ_WRITE", "READ_ONLY"),
          "13: a sub-buffer is made CL_MEM_READ_WRITE, and its parent is CL_MEM_READ_ONLY",
          "14: a sub-buffer is made CL_MEM_READ_ONLY, and its parent is CL_MEM_WRITE_ONLY",
          "15: a sub-buffer is made CL_MEM_HOST_READ_ONLY, and its parent is CL_MEM_HOST_NO_ACCESS",
          "16: a sub-buffer is made from a sub-buffer",
          "17: a map is made with CL_MAP_WRITE_INVALIDATE_REGION and another flag",
          "18: a map is made with flags that OpenCL 1.2 does not have: 0x8"}));
}

}  // namespace
}  // namespace gpulab::host::recorder_tests
