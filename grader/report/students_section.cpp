#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "explain/highlight.hpp"
#include "explain/result_html.hpp"
#include "grader/report/sections.hpp"
#include "text/text.hpp"
#include "text/unicode.hpp"

namespace gpulab {
namespace {

/// Pieces of HTML, each kept once. They stay strings until one is asked for, so that a browser
/// never has to lay out a whole class's sources.
class PiecePool {
 public:
  std::size_t add(std::string piece) {
    return places_.emplace(std::move(piece), places_.size()).first->second;
  }

  /// Elements that the browser neither shows nor runs. Escaped text has no "<" to end one.
  [[nodiscard]] std::string elements() const {
    std::string text;
    for (const auto& [piece, place] : places_) {
      text +=
          fmt::format("<script type=\"text/plain\" id=\"piece-{}\">{}</script>\n", place, piece);
    }
    return text;
  }

 private:
  std::map<std::string, std::size_t> places_;
};

/// A line of HTML for each line of the source, as far as a page can bear.
std::string source_piece(const Source& source, const Result& result) {
  constexpr std::size_t most_lines = 1000;
  constexpr std::size_t most_bytes = std::size_t{64} << 10U;
  std::string piece;
  std::size_t shown = 0;
  for (const std::string& line : highlighted_lines(source, most_lines)) {
    if (piece.size() + line.size() > most_bytes) {
      break;
    }
    piece += line + replace_all(blame_for(result, static_cast<int>(++shown)), "\n", " ") + "\n";
  }
  if (shown < source.lines.size()) {
    piece += fmt::format("<span class=\"comment\">({} not shown)</span>\n",
                         count_of(source.lines.size() - shown, "more line"));
  }
  return piece;
}

nlohmann::json answer_entry(const Result& result, const std::optional<Source>& source,
                            PiecePool& pool) {
  nlohmann::json entry;
  entry["status"] = name_of(result.status);
  entry["score"] = nullptr;
  if (result.status != Status::unchecked) {
    entry["score"] = result.points().earned;
  }
  entry["points"] = pool.add(score_card(result));
  entry["findings"] = pool.add(group_marks(result) + finding_cards(result));
  if (source) {
    entry["file"] = printable(source->path);
    entry["source"] = pool.add(source_piece(*source, result));
  }
  return entry;
}

}  // namespace

std::string students_section(const ClassReport& report) {
  PiecePool pool;
  nlohmann::json data;
  data["exercises"] = nlohmann::json::array();
  data["students"] = nlohmann::json::array();
  for (const Exercise* exercise : report.selection) {
    data["exercises"].push_back(exercise->name);
  }
  for (std::size_t place = 0; place < report.students.size(); ++place) {
    const StudentResults& student = report.students[place];
    nlohmann::json entry;
    entry["id"] = printable(student.id);
    entry["name"] = printable(student.name);
    entry["score"] = nullptr;
    if (const Total total = total_of(student.results); total.complete) {
      entry["score"] = total.points.earned;
    }
    entry["answers"] = nlohmann::json::array();
    for (std::size_t exercise = 0; exercise < report.selection.size(); ++exercise) {
      entry["answers"].push_back(answer_entry(
          student.results[exercise],
          source_of(report.course, report.intake.submissions[place], *report.selection[exercise]),
          pool));
    }
    data["students"].push_back(std::move(entry));
  }
  return html::section(
      "students", "Students",
      "<p class=\"lead\">A heading sorts the table. A mark opens the student's "
      "source with its findings. An empty cell has no file, – an untouched stub, and ? no "
      "mark yet.</p>\n" +
          html::drawing("students", data.dump()) + pool.elements());
}

}  // namespace gpulab
