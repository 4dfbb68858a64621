#include "ui/state/file_plan.hpp"

#include <algorithm>

#include "compute/base/errors.hpp"
#include "compute/base/quantities.hpp"
#include "compute/formats/lab_json.hpp"
#include "ui/state/form_memory.hpp"

namespace speedlab {

std::optional<Workload> Tasks::find(const std::string& id) const {
  if (lab && lab->id == id) return describe_lab(*lab).workload;
  const auto found = std::ranges::find(catalog, id, &Workload::id);
  return found == catalog.end() ? std::nullopt : std::optional(*found);
}

Plan parse_settings(PlanText text, const Catalog& catalog, const CpuInfo& cpu) {
  const std::optional<Lab> lab = text.lab;
  if (text.lab && text.code.empty()) text.lab->is_students_copy = false;
  // The field always holds a count. At its default, nobody has chosen one for each rank.
  if (text.threads == std::to_string(cpu.allowed_cores)) text.threads.reset();
  Plan plan = parse_plan(text, catalog, cpu);
  plan.lab = lab;
  return plan;
}

PlanText text_for_task(const Tasks& tasks, const std::string& workload, QSettings& settings,
                       const CpuInfo& cpu) {
  const std::optional<Workload> task = tasks.find(workload);
  if (!task) {
    throw InputError(
        "This file was written for " + workload +
        ", which is not open. Open that lab, or choose another workload above the task.");
  }
  PlanText text;
  text.workload = workload;
  if (tasks.lab && tasks.lab->id == workload) text.lab = tasks.lab;
  PlanText usual = text_of(parse_settings(text, tasks.catalog, cpu));
  usual.lab = text.lab;
  usual.sizes = format_count(task->size.initial);
  usual.ranks = std::to_string(default_ranks(cpu));
  text = FormMemory(settings).recall(usual);
  text.levels = usual.levels;
  text.backends = usual.backends;
  if (text.lab && text.lab->is_students_copy) {
    text.sizes = usual.sizes;
    text.options = usual.options;
  }
  return text;
}

Plan plan_for_task(const Tasks& tasks, const std::string& workload,
                   const std::optional<CodeFile>& file, QSettings& settings, const CpuInfo& cpu) {
  PlanText text = text_for_task(tasks, workload, settings, cpu);
  if (file) {
    text.code = {*file};
    text.backends = id_of(Backend::serial);
    if (!is_serial(file->backend)) text.backends->append(", ").append(id_of(file->backend));
  }
  try {
    // The window takes 8,192 for one size, where the command line would ask.
    Plan with_sizes;
    with_sizes.sizes =
        parse_sizes(text.sizes.value_or(""), tasks.find(workload).value(), Commas::group);
    text.sizes = text_of(with_sizes).sizes;
    Plan plan = parse_settings(text, tasks.catalog, cpu);
    // A .cl file runs on a CPU device only if OpenCL is ticked in Compare.
    const std::string ticked = FormMemory(settings).recall(text).backends.value_or("");
    const bool asks =
        settings.contains("form/backends") && ticked.find("opencl") != std::string::npos;
    plan.needs_opencl_gpu = !asks && plan.uses(Backend::opencl);
    if (asks && !file) plan.backends.push_back(Backend::opencl);
    return plan;
  } catch (const InputError& error) {
    throw InputError(std::string(error.what()) + "\n\nMend it below the task, or in Compare.");
  }
}

}  // namespace speedlab
