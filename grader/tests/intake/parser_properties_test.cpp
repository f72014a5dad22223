#include <fmt/core.h>
#include <gtest/gtest.h>
#include <rapidcheck.h>
#include <rapidcheck/detail/TestListenerAdapter.h>

#include <set>
#include <sstream>

#include "base/text/text.hpp"
#include "base/text/unicode.hpp"
#include "grader/intake/names.hpp"
#include "grader/tests/support/services.hpp"
#include "judge/findings.hpp"

namespace gpulab::test {
namespace {

/// The seed is fixed, so that a failure comes again.
template <typename Property>
void expect_always(Property property) {
  rc::detail::TestParams parameters;
  parameters.seed = 20260901;
  parameters.maxSuccess = 500;
  parameters.maxSize = 30;
  rc::detail::TestListenerAdapter silent;
  const auto result =
      rc::detail::checkTestable(property, rc::detail::TestMetadata{}, parameters, silent);
  std::ostringstream message;
  rc::detail::printResultMessage(result, message);
  EXPECT_TRUE(result.template is<rc::detail::SuccessResult>()) << message.str();
}

using Pieces = std::vector<std::string>;

std::string draw_one(const Pieces& pieces) { return *rc::gen::elementOf(pieces); }
int draw_number(int least, int most) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(least, most + 1));
}
std::string draw_text(const Pieces& pieces) {
  return join(*rc::gen::container<Pieces>(rc::gen::elementOf(pieces)), "");
}
/// With a few bytes of any kind among the pieces.
std::string draw_noise(Pieces pieces) {
  for (int count = 0; count < 3; ++count) {
    pieces.emplace_back(1, static_cast<char>(draw_number(0, 255)));
  }
  return draw_text(pieces);
}

const Pieces name_pieces{"a", "A",  "é",    "É",    "_",    "1",   "/",    "\\",
                         ".", "..", " ",    "-",    "~2",   "(1)", ".cl",  ".txt",
                         ":", "\n", "LATE", "anon", ".tar", ".gz", "\x8B", "_assignsubmission_"};

TEST(NameProperties, APathIsPrintableAndEscapesOnlyIfItSaysSo) {
  int staying = 0;
  expect_always([&] {
    const EntryPath path = parse_entry_path(draw_noise(name_pieces));
    staying += !path.parts.empty() && !path.escapes ? 1 : 0;
    for (const std::string& part : path.parts) {
      RC_ASSERT(!part.empty() && part != "." && printable(part) == part);
      RC_ASSERT(part.find_first_of("/\\\n") == std::string::npos);
      RC_ASSERT(path.escapes || part != "..");
    }
  });
  EXPECT_GT(staying, 100);
}

TEST(NameProperties, IdsAreSafeAndUnique) {
  expect_always([] {
    Pieces names;
    for (int count = draw_number(1, 4); count > 0; --count) {
      const std::string name = draw_noise(name_pieces);
      names.insert(names.end(),
                   {name, folded_case(name), name + "~2", std::string(300, 'x') + name});
    }
    std::set<std::string> seen;
    for (const std::string& id : unique_ids(names)) {
      RC_ASSERT(!id.empty() && id.size() < 220U && id.front() != '.' && printable(id) == id);
      RC_ASSERT(id.find_first_of("/\\\n") == std::string::npos);
      seen.insert(lower_case(replace_all(id, "É", "é")));
    }
    RC_ASSERT(seen.size() == names.size());
  });
}

TEST(NameProperties, AnyNameIsSplitWithoutLoss) {
  std::array<int, 3> split{};
  expect_always([&] {
    // Noise alone hardly ever has the form of a service's name, or of an archive's.
    const std::string name = draw_noise(name_pieces) +
                             draw_one({"", "_1_2_", "_1_assignsubmission_file_"}) +
                             draw_noise(name_pieces) + draw_one({"", ".zip"});
    const std::array parsed{parse_canvas_name(name), parse_moodle_name(name)};
    for (std::size_t service = 0; service < parsed.size(); ++service) {
      if (const auto& parts = parsed.at(service)) {
        RC_ASSERT(parts->prefix + parts->file == name);
        ++split.at(service);
      }
    }
    RC_ASSERT(name.starts_with(archive_stem(name)));
    split[2] += archive_stem(name).empty() ? 0 : 1;
    RC_ASSERT(original_name(name).size() <= name.size());
  });
  for (const int count : split) {
    EXPECT_GT(count, 50);
  }
}

TEST(NameProperties, TheServicesNamesAreReadBackWhateverTheFileIsCalled) {
  expect_always([] {
    const std::string student = "s" + draw_text({"a", "ő", "7", "_x"});
    const std::string number = std::to_string(draw_number(1, 99999));
    const std::string file = draw_text(name_pieces) + "x";
    const std::string late = draw_one({"", "_LATE"});
    const LmsName canvas =
        parse_canvas_name(fmt::format("{}{}_{}_77_{}", student, late, number, file)).value();
    const LmsName moodle =
        parse_moodle_name(fmt::format("{}_{}_assignsubmission_file_{}", student, number, file))
            .value();
    for (const LmsName& name : {canvas, moodle}) {
      RC_ASSERT(name.student == student && name.number == number && name.file == file);
    }
    RC_ASSERT(canvas.late == !late.empty());
  });
}

