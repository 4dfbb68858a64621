#include "compute/model/verdict.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "compute/base/quantities.hpp"

namespace speedlab {
namespace {

Status status_after(Failure failure) {
  switch (failure) {
    case Failure::wrong_answer:
      return Status::wrong;
    case Failure::time_limit:
      return Status::stopped;
    case Failure::machine:
      return Status::unavailable;
    case Failure::crash:
    case Failure::hang:
      break;
  }
  return Status::failed;
}

std::string on_faults(const Evidence& evidence, const Finding& first) {
  const Index more = std::ranges::count_if(evidence.findings, &Finding::is_fault) - 1;
  const std::string place =
      fmt::format("Line {}{}: ", first.line, first.header.empty() ? "" : " of " + first.header);
  return (first.line > 0 ? place : "") + first.message +
         (more > 0 ? fmt::format(" It has {}.", count_of(more, "more finding")) : "");
}

/// A race may or may not end in a crash, and a stray index crashes on a GPU but not under the
/// emulator. There the checker's fault decides, since it is found every time and everywhere.
bool crash_decides(const Evidence& evidence) {
  const auto is_race = [](const Finding& one) {
    return one.is_fault() && one.kind == FindingKind::race;
  };
  return evidence.failure && evidence.failure->kind == Failure::crash && !evidence.on_device &&
         std::ranges::none_of(evidence.findings, is_race);
}

Verdict verdict_on_fault(const Evidence& evidence, const Finding& fault) {
  if (fault.kind == FindingKind::crash) return {Status::failed, on_faults(evidence, fault)};
  const std::optional<CaseFailure>& failure = evidence.failure;
  std::string reason = failure && failure->kind != Failure::machine ? failure->what() : "";
  if (fault.kind != FindingKind::wrong) {
    if (!failure && !evidence.is_emulated) reason = "Its answers were right by luck.";
    add_sentence(reason, on_faults(evidence, fault));
  } else if (reason.empty()) {
    reason = fault.message;
    if (!evidence.is_emulated)
      add_sentence(reason,
                   "That was in the checker's run: unoptimised, with four threads on offer.");
  }
  return {Status::wrong, reason};
}

void withhold_points_for_passing(std::vector<CaseOutcome>& cases) {
  for (CaseOutcome& one : cases) {
    if (!one.needs_pass || one.end != CaseOutcome::End::right) continue;
    one.end = CaseOutcome::End::withheld;
    one.reason = "Its answer is right, but these points are only for a file that passes.";
  }
}

}  // namespace

const Finding* Evidence::first_fault() const {
  const auto found = std::ranges::find_if(findings, &Finding::is_fault);
  return found == findings.end() ? nullptr : &*found;
}

Verdict decide(const Evidence& evidence) {
  if (evidence.compile_error) return {Status::failed, *evidence.compile_error};
  const std::optional<CaseFailure>& failure = evidence.failure;
  const Finding* fault = evidence.first_fault();

  if (fault != nullptr && !crash_decides(evidence)) return verdict_on_fault(evidence, *fault);
  if (failure && evidence.is_mistake && failure->kind == Failure::time_limit)
    return {Status::skipped, "It passed the time limit before it gave an answer."};
  if (failure) return {status_after(failure->kind), failure->what()};
  if (evidence.is_mistake) return {Status::lucky};
  return {evidence.is_emulated ? Status::checked : Status::passed};
}

void record_verdict(Evidence evidence, Result& result) {
  const Verdict verdict = decide(evidence);
  add_sentence(result.message, verdict.reason);
  if (verdict.status == Status::passed) {
    result.pass(std::move(evidence.measurement).value());
    if (result.measurement()->samples.size() == 1) add_sentence(result.message, "One sample only.");
  } else if (verdict.status == Status::stopped) {
    result.stop(evidence.failure.value().overrun);
  } else {
    result.end_as(verdict.status);
  }
  if (verdict.status != Status::passed) {
    result.trace.reset();
    for (CaseOutcome& one : result.cases) one.time.reset();
  }
  if (evidence.failure && evidence.failure->place)
    result.diagnostics.push_back(*evidence.failure->place);
  if (verdict.status != Status::passed && verdict.status != Status::checked) {
    if (verdict.status != Status::unavailable) withhold_points_for_passing(result.cases);
    return;
  }
  for (const Unchecked& left : evidence.unchecked) {
    result.unchecked.insert(result.unchecked.end(), left.checks.begin(), left.checks.end());
    add_sentence(result.message, left.sentence());
  }
}

std::string Unchecked::sentence() const {
  std::string list;
  for (const Check check : checks) {
    if (!list.empty()) list += check == checks.back() ? " or " : ", ";
    list += sought_by(check);
  }
  return fmt::format("Not checked for {}. {}", list, reason);
}

}  // namespace speedlab
