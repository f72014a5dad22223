#include <nlohmann/json.hpp>

#include "base/text/text.hpp"
#include "base/text/unicode.hpp"
#include "grader/marking/digest.hpp"
#include "grader/publish/report/sections.hpp"
#include "report/highlight.hpp"
#include "report/result_html.hpp"

namespace gpulab {
namespace {

/// Pieces of HTML, each kept once. They stay strings until one is asked for, so that a browser
/// never has to lay out a whole class's sources.
class PiecePool {
 public:
  explicit PiecePool(const os::TextSink& write) : write_(write) {}

  std::size_t add(const Markup& piece) {
    const auto [entry, is_new] = places_.emplace(digest_of({piece.str()}), places_.size());
    if (is_new) {
      // The browser neither shows nor runs this element, and escaped text has no "<" to end it.
      write_(html::format("<script type=\"text/plain\" id=\"piece-{}\">{}</script>\n",
                          entry->second, piece)
                 .str());
    }
    return entry->second;
  }

 private:
  const os::TextSink& write_;
  /// By digest.
  std::map<std::string, std::size_t> places_;
};

/// A line of HTML for each line of the source, as far as a page can bear.
Markup source_piece(const Source& source, const Result& result) {
  constexpr std::size_t most_lines = 1000;
  constexpr std::size_t most_bytes = std::size_t{64} << 10U;
  Markup piece;
  std::size_t shown = 0;
  for (const Markup& line : highlighted_lines(source, most_lines)) {
    if (piece.str().size() + line.str().size() > most_bytes) {
      break;
    }
    piece += line + blame_for(result, static_cast<int>(++shown)).on_one_line() + "\n";
  }
  if (shown < source.lines.size()) {
    piece += html::format("<span class=\"comment\">({} not shown)</span>\n",
                          count_of(source.lines.size() - shown, "more line"));
  }
  return piece;
}

nlohmann::json answer_entry(const Result& result, const Total& mark, const Markup& steps,
                            const std::optional<Source>& source, PiecePool& pool) {
  nlohmann::json entry;
  // The table shows no number for a missing answer, but points that a person gave must show.
  const bool is_given =
      mark.complete && mark.points.earned > 0 && result.state != Verdict::State::marked;
  entry["status"] = name_of(is_given ? Status::partial : result.status);
  entry["score"] = nullptr;
  if (mark.complete) {
    entry["score"] = mark.points.earned;
  }
  entry["points"] = pool.add(score_card(result));
  entry["findings"] = pool.add(steps + group_marks(result) + finding_cards(result));
  if (source) {
    entry["file"] = printable(source->path);
    entry["source"] = pool.add(source_piece(*source, result));
  }
  return entry;
}

}  // namespace

void write_students_section(const ClassReport& report, const os::TextSink& write) {
  PiecePool pool(write);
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
    const FinalMarks marks = final_marks(student);
    if (marks.total.complete) {
      entry["score"] = marks.total.points.earned;
    }
    const Markup steps =
        html::unless_empty("<ul class=\"card steps\">{}</ul>", final_mark_items(student));
    entry["answers"] = nlohmann::json::array();
    for (std::size_t exercise = 0; exercise < report.selection.size(); ++exercise) {
      entry["answers"].push_back(answer_entry(
          student.results[exercise], marks.exercises[exercise], steps,
          source_of(report.course, report.intake.submissions[place], *report.selection[exercise]),
          pool));
    }
    data["students"].push_back(std::move(entry));
  }
  const Markup lead = html::lead(
      "A heading sorts the table. A mark opens the student's source with its findings. An empty "
      "cell has no file, – an untouched stub, and ? no mark yet.");
  write(html::section("students", "Students", lead + html::drawing("students", data.dump())).str());
}

}  // namespace gpulab
