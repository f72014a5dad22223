#include <gmock/gmock.h>

#include <future>
#include <nlohmann/json.hpp>

#include "base/os/scratch.hpp"
#include "base/text/text.hpp"
#include "grader/marking/digest.hpp"
#include "grader/marking/keys.hpp"
#include "grader/marking/shards.hpp"
#include "grader/tests/support/small_class.hpp"
#include "report/progress_line.hpp"
#include "tests/support/kernels.hpp"

namespace gpulab::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

TEST(StoreKeys, TheDigestIsSha256AndKnowsItsBorders) {
  EXPECT_EQ(digest_of({}), "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855");
  EXPECT_NE(digest_of({"ab", "c"}), digest_of({"a", "bc"}));
}

TEST(StoreKeys, TheHarnessFollowsProgramsAndHeadersButNoStub) {
  const ScratchTree tree;
  const Course course(tree.root(), {});
  std::set<std::string> digests{harness_digest(course, tree.root() / "bin")};
  for (const char* file :
       {"bin/gpulab", "bin/gpulab-device", "bin/gpulab-launch", "bin/gpulab-host",
        "bin/libgpulab-recorder.so", "labs/10-host/definition/supply.hpp", "kernels/more.h",
        "labs/00-first-steps/given.hpp", "common/workers/host/answer/call.hpp"}) {
    for (const char* content : {"old", "new"}) {
      tree.write(file, content);
      EXPECT_TRUE(digests.insert(harness_digest(course, tree.root() / "bin")).second) << file;
    }
  }
  const std::string last = harness_digest(course, tree.root() / "bin");
  tree.write("bin/gpulab-grader-tests", "");
  tree.write("labs/00-first-steps/vector_add.cl", right_vector_add);
  EXPECT_EQ(harness_digest(course, tree.root() / "bin"), last);
}

TEST(StoreKeys, AllThatAVerdictDependsOnChangesThem) {
  const CheckSettings plain{.outputs_only = false};
  std::vector<CheckSettings> others(4, plain);
  others[0].seed = 2;
  others[1].outputs_only = true;
  others[2].limits.device.cpu_seconds += 1;
  others[3].limits.simulator.resident_bytes += 1;
  for (const CheckSettings& other : others) {
    EXPECT_NE(rules_digest("h", other), rules_digest("h", plain));
  }
  EXPECT_NE(rules_digest("g", plain), rules_digest("h", plain));

  const auto key = [](const char* rules, const char* name, const char* path,
                      std::string_view text) {
    return check_key(rules, {.name = name}, make_source(path, text, {}));
  };
  const std::string first = key("r", "e", "a.cl", "int a;\n");
  EXPECT_EQ(key("r", "e", "b/a.cl", "int a;\r\n"), first);
  EXPECT_NE(key("s", "e", "a.cl", "int a;\n"), first);
  EXPECT_NE(key("r", "f", "a.cl", "int a;\n"), first);
  EXPECT_NE(key("r", "e", "a.cl", "int b;\n"), first);
  EXPECT_NE(key("r", "e", "a.cl", std::string(most_source_bytes + 1, ' ')),
            key("r", "e", "a.cl", ""));
}

TEST(StoredResults, OnlyAWholeRecordOfAFinishedCheckComesBack) {
  const os::ScratchFolder folder;
  CheckSettings settings;
  const ResultStore store(folder.path(), device_digest(settings));
  Result result;
  result.output = {10.0 / 3, 6};
  store.keep("key", result);
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));

  result.status = Status::partial;
  store.keep("key", result);
  EXPECT_EQ(store.find("key").value_or(Result{}).output.earned, 10.0 / 3);
  EXPECT_FALSE(store.find("other"));
  settings.device.name = "another";
  EXPECT_FALSE(ResultStore(folder.path(), device_digest(settings)).find("key"));

  const os::Path file = records_in(folder.path()).at(0);
  const std::string record = os::read_file(file);
  for (const std::string& damaged :
       {std::string(), record.substr(0, record.size() / 2), replace_all(record, "3.33", "5.33"),
        replace_all(record, "result 1", "result 2")}) {
    os::write_file(file, damaged);
    EXPECT_FALSE(store.find("key")) << damaged;
  }
}

