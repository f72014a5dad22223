#pragma once

#include "base/markup/html.hpp"
#include "grader/publish/report/class_report.hpp"

// The parts of report.html.

namespace gpulab {

/// The files of assets/, which the build puts into the program.
html::Assets report_assets();

Markup attention_section(const ClassReport& report);
/// The form in which an assistant adjusts marks, and the marks that are adjusted or late.
Markup review_section(const ClassReport& report);
/// The way to the mark that counts, as items of a list. None if it is the automatic one.
Markup final_mark_items(const StudentResults& student);
Markup spread_section(const ClassReport& report);
Markup mistakes_section(const ClassReport& report);
/// It holds every source, so it is never in memory as a whole.
void write_students_section(const ClassReport& report, const os::TextSink& write);
Markup similar_section(const ClassReport& report);
Markup identical_section(const ClassReport& report);

/// A table of these rows, which scrolls if it is long.
Markup list_card(const Markup& rows);
/// The student's id, as a button that opens the answer to that exercise of the selection.
Markup answer_button(const ClassReport& report, std::size_t student, std::size_t exercise);
/// Of many students, the first few show and the rest are folded.
Markup answer_buttons(const ClassReport& report, const std::vector<std::size_t>& students,
                      std::size_t exercise);

}  // namespace gpulab
