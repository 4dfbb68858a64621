#include "compute/analysis/points.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "compute/base/quantities.hpp"
#include "compute/model/verdict.hpp"

namespace speedlab {
namespace {

using CaseEnd = CaseOutcome::End;

/// Two takes of the same code differ by this much even where their samples agree.
constexpr double least_speed_noise = 0.03;
/// So far below a step, a quieter moment may still reach it.
constexpr double retake_reach = 0.1;

bool is_right_in_all(const Result& result) {
  return result.status() == Status::passed || result.status() == Status::checked;
}

void add_speed(const CaseOutcome& own, const CaseOutcome::Time& reference, CaseScore& score) {
  const CaseOutcome::Time& time = own.time.value();
  const double speedup = reference.median / time.median;
  const double at_best = std::max(reference.upper / time.lower, speedup * (1 + least_speed_noise));
  score.speedup = std::max(speedup, score.speedup.value_or(0));
  for (const SpeedStep& step : own.speed) {
    if (at_best >= step.speedup) score.speed_earned = std::max(score.speed_earned, step.points);
    if (speedup < step.speedup && std::max(at_best, speedup * (1 + retake_reach)) >= step.speedup)
      score.is_near_a_step = true;
  }
}

/// A right answer is the least worth telling, and a fault the most.
int weight_of_end(CaseEnd end) {
  if (end == CaseEnd::right) return 0;
  return end == CaseEnd::undecided ? 1 : 2;
}

class Scorer {
 public:
  Scorer(const std::vector<const Result*>& counting, const Result* baseline, const CodeRules& rules)
      : counting_(counting),
        baseline_(baseline),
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
    const bool has_reference = baseline_ != nullptr && index < baseline_->cases.size();
    const CaseOutcome untimed;
    const auto& reference = (has_reference ? baseline_->cases[index] : untimed).time;
    for (const Result* result : counting_) {
      const CaseOutcome own = index < result->cases.size() ? result->cases[index] : CaseOutcome{};
      if (own.end == CaseEnd::right) score.earned += share_ * listed.points;
      if (own.end == CaseEnd::undecided) doubt("Some of its cases could not be run here.");
      if (weight_of_end(own.end) > weight_of_end(score.end)) {
        score.end = own.end;
        const bool names_file = counting_.size() > 1 && !own.reason.empty();
        score.reason = (names_file ? result->job.code + ": " : "") + own.reason;
      }
      if (own.time && reference) add_speed(own, *reference, score);
    }
    const auto next = std::ranges::find_if(
        listed.speed, [&](const SpeedStep& step) { return step.points > score.speed_earned; });
    if (next == listed.speed.end()) return score;
    score.next_step = *next;
    doubt_speed(reference.has_value());
    return score;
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
  double share_;
  Score score_;
};

}  // namespace

Score score_of(const std::vector<const Result*>& counting, const Result* baseline,
               const CodeRules& rules, bool is_late) {
  Score score = Scorer(counting, baseline, rules).run();
  if (is_late) score.late_factor = rules.late_factor;
  score.earned = std::round(100 * score.earned * score.late_factor) / 100;
  return score;
}

Score score_of(const Report& report, const Result& result) {
  const auto baseline = std::ranges::find_if(report.results, [&](const Result& one) {
    return one.job.code.empty() && one.job.input == result.job.input;
  });
  const bool has_baseline = baseline != report.results.end() && result.job.attempt == 0;
  return score_of({&result}, has_baseline ? &*baseline : nullptr, {});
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
  if (one.next_step && one.end == CaseEnd::right) {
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
