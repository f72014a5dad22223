#pragma once

#include <cctype>
#include <set>
#include <string>
#include <vector>

#include "base/text/text.hpp"

namespace gpulab::test {

/// What the manual's tests need of a page, in as much of Markdown as the manual uses.
class Markdown {
 public:
  struct Block {
    std::string language;
    std::string text{};
  };

  explicit Markdown(const std::string& text) {
    std::string paragraph;
    bool fenced = false;
    for (const std::string& line : split_lines(text + "\n\n")) {
      const bool fence = trim(line).starts_with("```");
      if (fence && !fenced) {
        blocks.push_back({std::string(trim(line).substr(3))});
      } else if (fenced && !fence) {
        blocks.back().text += line + "\n";
      } else if (!fence) {
        paragraph += std::string(trim(line)) + " ";
        if (line.starts_with('#')) {
          add_anchor(line.substr(line.find(' ') + 1));
        }
      }
      if (fence || line.empty()) {
        read_paragraph(paragraph);
        paragraph.clear();
      }
      fenced = fenced != fence;
    }
  }

  std::vector<Block> blocks;
  /// Code within a line of prose.
  std::vector<std::string> spans;
  std::vector<std::string> links;
  std::set<std::string> anchors;

 private:
  /// As GitHub makes it from a heading.
  void add_anchor(const std::string& heading) {
    std::string anchor;
    for (const char letter : lower_case(replace_all(heading, " ", "-"))) {
      if (letter == '-' || letter == '_' || std::ispunct(static_cast<unsigned char>(letter)) == 0) {
        anchor += letter;
      }
    }
    std::string unique = anchor;
    for (int repeat = 1; !anchors.insert(unique).second; ++repeat) {
      unique = anchor + "-" + std::to_string(repeat);
    }
  }

  void read_paragraph(const std::string& text) {
    for (std::size_t at = 0; at < text.size(); ++at) {
      const bool code = text[at] == '`';
      if (code || text.compare(at, 2, "](") == 0) {
        const std::size_t start = at + (code ? 1 : 2);
        at = std::min(text.find(code ? '`' : ')', start), text.size());
        (code ? spans : links).push_back(text.substr(start, at - start));
      }
    }
  }
};

}  // namespace gpulab::test
