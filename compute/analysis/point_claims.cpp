#include "compute/analysis/point_claims.hpp"

#include <algorithm>

#include "compute/analysis/bounds.hpp"

namespace speedlab {
namespace {

template <class Test>
std::vector<const Result*> results_where(const std::vector<const Result*>& results,
                                         const Test& test) {
  std::vector<const Result*> chosen;
  for (const Result* result : results) {
    if (test(*result)) chosen.push_back(result);
  }
  return chosen;
}

std::optional<Speedup> clear_lead(const Result& result, const Result* over) {
  const auto lead = over != nullptr ? speedup_over(result, *over) : std::nullopt;
  return lead && lead->clear && lead->ratio > 1 ? lead : std::nullopt;
}

class PointClaims {
 public:
  PointClaims(const Report& report, const Point& point, const Baselines& baselines)
      : report_(report),
        all_(point.results),
        current_(results_where(all_, [](const Result& result) { return result.job.attempt == 0; })),
        baseline_(baselines.of(*all_.front())) {}

  Claims make() {
    add_faults();
    const Result* fastest = fastest_of(current_);
    if (fastest == nullptr) return claims_;
    add_winner(*fastest);
    add_files();
    add_better_code();
    add_copying();
    add_communicating();
    if (const auto limit = limit_reached(report_, *fastest)) claims_.emplace_back(*limit);
    return claims_;
  }

 private:
  void add_faults() {
    const auto wrong =
        results_where(current_, [](const Result& one) { return one.status() == Status::wrong; });
    if (!wrong.empty()) claims_.emplace_back(claim::WrongAnswers{wrong.front(), std::ssize(wrong)});
    const auto failed = std::ranges::find(current_, Status::failed, &Result::status);
    if (failed != current_.end()) claims_.emplace_back(claim::NoAnswer{*failed});
    const auto lucky = std::ranges::find(current_, Status::lucky, &Result::status);
    if (lucky != current_.end()) claims_.emplace_back(claim::Lucky{*lucky});
  }

  void add_winner(const Result& fastest) {
    // One thread's lead over serial code is no win for threads.
    if (const auto odd = unexplained(fastest); odd && fastest.workers() == 1) {
      claims_.emplace_back(*odd);
      return;
    }
    const std::optional<Claim> outcome = claim_of_winner(current_, baseline_);
    if (!outcome) return;
    claims_.push_back(*outcome);
    if (const auto* won = std::get_if<claim::Winner>(&*outcome)) {
      const Result* next =
          fastest_of(results_where(current_, [&](const Result& one) { return &one != &fastest; }));
      if (next != won->against) compare(fastest, next);
    }
    const Result* threaded = fastest_of(
        results_where(current_, [](const Result& one) { return is_threaded(one.job.backend); }));
    if (const auto odd = threaded != nullptr ? unexplained(*threaded) : std::nullopt)
      claims_.emplace_back(*odd);
  }

  [[nodiscard]] std::optional<claim::Unexplained> unexplained(const Result& result) const {
    if (!result.job.code.empty()) return std::nullopt;
    return unexplained_gain(report_, result,
                            built_in(result.job.level, {.input = {}, .level = {}}));
  }

  /// The fastest few of the user's files against the built-in code, and against their past.
  void add_files() {
    constexpr std::size_t most_files = 3;
    std::vector<const Result*> left =
        results_where(current_, [](const Result& one) { return !one.job.code.empty(); });
    for (std::size_t count = 0; count < most_files && fastest_of(left) != nullptr; ++count) {
      const Result& own = *fastest_of(left);
      const Job& job = own.job;
      const Result* rival = built_in(textbook_level, job);
      compare(own, rival != nullptr ? rival : baseline_);
      add_progress(own);
      std::erase_if(left, [&](const Result* one) { return one->job.code == job.code; });
    }
  }

  /// Against the file's latest attempt on the same threads or block.
  void add_progress(const Result& own) {
    if (baseline_ == nullptr || !baseline_->job.code.empty() || !is_serial(baseline_->job.backend))
      return;
    const std::optional<Speedup> speedup = speedup_over(own, *baseline_);
    if (!speedup || speedup->at_least) return;
    claim::Progress progress{&own, speedup->ratio, 0, 0};
    for (const Result* one : all_) {
      const Job& job = one->job;
      if (!one->own_speedup || job.code != own.job.code || job.attempt <= progress.attempt ||
          job.threads != own.job.threads || job.ranks != own.job.ranks ||
          job.block != own.job.block) {
        continue;
      }
      progress.attempt = job.attempt;
      progress.earlier_speedup = one->own_speedup.value_or(0);
    }
    if (progress.attempt > 0) claims_.emplace_back(progress);
  }

  /// Against textbook code on the same threads, or with its best block.
  void add_better_code() {
    for (const Backend backend : all_backends) {
      const Result* better = fastest_of(results_where(current_, [&](const Result& one) {
        return one.job.backend == backend && one.job.code.empty() &&
               one.job.level != textbook_level;
      }));
      if (better != nullptr) compare(*better, built_in(textbook_level, better->job));
    }
  }

