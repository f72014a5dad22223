#include <gmock/gmock.h>

#include <iomanip>
#include <sstream>

#include "grader/cli/instructor_commands.hpp"
#include "grader/tests/support/markdown.hpp"
#include "judge/result.hpp"
#include "tests/support/kernels.hpp"
#include "tests/support/scratch_tree.hpp"

// Keeps the README, docs/, the handouts and the solutions' notes true to the program.

namespace gpulab::test::manual {
namespace {

namespace fs = std::filesystem;
using testing::Contains;
using testing::HasSubstr;
using Words = std::vector<std::string>;

os::Path top() { return built_in_root; }

Markdown page_at(const os::Path& path) { return Markdown(os::read_file(top() / path)); }

/// By path from the top. It asks no git, since the kit may have come as an archive.
std::map<os::Path, Markdown> all_pages() {
  std::map<os::Path, Markdown> pages{{"README.md", page_at("README.md")}};
  for (const char* folder : {"common", "docs", "grader", "kernels", "labs", "solutions"}) {
    for (const os::Path& path : fs::recursive_directory_iterator(top() / folder)) {
      if (path.extension() == ".md") {
        pages.emplace(path.lexically_relative(top()), page_at(path));
      }
    }
  }
  return pages;
}

/// A template's links are meant for the place that it is copied to.
os::Path folder_of(const os::Path& page) {
  if (page.parent_path() == "grader/authoring/scaffold") {
    return "labs/12-new";
  }
  return page.filename().string().ends_with("-readme.md") ? "" : page.parent_path();
}

bool is_placeholder(const std::string& word) {
  return word.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ_") == std::string::npos;
}

/// The words after each "gpulab" that starts a command in this line of shell.
std::vector<Words> calls_in(std::string line) {
  for (const char* notation : {"[", "]", "…", "..."}) {
    line = replace_all(line, notation, "");
  }
  std::vector<Words> commands(1);
  std::istringstream stream(line);
  for (std::string word; stream >> std::quoted(word) && !word.starts_with('#');) {
    if (word == "&&" || word == "|" || word == ">" || word == "$") {
      commands.emplace_back();
    } else if (!commands.back().empty() || !contains(word, "=")) {
      commands.back().push_back(word);
    }
  }
  std::vector<Words> calls;
  for (const Words& words : commands) {
    if (!words.empty() &&
        (words[0] == "gpulab" || words[0] == "./gpulab" || words[0].ends_with("bin/gpulab"))) {
      calls.emplace_back(words.begin() + 1, words.end());
    }
  }
  return calls;
}

/// Holds the calls of one page against the real command line, and runs none.
class CallReader {
 public:
  /// What is wrong with the call, or nothing. Prose may name a command without all that it needs.
  std::string fault_in(Words words, bool must_be_whole) {
    std::vector<Command> commands = all_commands();
    for (Command& command : commands) {
      for (Option& option : command.options) {
        option.required = option.required && must_be_whole;
        if (const auto at = std::find(words.begin(), words.end(), option.name);
            words.end() - at >= 2 && at[1] == "N") {
          at[1] = "1";
        }
      }
    }
    // The launcher takes this one, and these two print.
    std::erase_if(words, [](const std::string& word) {
      return word == "--yes" || word == "--help" || word == "--version";
    });
    if (!words.empty() && words.front() == "--complete") {
      return "";
    }
    try {
      const Command* command = parse_command_line(words, commands);
      for (const Option& option : command->options) {
        for (const std::string& value : values_of(option)) {
          require_sound(option, value);
        }
      }
      return "";
    } catch (const std::runtime_error& error) {
      return error.what();
    }
  }

 private:
  static Words values_of(const Option& option) {
    if (std::string* const* text = std::get_if<std::string*>(&option.target)) {
      return {**text};
    }
    Words* const* list = std::get_if<Words*>(&option.target);
    return list == nullptr ? Words{} : **list;
  }