TEST(StoredResults, KeepTheNamesOfCasesAndOpenWithoutThem) {
  const os::ScratchFolder folder;
  const ResultStore store(folder.path(), "device");
  Result result;
  result.status = Status::failed;
  result.findings = {{.title = "wrong", .case_name = "large-1", .trace_command = "gpulab trace"}};
  store.keep("key", result);
  EXPECT_EQ(store.find("key").value().findings.at(0).case_name, "large-1");

  const os::Path record = os::list_folder(os::list_folder(folder.path()).at(0)).at(0);
  const std::string text = os::read_file(record);
  const std::string body =
      replace_all(replace_all(text.substr(text.find('\n') + 1), R"("case_name":"large-1",)", ""),
                  R"(,"trace_command":"gpulab trace")", "");
  os::write_file(record, "gpulab result 1 " + digest_of({"key", "device", body}) + "\n" + body);
  const Finding older = store.find("key").value().findings.at(0);
  EXPECT_EQ(older.title, "wrong");
  EXPECT_EQ(older.case_name + older.trace_command, "");
}

TEST(GradingProgress, TellsTheTimeLeftOnceItCan) {
  using std::chrono::seconds;
  EXPECT_EQ(time_left_text(seconds(1), 1, 100), "");
  EXPECT_EQ(time_left_text(seconds(60), 0, 100), "");
  EXPECT_EQ(time_left_text(seconds(60), 75, 100), ", about 20 seconds left");
  EXPECT_EQ(time_left_text(seconds(60), 10, 100), ", about 9 minutes left");
}

TEST(StoredGrading, ARegradeRunsOnlyWhatChangedOrWasDamaged) {
  const SmallClass group;
  // A kernel that runs on the device, such as its trial, leaves a folder in PoCL's cache.
  const auto reaches_device = [&](const char* cache, const char* summary) {
    EXPECT_THAT(
        group.grade("out", {"--no-sandbox"}, {{"POCL_CACHE_DIR", group.path(cache)}}).output,
        HasSubstr(summary));
    return std::ranges::any_of(os::list_folder(group.path(cache)),
                               [](const os::Path& entry) { return is_directory(entry); });
  };
  EXPECT_TRUE(reaches_device("first cache", "Ran 6 checks, and found 0"));
  EXPECT_THAT(group.read("out/feedback/s0.txt"), HasSubstr("\nvector_add.cl:"));
  EXPECT_THAT(group.read("out/feedback/twin.txt"), HasSubstr("\nwork/vector_add.cl:"));
  const std::string first = group.exports("out");

  EXPECT_FALSE(reaches_device("second cache", "Ran 0 checks, and found 6"));
  EXPECT_EQ(group.exports("out"), first);

  os::write_file(records_in(group.path("out/store")).at(0), "gpulab res");
  group.hand_in("late", "// late");
  std::filesystem::remove_all(group.path("the class/twin"));
  os::write_file(group.path("out/feedback/my notes.txt"), "mine");
  EXPECT_THAT(group.grade("out", {"--no-sandbox"}).output, HasSubstr("Ran 2 checks, and found 5"));
  EXPECT_FALSE(std::filesystem::exists(group.path("out/feedback/twin.txt")));
  EXPECT_EQ(group.read("out/feedback/my notes.txt"), "mine");

  // An answer that ran unconfined could have read its solution.
  EXPECT_THAT(group.grade("out").output, HasSubstr("Ran 7 checks, and found 0"));
}

TEST(StoredGrading, TwoRunsAtOnceAndAFullDiskLeaveTheMarksWhole) {
  const SmallClass group;
  auto other = std::async(std::launch::async, [&] { return group.grade("out"); });
  EXPECT_EQ(group.grade("out").code, 0);
  EXPECT_EQ(other.get().code, 0);
  const std::string whole = group.exports("out");
  EXPECT_THAT(whole, HasSubstr("twin,twin,"));

  const os::Path record = records_in(group.path("out/store")).at(0);
  std::filesystem::remove(record);
  std::filesystem::create_symlink("/dev/full", record);
  const os::ProcessResult stopped = group.grade("out");
  EXPECT_EQ(stopped.code, 2);
  EXPECT_THAT(stopped.errors, AllOf(HasSubstr("cannot write"), HasSubstr("Make room")));
  EXPECT_EQ(group.exports("out"), whole);

  std::filesystem::remove(record);
  EXPECT_THAT(group.grade("out").output, HasSubstr("Ran 1 check, and found 5"));
  EXPECT_EQ(group.exports("out"), whole);
}

