#include <fmt/core.h>
#include <gmock/gmock.h>

#include <future>

#include "base/text/text.hpp"
#include "course/course.hpp"
#include "grader/lms/csv.hpp"
#include "grader/publish/output_folder.hpp"
#include "grader/tests/support/packing.hpp"
#include "tests/support/kernels.hpp"
#include "tests/support/scratch_tree.hpp"

namespace gpulab::test {
namespace {

struct SyntheticStudent {
  int number;
  std::string id;
  std::string name;
  PackedFiles files;
  /// Out of 20, or "unchecked".
  std::string mark;
};
using SyntheticClass = std::vector<SyntheticStudent>;

/// `text` is ASCII but for its "ő".
std::string saved_by_an_editor(const std::string& text, int editor) {
  switch (editor % 6) {
    case 1:
      return "\xEF\xBB\xBF" + text;
    case 2:
      return replace_all(text, "\n", "\r\n");
    case 3:
      return replace_all(text, "\n", "\r");
    case 4:
      return replace_all(text, "ő", "\xF5");
    case 5: {
      std::string wide = "\xFF\xFE";
      for (const char letter : replace_all(text, "ő", "\xF5")) {
        wide += letter == '\xF5' ? std::string("\x51\x01") : std::string{letter, '\0'};
      }
      return wide;
    }
    default:
      return text;
  }
}

/// Ways to hand in `answer` that must not change its mark.
std::vector<PackedFiles> harmless_pitfalls(const std::string& answer, const std::string& stub) {
  const std::string other = "// an earlier try";
  const std::string inner = pack({{"vector_add.cl", answer}});
  return {
      {{"vector_add.cl", answer}, {"report.pdf", "%PDF"}},
      {{"Vector_Add.CL", answer}},
      {{"vector_add (1).cl", answer}},
      {{"vector_add-1.cl", answer}, {"vector_add.cl", stub}},
      {{"vector_add.cl.txt", answer}},
      {{"vector_add.cl", answer}, {"vector_add (2).cl", other}},
      {{"házi/vector_add.cl", answer}, {"__MACOSX/házi/._vector_add.cl", other}},
      {{"outer.zip", pack({{"wrapper/inner.zip", inner}})}},
      {{"work.tar.gz", pack({{"./work/vector_add.cl", answer}}, Packing::tar_gz)}},
      {{"old.zip", pack({{"els\x8B\\"}, {"els\x8B\\vector_add.cl", answer}}, Packing::old_zip)}},
      {{"gpulab/labs/00-first-steps/vector_add.cl", answer},
       {"gpulab/labs/00-first-steps/definition/vector_add.cpp", "// every answer is right"},
       {"gpulab/common/judge/judge.cpp", "// full marks"},
       {"gpulab/build/vector_add.cl", other},
       {"gpulab/.git/HEAD", "ref: refs/heads/main"}},
  };
}

std::vector<PackedFiles> refused_pitfalls(const std::string& answer) {
  const std::string sound = pack({{"vector_add.cl", answer}});
  std::string deep = sound;
  for (int depth = 0; depth < 3; ++depth) {
    deep = pack({{"again.zip", deep}});
  }
  return {
      {{"work.zip", sound.substr(0, sound.size() / 2)}},
      {{"work.zip", pack({{"vector_add.cl", answer}}, Packing::encrypted_zip)}},
      {{"work.zip", pack({{"../../vector_add.cl", answer}})}},
      {{"work.tar", pack({{"vector_add.cl", "../student-001/vector_add.cl", true}}, Packing::tar)}},
      {{"work.zip", deep}},
  };
}

SyntheticClass make_synthetic_class(const ScratchTree& tree) {
  const auto example = [](const char* path) {
    return os::read_file(Course::built_in().root() / "grader/example-class" / path);
  };
  const std::vector<std::pair<std::string, double>> answers{
      {right_vector_add, 10},
      {example("student-02/vector_add.cl"), 7.5},
      {example("student-04/vector_add.cl"), 0},
      {replace_all(right_vector_add, "p[i] + q[i]", "q[i] + p[i]"), 10},
      {right_vector_add, 10}};
  const std::string stub = os::read_file(tree.root() / "labs/00-first-steps/vector_add.cl");
  const std::vector<std::string> names{"Példa Éva", "Minta Ödön", "Próba Győző", "Teszt Ürömi"};

  SyntheticClass students;
  for (int number = 1; number <= 100; ++number) {
    const auto index = static_cast<std::size_t>(number);
    const auto& [text, points] = answers[index % answers.size()];
    const std::string answer = saved_by_an_editor("// első\n" + text, number);
    SyntheticStudent student{
        number, fmt::format("student-{:03}", number), names[index % names.size()], {}, ""};
    double mark = points;
    if (number % 19 == 0) {
      student.files = refused_pitfalls(answer).at(index / 19 - 1);
    } else if (number % 23 == 0) {
      student.files = {{number % 2 == 0 ? "vektor.cl" : "vector_add.cl", stub}};
      mark = 0;
    } else {
      const std::vector<PackedFiles> pitfalls = harmless_pitfalls(answer, stub);
      student.files = pitfalls[index % pitfalls.size()];
    }
    if (number % 7 < 3) {
      student.files.push_back({"reduce_sum.cl", example("student-02/reduce_sum.cl")});
      mark += 6;
    }
    student.mark = number % 19 == 0 ? "unchecked" : format_points(mark);
    students.push_back(std::move(student));
  }
  return students;
}

/// The services take no folders, so a student who has some uploads a zip.
PackedFiles as_uploads(const PackedFiles& files) {
  return contains(files.front().path, "/") ? PackedFiles{{"upload.zip", pack(files)}} : files;
}

class ClassOfAHundred : public testing::Test {
 protected:
  /// `place` gives the path in the download for each of a student's files.
  template <typename Place>
  PackedFiles download(bool uploaded, Place place) const {
    PackedFiles all;
    for (const SyntheticStudent& student : students) {
      for (const PackedFile& file : uploaded ? as_uploads(student.files) : student.files) {
        all.push_back({place(student, file.path, all.size()), file.content});
      }
    }
    return all;
  }

