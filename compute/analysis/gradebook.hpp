// What a marking gives the teacher and the students. Everyone's text stays text in all of it.
#pragma once

#include <span>
#include <string>

#include "compute/formats/table.hpp"
#include "compute/model/mark.hpp"
#include "compute/model/report.hpp"

namespace speedlab {

/// The words around the marks, from a report with the baseline.
Gradebook gradebook_for(const Report& report);

/// "races, memory": the checks that could not run.
std::string unchecked_ids(const Mark& mark);

/// What the teacher should know about a mark's points: a doubt, or a change that may not fit.
std::string points_note(const Mark& mark);

/// For people: student, status, points, time, speed-up, rank, unchecked and reason.
Table marks_table(const Gradebook& gradebook);

/// "Much like the work of Ada; Bo.", for the teacher alone. Empty if it is like nobody's.
std::string alike_note(const Mark& mark);

/// For a spreadsheet.
std::string marks_csv(const Gradebook& gradebook);

/// "17 of 20 passed; 2 wrong, 1 failed."
std::string marks_summary(const Gradebook& gradebook);

/// What the teacher can do about marks and times that are missing. Empty if none is.
std::string marks_advice(const Gradebook& gradebook);

/// The times of the fastest 30 as bars. With names hidden, each has its rank alone.
std::string leaderboard_svg(const Gradebook& gradebook, bool hides_names);

/// Whether a leaderboard is known to show the students' names.
bool shows_names(std::string_view svg);

/// Text that HTML and SVG show as it is.
std::string markup_text(std::string_view text);

/// "7 of 10 points".
std::string points_heading(const Mark& mark, double most);

/// How the points came about, case by case. Only the teacher's view passes `hidden_names`.
std::string points_html(const Mark& mark, std::span<const std::string> hidden_names = {});

/// A page of HTML that names no other student. `report` is null where nothing could be run.
std::string feedback_page(const Gradebook& gradebook, const Mark& mark, const Report* report);

}  // namespace speedlab
