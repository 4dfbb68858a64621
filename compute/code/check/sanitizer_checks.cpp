// Runs code for the CPU under AddressSanitizer and UBSan, and under ThreadSanitizer with Archer.

#include <algorithm>
#include <array>

#include "compute/base/errors.hpp"
#include "compute/base/quantities.hpp"
#include "compute/code/call_prints.hpp"
#include "compute/code/check/checked_run.hpp"
#include "compute/code/check/open_schedules.hpp"
#include "compute/code/check/sanitizer_reports.hpp"
#include "compute/code/check/simd_lanes.hpp"

namespace speedlab {
namespace {

const char* race_advice(Backend backend) {
  switch (backend) {
    case Backend::openmp:
      return "If it is a thread's own variable, declare it inside the loop. If it is a total, use "
             "reduction or atomic. If one step needs the last one's results, put a barrier between "
             "them, with no nowait. If a loop's turns read each other's cells, write to a second "
             "array. If tasks share an array, give each a part of its own.";
    case Backend::threads:
    case Backend::serial:
    case Backend::cuda:
    case Backend::opencl:
    case Backend::mpi:
      break;
  }
  return "Give each thread a variable of its own, and join the threads before you combine them. Or "
         "guard the shared one with a mutex, or make it atomic.";
}

CheckedRun run_sanitized(const CheckTarget& target, WorkerSetting worker, Inspection& inspection) {
  worker.environment = sanitizer_environment(target.program.toolchain);
  CheckedRun run = target.run(worker);
  for (Printed::Part& part : run.prints.parts) {
    if (!part.text.empty())
      part.text = read_sanitizer_reports(part.text, target.program.file, inspection.findings);
  }
  inspection.output = shown_prints(run.prints, run.failing_label());
  return run;
}

/// Those with the usual number of threads. Races are unchecked unless the file runs under both.
constexpr std::array usual_schedules{worker::Schedule::in_blocks, worker::Schedule::on_demand};

/// Right code may have been written for one number of threads. So under these only a race counts,
/// and not a crash, a wrong answer or a long wait.
std::vector<worker::Schedule> further_schedules(const CodeFile& file) {
  if (file.backend != Backend::openmp) return {};
  if (tells_threads_apart(file) || nests_teams(file)) return {worker::Schedule::few_threads};
  return {worker::Schedule::few_threads, worker::Schedule::many_threads};
}

/// Throws Unavailable if a run that found nothing has left something out.
void require_whole_run(const CheckTarget& target, const CheckedRun& run) {
  if (!run.is_whole(target.tools.oracle == nullptr))
    throw Unavailable("As Clang builds it for the race checker, it does not run to its end.");
  if (run.may_hide_threads) {
    throw Unavailable("It starts no thread up to size " + group_digits(run.largest_size) +
                      ", and larger sizes would take the checker too long.");
  }
}

/// A whole program runs once for each schedule, until one shows a race.
void try_schedules_on_program(const CheckTarget& target, Inspection& inspection) {
  WorkerSetting setting = target.worker_setting();
  for (const worker::Schedule schedule : usual_schedules) {
    setting.schedules = bit_of(schedule);
    const CheckedRun run = run_sanitized(target, setting, inspection);
    if (!inspection.findings.empty()) return;
    require_whole_run(target, run);
  }
  constexpr Seconds further_limit{2};
  if (setting.time_limit == Seconds{} || setting.time_limit > further_limit)
    setting.time_limit = further_limit;
  for (const worker::Schedule schedule : further_schedules(target.file)) {
    setting.schedules = bit_of(schedule);
    Inspection further;
    run_sanitized(target, setting, further);
    if (further.findings.empty()) continue;
    inspection.findings = further.findings;
    return;
  }
}

/// A solve's cases take the schedules in turn, in one run.
void try_schedules_on_solve(const CheckTarget& target, Inspection& inspection) {
  WorkerSetting usual = target.worker_setting();
  for (const worker::Schedule schedule : usual_schedules) usual.schedules |= bit_of(schedule);
  WorkerSetting all = usual;
  for (const worker::Schedule schedule : further_schedules(target.file))
    all.schedules |= bit_of(schedule);
  CheckedRun run = run_sanitized(target, all, inspection);
  if (inspection.findings.empty() && (run.end || run.wrong) && all.schedules != usual.schedules)
    run = run_sanitized(target, usual, inspection);
  if (inspection.findings.empty()) require_whole_run(target, run);
}

/// ThreadSanitizer cannot see a vector's lanes, so they run as threads. Lanes do keep some order
/// that threads do not, so a race between them is only a doubt.
void look_between_lanes(const CheckTarget& target, const CodeFile& threaded,
                        Inspection& inspection) {
  const Program program = target.tools.compile(threaded, Purpose::finding_races);
  Inspection lanes;
  bool has_run = !program.file.empty();
  if (has_run) {
    const CheckTarget own{threaded, program, target.scope, target.tools};
    WorkerSetting worker = own.worker_setting();
    worker.threads = 1;
    worker.has_lanes_as_threads = true;
    has_run = run_sanitized(own, worker, lanes).is_whole(target.tools.oracle == nullptr);
  }
  if (has_run && lanes.findings.empty()) return;
  inspection.unchecked.push_back(
      {{Check::races}, "The lanes of a simd loop may depend on each other."});
  for (Finding& finding : lanes.findings) {
    if (finding.kind != FindingKind::race) continue;
    finding.severity = Severity::warning;
    finding.message =
        "Two turns of a simd loop touch the same variable here, and one writes it. If a turn needs "
        "an earlier one's result, the loop cannot be simd. Otherwise declare the variable inside "
        "the loop, or name it in a private or reduction clause.";
    inspection.findings.push_back(finding);
  }
}

}  // namespace

Inspection sanitize(const CheckTarget& target) {
  Inspection inspection{.checks = {"bounds and freed memory, with AddressSanitizer",
                                   "undefined behaviour, with UBSan"}};
  target.add_outcome(run_sanitized(target, target.worker_setting(), inspection), 0, inspection);
  for (Finding& finding : inspection.findings) {
    if (finding.kind == FindingKind::bounds && is_threaded(target.file.backend))
      add_sentence(finding.message,
                   "The checker offers four threads, however many cores there are.");
  }
  return inspection;
}

Inspection look_for_races(const CheckTarget& target) {
  Inspection inspection{.checks = {"races, with ThreadSanitizer and LLVM's Archer"}};
  if (target.tools.oracle == nullptr) {
    try_schedules_on_program(target, inspection);
  } else {
    try_schedules_on_solve(target, inspection);
  }
  for (Finding& finding : inspection.findings) {
    if (finding.kind == FindingKind::race)
      add_sentence(finding.message, race_advice(target.file.backend));
  }
  target.soften(inspection);
  if (!inspection.findings.empty()) return inspection;
  if (const std::optional<CodeFile> threaded = with_lanes_as_threads(target.file))
    look_between_lanes(target, *threaded, inspection);
  return inspection;
}

}  // namespace speedlab
