// Runs code for the CPU under AddressSanitizer and UBSan, and under ThreadSanitizer with Archer.

#include <algorithm>

#include "compute/base/errors.hpp"
#include "compute/base/quantities.hpp"
#include "compute/code/check/checked_run.hpp"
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
             "array.";
    case Backend::threads:
    case Backend::serial:
    case Backend::cuda:
      break;
  }
  return "Give each thread a variable of its own, and join the threads before you combine them. Or "
         "guard the shared one with a mutex, or make it atomic.";
}

CheckedRun run_sanitized(const CheckTarget& target, WorkerSetting worker, Inspection& inspection) {
  worker.environment = sanitizer_environment(target.program.toolchain);
  CheckedRun run = target.run(worker);
  inspection.output =
      shown_output(read_sanitizer_reports(run.output, target.program.file, inspection.findings));
  return run;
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
  const bool is_program = target.tools.oracle == nullptr;
  // A solve meets both schedules in its cases, and a whole program in a run each.
  for (int schedule = 0; schedule < (is_program ? 2 : 1); ++schedule) {
    WorkerSetting worker = target.worker_setting();
    worker.first_schedule = schedule;
    const CheckedRun run = run_sanitized(target, worker, inspection);
    for (Finding& finding : inspection.findings) {
      if (finding.kind == FindingKind::race)
        add_sentence(finding.message, race_advice(target.file.backend));
    }
    if (!inspection.findings.empty()) return inspection;
    if (!run.is_whole(is_program))
      throw Unavailable("As Clang builds it for the race checker, it does not run to its end.");
    if (run.may_hide_threads) {
      throw Unavailable("It starts no thread up to size " + group_digits(run.largest_size) +
                        ", and larger sizes would take the checker too long.");
    }
  }
  if (const std::optional<CodeFile> threaded = with_lanes_as_threads(target.file))
    look_between_lanes(target, *threaded, inspection);
  return inspection;
}

}  // namespace speedlab