  void require_sound(const Option& option, const std::string& value) {
    if (is_placeholder(value) || made_.contains(value)) {
      return;
    }
    if (option.kind() == "NAME") {
      made_.insert(value);
    } else if (option.kind() == "SELECTOR") {
      std::ignore = course_.select({value});
    } else if (option.kind() == "EXERCISE") {
      std::ignore = course_.select_one(value);
    } else if ((value.starts_with("solutions/") || value.starts_with("grader/")) &&
               !fs::exists(top() / value)) {
      throw std::runtime_error("there is no " + value);
    }
  }

  Course course_ = Course::built_in();
  /// The exercises that the page has made with `gpulab new`, and the one of its templates.
  std::set<std::string> made_{"new_exercise"};
};

TEST(Manual, EveryLinkLeadsToAFileAndAHeading) {
  const auto pages = all_pages();
  std::size_t followed = 0;
  for (const auto& [path, page] : pages) {
    for (const std::string& link : page.links) {
      if (contains(link, "://")) {
        continue;
      }
      const std::string file = link.substr(0, link.find('#'));
      const os::Path target = file.empty() ? path : (folder_of(path) / file).lexically_normal();
      EXPECT_TRUE(fs::exists(top() / target)) << path << " links to " << link;
      if (file != link && pages.contains(target)) {
        EXPECT_THAT(pages.at(target).anchors, Contains(link.substr(file.size() + 1))) << path;
      }
      ++followed;
    }
  }
  EXPECT_GT(followed, 100U);
}

TEST(Manual, EveryCallParses) {
  std::size_t parsed = 0;
  for (const auto& entry : all_pages()) {
    CallReader reader;
    const auto read = [&](const std::string& line, bool must_be_whole) {
      for (const Words& words : calls_in(line)) {
        EXPECT_EQ(reader.fault_in(words, must_be_whole), "") << entry.first << ": " << line;
        ++parsed;
      }
    };
    for (const Markdown::Block& block : entry.second.blocks) {
      for (const std::string& line : split_lines(replace_all(block.text, "\\\n", " "))) {
        read(line, true);
      }
    }
    for (const std::string& span : entry.second.spans) {
      read(span, false);
    }
  }
  EXPECT_GT(parsed, 100U);
}

TEST(Manual, AFaultyCallWouldBeNoticed) {
  for (const char* line : {"./gpulab chekc", "gpulab check --jsno", "A=b ./gpulab check no_such",
                           "cd x && gpulab hint 07", "gpulab grade class", "gpulab check --seed x",
                           "gpulab handout a --only 99", "gpulab check --file solutions/a.cl"}) {
    EXPECT_NE(CallReader().fault_in(calls_in(line).at(0), true), "") << line;
  }
}

TEST(Manual, TheReadmesTableHasEveryPage) {
  const std::string readme = os::read_file(top() / "README.md");
  const std::vector<os::Path> pages = os::list_folder(top() / "docs");
  ASSERT_GT(pages.size(), 10U);
  for (const os::Path& path : pages) {
    EXPECT_TRUE(path.extension() != ".md" ||
                contains(readme, "](docs/" + path.filename().string() + ") |"))
        << path.filename();
  }
}

TEST(Manual, ScoringHasARowForEveryCode) {
  const std::string scoring = os::read_file(top() / "docs/scoring.md");
  for (const std::string code : code_names) {
    EXPECT_TRUE(contains(scoring, "\n| `" + code + "` |")) << code;
  }
}

TEST(ManualsSample, TheReadmesFindingIsWhatTheProgramPrints) {
  os::ProcessRequest request =
      ScratchTree().request({"check", "--file", "reduce_sum.cl"}, {{"GPULAB_ROOT", top()}});
  request.command.insert(request.command.begin(),
                         {"env", "-C", top() / "grader/example-class/student-02"});
  const std::string printed = os::run_process(request).output;
  ASSERT_THAT(printed, HasSubstr("error: data race"));
  EXPECT_THAT(page_at("README.md").blocks,
              Contains(testing::Field(&Markdown::Block::text, printed)))
      << printed;
}

}  // namespace
}  // namespace gpulab::test::manual
