#include <gmock/gmock.h>

#include "base/os/system.hpp"
#include "course/course.hpp"
#include "tests/support/kernels.hpp"

namespace gpulab::test {
namespace {

/// Puts 100 values through `scramble`.
Exercise host_exercise() {
  return {.kernels = {"void answer(const cl::Context& context, const cl::Device& device, const "
                      "cl::Program& program, const std::vector<cl_uint>& in, "
                      "std::vector<cl_uint>& out)"},
          .cases =
              [](Random& /*random*/) {
                return std::vector<CaseGroup>{{"all", {{.n = 100, .data = Data::random}}}};
              },
          .prepare =
              [](Trial& trial) {
                std::vector<uint> values = trial.values<uint>(trial.shape().n);
                const BufferId in = trial.input(values);
                const BufferId out = trial.output<uint>(values.size());
                for (uint& value : values) {
                  value = 5 * value + 3;
                }
                trial.call({in, out});
                trial.expect(out, values);
              },
          .host = HostTask{.arguments = {"in", "out"},
                           .kernel_file = "host_lab.cl",
                           .kernels = {{"scramble", {"n"}}}},
          .name = "answer",
          .root = Course::built_in().root()};
}

/// The body starts on line 2.
Result check_host(const std::string& body, CheckSettings settings = cpu_settings(),
                  const Exercise& exercise = host_exercise()) {
  const std::string text =
      exercise.kernels.front() +
      "{ cl::CommandQueue queue(context, device); cl::Buffer buffer(context, 0, 400); "
      "cl::Kernel kernel(program, \"scramble\"); kernel.setArg(0, buffer); kernel.setArg(1, "
      "100);\n" +
      body + "\n}\n";
  return Checker(std::move(settings)).check(exercise, make_source("answer.cpp", text, {}));
}

const std::string host_write = "queue.enqueueWriteBuffer(buffer, CL_FALSE, 0, 400, in.data());";
const std::string host_rest =
    "queue.enqueueNDRangeKernel(kernel, cl::NullRange, 100);"
    "queue.enqueueReadBuffer(buffer, CL_TRUE, 0, 400, out.data());";

void expect_nothing_for(const Result& result, const std::string& verdict) {
  EXPECT_EQ(result.status, Status::failed);
  EXPECT_EQ(result.points().earned, 0);
  EXPECT_THAT(verdicts(result), testing::Contains(verdict));
}

/// Sets a variable for the workers of one test.
class WithVariable {
 public:
  WithVariable(const char* name, const char* value)
      : name_(name), before_(os::environment_variable(name)) {
    os::set_environment_variable(name, value);
  }
  ~WithVariable() {
    os::set_environment_variable(name_, before_.empty() ? nullptr : before_.c_str());
  }

