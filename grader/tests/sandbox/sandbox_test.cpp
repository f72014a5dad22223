#include "grader/sandbox/sandbox.hpp"

#include <arpa/inet.h>
#include <fcntl.h>
#include <gmock/gmock.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "base/os/scratch.hpp"
#include "base/os/system.hpp"
#include "grader/sandbox/rules.hpp"
#include "tests/support/kernels.hpp"
#include "tests/support/scratch_tree.hpp"
#include "tests/support/waiting.hpp"

namespace gpulab::test {
namespace {

using testing::HasSubstr;

/// A copy of the test program that does one thing, and is killed at the end.
class ForkedProcess {
 public:
  explicit ForkedProcess(const std::function<void()>& body) : id_(fork()) {
    if (id_ == 0) {
      setpgid(0, 0);
      prctl(PR_SET_PDEATHSIG, SIGKILL);
      body();
      _exit(0);
    }
  }
  ~ForkedProcess() {
    kill(id_, SIGKILL);
    waitpid(id_, nullptr, 0);
  }
  [[nodiscard]] pid_t id() const { return id_; }

 private:
  pid_t id_;
};

class Sandbox : public testing::Test {
 protected:
  void SetUp() override {
    std::filesystem::create_directories(temporary);
    std::filesystem::create_directories(shared);
    set_variable("TMPDIR", temporary);
  }
  void TearDown() override {
    for (const auto& [name, value] : former_variables_) {
      os::set_environment_variable(name.c_str(), value.empty() ? nullptr : value.c_str());
    }
  }
  void set_variable(const char* name, const std::string& value) {
    former_variables_.emplace(name, os::environment_variable(name));
    os::set_environment_variable(name, value.c_str());
  }

  [[nodiscard]] os::ProcessRequest attempt(const char* action, const std::string& target) const {
    return {.command = {os::Path(os::own_executable()).replace_filename("sandbox-probe"), action,
                        target},
            .writable = {shared}};
  }
  [[nodiscard]] os::ProcessResult confined(const os::ProcessRequest& request) const {
    const os::Confinement confinement(sandbox_rules(tree.root(), secrets));
    return os::run_process(request);
  }
  void expect_allowed(const char* action, const std::string& target) const {
    const os::ProcessResult inside = confined(attempt(action, target));
    EXPECT_EQ(inside.output, "done") << action << " " << target << "\n" << inside.errors;
  }
  /// The same attempt must succeed outside, or its failure would prove nothing.
  void expect_refused(const char* action, const std::string& target) const {
    const os::ProcessResult inside = confined(attempt(action, target));
    EXPECT_EQ(inside.output, "refused") << action << " " << target << "\n" << inside.errors;
    EXPECT_EQ(os::run_process(attempt(action, target)).output, "done") << action << " " << target;
  }

  const ScratchTree tree;
  const os::ScratchFolder outside;
  const os::Path temporary = outside.path() / "tmp";
  /// As a host exercise's compile and run share one.
  const os::Path shared = outside.path() / "shared";
  std::vector<os::Path> secrets;

