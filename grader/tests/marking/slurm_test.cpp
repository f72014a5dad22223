#include <arpa/inet.h>
#include <fmt/core.h>
#include <gmock/gmock.h>
#include <netdb.h>
#include <pwd.h>
#include <unistd.h>

#include <array>
#include <future>
#include <random>
#include <thread>

#include "base/os/descriptor.hpp"
#include "base/os/scratch.hpp"
#include "base/os/system.hpp"
#include "grader/tests/support/small_class.hpp"
#include "tests/support/kernels.hpp"

namespace gpulab::test {
namespace {

std::string name_of_this_host() {
  std::array<char, 256> name{};
  gethostname(name.data(), name.size() - 1);
  return name.data();
}

/// Slurm's daemons listen on the address that the host's name has, whatever they are told.
bool host_is_loopback() {
  addrinfo wanted{};
  wanted.ai_family = AF_INET;
  addrinfo* found = nullptr;
  if (getaddrinfo(name_of_this_host().c_str(), nullptr, &wanted, &found) != 0) {
    return false;
  }
  const in_addr address = reinterpret_cast<const sockaddr_in*>(found->ai_addr)->sin_addr;
  freeaddrinfo(found);
  return ntohl(address.s_addr) >> 24U == 127;
}

std::string reason_against_slurm() {
  for (const char* program :
       {"/usr/sbin/munged", "/usr/sbin/slurmctld", "/usr/sbin/slurmd", "/usr/bin/sbatch"}) {
    if (!std::filesystem::exists(program)) {
      return fmt::format("{} is not installed", program);
    }
  }
  return host_is_loopback() ? "" : "this host's name has no loopback address";
}

/// Holds a free port for as long as it lives.
class LoopbackPort {
 public:
  LoopbackPort() {
    address_.sin_family = AF_INET;
    address_.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    auto* address = reinterpret_cast<sockaddr*>(&address_);
    socklen_t size = sizeof address_;
    if (bind(socket_.number(), address, size) != 0 ||
        getsockname(socket_.number(), address, &size) != 0) {
      os::throw_errno("bind");
    }
  }

  [[nodiscard]] int number() const { return ntohs(address_.sin_port); }

 private:
  os::Descriptor socket_{socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0), "socket"};
  sockaddr_in address_{};
};

/// A real Slurm of one node with a make-believe GPU, on loopback, whose files are all in one
/// temporary folder and whose daemons end with the test.
class LoopbackSlurm : public testing::Test {
 protected:
  void SetUp() override {
    if (const std::string reason = reason_against_slurm(); !reason.empty()) {
      ASSERT_EQ(os::environment_variable("CI"), "") << reason;
      GTEST_SKIP() << reason;
    }
    configure();
    const std::string here = folder_.path();
    start({"/usr/sbin/munged", "--foreground", "--force", "--socket=" + here + "/munge.socket",
           "--key-file=" + here + "/munge.key", "--pid-file=" + here + "/munge.pid",
           "--seed-file=" + here + "/munge.seed"});
    ASSERT_TRUE(await([&] { return std::filesystem::exists(here + "/munge.socket"); }));
    start({"/usr/sbin/slurmctld", "-D"});
    start({"/usr/sbin/slurmd", "-D", "-N", "node"});
    ASSERT_TRUE(await([&] { return ask({"sinfo", "-h", "-o", "%t"}).output == "idle\n"; }));
    up_ = true;
  }

  void TearDown() override {
    if (up_) {
      ask({"scancel", "--partition=main"});
      EXPECT_TRUE(await_empty_queue());
    }
    stopped_ = true;
    for (std::future<os::ProcessResult>& daemon : daemons_) {
      const os::ProcessResult result = daemon.get();
      if (HasFailure()) {
        std::fputs(result.errors.c_str(), stderr);
      }
    }
  }

  [[nodiscard]] Environment environment() const {
    return {{"SLURM_CONF", folder_.path() / "slurm.conf"}};
  }

  os::ProcessResult ask(std::vector<std::string> command) {
    return os::run_process({.command = std::move(command), .environment = environment()});
  }

  bool await_empty_queue() {
    return await([&] {
      const os::ProcessResult queue = ask({"squeue", "-h"});
      return queue.code == 0 && queue.output.empty();
    });
  }

