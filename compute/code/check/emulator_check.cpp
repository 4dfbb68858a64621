// Runs CUDA code on the CPU, under the emulator in compute/code/worker/emulator/.
#include <fmt/format.h>

#include "compute/base/quantities.hpp"
#include "compute/code/call_prints.hpp"
#include "compute/code/check/checked_run.hpp"
#include "compute/code/check/emulator_notes.hpp"
#include "compute/platform/system.hpp"

namespace speedlab {
namespace {

/// A `solve` that was right at all the smaller sizes is not to blame for the CPU's limits.
void excuse_full_size(const CheckTarget& target, const EmulatorSummary& summary, CheckedRun& run,
                      Inspection& inspection) {
  using End = Inspection::End;
  const bool is_late =
      run.end && (run.end->kind == Failure::hang || run.end->kind == Failure::time_limit);
  const bool has_stopped = inspection.end == End::too_large || inspection.end == End::endless;
  const bool is_too_much =
      run.full_size == FullSize::begun && (is_late || has_stopped) && !summary.waits;
  if (!is_too_much && run.full_size != FullSize::left_out) return;
  if (is_too_much) {
    run.end.reset();
    inspection.end = End::complete;
    inspection.reason.clear();
    inspection.reason_line = 0;
  }
  if (!target.scope.is_only_run) return;
  inspection.unchecked.push_back(
      {{Check::answer},
       fmt::format(
           "Size {} takes more {}.", group_digits(target.scope.full_size),
           is_too_much ? "than the CPU can do within the time limit" : "memory than is free")});
}

/// A thread may read an unset halo and then not use it. If the kernels write the same whatever
/// shared memory holds at first, such a read is only a warning.
void excuse_unset_shared(const CheckTarget& target, const EmulatorSummary& summary,
                         Inspection& inspection) {
  const auto is_excusable = [&](const Finding& one) {
    return !one.is_fault() || std::ranges::count(summary.unset_shared, one) > 0;
  };
  if (summary.unset_shared.empty() || !std::ranges::all_of(inspection.findings, is_excusable))
    return;
  std::optional<std::int64_t> digest;
  // Zero, a large number, a NaN, and a large negative number.
  for (const std::uint32_t word : {0U, 0x7E937BE1U, 0xFFFFFFFFU, 0xFE937BE1U}) {
    WorkerSetting worker = emulator_setting(target);
    worker.environment.push_back(fmt::format("SPEEDLAB_SHARED_WORD={}", word));
    const CheckedRun run = target.run(worker);
    if (!run.is_whole(target.tools.oracle == nullptr) || run.wrong) return;
    if (digest.value_or(digest_in(run.last_words)) != digest_in(run.last_words)) return;
    digest = digest_in(run.last_words);
  }
  for (Finding& finding : inspection.findings) {
    if (finding.is_fault()) add_sentence(finding.message, "Here its value changes no result.");
    finding.severity = Severity::warning;
  }
}

/// The emulator gives such a variable a zero, so only the compiler can tell of it.
void add_unset_variables(const Program& program, Inspection& inspection) {
  for (const Diagnostic& warning : program.diagnostics) {
    const std::size_t end = warning.message.find(" is uninitialized when used here");
    if (end == std::string::npos) continue;
    inspection.findings.push_back(
        {.kind = FindingKind::uninitialised,
         .header = warning.header,
         .line = warning.line,
         .message = fmt::format("The {} is used before it is set. Here it starts at zero, but on a "
                                "GPU it may hold anything.",
                                warning.message.substr(0, end)),
         .severity = Severity::warning});
  }
}

}  // namespace

/// The emulator stops itself at its limits, and can say where.
WorkerSetting emulator_setting(const CheckTarget& target) {
  WorkerSetting worker = target.worker_setting();
  const Workload* workload = target.tools.workload();
  // Three copies of a problem's arrays are the worker's own, and a program may take what there is.
  const Index room = free_memory().bytes / 4 * 3;
  worker.problem_bytes =
      workload != nullptr ? workload->memory(target.scope.full_size, target.scope.options) : room;
  const Index for_gpu = std::min(room, 3 * worker.problem_bytes + (Index{1} << 30));
  // A whole program is like several calls of a `solve`, as long as it keeps moving.
  const Seconds in_all = worker.time_limit * (workload != nullptr ? 1 : 6);
  worker.environment = {
      fmt::format("SPEEDLAB_CHECK_SECONDS={}", in_all.count()),
      fmt::format("SPEEDLAB_CHECK_PATIENCE={}", worker.time_limit.count()),
      fmt::format("SPEEDLAB_CHECK_BYTES={}", for_gpu),
      fmt::format("SPEEDLAB_FULL_SIZE_SECONDS={}", target.tools.full_size_limit.count())};
  // It counts the CPU's time, which a busy machine gives slowly.
  worker.time_limit = 2 * in_all + 4 * worker.time_limit;
  return worker;
}

Inspection emulate(const CheckTarget& target) {
  CheckedRun run = target.run(emulator_setting(target));
  Inspection inspection{.checks = {"races, bounds, unset memory, barriers, pointers and launches, "
                                   "with each CUDA thread run on the CPU"}};
  const EmulatorSummary summary =
      read_emulator_notes(run.last_words, ProgramImage(target.program.file), target.file,
                          target.tools.workload(), inspection);
  if (inspection.end == Inspection::End::complete) excuse_unset_shared(target, summary, inspection);
  add_unset_variables(target.program, inspection);
  if (target.tools.oracle != nullptr) {
    excuse_full_size(target, summary, run, inspection);
    if (inspection.coverage.launches == 0 && inspection.findings.empty())
      inspection.remarks.emplace_back("It launched no kernel.");
  }
  if (summary.has_given_times)
    inspection.remarks.emplace_back(
        "Any times that it prints are the CPU's, and say nothing of a GPU.");
  inspection.output = shown_prints(run.prints, run.failing_label());
  target.add_outcome(run, summary.output_line, inspection);
  return inspection;
}

}  // namespace speedlab
