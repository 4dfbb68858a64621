#pragma once

#include <string>
#include <vector>

#include "compute/model/plan.hpp"
#include "compute/model/view.hpp"

namespace speedlab {

/// All of a lesson but its plan. A report keeps the one that it was run for.
struct LessonText {
  std::string title;
  std::string question;
  std::string explanation;
  View view = View::times;

  friend bool operator==(const LessonText&, const LessonText&) = default;
};

struct Lesson {
  std::string name;  ///< As --lesson takes it; empty for a lesson from a user's file.
  LessonText text;
  Plan plan;
  std::vector<std::string> warnings{};  ///< What its file holds that may not be meant so.
};

}  // namespace speedlab