 private:
  /// Gives up only if a daemon has ended, or when the whole test is about to.
  bool await(const std::function<bool()>& condition) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(4);
    while (!condition()) {
      for (const std::future<os::ProcessResult>& daemon : daemons_) {
        if (daemon.wait_for(std::chrono::milliseconds(100)) == std::future_status::ready ||
            std::chrono::steady_clock::now() > deadline) {
          return false;
        }
      }
    }
    return true;
  }

  void start(std::vector<std::string> command) {
    daemons_.push_back(std::async(
        std::launch::async, os::run_process,
        os::ProcessRequest{
            .command = std::move(command), .environment = environment(), .cancelled = &stopped_}));
  }

  void configure() const {
    const os::Path& here = folder_.path();
    std::random_device random;
    os::write_file(here / "munge.key",
                   fmt::format("{:010}{:010}{:010}{:010}", random(), random(), random(), random()));
    std::filesystem::permissions(here / "munge.key", std::filesystem::perms::owner_read);
    std::filesystem::create_directory(here / "spool");
    os::write_file(here / "gres.conf", "Name=gpu File=/dev/null\n");
    const std::string host = name_of_this_host();
    const LoopbackPort controller;
    const LoopbackPort node;
    os::write_file(here / "slurm.conf",
                   fmt::format(R"(ClusterName=test
SlurmctldHost={0}(127.0.0.1)
SlurmctldPort={1}
SlurmdPort={2}
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser={3}
SlurmdUser={3}
AuthInfo=socket={4}/munge.socket
StateSaveLocation={4}
SlurmdSpoolDir={4}/spool
SlurmctldPidFile={4}/slurmctld.pid
SlurmdPidFile={4}/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MailProg=/bin/true
SelectType=select/cons_tres
SchedulerParameters=batch_sched_delay=0,sched_min_interval=0,sched_interval=1
SlurmdParameters=config_overrides
GresTypes=gpu
NodeName=node NodeHostname={0} NodeAddr=127.0.0.1 CPUs=2 Gres=gpu:1
PartitionName=main Nodes=node Default=YES
)",
                               host.substr(0, host.find('.')), controller.number(), node.number(),
                               getpwuid(geteuid())->pw_name, here.string()));
  }

  os::ScratchFolder folder_;
  bool up_ = false;
  std::atomic<bool> stopped_ = false;
  std::vector<std::future<os::ProcessResult>> daemons_;
};

TEST_F(LoopbackSlurm, AnArrayAndItsMergeEqualALocalRun) {
  using testing::HasSubstr;
  using testing::Not;
  const SmallClass group;
  const std::string seed = "90210447113377";
  const os::Path file = group.path("our course.toml");
  os::write_file(file, "seed = " + seed + "\npoints.vector_add = 4\n");
  const std::string out = "term's 100%a $marks";

  const os::ProcessResult refused =
      group.grade(out, {"--slurm", "2", "--sbatch=--partition=absent"}, environment());
  EXPECT_EQ(refused.code, 2);
  EXPECT_THAT(refused.errors, HasSubstr("invalid partition"));

  const os::ProcessResult run = group.grade(
      out,
      {"--course", file, "--slurm", "2", "--gres", "gpu:1", "--device", "cpu", "--sbatch=--hold"},
      environment());
  ASSERT_EQ(run.code, 0) << run.errors;
  EXPECT_THAT(run.output, HasSubstr("Submitted 2 shards"));
  const auto describe = [&](const char* name) {
    return ask({"squeue", "-h", "-n", name, "-o", "%K %b %E"}).output;
  };
  EXPECT_THAT(describe("gpulab-shard"), testing::ContainsRegex("^1-2 .*gpu:1"));
  EXPECT_THAT(describe("gpulab-merge"),
              testing::AllOf(HasSubstr("afterany:"), Not(HasSubstr("gpu"))));
  EXPECT_THAT(ask({"scontrol", "show", "job"}).output + group.read(out + "/slurm/shard.sh") +
                  group.read(out + "/slurm/merge.sh"),
              Not(HasSubstr(seed)));

  ask({"scontrol", "release", join(split_lines(ask({"squeue", "-h", "-o", "%F"}).output), ",")});
  ASSERT_TRUE(await_empty_queue());
  EXPECT_THAT(group.read(out + "/slurm/shard-2.log"), HasSubstr("Shard 2/2 on"));
  EXPECT_THAT(group.read(out + "/slurm/merge.log"), HasSubstr("Merged 2 shards."));
  ASSERT_EQ(group.grade("local", {"--course", file}).code, 0);
  EXPECT_EQ(group.exports(out), group.exports("local"));
}

}  // namespace
}  // namespace gpulab::test