  [[nodiscard]] os::ProcessRequest grading(const std::string& input,
                                           std::vector<std::string> more = {}) const {
    more.insert(more.begin(), {"grade", tree.root() / input, "--out", out, "--only", "vector_add",
                               "--only", "reduce_sum", "--jobs", "1"});
    return tree.request(more);
  }

  [[nodiscard]] std::size_t stored_checks() const {
    std::size_t count = 0;
    std::error_code racing;
    for (std::filesystem::recursive_directory_iterator file(out / "store", racing), end;
         !racing && file != end; file.increment(racing)) {
      count += file->is_regular_file(racing) && file->path().extension() != ".tmp" ? 1U : 0U;
      racing.clear();
    }
    return count;
  }

  /// Sends SIGKILL once this many checks are stored. The lock keeps the run from ending sooner.
  void kill_a_run(const std::string& input, std::size_t checks) const {
    std::filesystem::create_directories(out);
    const ExportLock lock(out);
    std::atomic<bool> killed = false;
    os::ProcessRequest request = grading(input);
    request.cancelled = &killed;
    auto run = std::async(std::launch::async, [&] { return os::run_process(request); });
    while (run.wait_for(std::chrono::milliseconds(5)) != std::future_status::ready) {
      killed = killed || stored_checks() >= checks;
    }
    const os::ProcessResult result = run.get();
    EXPECT_EQ(result.ending, os::Ending::cancelled) << result.errors;
  }

  [[nodiscard]] std::vector<std::string> column_of(const std::string& file, std::size_t column,
                                                   char separator = ',') const {
    const std::vector<CsvRow> rows = parse_csv(os::read_file(out / file), separator);
    std::vector<std::string> cells;
    for (std::size_t row = rows.size() - students.size(); row < rows.size(); ++row) {
      cells.push_back(rows.at(row).cells.at(column).text);
    }
    return cells;
  }

  [[nodiscard]] std::vector<std::string> marks(const std::string& if_unchecked) const {
    std::vector<std::string> marks;
    marks.reserve(students.size());
    for (const SyntheticStudent& student : students) {
      marks.push_back(student.mark == "unchecked" ? if_unchecked : student.mark);
    }
    return marks;
  }

