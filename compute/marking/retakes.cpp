#include "compute/marking/retakes.hpp"

#include <algorithm>

#include "compute/analysis/bounds.hpp"
#include "compute/analysis/disturbance.hpp"
#include "compute/analysis/labels.hpp"
#include "compute/analysis/points.hpp"

namespace speedlab {
namespace {

constexpr int most_takes = 3;

bool met_time_limit(const Result& result) {
  return result.status() == Status::stopped ||
         std::ranges::count(result.cases, CaseOutcome::End::stopped, &CaseOutcome::end) > 0;
}

/// A student's unsteady case matters only near a step, but the baseline's bears on everybody.
Disturbance worst_disturbance(const Machine& machine, const Result& result) {
  Disturbance worst = disturbance_of(machine, result);
  for (const CaseOutcome& one : result.cases) {
    const Disturbance own = disturbance_of(machine, result, one);
    if (own == Disturbance::spoiled || result.job.code.empty()) worst = std::max(worst, own);
  }
  return worst;
}

/// A take can be slow in all of its samples, and then only another take shows that.
bool is_much_quicker(Duration one, Duration other) { return one < (1 - wide_spread) * other; }

bool has_better_case(const Machine& machine, const Result& take, const Result& rival,
                     std::size_t index, const Result* baseline) {
  const CaseOutcome::Time& time = take.cases[index].time.value();
  const CaseOutcome::Time& rivals = rival.cases[index].time.value();
  const Disturbance own = disturbance_of(machine, take, take.cases[index]);
  const Disturbance other = disturbance_of(machine, rival, rival.cases[index]);
  if ((own == Disturbance::spoiled) != (other == Disturbance::spoiled)) return own < other;
  if (baseline == nullptr) {
    return is_much_quicker(time.median, rivals.median) ||
           (own < other && !is_much_quicker(rivals.median, time.median));
  }
  const CaseOutcome::Time reference =
      index < baseline->cases.size() ? baseline->cases[index].time.value_or(time) : time;
  return speedup_at_best(time, reference) > speedup_at_best(rivals, reference);
}

/// A slow take of the baseline's would make everybody look fast.
bool shows_baseline_slow(const Machine& machine, const Result& one, const Result& other) {
  return one.measurement() && other.measurement() &&
         disturbance_of(machine, one) != Disturbance::spoiled &&
         is_much_quicker(one.measurement()->time.median, other.measurement()->time.median);
}

}  // namespace

bool needs_retake(const Machine& machine, const Result& result, int runs) {
  if (runs == 0 && (result.status() == Status::unavailable || !result.unchecked.empty()))
    return true;
  if (met_time_limit(result)) return runs < 2 && shares_cores(machine, result);
  const auto is_timed = [](const CaseOutcome& one) { return one.time.has_value(); };
  if (runs == 1 && result.job.code.empty() && std::ranges::any_of(result.cases, is_timed))
    return true;
  switch (worst_disturbance(machine, result)) {
    case Disturbance::none:
      return false;
    case Disturbance::unsteady:
      return runs == 1;  // If it varies twice on a quiet machine, the code itself does.
    case Disturbance::spoiled:
      return runs < most_takes;
  }
  return false;
}

std::vector<CodeFile> files_to_retake(const Report& report, int runs) {
  std::vector<CodeFile> files;
  for (const Result& result : report.results) {
    const auto file = std::ranges::find(report.plan.code, result.job.code, &CodeFile::name);
    if (file == report.plan.code.end()) continue;
    const Score score = score_of({&result}, &report.results.front(), {}, false, report.machine);
    const bool may_reach_step = runs > 0 && runs < most_takes &&
                                std::ranges::any_of(score.cases, &CaseScore::is_near_a_step);
    if (may_reach_step || needs_retake(report.machine, result, runs)) files.push_back(*file);
  }
  return files;
}

bool supersedes(const Machine& machine, const Result& retake, const Result& before) {
  if (before.status() == Status::unavailable) return true;
  if (retake.status() == Status::unavailable) return false;
  if (!before.measurement()) return true;
  if (!retake.measurement()) return !met_time_limit(retake);
  const auto doubts = [&](const Result& result) {
    return std::pair(result.unchecked.size(), disturbance_of(machine, result));
  };
  return doubts(retake) < doubts(before);
}

std::optional<Result> after_retake(const Machine& machine, const Result& retake,
                                   const Result& before, const Result* baseline) {
  bool has_changed = supersedes(machine, retake, before);
  if (baseline == nullptr) {
    has_changed = shows_baseline_slow(machine, retake, before) ||
                  (has_changed && !shows_baseline_slow(machine, before, retake));
  }
  Result counting = has_changed ? retake : before;
  const Result& other = has_changed ? before : retake;
  // A case's time would lose the record that other programs had its cores.
  const bool may_lend = !shares_cores(machine, other) || shares_cores(machine, counting);
  for (std::size_t index = 0; index < std::min(counting.cases.size(), other.cases.size());
       ++index) {
    if (!may_lend || !counting.cases[index].time || !other.cases[index].time ||
        !has_better_case(machine, other, counting, index, baseline))
      continue;
    counting.cases[index].time = other.cases[index].time;
    has_changed = true;
  }
  return has_changed ? std::optional(std::move(counting)) : std::nullopt;
}

}  // namespace speedlab