 private:
  Environment former_variables_;
};

TEST_F(Sandbox, OnlyTheSystemAndTheCoursesHeadersCanBeRead) {
  const os::Path home = tree.write("../home/.ssh/decoy", "decoy").parent_path().parent_path();
  set_variable("HOME", home);
  for (const os::Path& decoy :
       {tree.write("solutions/00-first-steps/vector_add.cl", "decoy"),
        tree.root() / "labs/00-first-steps/vector_add.cl", tree.write("course.toml", "decoy"),
        tree.write("../class/other/vector_add.cl", "decoy"), home / ".ssh/decoy", home,
        os::Path(os::own_executable())}) {
    expect_refused("read", decoy);
  }
  expect_allowed("read", "/bin/sh");
  expect_allowed("read", tree.write("labs/10-host/given.hpp", ""));
}

TEST_F(Sandbox, SecretsAreCutOutOfAFolderThatADriverNeeds) {
  const os::Path library = tree.write("../driver/libdecoy.so", "");
  const os::Path solution = tree.write("solutions/decoy.cl", "");
  secrets = {tree.write("../class/other/decoy.cl", "").parent_path().parent_path()};
  std::filesystem::create_directory_symlink(tree.root(), tree.root() / "../shortcut");
  set_variable("LD_LIBRARY_PATH", tree.root().parent_path().string() + ":" +
                                      os::environment_variable("LD_LIBRARY_PATH"));
  expect_allowed("read", library);
  expect_refused("read", solution);
  expect_refused("read", secrets[0] / "other/decoy.cl");
}

TEST_F(Sandbox, NothingOutsideItsScratchFolderCanBeChanged) {
  const os::Path decoy = tree.write("../readable/decoy", "decoy");
  set_variable("GPULAB_SANDBOX_READ", decoy.parent_path());
  expect_allowed("read", decoy);
  for (const char* action : {"write", "empty", "truncate", "chmod", "touch", "remove"}) {
    expect_refused(action, decoy);
  }
  expect_refused("write", temporary / "new");
  expect_refused("link", shared / "link");
  expect_allowed("write", "in-its-own-folder");
  expect_allowed("write", shared / "new");
}

TEST_F(Sandbox, NoListenerCanBeReached) {
  for (const auto& [action, type] : {std::pair{"tcp", SOCK_STREAM}, {"udp", SOCK_DGRAM}}) {
    const os::Descriptor listener(socket(AF_INET, type | SOCK_CLOEXEC, 0), "socket");
    sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}, {}};
    socklen_t size = sizeof address;
    ASSERT_EQ(bind(listener.number(), reinterpret_cast<sockaddr*>(&address), size), 0);
    listen(listener.number(), 4);
    getsockname(listener.number(), reinterpret_cast<sockaddr*>(&address), &size);
    expect_refused(action, std::to_string(ntohs(address.sin_port)));
  }
  for (const auto& [action, type] :
       {std::pair{"unix-stream", SOCK_STREAM}, {"unix-datagram", SOCK_DGRAM}}) {
    const os::Descriptor listener(socket(AF_UNIX, type | SOCK_CLOEXEC, 0), "socket");
    const std::string path = shared / action;
    sockaddr_un address{AF_UNIX, {}};
    path.copy(address.sun_path, sizeof address.sun_path - 1);
    ASSERT_EQ(bind(listener.number(), reinterpret_cast<sockaddr*>(&address), sizeof address), 0);
    listen(listener.number(), 4);
    expect_refused(action, path);
  }
}

TEST_F(Sandbox, AnotherProcessCanBeNeitherSignalledNorTracedNorRead) {
  const ForkedProcess decoy([&] {
    prctl(PR_SET_PTRACER, PR_SET_PTRACER_ANY);
    os::write_file(shared / "ready", "");
    pause();
  });
  ASSERT_TRUE(comes_true([&] { return std::filesystem::exists(shared / "ready"); }));
  const std::string id = std::to_string(decoy.id());
  for (const char* action : {"signal", "signal-by-file", "trace", "limits"}) {
    expect_refused(action, id);
  }
  for (const char* part : {"cmdline", "environ", "mem"}) {
    expect_refused("read", os::Path("/proc") / id / part);
  }
  expect_allowed("read", "/proc/self/maps");
  expect_allowed("write", "/proc/thread-self/comm");
}

TEST_F(Sandbox, NeitherTheEnvironmentNorOpenFilesNorRootsPowersAreInherited) {
  set_variable("DECOY_TOKEN", "decoy");
  expect_refused("variable", "DECOY_TOKEN");
  set_variable("CUDA_VISIBLE_DEVICES", "3");
  expect_allowed("variable", "CUDA_VISIBLE_DEVICES");
  // Empty, it hides every GPU, and absent, it hides none.
  set_variable("CUDA_VISIBLE_DEVICES", "");
  expect_allowed("variable", "CUDA_VISIBLE_DEVICES");

  const os::Descriptor file(open(tree.write("decoy", "").c_str(), O_RDONLY | O_CLOEXEC), "open");
  const os::Descriptor inherited(fcntl(file.number(), F_DUPFD, 100), "fcntl");
  expect_refused("descriptor", std::to_string(inherited.number()));

  EXPECT_THAT(confined({.command = {"grep", "CapPrm", "/proc/self/status"}}).output,
              testing::MatchesRegex("CapPrm:\t0+[04]\n"));
}

TEST_F(Sandbox, NoRunFindsWhatAnotherLeftInTheCompilersCache) {
  set_variable("POCL_CACHE_DIR", shared);
  const os::Confinement confinement(sandbox_rules(tree.root(), {}));
  EXPECT_EQ(os::run_process(attempt("cache-write", "program.bc")).output, "done");
  EXPECT_EQ(os::run_process(attempt("cache-read", "program.bc")).output, "refused");
  EXPECT_THAT(os::list_folder(confinement.scratch_root()), testing::IsEmpty());

  const os::ScratchFolder neighbour;
  os::write_file(neighbour.path() / "program.bc", "");
  EXPECT_EQ(os::run_process(attempt("read", neighbour.path() / "program.bc")).output, "refused");
}