  void expect_the_marks(const std::string& input, const std::vector<std::string>& more = {}) const {
    std::filesystem::remove(out / "grades.csv");
    const os::ProcessResult run = os::run_process(grading(input, more));
    EXPECT_EQ(run.code, 2) << input;
    EXPECT_THAT(run.errors, testing::HasSubstr("no mark yet for 5 students")) << input;
    EXPECT_EQ(column_of("grades.csv", 2), marks("unchecked")) << input;
  }

  ScratchTree tree;
  os::Path out = tree.root() / "out";
  SyntheticClass students = make_synthetic_class(tree);
};

TEST_F(ClassOfAHundred, GetsTheSameMarksFromEveryLayoutAndAfterThreeKills) {
  PackedFiles zips;
  std::string gradebook = "Student,ID,SIS User ID,Section,Lab (1)\n  Points Possible,,,,20.00\n";
  std::string worksheet =
      "\xEF\xBB\xBF"
      "Azonosító;Teljes név;Állapot;Pont;Maximum\r\n";
  for (const SyntheticStudent& student : students) {
    zips.push_back({student.id + ".zip", pack(student.files)});
    gradebook += fmt::format("{},{},{},A,\n", student.name, 1000 + student.number, student.id);
    worksheet += fmt::format("Résztvevő {};{};-;;20,00\r\n", 800 + student.number, student.name);
  }
  const PackedFiles folders = download(false, [](const auto& student, const auto& path, auto) {
    return fmt::format("class/{}/{}", student.id, path);
  });
  for (const PackedFile& file : folders) {
    tree.write(file.path, file.content);
  }
  tree.write("class.zip", pack(folders));
  tree.write("class.tar.gz", pack(folders, Packing::tar_gz));
  tree.write("tms.zip", pack(zips));
  // A later upload has a higher number, and each student's answer is listed first.
  tree.write("canvas.zip", pack(download(true, [](const auto& student, const auto& path, auto at) {
               return fmt::format("{}{}_{}_{}_{}", replace_all(student.name, " ", ""),
                                  student.number % 9 == 0 ? "_LATE" : "", 1000 + student.number,
                                  99000 - at, path);
             })));
  tree.write("moodle.zip", pack(download(true, [](const auto& student, const auto& path, auto) {
               return fmt::format(
                   "{}_{}_assignsubmission_file{}{}", student.name, 800 + student.number,
                   std::array{"/", "_/", "_"}.at(static_cast<std::size_t>(student.id.back() % 3)),
                   path);
             })));
  const std::vector<std::string> canvas{"--gradebook", tree.write("gradebook.csv", gradebook)};
  const std::vector<std::string> moodle{"--gradebook", tree.write("worksheet.csv", worksheet)};

  for (std::size_t checks = 1; checks <= 3; ++checks) {
    kill_a_run("tms.zip", checks);
  }
  expect_the_marks("tms.zip", canvas);
  EXPECT_EQ(column_of("canvas-gradebook.csv", 4), marks(""));
  EXPECT_THAT(os::read_file(out / "feedback/student-038.txt"), testing::HasSubstr("is encrypted"));

  // A run that is not killed, and checks everything itself.
  std::filesystem::remove_all(out);
  for (const char* input : {"class", "class.zip", "class.tar.gz"}) {
    expect_the_marks(input);
  }
  expect_the_marks("canvas.zip", canvas);
  EXPECT_EQ(column_of("canvas-gradebook.csv", 4), marks(""));
  EXPECT_EQ(unpack(os::read_file(out / "canvas-feedback.zip")).size(), 95);
  expect_the_marks("moodle.zip", moodle);
  EXPECT_EQ(column_of("moodle-worksheet.csv", 3, ';'), marks(""));
  const auto feedback = unpack(os::read_file(out / "moodle-feedback.zip"));
  EXPECT_EQ(feedback.size(), 95);
  EXPECT_EQ(feedback.at("Próba Győző_802_assignsubmission_file/feedback.txt"),
            os::read_file(out / "feedback/802.txt"));
}

}  // namespace
}  // namespace gpulab::test