 private:
  const char* name_;
  std::string before_;
};

TEST(HostAnswer, IsMarkedInFullWithNoSimulatorAndNoLayer) {
  const WithVariable no_layer("GPULAB_NO_LAYER", "1");
  CheckSettings settings = cpu_settings();
  settings.outputs_only = true;
  const Result result = check_host(host_write + host_rest, settings);
  EXPECT_EQ(result.status, Status::passed);
  EXPECT_EQ(result.points().earned, 10);
}

TEST(HostAnswer, IsUncheckedIfNothingRecords) {
  const WithVariable no_layer("GPULAB_NO_LAYER", "1");
  const WithVariable no_second_try("GPULAB_PRELOADED", "1");
  EXPECT_EQ(check_host(host_write + host_rest).status, Status::unchecked);
}

TEST(HostAnswer, IsUncheckedIfTheCompilerIsMissingOrBroken) {
  for (const char* compiler : {"no-such-compiler", "false"}) {
    const WithVariable broken("CXX", compiler);
    EXPECT_EQ(check_host("").status, Status::unchecked) << compiler;
  }
}

TEST(HostAnswer, CompileErrorsFallOnTheirLines) {
  const Result result = check_host("int x = ;\nstd::vector<int&> v;");
  expect_nothing_for(result, "error build-error 2");
  expect_nothing_for(result, "error build-error 3");
}

TEST(HostAnswer, AnotherSignatureIsNamed) {
  expect_nothing_for(Checker(cpu_settings())
                         .check(host_exercise(), make_source("a.cpp", "\nvoid answer(int) {}", {})),
                     "error signature 2");
}

TEST(HostAnswer, AnExceptionIsBlamedWhereItIsThrown) {
  expect_nothing_for(check_host("\nout.at(100) = 1;"), "error crash 3");
}

TEST(HostAnswer, NeitherExitNorAPrintedScoreEarnsAnything) {
  expect_nothing_for(check_host("std::cout << \"answer 10/10 passed\\n\";\nstd::exit(0);"),
                     "error crash 3");
}

TEST(HostAnswer, ASegmentationFaultIsBlamedOnItsLine) {
  expect_nothing_for(check_host("int* volatile nowhere = nullptr;\n*nowhere = 1;"),
                     "error crash 3");
}

TEST(HostAnswer, AnEndlessLoopIsStoppedAlsoIfItSleeps) {
  // With no program to build first, the limit can be short.
  Exercise exercise = host_exercise();
  exercise.kernels = {"void answer()"};
  CheckSettings settings = cpu_settings();
  settings.limits.device.cpu_seconds = 2;
  const Source source =
      make_source("a.cpp", "void answer() {\nfor (volatile int i = 0; i == 0;) {}\n}", {});
  expect_nothing_for(Checker(settings).check(exercise, source), "error timeout 2");
  const Source sleeper =
      make_source("a.cpp", "#include <unistd.h>\nvoid answer() { for (;;) { sleep(1); } }", {});
  expect_nothing_for(Checker(settings).check(exercise, sleeper), "error timeout 0");
}

TEST(HostAnswer, ResultsThatOnlyPassThroughTheDeviceEarnNothing) {
  expect_nothing_for(check_host("for (int i = 0; i < 100; ++i) out[i] = 5 * in[i] + 3;"
                                "queue.enqueueNDRangeKernel(kernel, cl::NullRange, 100);"
                                "queue.enqueueWriteBuffer(buffer, CL_TRUE, 0, 400, out.data());"
                                "queue.enqueueReadBuffer(buffer, CL_TRUE, 0, 400, out.data());"),
                     "error forbidden 1");
}

TEST(HostAnswer, AWritesSourceMustStayAsItIs) {
  const Result result = check_host(
      "std::vector<cl_uint> copy = in;\n"
      "queue.enqueueWriteBuffer(buffer, CL_FALSE, 0, 400, copy.data());\ncopy[0] += 1;" +
      host_rest);
  EXPECT_THAT(verdicts(result), testing::ElementsAre("error unordered-commands 3"));
  EXPECT_EQ(result.output.earned, result.output.possible);
}

TEST(HostAnswer, AMissingFlushAndAPollAreEachToldOnceAndCostNothing) {
  // Lines 4 to 6 are sound. With no layer, the preloaded recorder must see clFlush too.
  const WithVariable no_layer("GPULAB_NO_LAYER", "1");
  const Result result = check_host(R"(cl::CommandQueue other(context, device);
      std::vector<cl::Event> done(1); const auto mark = [&](const cl::CommandQueue& own) { own.enqueueMarkerWithWaitList(nullptr, &done[0]); };
      mark(other); clFlush(other()); queue.enqueueBarrierWithWaitList(&done); queue.finish();
      mark(cl::CommandQueue(context, device)); queue.enqueueBarrierWithWaitList(&done); queue.finish();
      mark(other); other.flush(); while (done[0].getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>()) {}
      for (int round = 0; round < 2; ++round) {
        other.enqueueWriteBuffer(buffer, CL_FALSE, 0, 400, in.data(), nullptr, &done[0]);
        queue.enqueueNDRangeKernel(kernel, cl::NullRange, 100, cl::NullRange, &done, &done[0]);
        queue.flush(); cl_int status = CL_QUEUED;
        while (status) clGetEventInfo(done[0](), CL_EVENT_COMMAND_EXECUTION_STATUS, 4, &status, 0);
        other.enqueueReadBuffer(buffer, CL_TRUE, 0, 400, out.data());
      })");
  EXPECT_THAT(verdicts(result), testing::UnorderedElementsAre("warning api-misuse 9",
                                                              "warning unordered-commands 11"));
  EXPECT_EQ(result.status, Status::passed);
  EXPECT_EQ(result.points().earned, 10);
}

TEST(HostAnswer, EveryLimitThatTheDeviceReportsMayBeUsedInFull) {
  const Result result = check_host(R"(
      cl::Buffer whole(context, 0, device.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>());
      cl_buffer_region region{device.getInfo<CL_DEVICE_MEM_BASE_ADDR_ALIGN>() / 8, 400};
      whole.createSubBuffer(0, CL_BUFFER_CREATE_TYPE_REGION, &region);
      cl::Kernel wide(cl::Program(context, "kernel void wide(local uint* a) {}", true), "wide");
      wide.setArg(0, cl::Local(device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>()));
      const size_t items = device.getInfo<CL_DEVICE_MAX_WORK_ITEM_SIZES>()[1];
      queue.enqueueNDRangeKernel(wide, cl::NullRange, {1, items}, {1, items});)" +
                                   host_write + host_rest);
  EXPECT_THAT(verdicts(result), testing::IsEmpty());
  EXPECT_EQ(result.status, Status::passed);
}

TEST(HostAnswer, AWrongTimeCostsOnlyItsOwnGroup) {
  Exercise exercise = host_exercise();
  exercise.kernels.front().insert(exercise.kernels.front().size() - 1, ", cl_ulong& nanoseconds");
  exercise.host = HostTask{
      .arguments = {"in", "out"}, .kernel_file = "host_lab.cl", .timed_kernel = "scramble"};
  const Result result =
      check_host(host_write + host_rest + "nanoseconds = -1;", cpu_settings(), exercise);
  EXPECT_THAT(verdicts(result), testing::ElementsAre("error wrong-output 1"));
  EXPECT_EQ(result.output.earned, result.output.possible / 2);
  EXPECT_EQ(result.safety.earned, result.safety.possible);
}

TEST(HostAnswer, ABufferOverTheHostsMemoryMustBeFetched) {
  const Result result = check_host(
      "buffer = cl::Buffer(context, CL_MEM_USE_HOST_PTR, 400, out.data());\n" + host_write +
      "kernel.setArg(0, buffer); queue.enqueueNDRangeKernel(kernel, cl::NullRange, 100);"
      "queue.finish();");
  expect_nothing_for(result, "error unwritten-output 2");
  EXPECT_THAT(result.findings.at(0).explanation, testing::HasSubstr("a map or a read"));
}

TEST(HostAnswer, AValueThatIsNearlyRightIsToldHowFarOffItIs) {
  Exercise exercise = host_exercise();
  exercise.kernels = {"void answer(std::vector<float>& out)"};
  exercise.host = HostTask{.arguments = {"out"}};
  exercise.prepare = [](Trial& trial) {
    const BufferId out = trial.output<float>(1);
    trial.call({out});
    trial.expect(out, std::vector<Estimate>{{8, 0.125}});
  };
  const Source source = make_source("a.cpp", exercise.kernels.front() + "{ out[0] = 8.5; }", {});
  EXPECT_THAT(Checker(cpu_settings()).check(exercise, source).findings.at(0).explanation,
              testing::AllOf(testing::HasSubstr("off by 0.5, where rounding allows 0.125"),
                             testing::Not(testing::HasSubstr("undefined values"))));
}

TEST(HostAnswer, AdviceOnWrongValuesFollowsFromTheRecord) {
  const auto advice = [](const std::string& body) {
    return check_host(body).findings.at(0).explanation;
  };
  EXPECT_THAT(advice("queue.enqueueReadBuffer(buffer, CL_TRUE, 0, 400, out.data());"),
              testing::HasSubstr("line 1 is read before this call has written to it. A new buffer "
                                 "holds undefined values."));
  EXPECT_EQ(advice(host_write + host_rest + "out[3] += 1;"), "Wrong cells are in brackets.");
  EXPECT_THAT(advice(host_write + "queue.enqueueNDRangeKernel(kernel, cl::NullRange, 100);"
                                  "queue.enqueueReadBuffer(buffer, CL_TRUE, 0, 100, out.data());"),
              testing::EndsWith(
                  "fetch 100 bytes, and the output has 400. Sizes are in bytes, not in values."));
}

TEST(HostAnswer, AnAbortGetsNoAdviceAboutPointers) {
  const Result result = check_host("std::abort();");
  expect_nothing_for(result, "error crash 2");
  EXPECT_EQ(result.findings.at(0).explanation, "");
}

TEST(HostAnswer, ATextThatDoesNotBuildIsQuoted) {
  const Result result =
      check_host(R"(cl::Program(context, "kernel void f() {\n  int i = 1\n}", true);)");
  EXPECT_THAT(result.findings.at(0).table,
              testing::ElementsAre(testing::StartsWith("line 2: expected ';'"), "  int i = 1"));
}

/// An answer with a kernel of its own, whose body starts on line 2 of its text. The launch is on
/// line 3 of the answer.
Result check_own_kernel(const std::string& body, const std::string& group = "cl::NullRange") {
  Exercise exercise = host_exercise();
  exercise.host->kernels.clear();
  return check_host(
      host_write +
          R"(cl::Program own(context, "kernel void f(global uint* a, global uint* b, local uint* c, uint n) {\n" )"
          "\"" +
          body +
          R"(\n}"); own.build("-D FIVE=5"); cl::Buffer fresh(context, 0, 400); )"
          R"(kernel = cl::Kernel(own, "f"); kernel.setArg(0, buffer); kernel.setArg(1, fresh); )"
          "kernel.setArg(2, cl::Local(400)); kernel.setArg(3, 100);\n"
          "queue.enqueueNDRangeKernel(kernel, cl::NullRange, 100, " +
          group +
          ");\n"
          "queue.enqueueReadBuffer(fresh, CL_TRUE, 0, 400, out.data());",
      cpu_settings(), exercise);
}

