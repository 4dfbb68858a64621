#pragma once

#include <string>
#include <vector>

#include "compute/model/lesson.hpp"
#include "compute/model/machine.hpp"
#include "compute/model/result.hpp"

namespace speedlab {

struct Report {
  std::string date;  ///< When the run began: ISO 8601, in UTC.
  Machine machine;
  Plan plan;
  std::vector<Result> results;
  std::string name{};                       ///< What the user called this run, if anything.
  std::optional<LessonText> lesson_text{};  ///< Of the lesson that it was run for.
  bool recording = false;                   ///< Made to be shown in place of a live run.
  Workload workload{};                      ///< As it was when the plan ran.

  /// The GPU that the plan uses, or null where there is none.
  [[nodiscard]] const GpuInfo* gpu() const { return machine.cuda.find(plan.gpu); }
};

}  // namespace speedlab