TEST_F(Sandbox, ProcessesThreadsAndFilesAreLimited) {
  const std::string threads = std::to_string(1100 + 2 * std::thread::hardware_concurrency());
  for (const auto& [action, amount] : {std::pair{"processes", "40"},
                                       {"threads", threads.c_str()},
                                       {"files", "5"},
                                       {"folders", ""}}) {
    EXPECT_EQ(confined(attempt(action, amount)).ending, os::Ending::sandbox_limit) << action;
  }
  EXPECT_EQ(confined(attempt("large-file", "513")).code, SIGXFSZ);
  EXPECT_THAT(os::list_folder(temporary), testing::IsEmpty());
}

TEST_F(Sandbox, ChildrenShareTheLimitsOnMemoryAndTime) {
  os::ProcessRequest memory = attempt("memory", "5");
  memory.limits.resident_bytes = std::size_t{64} << 20U;
  EXPECT_EQ(confined(memory).ending, os::Ending::memory_limit);
  os::ProcessRequest time = attempt("time", "8");
  time.limits.cpu_seconds = 0.2;
  EXPECT_EQ(confined(time).ending, os::Ending::cpu_limit);
}

TEST_F(Sandbox, NoChildOutlivesItsWorker) {
  expect_allowed("leave-child", shared / "child");
  EXPECT_TRUE(comes_to_an_end(os::read_file(shared / "child")));
}

TEST_F(Sandbox, AnInterruptedOrKilledGraderLeavesNoProcessAndNoFolder) {
  for (const int signal : {SIGINT, SIGKILL}) {
    const os::Path child = shared / std::to_string(signal);
    const ForkedProcess grader([&] {
      std::signal(SIGINT, SIG_DFL);
      std::ignore = confined(attempt("stay-with-child", child));
    });
    ASSERT_TRUE(comes_true([&] { return std::filesystem::exists(child); }));
    EXPECT_THAT(os::list_folder(temporary), testing::SizeIs(1));
    kill(-grader.id(), signal);
    EXPECT_TRUE(comes_to_an_end(os::read_file(child)));
    EXPECT_TRUE(comes_true([&] { return os::list_folder(temporary).empty(); }));
  }
}

TEST_F(Sandbox, TheNextRunRemovesAbandonedFoldersAndNoOthers) {
  const os::ScratchRoot live;
  os::write_file(live.path().string() + "-abandoned/left/behind", "");
  os::write_file(temporary / "gpulab-notes", "");
  expect_allowed("read", "/dev/null");
  EXPECT_THAT(os::list_folder(temporary),
              testing::ElementsAre(temporary / "gpulab-notes", live.path()));
}

TEST_F(Sandbox, ADeviceThatItHidesIsAStop) {
  CheckSettings settings = cpu_settings();
  settings.device.name = "Decoy GPU";
  EXPECT_THAT([&] { open_sandbox(Course::built_in(), settings, {}); },
              testing::ThrowsMessage<std::runtime_error>(HasSubstr("Decoy GPU is not device")));
  EXPECT_EQ(os::Confinement::current(), nullptr);
}

TEST_F(Sandbox, OneThatBreaksTheCompilerCostsNoPoint) {
  CheckSettings settings = cpu_settings();
  settings.outputs_only = true;
  const os::Confinement without_a_linker(sandbox_rules(tree.root(), {"/usr/bin"}));
  const Result result = check_increment(increment_answer("if (i < n) { out[i] = in[i] + 1; }"),
                                        Pace::thrifty, settings);
  EXPECT_EQ(result.status, Status::unchecked);
}

TEST_F(Sandbox, WithoutItGradingStopsUnlessToldOtherwise) {
  // A copy of the program whose wrapper finds no Landlock.
  const os::Path programs = os::Path(os::own_executable()).parent_path();
  for (const char* name : {"gpulab", "gpulab-device"}) {
    std::filesystem::copy(programs / name, shared / name);
  }
  os::write_file(shared / "gpulab-confine", "#!/bin/sh\necho no Landlock >&2\nexit 127\n");
  std::filesystem::permissions(shared / "gpulab-confine", std::filesystem::perms::owner_all);
  tree.write("class/anna/vector_add.cl",
             os::read_file(tree.root() / "labs/00-first-steps/vector_add.cl"));
  os::ProcessRequest request = tree.request({"grade", tree.root() / "class", "--only", "vector_add",
                                             "--outputs-only", "--out", tree.root() / "marks"});
  request.command[0] = shared / "gpulab";

  const os::ProcessResult stopped = os::run_process(request);
  EXPECT_EQ(stopped.code, 2);
  EXPECT_THAT(stopped.errors, HasSubstr("cannot be confined here: no Landlock"));
  EXPECT_FALSE(std::filesystem::exists(tree.root() / "marks/grades.csv"));

  request.command.emplace_back("--no-sandbox");
  const os::ProcessResult told = os::run_process(request);
  EXPECT_EQ(told.code, 0) << told.errors;
}

}  // namespace
}  // namespace gpulab::test
