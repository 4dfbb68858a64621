#include "compute/analysis/points.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "compute/analysis/disturbance.hpp"
#include "compute/base/quantities.hpp"
#include "compute/model/verdict.hpp"

namespace speedlab {
namespace {

using CaseEnd = CaseOutcome::End;

/// Two takes of the same code differ by this much even where their samples agree.
constexpr double least_speed_noise = 0.03;
/// So far below a step, a quieter moment may still reach it.
constexpr double retake_reach = 0.1;
/// A step further off than this is beyond what a disturbance explains. Threads that wait for each
/// other on busy cores lose far more than the serial reference does.
constexpr double worst_slowing = 100;
constexpr double worst_slowing_of_reference = 10;

bool is_right_in_all(const Result& result) {
  return result.status() == Status::passed || result.status() == Status::checked;
}

/// What one file's time in one case is worth.
struct SpeedClaim {
  double speedup = 0;
  double points = 0;
  double open_points = 0;  ///< Of the highest step that an undisturbed take might settle.
  bool is_near_a_step = false;
  std::string remark{};
};

/// A disturbance only slows. So it leaves the student's missed steps open, and the reference's
/// leaves the reached ones open.
SpeedClaim speed_claim(const CaseOutcome& own, bool is_spoiled, CaseOutcome::Time reference,
                       bool reference_is_spoiled) {
  CaseOutcome::Time time = own.time.value();
  if (is_spoiled) time.lower = time.median;
  if (reference_is_spoiled) reference.upper = reference.median;
  SpeedClaim claim{reference.median / time.median};
  const double at_best = speedup_at_best(time, reference);
  const double surely = reference_is_spoiled ? at_best / worst_slowing_of_reference : at_best;
  const double possibly = is_spoiled ? at_best * worst_slowing : at_best;
  for (const SpeedStep& step : own.speed) {
    if (possibly >= step.speedup) claim.open_points = std::max(claim.open_points, step.points);
    if (claim.speedup < step.speedup &&
        std::max(at_best, claim.speedup * (1 + retake_reach)) >= step.speedup)
      claim.is_near_a_step = true;
    if (surely < step.speedup) continue;
    claim.points = std::max(claim.points, step.points);
    if (claim.speedup < step.speedup)
      claim.remark =
          fmt::format("That is within noise of {}×, so it counts as that.", step.speedup);
  }
  if (is_spoiled) add_sentence(claim.remark, "Its time was disturbed.");
  if (reference_is_spoiled) add_sentence(claim.remark, "The reference's time was disturbed.");
  return claim;
}

/// A right answer is the least worth telling, and a fault the most.
int weight_of_end(CaseEnd end) {
  if (end == CaseEnd::right) return 0;
  return end == CaseEnd::undecided ? 1 : 2;
}

class Scorer {
 public:
  Scorer(const std::vector<const Result*>& counting, const Result* baseline, const CodeRules& rules,
         const Machine& machine)
      : counting_(counting),
        baseline_(baseline),
        machine_(machine),
        share_(1.0 / static_cast<double>(
                         std::max({rules.backends.size(), counting.size(), std::size_t{1}}))) {}

  Score run() {
    const Result* listing = baseline_;
    for (const Result* result : counting_) {
      if (!result->cases.empty()) listing = result;
      if (result->status() == Status::unavailable) doubt("This machine could not run it.");
    }
    if (listing == nullptr || listing->cases.empty()) {
      score_.most = 1;
      for (const Result* result : counting_) score_.earned += is_right_in_all(*result) ? share_ : 0;
      return score_;
    }
    for (std::size_t index = 0; index < listing->cases.size(); ++index) {
      const CaseScore& one = score_.cases.emplace_back(score_case(listing->cases[index], index));
      score_.earned += one.earned + one.speed_earned;
      score_.most += one.most + one.speed_most;
    }
    return score_;
  }

 private:
  void doubt(const std::string& why) {
    if (score_.doubt.empty()) score_.doubt = why;
  }

  CaseScore score_case(const CaseOutcome& listed, std::size_t index) {
    CaseScore score{listed.name, listed.is_hidden, CaseEnd::right};
    if (counting_.empty()) score.end = CaseEnd::not_run;
    score.most = listed.points;
    for (const SpeedStep& step : listed.speed)
      score.speed_most = std::max(score.speed_most, step.points);
    for (const Result* result : counting_) {
      const CaseOutcome own = index < result->cases.size() ? result->cases[index] : CaseOutcome{};
      if (own.end == CaseEnd::right) score.earned += share_ * listed.points;
      if (own.end == CaseEnd::undecided) doubt("Some of its cases could not be run here.");
      if (weight_of_end(own.end) > weight_of_end(score.end)) {
        score.end = own.end;
        const bool names_file = counting_.size() > 1 && !own.reason.empty();
        score.reason = (names_file ? result->job.code + ": " : "") + own.reason;
      }
    }
    const bool has_reference =
        baseline_ != nullptr && index < baseline_->cases.size() && baseline_->cases[index].time;
    if (has_reference) add_speed(index, score);
    const auto next = std::ranges::find_if(
        listed.speed, [&](const SpeedStep& step) { return step.points > score.speed_earned; });
    if (next == listed.speed.end()) return score;
    score.next_step = *next;
    doubt_speed(has_reference);
    return score;
  }