TEST(NameProperties, CopyMarksInAnyNumberLeaveTheName) {
  expect_always([] {
    const std::string stem = draw_one({"blur", "median3x3", "scan_2"});
    const std::string marks = draw_text({" (1)", "(12)", "-1", " - Copy", " 2"});
    RC_ASSERT(original_name(stem + marks + draw_one({".cl", ".CL", ".cl.txt"})) == stem + ".cl");
  });
}

const Pieces cell_pieces{"a", "é", "1", ",", ";", "\t", "\"", "\n", "\r\n", " ", "\\"};

TEST(CsvProperties, WhatIsWrittenIsReadBack) {
  expect_always([] {
    const char separator = draw_one({",", ";", "\t"}).front();
    const std::string line_end = draw_one({"\n", "\r\n", "\r"});
    std::string bytes = draw_one({"", "\xEF\xBB\xBF"});
    std::vector<Pieces> table(static_cast<std::size_t>(draw_number(0, 4)));
    for (Pieces& row : table) {
      Pieces cells;
      for (int count = draw_number(1, 4); count > 0; --count) {
        row.push_back(draw_text(cell_pieces));
        cells.push_back(csv_cell(row.back(), {separator}));
      }
      bytes += join(cells, std::string(1, separator)) + line_end;
    }
    std::vector<Pieces> found;
    for (const CsvRow& row : parse_csv(bytes, separator)) {
      found.emplace_back();
      for (const CsvCell& cell : row.cells) {
        found.back().push_back(cell.text);
        RC_ASSERT(bytes.substr(cell.start, cell.size) == csv_cell(cell.text, {separator}));
      }
    }
    RC_ASSERT(found == table);
  });
}

TEST(CsvProperties, ASpoiltGradebookIsRefusedOrChangesInOneCell) {
  int filled = 0;
  expect_always([&] {
    std::string bytes =
        draw_one({"Student,ID,Section,Lab (5)\nPoints Possible,,,10.00\n\"A, B\",1,x,\nC,2,x,3\n",
                  "Kennung;Name;Wert;Maximum\nTeilnehmer 1;A;;10,00\nTeilnehmer 2;B;3;10,00\n"});
    const auto place = static_cast<std::size_t>(draw_number(0, static_cast<int>(bytes.size())));
    bytes.replace(place, 1, draw_noise(cell_pieces).substr(0, 3));
    Gradebook gradebook;
    try {
      gradebook = parse_gradebook(bytes, "");
    } catch (const std::runtime_error&) {
      return;
    }
    ++filled;
    const auto before = parse_csv(gradebook.bytes, gradebook.separator);
    const auto after = parse_csv(fill_gradebook(gradebook, {{0, 987.5}}), gradebook.separator);
    int changes = 0;
    RC_ASSERT(before.size() == after.size());
    for (std::size_t row = 0; row < before.size(); ++row) {
      RC_ASSERT(before[row].cells.size() == after[row].cells.size());
      for (std::size_t cell = 0; cell < before[row].cells.size(); ++cell) {
        changes += before[row].cells[cell].text == after[row].cells[cell].text ? 0 : 1;
      }
    }
    RC_ASSERT(changes == 1);
  });
  EXPECT_GT(filled, 50);
}

TEST(CompilerLogProperties, AnyLogOfAFailedBuildGivesOneToThreeErrors) {
  int warnings = 0;
  expect_always([&] {
    Build build;
    build.log = draw_noise({"error: ", "warning: ", "a.cl", "b.h", ":", ": ", "7", "-1",
                            ":3:4: ", ":-2:4: ", "99999999999", "\n", " [-W", "'_cl_", "x"});
    const std::vector<Finding> findings = compiler_findings(build);
    RC_ASSERT(!findings.empty() && findings.size() <= 3U);
    for (const Finding& finding : findings) {
      RC_ASSERT(finding.code == Code::build_error && finding.line >= 0);
    }
    build.succeeded = true;
    build.log += draw_one({"", "\ninput.cl:3:4: warning: "}) + draw_noise({"x", ": ", " [-W"});
    for (const Finding& finding : compiler_findings(build)) {
      RC_ASSERT(finding.severity == Severity::warning && finding.line >= 0);
      ++warnings;
    }
  });
  EXPECT_GT(warnings, 50);
}

TEST(CompilerLogProperties, ADiagnosticKeepsItsLineAndItsWordsInEitherOrder) {
  expect_always([] {
    const int line = draw_number(1, 100000);
    const std::string place =
        fmt::format("{}:{}:{}: ", draw_one({"input.cl", "/tmp/a b/x.cl", "<kernel>"}), line, 5);
    const std::string words = "w" + draw_text({"a", " ", "'", ":", "1", ":2:3: ", "error: ", "é"});
    Build build;
    build.log = draw_text({"  x = y;\n", "  ^\n", "1 error generated.\n"}) +
                draw_one({place + "error: ", "error: " + place}) + words + "\n";
    const std::vector<Finding> findings = compiler_findings(build);
    RC_ASSERT(findings.size() == 1U);
    RC_ASSERT(findings.front().line == line);
    RC_ASSERT(findings.front().title == words);
  });
}

}  // namespace
}  // namespace gpulab::test