TEST(HostAnswer, ARightKernelOfItsOwnKeepsItsMarks) {
  const Result result = check_own_kernel(
      "size_t i = get_global_id(0), l = get_local_id(0), m = get_local_size(0) - 1 - l; "
      "c[l] = a[i]; barrier(CLK_LOCAL_MEM_FENCE); b[i - l + m] = FIVE * (uint)(double)c[m] + 3;");
  EXPECT_THAT(verdicts(result), testing::IsEmpty());
  EXPECT_EQ(result.points().earned, 10);
}

TEST(HostAnswer, ARaceInItsOwnKernelCostsTheSafetyPart) {
  const Result result =
      check_own_kernel("size_t i = get_global_id(0); b[i] = FIVE * a[i] + 3;\\n c[0] = i;", "50");
  EXPECT_THAT(verdicts(result), testing::ElementsAre("error race 3"));
  EXPECT_EQ(result.output.earned, result.output.possible);
  EXPECT_EQ(result.safety.earned, 0);
  EXPECT_THAT(result.findings.at(0).table,
              testing::Contains(testing::StartsWith("line 3 of the OpenCL C text: work-item ")));
}

TEST(HostAnswer, StrayAccessesAndUnsetCellsInItsOwnKernelAreNamed) {
  for (const auto& [statement, title] :
       {std::pair{"b[i] = FIVE * a[i] + 3 + (a[i + 1] & 0);", "out-of-bounds read of a[100]"},
        {"b[i] = FIVE * a[i] + 3; if (i == 0) b[n] = 1;", "out-of-bounds write of b[100]"},
        {"b[i] += a[i];", "b[0] is read before it is set"}}) {
    const Result result =
        check_own_kernel(std::string("size_t i = get_global_id(0); ") + statement);
    ASSERT_EQ(result.findings.size(), 1) << statement;
    EXPECT_THAT(result.findings.front().title, testing::HasSubstr(title));
  }
}

TEST(HostAnswer, AMissingEdgeNamesTheKernelsParameter) {
  const Result result = check_host(
      "cl::CommandQueue other(context, device); other.enqueueFillBuffer(buffer, 0, 0, 400);\n" +
      host_rest);
  EXPECT_THAT(result.findings.at(0).excerpts.back().label,
              testing::StartsWith("writes it, as its parameter "));
}

TEST(HostAnswer, OnlyHeadersOnTheSearchPathCanBeIncluded) {
  const auto refused = [](const std::string& line) {
    return make_source("a.cpp", line + "\n", {}).refusal.has_value();
  };
  EXPECT_FALSE(refused("#include <CL/opencl.hpp>\n#include <vector>\n#include \"expression.hpp\""));
  EXPECT_TRUE(refused("#include \"../../solutions/10-host/host_split.cpp\""));
  EXPECT_TRUE(refused("#include </dev/zero>"));
  EXPECT_TRUE(refused("#include <CL" + std::string(100, '/') + "../other.h>"));
  EXPECT_TRUE(refused("#define FILE <vector>\n#include FILE"));
}

}  // namespace
}  // namespace gpulab::test
