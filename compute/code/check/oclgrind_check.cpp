// Runs a .cl file under Oclgrind, which interprets each work-item on the CPU.
#include <fmt/format.h>

#include <algorithm>

#include "compute/base/errors.hpp"
#include "compute/base/one_line.hpp"
#include "compute/base/quantities.hpp"
#include "compute/code/call_prints.hpp"
#include "compute/code/check/checked_run.hpp"
#include "compute/code/check/oclgrind_reports.hpp"

namespace speedlab {
namespace {

bool is_same_fault(const Finding& one, const Finding& other) {
  return one.kind == other.kind && one.header == other.header &&
         std::minmax(one.line, one.other_line) == std::minmax(other.line, other.other_line);
}

/// One for each kind and place. What a stray or racing read gets is unset to Oclgrind, so an unset
/// value counts only where there is no other fault.
std::vector<Finding> findings_in(const std::vector<OclgrindReport>& reports,
                                 const WorkloadCode& workload) {
  std::vector<Finding> findings;
  for (const OclgrindReport& report : reports) {
    if (report.title.starts_with("OCLGRIND") || report.parties.empty()) continue;
    const std::optional<Finding> found = finding_of(report, workload);
    if (found && std::ranges::none_of(findings, std::bind_front(is_same_fault, *found)))
      findings.push_back(*found);
  }
  const auto is_unset = [](const Finding& one) { return one.kind == FindingKind::uninitialised; };
  if (!std::ranges::all_of(findings, is_unset)) std::erase_if(findings, is_unset);
  return findings;
}

/// A finding stands beside a line of the file, so it calls an array what the file calls it.
WorkloadCode with_names_of_file(const CheckTarget& target) {
  WorkloadCode workload = *target.tools.workload();
  const std::vector<std::string>& names = target.program.parameter_names;
  for (std::size_t index = 0; index < names.size(); ++index)
    workload.parameters.at(index).name = names[index];
  return workload;
}

/// A launch that Oclgrind gives up leaves a wrong answer, for which the file is not to blame.
void require_no_fatal_error(const std::vector<OclgrindReport>& reports) {
  for (const OclgrindReport& report : reports) {
    if (!report.title.starts_with("OCLGRIND")) continue;
    throw Unavailable(one_line(fmt::format("Oclgrind cannot run this kernel: {:.200}.",
                                           report.details.empty() ? "" : report.details.front())));
  }
}

}  // namespace

WorkerSetting oclgrind_setting(const CheckTarget& target) {
  WorkerSetting worker = target.worker_setting();
  worker.backend = Backend::opencl;
  worker.time_limit *= 3;  // It is thousands of times as slow as a device.
  return worker;
}

Inspection run_under_oclgrind(const CheckTarget& target) {
  CheckedRun run = target.run(oclgrind_setting(target));
  const std::vector<OclgrindReport> reports = take_oclgrind_reports(run.prints);
  Inspection inspection{
      .checks = {"races, bounds, unset memory and barriers, with each thread run by Oclgrind"},
      .findings = findings_in(reports, with_names_of_file(target))};
  if (inspection.findings.empty()) require_no_fatal_error(reports);
  if (run.full_size == FullSize::left_out && target.scope.is_only_run &&
      inspection.findings.empty()) {
    inspection.unchecked.push_back(
        {{Check::answer},
         fmt::format("Size {} is too large for Oclgrind.", group_digits(target.scope.full_size))});
  }
  inspection.output = shown_prints(run.prints, run.failing_label());
  target.add_outcome(run, 0, inspection);
  return inspection;
}

}  // namespace speedlab