TEST(StoredGrading, TheCourseFileMarksAndAStudentCanRepeatIt) {
  const SmallClass group;
  const std::string seed = "90210447113377";
  const os::Path file = group.path("course.toml");
  os::write_file(file, "seed = " + seed + "\n");
  const os::ProcessResult run = group.grade("out", {"--course", file});
  EXPECT_THAT(run.output + run.errors, Not(HasSubstr(seed)));
  for (const auto& entry : std::filesystem::recursive_directory_iterator(group.path("out"))) {
    EXPECT_FALSE(entry.is_regular_file() && contains(os::read_file(entry), seed)) << entry;
  }

  const auto expect_repeated = [&](const std::string& option, const std::string& value) {
    auto graded = nlohmann::json::parse(group.read("out/results.json"))["students"][0]["exercises"];
    auto checked =
        nlohmann::json::parse(group.tree
                                  .run({"check", "--json", "--file",
                                        group.path("the class/s0/vector_add.cl"), option, value})
                                  .output)["exercises"];
    checked.at(0).at("file") = graded.at(0).at("file");
    checked.at(0)["automatic_score"] = checked.at(0).at("score");
    graded.at(0).erase("source_sha256");
    EXPECT_EQ(checked, graded);
  };
  expect_repeated("--seed", seed);

  os::write_file(file, "seed = " + seed + "\npoints.vector_add = 4\nweights.safety = 60\n");
  EXPECT_THAT(group.grade("out", {"--course", file}).output, HasSubstr("Ran 0 checks"));
  EXPECT_THAT(group.read("out/grades.csv"), HasSubstr("s0,s0,2,4,2\n"));
  expect_repeated("--course", file);

  // No record of the secret seed serves another.
  EXPECT_THAT(group.grade("out", {"--merge", "1"}).errors, HasSubstr("6 checks to go"));
  EXPECT_THAT(group.grade("out", {"--course", file, "--seed", "5"}).errors,
              HasSubstr("each give a seed"));
}

TEST(ShardCalls, BadOnesAreRefused) {
  const SmallClass group;
  const auto complaint = [&](std::vector<std::string> more, Environment environment = {}) {
    more.emplace_back("--outputs-only");
    const os::ProcessResult run = group.grade("out", more, std::move(environment));
    EXPECT_EQ(run.code, 2);
    return run.errors;
  };
  for (const char* shard : {"0/2", "3/2", "2", "1/", "/2", "-1/2", "1/2x", "1/1001"}) {
    EXPECT_THAT(complaint({std::string("--shard=") + shard}), HasSubstr("--shard takes I/N"));
  }
  EXPECT_THAT(complaint({"--shard", "1/2", "--merge", "2"}), HasSubstr("only one of"));
  EXPECT_THAT(complaint({"--merge", "1001"}), HasSubstr("up to 1000"));
  EXPECT_THAT(complaint({"--gres", "gpu:1"}), HasSubstr("go with --slurm"));
  const Environment no_slurm{{"PATH", group.path("nowhere")}};
  EXPECT_THAT(complaint({"--slurm", "2", "--seed", "7"}, no_slurm), HasSubstr("in a course file"));
  EXPECT_THAT(complaint({"--slurm", "2"}, no_slurm), HasSubstr("needs sbatch"));
}

TEST(ShardedGrading, AMergeNamesWhatIsMissingAndThenEqualsALocalRun) {
  const SmallClass group;
  const Environment no_device{{"GPULAB_DEVICE", "no such device"}};
  const auto merge = [&](std::vector<std::string> more = {}) {
    more.insert(more.end(), {"--merge", "2"});
    return group.grade("out", more, no_device);
  };
  // Keys change with each build, and with them the shard that a check falls to.
  const os::ProcessResult early = merge();
  EXPECT_EQ(early.code, 2);
  const bool second_owes = contains(early.errors, "shard 2/2 has not run");
  const std::string last = second_owes ? "2/2" : "1/2";

  EXPECT_EQ(group.grade("out", {"--shard", second_owes ? "1/2" : "2/2"}).code, 0);
  const os::ProcessResult partial = merge();
  EXPECT_EQ(partial.code, 2);
  EXPECT_THAT(partial.errors, HasSubstr("shard " + last + " has not run"));
  EXPECT_THAT(
      group.read("out/grades.csv"),
      AllOf(testing::ContainsRegex(",unchecked,(10|7.5),unchecked"), Not(HasSubstr(",0,"))));

  // On a disk of its own.
  EXPECT_EQ(group.grade("far", {"--shard", last}).code, 0);
  std::filesystem::copy(group.path("far/store"), group.path("out/store"),
                        std::filesystem::copy_options::recursive);
  EXPECT_THAT(merge({"--seed", "2"}).errors, HasSubstr("other settings"));
  EXPECT_EQ(merge().code, 0);
  ASSERT_EQ(group.grade("local").code, 0);
  EXPECT_EQ(group.exports("out"), group.exports("local"));

  std::filesystem::remove(records_in(group.path("out/store")).at(0));
  EXPECT_THAT(merge().errors, HasSubstr("has not finished: 1 check to go"));
}

}  // namespace
}  // namespace gpulab::test
