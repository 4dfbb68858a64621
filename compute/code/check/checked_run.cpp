#include "compute/code/check/checked_run.hpp"

#include <algorithm>

#include "compute/base/errors.hpp"
#include "compute/code/check/checked_cases.hpp"
#include "compute/code/check/cuda_tokens.hpp"
#include "compute/code/check/program_outcome.hpp"
#include "compute/code/worker_faults.hpp"
#include "compute/formats/code_text.hpp"

namespace speedlab {
namespace {

void end_as(Inspection& inspection, Inspection::End end, std::string reason) {
  inspection.end = end;
  inspection.reason = std::move(reason);
}

/// `may_blame` says that the worker has told of its crash, and that no other run will judge it.
void add_early_end(const CaseFailure& end, bool is_wrong, bool is_explained, bool may_blame,
                   Inspection& inspection) {
  const bool is_late = end.kind == Failure::hang || end.kind == Failure::time_limit;
  if (is_wrong || (!is_late && !is_explained && may_blame)) {
    inspection.findings.push_back(finding_of(end, 0));
    if (!inspection.call) inspection.call = end.call;
  } else if (is_late || !is_explained) {
    end_as(inspection, Inspection::End::endless, end.what());
  }
}

}  // namespace

int line_of_function(const CodeFile& file, std::string_view name) {
  const Tokens tokens(file.source);
  for (std::ptrdiff_t at = 0; at < tokens.size(); ++at) {
    if (tokens[at].text == name && tokens.spell(at + 1, "(")) return tokens[at].line;
  }
  return 0;
}

int line_of_solution(const CodeFile& file, const CodeTools& tools) {
  const Workload* workload = tools.workload();
  const std::string name = workload != nullptr ? workload->code_rules.function : "solve";
  return line_of_function(file, name.substr(name.find_last_of(':') + 1));
}

void CheckTarget::soften(Inspection& inspection) const {
  if (tools.workload() == nullptr || !tools.workload()->code_rules.findings_only_warn) return;
  for (Finding& finding : inspection.findings) finding.severity = Severity::warning;
}

Finding finding_of(const CaseFailure& failure, int line) {
  const Diagnostic place = failure.place.value_or(Diagnostic{Severity::error, "", line});
  return {failure.kind == Failure::wrong_answer ? FindingKind::wrong : FindingKind::crash,
          place.header, place.line, 0, failure.what()};
}

bool CheckedRun::is_whole(bool is_program) const {
  const std::optional<worker::ExitReport> report = fault_in(last_words);
  return !end || (is_program && report && report->cause == worker::Cause::exit);
}

std::string CheckedRun::failing_label() const {
  if (wrong && wrong->call) return wrong->call->label;
  return end && !prints.empty() ? prints.parts.back().call : "";
}

WorkerSetting CheckTarget::worker_setting() const {
  constexpr int threads = 4;  // Enough for a race, on any machine.
  WorkerSetting worker{.sandbox = tools.sandbox,
                       .program = program,
                       .threads = threads,
                       .time_limit = tools.time_limit,
                       .cancel = tools.cancel};
  if (const Workload* workload = tools.workload()) {
    worker.block = block_for(*workload, scope.block);
  } else {
    worker.whole_program = &file;
    worker.invocation = scope.invocation;
  }
  return worker;
}

CheckedRun CheckTarget::run(const WorkerSetting& setting) const {
  CheckedRun run;
  WorkerLink worker(setting);
  try {
    if (tools.oracle == nullptr) worker.await_end();
    run_checked_cases(*this, worker, run);
  } catch (const CaseFailure& failure) {
    if (worker.lacks_input()) throw Unavailable(failure.what());
    run.end = failure;
  }
  run.last_words = worker.last_words();
  worker.dismiss_ranks();
  run.prints = worker.all_prints();
  run.output = run.prints.text();
  run.lacked_memory = tools.oracle == nullptr && lacked_memory(run.last_words, run.output);
  if (run.lacked_memory) {
    run.output.resize(before_sanitizer_ran_out(run.output).size());
    run.prints = Printed::whole(run.output);
  }
  return run;
}

void CheckTarget::add_outcome(const CheckedRun& run, int output_line,
                              Inspection& inspection) const {
  using End = Inspection::End;
  if (tools.oracle == nullptr && blame_missing_input(*this, run, inspection)) return;
  const std::optional<worker::ExitReport> report = fault_in(run.last_words);
  // A fault that ended the only run has left no answer to go by.
  if (!run.end || !scope.is_only_run) soften(inspection);
  const bool is_explained = std::ranges::any_of(inspection.findings, &Finding::is_fault);
  // The emulator may compute otherwise than a GPU, whose answers count where there is one.
  const bool judges_answers = scope.is_only_run || program.purpose != Purpose::emulating;
  inspection.call = run.right;
  if (run.wrong && (judges_answers || scope.only != nullptr)) inspection.call = run.wrong->call;
  if (run.wrong && judges_answers) {
    inspection.findings.push_back(
        finding_of(*run.wrong, output_line > 0 ? output_line : line_of_solution(file, tools)));
  }
  if (!run.end && !run.wrong && !is_explained) inspection.largest_size = run.largest_size;
  if (!inspection.costs.empty()) inspection.counted_size = run.counted_size;
  if (!run.end || (report && report->cause == worker::Cause::checker_stop)) return;

  const CaseFailure& end = *run.end;
  if (run.is_whole(tools.oracle == nullptr)) {
    judge_ended_program(*this, run, inspection);
  } else if (end.kind == Failure::machine) {
    end_as(inspection, End::refused, end.what());
  } else {
    const bool is_wrong = end.kind == Failure::wrong_answer && judges_answers;
    add_early_end(end, is_wrong, is_explained, scope.is_only_run && report, inspection);
  }
}

}  // namespace speedlab