  [[nodiscard]] bool is_spoiled(const Result& result, std::size_t index) const {
    return disturbance_of(machine_, result, result.cases[index]) == Disturbance::spoiled;
  }

  void add_speed(std::size_t index, CaseScore& score) {
    std::vector<SpeedClaim> claims;
    for (const Result* result : counting_) {
      if (index >= result->cases.size() || !result->cases[index].time) continue;
      claims.push_back(speed_claim(result->cases[index], is_spoiled(*result, index),
                                   baseline_->cases[index].time.value(),
                                   is_spoiled(*baseline_, index)));
    }
    if (claims.empty()) return;
    const SpeedClaim best = std::ranges::max(
        claims, {}, [](const SpeedClaim& claim) { return std::pair(claim.points, claim.speedup); });
    score.speedup = best.speedup;
    score.speed_earned = best.points;
    score.time_remark = best.remark;
    score.is_near_a_step = std::ranges::any_of(claims, &SpeedClaim::is_near_a_step);
    for (const SpeedClaim& claim : claims) {
      if (claim.open_points > best.points)
        doubt("Its points for speed hang on a time that was disturbed, and must be taken again.");
    }
  }

  void doubt_speed(bool has_reference) {
    for (const Result* result : counting_) {
      if (result->status() == Status::checked) doubt("Its points for speed need a GPU.");
      if (result->status() == Status::passed && !has_reference)
        doubt("Its points for speed need the reference's time.");
    }
  }

  const std::vector<const Result*>& counting_;
  const Result* baseline_;
  const Machine& machine_;
  double share_;
  Score score_;
};

}  // namespace

Score score_of(const std::vector<const Result*>& counting, const Result* baseline,
               const CodeRules& rules, bool is_late, const Machine& machine) {
  Score score = Scorer(counting, baseline, rules, machine).run();
  if (is_late) score.late_factor = rules.late_factor;
  score.earned = std::round(100 * score.earned * score.late_factor) / 100;
  return score;
}

double speedup_at_best(const CaseOutcome::Time& own, const CaseOutcome::Time& reference) {
  const double speedup = reference.median / own.median;
  return std::clamp(reference.upper / own.lower, speedup * (1 + least_speed_noise),
                    speedup * (1 + retake_reach));
}

Score score_of(const Report& report, const Result& result) {
  const auto baseline = std::ranges::find_if(report.results, [&](const Result& one) {
    return one.job.code.empty() && one.job.input == result.job.input;
  });
  const bool has_baseline = baseline != report.results.end() && result.job.attempt == 0;
  return score_of({&result}, has_baseline ? &*baseline : nullptr, {}, false, report.machine);
}

Score score_of(const CheckReport& report) {
  Result result;
  result.cases = report.cases;
  for (CaseOutcome& one : result.cases) one.speed.clear();
  result.end_as(report.status == Status::passed || report.status == Status::checked
                    ? Status::checked
                    : Status::wrong);
  return score_of({&result}, nullptr, {});
}

std::string points_text(double points) { return fmt::format("{}", std::round(100 * points) / 100); }

std::string points_label(const CaseScore& one) {
  return points_text(one.earned + one.speed_earned) + " of " +
         points_text(one.most + one.speed_most);
}

std::string points_label(const Score& score) {
  return points_text(score.earned) + " of " + points_text(score.most);
}

std::string case_remark(const CaseScore& one) {
  std::string remark = one.reason;
  if (one.speedup) {
    add_sentence(remark,
                 fmt::format("It is {} as fast as the reference.", format_ratio(*one.speedup)));
  }
  add_sentence(remark, one.time_remark);
  // Beside a disturbed time, the step that is still open may lie below the speed-up.
  if (one.next_step && one.end == CaseEnd::right && one.speedup < one.next_step->speedup) {
    add_sentence(remark, fmt::format("{} at {}× the reference's speed earns {} for speed.",
                                     one.speedup ? "Running" : "Passing", one.next_step->speedup,
                                     points_text(one.next_step->points)));
  }
  return remark;
}

std::string score_text(const Score& score) {
  if (score.cases.empty()) return "";
  std::size_t names = 0;
  for (const CaseScore& one : score.cases) names = std::max(names, one.name.size());
  std::string text;
  for (const CaseScore& one : score.cases) {
    std::string line = fmt::format("  {:{}}  {:9}  {:>9}  {}", one.name, names, id_of(one.end),
                                   points_label(one), case_remark(one));
    text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
  }
  std::string sum = "  Points: " + points_label(score) + ".";
  add_sentence(sum, score.doubt);
  return text + sum + '\n';
}

}  // namespace speedlab
