// The figures that a lesson names, such as "textbook cuda / tuned serial". docs/lesson-format.md
// has their spelling.
#pragma once

#include "compute/model/report.hpp"

namespace speedlab {

struct LessonFigure {
  double value;  ///< Times are in seconds, and shares from 0 to 1.
  std::string text;
};

/// Nothing where the report has no such results.
std::optional<LessonFigure> figure_in(const Report& report, std::string_view spelled);

/// The result whose time the figure is; for a kernel's time, as if that were all of it. Nothing for
/// any other figure.
std::optional<Result> result_of_figure(const Report& report, const std::string& spelled);

/// The words that pick this result, on any machine.
std::string words_for(const Report& report, const Result& result);

}  // namespace speedlab
