#pragma once

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "base/text/text.hpp"
#include "grader/lms/csv.hpp"
#include "tests/support/scratch_tree.hpp"

namespace gpulab::test {

/// An instructor's folder, in which the real program grades vector_add in the simulator alone.
class TermOffice : public testing::Test {
 protected:
  /// They earn 10, 0 and 0 points.
  const std::string right = right_vector_add;
  const std::string wrong = replace_all(right, "p[i] + q[i]", "p[i] - q[i]");
  const std::string broken = replace_all(right, "q[i];", "q[i]");

  void write(const os::Path& relative, std::string_view text) const { tree_.write(relative, text); }
  [[nodiscard]] os::Path path(const os::Path& relative) const { return tree_.root() / relative; }
  [[nodiscard]] std::string read(const os::Path& relative) const {
    return os::read_file(path(relative));
  }
  [[nodiscard]] bool has(const os::Path& relative) const {
    return std::filesystem::exists(path(relative));
  }
  void hand_in(const std::string& student, const std::string& answer) const {
    write("class/" + student + "/vector_add.cl", answer);
  }

  /// Paths start at the instructor's folder.
  os::ProcessResult run(std::vector<std::string> words) const {
    os::ProcessRequest request = tree_.request(std::move(words));
    request.command.insert(request.command.begin(), {"env", "-C", tree_.root()});
    return os::run_process(request);
  }
  os::ProcessResult grade(std::vector<std::string> more = {}, const std::string& input = "class",
                          const std::string& output = "marks") const {
    more.insert(more.begin(),
                {"grade", input, "--out", output, "--only", "vector_add", "--device", "none"});
    return run(std::move(more));
  }
  /// What a run says that must stop before it has written anything.
  [[nodiscard]] std::string refusal(const std::vector<std::string>& more) const {
    const os::ProcessResult result = grade(more, "class", "refused");
    EXPECT_EQ(result.code, 2);
    EXPECT_FALSE(has("refused/grades.csv"));
    return result.errors;
  }

  /// "id=cell" for each row, from the column with this title.
  [[nodiscard]] std::string column(const std::string& title,
                                   const os::Path& file = "marks/grades.csv") const {
    const std::vector<CsvRow> rows = parse_csv(read(file), ',');
    const std::vector<CsvCell>& titles = rows.at(0).cells;
    const auto place =
        static_cast<std::size_t>(std::ranges::find(titles, title, &CsvCell::text) - titles.begin());
    std::vector<std::string> cells;
    for (auto row = rows.begin() + 1; row != rows.end(); ++row) {
      cells.push_back(row->cells.at(0).text + "=" + row->cells.at(place).text);
    }
    return join(cells, " ");
  }
  [[nodiscard]] nlohmann::json results() const {
    return nlohmann::json::parse(read("marks/results.json"));
  }

  /// Makes the folder a clone if it is none, and commits the answer at this time.
  void commit(const os::Path& folder, const std::string& answer, const std::string& time) const {
    write(folder / "labs/00-first-steps/vector_add.cl", answer);
    for (std::vector<std::string> words : std::vector<std::vector<std::string>>{
             {"init", "-q"}, {"add", "-A"}, {"commit", "-q", "-m", "Work"}}) {
      words.insert(words.begin(), {"git", "-C", path(folder), "-c", "user.name=student", "-c",
                                   "user.email=student@example.org", "-c", "commit.gpgsign=false"});
      const os::ProcessResult result =
          os::run_process({.command = words, .environment = {{"GIT_COMMITTER_DATE", time}}});
      ASSERT_EQ(result.code, 0) << result.errors;
    }
  }

 private:
  ScratchTree tree_;
};

}  // namespace gpulab::test
