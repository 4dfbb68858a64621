#include "compute/marking/marking_baseline.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "compute/analysis/labels.hpp"
#include "compute/code/starters.hpp"
#include "compute/session/remote/far_machine.hpp"

namespace speedlab {

Plan marking_plan(const Marking& marking, const Catalog& catalog, const Machine& machine,
                  const std::vector<CodeFile>& code) {
  if (marking.plan.lab && marking.plan.lab->is_students_copy)
    throw InputError("This is the students' copy of the lab. Mark with the teacher's folder.");
  PlanText text = marking.plan;
  text.levels = textbook_level;
  text.backends = "all";
  text.code = code;
  Plan plan = parse_plan(text, catalog, machine.cpu);
  const std::vector<Backend> named = parse_backends(marking.plan.backends.value_or("all"));
  if (marking.plan.device || std::ranges::count(named, Backend::opencl) > 0)
    plan.needs_opencl_gpu = false;
  const auto has_several = [](const auto& option) { return option.second.size() > 1; };
  if (plan.sizes.size() > 1 || plan.threads.size() > 1 || plan.ranks.size() > 1 ||
      plan.blocks.size() > 1 || std::ranges::any_of(plan.options, has_several)) {
    throw InputError(
        "Marking takes one size, one thread count, one block and one value of each option.");
  }
  if (code.empty()) return plan;
  plan.levels = {code_level};
  std::erase_if(plan.backends, [&](Backend backend) {
    return std::ranges::count(code, backend, &CodeFile::backend) == 0;
  });
  return plan;
}

CodeFile baseline_file(const Marking& marking, const Session& session) {
  if (marking.plan.lab) return marking.plan.lab->reference;
  const WorkloadCode* workload =
      session.find_code(find_workload(session.catalog(), marking.plan.workload).id);
  return {.name = "baseline.cpp",
          .source = starter_code(*workload, textbook_level, Backend::serial)};
}

Report baseline_report(Report begun, Result result, const Catalog& catalog) {
  result.job.level = textbook_level;
  result.job.code.clear();
  // Each student's report gets a copy, and these may quote the reference.
  result.diagnostics.clear();
  result.output.clear();
  result.failing_call.reset();
  result.unchecked.clear();
  result.forget_data();
  begun.plan.code.clear();
  begun.plan.backends = {result.job.backend};
  begun.plan.levels = {textbook_level};
  begun.workload = workload_of(begun.plan, catalog);
  begun.results = {std::move(result)};
  return begun;
}

bool have_same_settings(Plan one, Plan other) {
  for (Plan* plan : {&one, &other}) {
    plan->code.clear();
    plan->levels.clear();
    plan->backends.clear();
    if (!plan->lab) continue;
    // What only the students read cannot change a verdict or a time.
    plan->lab->task.clear();
    std::erase_if(plan->lab->texts,
                  [](const auto& text) { return text.first.starts_with("starter."); });
  }
  return one == other;
}

bool builds_differ(const Result& one, const Result& other) {
  return !one.build.empty() && !other.build.empty() && one.build != other.build;
}

void require_same_hardware(const Report& baseline, const Report& now) {
  const auto hardware = [](Report report) {
    report.machine.host.clear();  // A cluster's nodes take turns.
    return hardware_label(report);
  };
  if (hardware(now) == hardware(baseline)) return;
  throw RemoteError(fmt::format(
      "The marks so far are from {}, and this is {}, so the times could not be compared. "
      "Go on there, or choose a new folder for the marks.",
      hardware(baseline), hardware(now)));
}

Report student_report(Report baseline, const std::string& student, std::vector<CodeFile> files,
                      const std::vector<Result>& results) {
  Report report = std::move(baseline);
  report.name = student;
  report.workload.add_code_level();
  report.plan.lab.reset();
  report.plan.code = std::move(files);
  report.plan.levels.emplace_back(code_level);
  report.results.insert(report.results.end(), results.begin(), results.end());
  return report;
}

}  // namespace speedlab
