#include <algorithm>
#include <cctype>
#include <set>

#include "base/text/text.hpp"
#include "grader/publish/report/sections.hpp"

namespace gpulab {
namespace {

/// One kind of error in one exercise.
struct Mistake {
  std::size_t exercise = 0;
  Code code{};
  /// How many students' answers to the exercise were marked.
  std::size_t attempts = 0;
  std::vector<std::size_t> students{};
  /// Each student's first finding of the kind.
  std::vector<const Finding*> findings{};
};

std::vector<Mistake> mistakes_in(const ClassReport& report, std::size_t exercise) {
  std::map<Code, Mistake> by_code;
  std::size_t attempts = 0;
  for (std::size_t student = 0; student < report.students.size(); ++student) {
    const Result& result = report.students[student].results[exercise];
    if (result.status != Status::passed && result.status != Status::partial &&
        result.status != Status::failed) {
      continue;
    }
    ++attempts;
    std::set<Code> seen;
    for (const Finding& finding : result.findings) {
      if (finding.severity == Severity::error && seen.insert(finding.code).second) {
        by_code[finding.code].students.push_back(student);
        by_code[finding.code].findings.push_back(&finding);
      }
    }
  }
  std::vector<Mistake> mistakes;
  mistakes.reserve(by_code.size());
  for (auto& [code, found] : by_code) {
    mistakes.push_back(
        {exercise, code, attempts, std::move(found.students), std::move(found.findings)});
  }
  return mistakes;
}

/// One with the commonest explanation, numbers aside.
const Finding& typical_finding(const Mistake& mistake) {
  std::map<std::string, std::size_t> counts;
  const Finding* typical = mistake.findings.front();
  std::size_t most = 0;
  for (const Finding* finding : mistake.findings) {
    std::string wording = finding->explanation.empty() ? finding->title : finding->explanation;
    std::erase_if(wording, [](unsigned char letter) { return std::isdigit(letter) != 0; });
    if (const std::size_t count = ++counts[wording]; count > most) {
      most = count;
      typical = finding;
    }
  }
  return *typical;
}

Markup mistake_card(const ClassReport& report, const Mistake& mistake) {
  const Finding& typical = typical_finding(mistake);
  return html::format(
      "<article class=\"mistake card\"><div class=\"part short\"><b>{} of {}</b>"
      "<span class=\"bar\"><i style=\"width:{}%\"></i></span></div>\n"
      "<div><h3>{} in {}</h3><p>For example: {}</p><p class=\"faint\">{}</p>{}</div></article>\n",
      mistake.students.size(), mistake.attempts, 100 * mistake.students.size() / mistake.attempts,
      name_of(mistake.code), report.selection[mistake.exercise]->name, typical.title,
      typical.explanation, answer_buttons(report, mistake.students, mistake.exercise));
}

/// How many students made each kind of mistake, in whichever exercise.
Markup kinds_of(const std::vector<Mistake>& mistakes) {
  std::map<Code, std::set<std::size_t>> students;
  for (const Mistake& mistake : mistakes) {
    students[mistake.code].insert(mistake.students.begin(), mistake.students.end());
  }
  std::multimap<std::size_t, Code, std::greater<>> ranked;
  for (const auto& [code, who] : students) {
    ranked.emplace(who.size(), code);
  }
  Markup items;
  for (const auto& [count, code] : ranked) {
    items +=
        html::format("<li class=\"wrong\">{}: {}</li>", name_of(code), count_of(count, "student"));
  }
  return html::format("<ul class=\"groups\">{}</ul>\n", items);
}

}  // namespace

Markup mistakes_section(const ClassReport& report) {
  constexpr std::size_t most_cards = 8;
  std::vector<Mistake> mistakes;
  for (std::size_t exercise = 0; exercise < report.selection.size(); ++exercise) {
    for (Mistake& mistake : mistakes_in(report, exercise)) {
      mistakes.push_back(std::move(mistake));
    }
  }
  std::stable_sort(mistakes.begin(), mistakes.end(), [](const Mistake& left, const Mistake& right) {
    return left.students.size() > right.students.size();
  });
  Markup cards;
  for (std::size_t place = 0; place < std::min(mistakes.size(), most_cards); ++place) {
    cards += mistake_card(report, mistakes[place]);
  }
  const Markup body = html::lead(
                          "The errors that most students made: by kind, and then by exercise, out "
                          "of those who tried it.") +
                      kinds_of(mistakes) + html::format("<div class=\"pair\">{}</div>\n", cards);
  return html::section("mistakes", "What to teach again",
                       mistakes.empty() ? html::notice("No answer has an error.") : body);
}

}  // namespace gpulab
