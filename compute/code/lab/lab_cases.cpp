#include "compute/code/lab/lab_cases.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "compute/code/call_prints.hpp"
#include "compute/platform/system.hpp"

namespace speedlab {
namespace {

CaseOutcome::End end_after(Failure failure) {
  using End = CaseOutcome::End;
  switch (failure) {
    case Failure::wrong_answer:
      return End::wrong;
    case Failure::crash:
      return End::crashed;
    case Failure::hang:
    case Failure::time_limit:
      return End::stopped;
    case Failure::machine:
      break;
  }
  return End::undecided;
}

const char* all_that_is_told_of(CaseOutcome::End end) {
  using End = CaseOutcome::End;
  if (end == End::wrong) return "Its answer is wrong.";
  if (end == End::crashed) return "It crashes.";
  return end == End::stopped ? "It was stopped at the time limit." : "It could not be run here.";
}

/// Nothing if the emulator's run ended with the right answer.
std::optional<CaseFailure> emulated_failure(const Inspection& inspection) {
  const bool is_right = inspection.call && inspection.call->is_right;
  if (is_right && inspection.has_stray_write)
    return CaseFailure(Failure::wrong_answer, "It wrote out of bounds.");
  if (is_right) return std::nullopt;
  const auto fault = std::ranges::find_if(inspection.findings, &Finding::is_fault);
  if (fault == inspection.findings.end()) return CaseFailure(Failure::machine, inspection.reason);
  CaseFailure failure(fault->kind == FindingKind::crash ? Failure::crash : Failure::wrong_answer,
                      fault->message);
  failure.call = inspection.call;
  return failure;
}

}  // namespace

Case case_of_lab(const Oracle& oracle, std::size_t index, const Input& input) {
  const LabCase& own = oracle.cases[index];
  Case one{.input = own.input_over(input), .name = own.name, .is_fixed = true};
  // Twins get other random numbers, and a hidden case never has a visible one's.
  const auto is_twin = [&](const LabCase& other) { return other.input_over(input) == one.input; };
  const auto twins = std::ranges::count_if(std::span(oracle.cases).first(index), is_twin);
  one.own_seed = static_cast<std::uint32_t>(seed_of_problems + twins + (own.is_hidden ? 1000 : 0));
  return one;
}

LabCases::LabCases(const CodeTools& tools, const Job& job, std::vector<CaseOutcome>& outcomes)
    : tools_(tools), oracle_(*tools.oracle), job_(job), outcomes_(outcomes) {
  int hidden = 0;
  for (const LabCase& one : oracle_.cases) {
    if (one.is_hidden && job.submission == 0) break;
    outcomes_.push_back({one.is_hidden ? fmt::format("Hidden case {}", ++hidden) : one.name,
                         one.is_hidden, one.points, one.speed});
    outcomes_.back().needs_pass = one.needs_pass;
  }
}

Job LabCases::job_for(std::size_t index) const {
  const LabCase& one = oracle_.cases[index];
  Job job = job_;
  job.input = one.input_over(job.input);
  if (job.threads && one.threads) job.threads = one.threads;
  if (job.ranks && one.ranks) job.ranks = one.ranks;
  if (job.block && one.block) job.block = one.block;
  return job;
}

CaseFailure LabCases::note(std::size_t index, const CaseFailure& failure) {
  CaseOutcome& outcome = outcomes_[index];
  outcome.end = end_after(failure.kind);
  outcome.reason = outcome.is_hidden ? all_that_is_told_of(outcome.end) : failure.what();
  CaseFailure told = failure;
  if (outcome.is_hidden) told = {failure.kind, fmt::format("{}: {}", outcome.name, outcome.reason)};
  // A time in another case says nothing about the one that was asked for.
  if (told.kind == Failure::time_limit) told.kind = Failure::hang;
  told.in_kernel = false;
  return told;
}

void LabCases::run(const WorkerSetting& usual, Until until) {
  if (failure_ && failure_->kind != Failure::hang) failure_.reset();
  std::optional<WorkerLink> worker;
  for (std::size_t index = 0; index < outcomes_.size(); ++index) {
    if (failure_ && until == Until::first_failure) return;
    const CaseOutcome::End end = outcomes_[index].end;
    if (end != CaseOutcome::End::right && end != CaseOutcome::End::stopped)
      run_case(index, usual, worker);
  }
}

void LabCases::run_case(std::size_t index, const WorkerSetting& usual,
                        std::optional<WorkerLink>& worker) {
  const Workload& workload = *oracle_.workload;
  const Job job = job_for(index);
  WorkerSetting setting = usual;
  setting.threads = job.threads.value_or(1);
  setting.mpi.threads = setting.threads;
  setting.mpi.ranks = job.ranks.value_or(1);
  setting.block = block_for(workload, job.block.value_or(Block{}));
  const Index bytes = workload.memory(job.input.size, job.input.options);
  setting.problem_bytes = std::max(usual.problem_bytes, bytes);
  if (worker &&
      (!worker->is_idle() || worker->setting().threads != setting.threads ||
       worker->setting().mpi.ranks != setting.mpi.ranks ||
       worker->setting().block != setting.block || worker->setting().problem_bytes < bytes))
    worker.reset();
  try {
    if (workload.misfit(job.input) != nullptr)
      throw InputError(fmt::format("The lab's case {} does not fit this size. {}",
                                   outcomes_[index].name,
                                   workload.misfit(job.input)->misfit_sentence()));
    if (4 * bytes > free_memory().bytes)
      throw CaseFailure(Failure::machine, "A case needs more memory than is free.");
    if (!worker) worker.emplace(setting);
    CaseRunner(oracle_, tools_.cancel)
        .require_all(*worker, {case_of_lab(oracle_, index, job_.input)});
    outcomes_[index].end = CaseOutcome::End::right;
    outcomes_[index].reason.clear();
  } catch (const CaseFailure& failure) {
    const CaseFailure told = note(index, failure);
    // The timed call will pass the limit too, and can say so with a time.
    if (failure_ || (told.kind == Failure::hang && job == job_ && !outcomes_[index].is_hidden))
      return;
    failure_ = told;
    prints_ = {};
    if (worker && !outcomes_[index].is_hidden)
      prints_ = shown_prints(worker->all_prints(), worker->latest_call());
  }
}

void LabCases::emulate(const CodeFile& file, const CheckScope& scope, Until until) {
  for (std::size_t index = 0; index < outcomes_.size(); ++index) {
    if (failure_ && until == Until::first_failure) return;
    const Job job = job_for(index);
    const Case one = case_of_lab(oracle_, index, job_.input);
    CheckScope own = scope;
    own.options = job.input.options;
    own.full_size = job.input.size;
    own.block = job.block.value_or(Block{});
    own.only = &one;
    const Inspection inspection = inspect(Checker::cuda_emulator, file, own, tools_);
    const std::optional<CaseFailure> failure = emulated_failure(inspection);
    outcomes_[index].end = CaseOutcome::End::right;
    if (!failure) continue;
    const CaseFailure told = note(index, *failure);
    // What is too much for a CPU is no fault of the file's.
    if (failure_ || told.kind == Failure::machine) continue;
    failure_ = told;
    if (!outcomes_[index].is_hidden) prints_ = inspection.output;
  }
}

}  // namespace speedlab
