#include "grader/publish/totals/term_marks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "base/text/text.hpp"
#include "base/text/unicode.hpp"
#include "grader/lms/roster.hpp"
#include "grader/publish/earlier_marks.hpp"

namespace gpulab {
namespace {

class TermJoiner {
 public:
  explicit TermJoiner(const TermPlan& plan)
      : plan_(plan), roster_(plan.roster.empty() ? Roster() : read_roster(plan.roster)) {
    for (const Person& person : roster_.people) {
      student_called(person.id, person.name);
    }
  }

  std::vector<TermStudent> join() {
    for (std::size_t week = 0; week < plan_.weeks.size(); ++week) {
      read_week(week);
    }
    std::vector<TermStudent> all;
    for (auto& [key, student] : students_) {
      if (is_stranger(student.id)) {
        student.notes.emplace_back("nobody on the roster has this id");
      }
      for (std::size_t week = 0; week < plan_.weeks.size(); ++week) {
        if (!student.weeks[week].has_row) {
          fill_gap(student, week);
        }
      }
      all.push_back(student);
    }
    return all;
  }

 private:
  struct WeekFacts {
    double max_score = 0;
    std::vector<std::string> strangers;
  };

  [[nodiscard]] bool is_stranger(const std::string& id) const {
    return !roster_.people.empty() && roster_.find(id) == nullptr;
  }

  TermStudent& student_called(const std::string& id, const std::string& name) {
    const Person* person = roster_.find(id);
    const std::string& own = person == nullptr ? id : person->id;
    return students_
        .try_emplace(folded_case(own), TermStudent{own, name, std::vector<WeekMark>(facts_.size())})
        .first->second;
  }

  void add_row(std::size_t week, const std::string& id, const std::string& name,
               const BriefMark& total) {
    TermStudent& student = student_called(id, name);
    const std::string& title = plan_.weeks[week].name;
    const bool is_second = student.weeks[week].has_row;
    student.weeks[week] = {is_second ? std::nullopt : total.score, total.max_score, true};
    if (is_second) {
      student.notes.push_back(fmt::format("{} has a second row for this student, {}", title, id));
    } else if (!total.score) {
      student.notes.push_back(title + " has no mark yet");
    }
    facts_[week].max_score = total.max_score;
    if (is_stranger(id)) {
      facts_[week].strangers.push_back(id);
    }
  }

  void read_week(std::size_t week) {
    const os::Path file = plan_.weeks[week].folder / "results.json";
    std::optional<RunStamp> stamp;
    const std::string trouble = read_earlier_marks(
        file,
        [&](const std::string& id, const std::string& name, const BriefMarks& marks) {
          const auto total = marks.find("");
          add_row(week, id, name, total == marks.end() ? BriefMark() : total->second);
        },
        stamp);
    if (!trouble.empty()) {
      throw std::runtime_error(fmt::format(
          "{} {}\nGive the folder that gpulab grade wrote with --out.", file.string(), trouble));
    }
    if (facts_[week].max_score <= 0) {
      throw std::runtime_error(file.string() + " has no points to earn, so it gives no per cent");
    }
  }

  /// Another member of the student's group who has a row in the week, or null.
  [[nodiscard]] const TermStudent* partner_of(const TermStudent& student, std::size_t week) const {
    const Person* own = roster_.find(student.id);
    for (const Person& person : roster_.people) {
      if (own != nullptr && !own->group.empty() &&
          folded_case(person.group) == folded_case(own->group)) {
        const TermStudent& partner = students_.at(folded_case(person.id));
        if (partner.weeks[week].has_row) {
          return &partner;
        }
      }
    }
    return nullptr;
  }

  /// A row that fits nobody may be this student's, and then a zero would be our fault.
  void fill_gap(TermStudent& student, std::size_t week) const {
    const WeekFacts& facts = facts_[week];
    const std::string& title = plan_.weeks[week].name;
    student.weeks[week].max_score = facts.max_score;
    if (const TermStudent* partner = partner_of(student, week)) {
      student.weeks[week].score = partner->weeks[week].score;
      student.notes.push_back(fmt::format("{} has the mark of the partner {}", title, partner->id));
      return;
    }
    if (facts.strangers.empty() || is_stranger(student.id)) {
      student.notes.push_back(title + " has no row for this student, which counts as 0");
      return;
    }
    student.weeks[week].score = std::nullopt;
    student.notes.push_back(
        fmt::format("{} has no row for this student, but has ids that the roster lacks: {}", title,
                    shorten(gpulab::join(facts.strangers, ", "), 60)));
  }

  const TermPlan& plan_;
  Roster roster_;
  std::vector<WeekFacts> facts_ = std::vector<WeekFacts>(plan_.weeks.size());
  std::map<std::string, TermStudent> students_;
};

/// Of two that are equally low, the heavier one goes, which is better for the student.
void drop_lowest(const TermPlan& plan, std::vector<WeekMark>& marks) {
  std::vector<std::size_t> order;
  for (std::size_t week = 0; week < marks.size(); ++week) {
    if (plan.weeks[week].may_drop) {
      order.push_back(week);
    }
  }
  std::ranges::stable_sort(order, {}, [&](std::size_t week) {
    return std::pair(to_hundredths(marks[week].percent()), -plan.weeks[week].weight);
  });
  for (std::size_t place = 0; place < plan.drop_lowest; ++place) {
    marks[order.at(place)].is_dropped = true;
  }
}

void add_total(const TermPlan& plan, TermStudent& student) {
  if (!std::ranges::all_of(student.weeks,
                           [](const WeekMark& mark) { return mark.score.has_value(); })) {
    return;
  }
  drop_lowest(plan, student.weeks);
  double sum = 0;
  double weights = 0;
  for (std::size_t week = 0; week < student.weeks.size(); ++week) {
    if (!student.weeks[week].is_dropped) {
      sum += plan.weeks[week].weight * student.weeks[week].percent();
      weights += plan.weeks[week].weight;
    }
  }
  const double percent = to_hundredths(sum / weights);
  const auto grade = std::ranges::find_if(
      plan.grades, [&](const TermPlan::Grade& one) { return percent >= one.from; });
  student.percent = percent;
  student.grade = grade == plan.grades.end() ? "" : grade->name;
}

}  // namespace

std::vector<TermStudent> term_marks(const TermPlan& plan) {
  std::vector<TermStudent> students = TermJoiner(plan).join();
  for (TermStudent& student : students) {
    add_total(plan, student);
  }
  return students;
}

}  // namespace gpulab