  void add_copying() {
    const Result* cuda = fastest_of(
        results_where(current_, [](const Result& one) { return on_device(one.job.backend); }));
    const std::optional<double> share = cuda != nullptr ? copy_share(*cuda) : std::nullopt;
    if (share >= 0.3) claims_.emplace_back(claim::Copying{cuda, *share});
  }

  void add_communicating() {
    const Result* mpi = fastest_of(
        results_where(current_, [](const Result& one) { return has_ranks(one.job.backend); }));
    const double share = mpi != nullptr ? communication_share(*mpi).value_or(0) : 0;
    if (share >= 0.3) claims_.emplace_back(claim::Communicating{mpi, share});
  }

  /// The fastest result of a level with the back end, threads and ranks of `like`, or else one that
  /// was stopped.
  [[nodiscard]] const Result* built_in(const std::string& level, const Job& like) const {
    const auto found = results_where(current_, [&](const Result& one) {
      return one.job.level == level && one.job.backend == like.backend &&
             one.job.ranks == like.ranks && (like.ranks || one.job.threads == like.threads) &&
             (one.measurement() || one.overrun());
    });
    const Result* fastest = fastest_of(found);
    return fastest != nullptr || found.empty() ? fastest : found.front();
  }

  /// Either way round.
  [[nodiscard]] bool has_compared(const Result* one, const Result* other) const {
    const auto are_those = [&](const Result* first, const Result* second) {
      return (first == one && second == other) || (first == other && second == one);
    };
    return std::ranges::any_of(claims_, [&](const Claim& made) {
      if (const auto* won = std::get_if<claim::Winner>(&made))
        return are_those(won->winner, won->against);
      if (const auto* tie = std::get_if<claim::Tie>(&made))
        return are_those(tie->fastest, tie->next);
      const auto* pair = std::get_if<claim::Compared>(&made);
      return pair != nullptr && are_those(pair->subject, pair->against);
    });
  }

  void compare(const Result& subject, const Result* against) {
    if (against == nullptr || against == &subject || has_compared(&subject, against)) return;
    if (const auto speedup = speedup_over(subject, *against))
      claims_.emplace_back(claim::Compared{&subject, against, *speedup});
  }

  const Report& report_;
  const std::vector<const Result*>& all_;
  std::vector<const Result*> current_;  ///< Without earlier attempts.
  const Result* baseline_;
  Claims claims_;
};

}  // namespace

const Result* fastest_of(const std::vector<const Result*>& results) {
  const Result* fastest = nullptr;
  for (const Result* result : results) {
    if (!result->measurement()) continue;
    if (fastest == nullptr || median_time(*result) < median_time(*fastest)) fastest = result;
  }
  return fastest;
}

std::optional<Claim> claim_of_winner(const std::vector<const Result*>& results,
                                     const Result* baseline) {
  const Result* fastest = fastest_of(results);
  if (fastest == nullptr || std::ranges::count(results, Status::pending, &Result::status) > 0)
    return std::nullopt;
  const Result* next = nullptr;  // The fastest of those that tie with it, or else of the others.
  const Result* stopped = nullptr;
  for (const Result* other : results) {
    if (other == fastest || (!other->measurement() && !other->overrun())) continue;
    if (!speedup_over(*fastest, *other)) return std::nullopt;  // It was stopped too soon to tell.
    if (other->overrun()) {
      stopped = other;
      continue;
    }
    const auto order = [&](const Result* one) {
      return std::pair(speedup_over(*fastest, *one)->clear, median_time(*one));
    };
    if (next == nullptr || order(other) < order(next)) next = other;
  }
  const std::optional<Speedup> lead = clear_lead(*fastest, baseline);
  if (next != nullptr && !speedup_over(*fastest, *next)->clear) {
    if (lead && clear_lead(*next, baseline)) return claim::Tie{fastest, next, baseline, *lead};
    return claim::Tie{fastest, next, nullptr, {}};
  }
  if (lead) return claim::Winner{fastest, baseline, *lead};
  if (next == nullptr) next = stopped;
  if (next == nullptr) return std::nullopt;
  return claim::Winner{fastest, next, *speedup_over(*fastest, *next)};
}

std::optional<claim::Unexplained> unexplained_gain(const Report& report, const Result& result,
                                                   const Result* against) {
  const Backend backend = result.job.backend;
  if ((!is_threaded(backend) && !has_ranks(backend)) || against == nullptr) return std::nullopt;
  const int cores = std::min(result.workers(), cores_for(report.machine, result));
  const std::optional<Speedup> gain = speedup_over(result, *against);
  if (!gain || !gain->clear || gain->ratio <= 1.1 * cores) return std::nullopt;
  return claim::Unexplained{&result, against, *gain, cores};
}

Claims claims_at(const Report& report, const Point& point, const Baselines& baselines) {
  return PointClaims(report, point, baselines).make();
}

}  // namespace speedlab
