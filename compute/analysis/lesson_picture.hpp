// What a lesson's own picture says, apart from how it is drawn.
#pragma once

#include "compute/analysis/times_chart.hpp"

namespace speedlab {

/// A diagram of the lesson's idea, over the very bars that its headline speaks of.
struct LessonPicture {
  Captions captions;
  std::optional<Diagram> diagram;
  std::vector<Bar> bars;
  std::vector<std::string> labels_to_guess;  ///< One for each bar. They name no mistake.
  std::vector<BugQuote> bugs;
  std::vector<Picture> pictures;  ///< Those of the first right result that has any.
};

/// Nothing unless the report's lesson has a diagram or bars, and every bar has its result.
std::optional<LessonPicture> lesson_picture(const Report& report);

/// The faulty statement of the plan's first CUDA mistake, if it has one.
std::string faulty_kernel_code(const Report& report);

}  // namespace speedlab
