// The plan by which the Code place runs and checks a file. It takes the file's own workload.
#pragma once

#include <QSettings>

#include "compute/formats/plan_text.hpp"

namespace speedlab {

/// The problems that a file can be written for.
struct Tasks {
  const Catalog& catalog;
  std::optional<Lab> lab{};  ///< The open one.

  /// Nothing for a lab that is not open, or a workload that this version lacks.
  [[nodiscard]] std::optional<Workload> find(const std::string& id) const;
};

/// As parse_plan(), for a plan that may get its file later. Only here may the students' copy of a
/// lab be without one, although it then has nothing to run.
Plan parse_settings(PlanText text, const Catalog& catalog, const CpuInfo& cpu);

/// Whether it is such a plan.
inline bool lacks_a_file(const Plan& plan) {
  return plan.lab && plan.lab->is_students_copy && plan.code.empty();
}

/// The size, options, threads and block that the form last had for that workload, as they were
/// typed. A students' copy has its own size and options.
/// Throws InputError if the workload is not among the tasks.
PlanText text_for_task(const Tasks& tasks, const std::string& workload, QSettings& settings,
                       const CpuInfo& cpu);

/// The plan of that text. A `file` races the serial baseline and the textbook code of its own back
/// end. Throws InputError.
Plan plan_for_task(const Tasks& tasks, const std::string& workload,
                   const std::optional<CodeFile>& file, QSettings& settings, const CpuInfo& cpu);

}  // namespace speedlab
