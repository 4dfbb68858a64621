#include "compute/analysis/findings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "compute/analysis/bounds.hpp"
#include "compute/analysis/code_findings.hpp"
#include "compute/analysis/labels.hpp"
#include "compute/base/quantities.hpp"

namespace speedlab {
namespace {

Duration median_of(const Result& result) { return result.measurement.value().time.median; }

std::string own_options_note(const Job& job) {
  return job.own_options.empty() ? "" : " (" + own_options_label(job).substr(2) + ")";
}

/// "serial", "OpenMP on 8 threads", "CUDA".
std::string contender(const Result& result) {
  if (result.job.backend == Backend::openmp) {
    return "OpenMP on " + count_of(result.threads, "thread") + own_options_note(result.job);
  }
  return result.job.backend == Backend::serial ? "serial" : "CUDA";
}

/// "7.4× faster than", "within noise of".
std::string than(const Speedup& speedup) {
  return speedup.text() + (speedup.clear ? " than" : " of");
}

class PointFindings {
 public:
  PointFindings(const Report& report, const Point& point, const Baselines& baselines)
      : workload_(report.workload), point_(point), baselines_(baselines) {}

  [[nodiscard]] std::string on_wrong_answers() const {
    const auto is_wrong = [](const Result* result) {
      return result->status == Status::wrong && result->job.attempt == 0;
    };
    const auto wrong = std::ranges::count_if(point_.results, is_wrong);
    if (wrong == 0) return "";
    if (wrong > 1) return fmt::format("{} results have wrong answers, so they get no time.", wrong);
    const Result& result = **std::ranges::find_if(point_.results, is_wrong);
    if (!result.job.code.empty())
      return result.job.code + " gave a wrong answer, so it gets no time.";
    return fmt::format("{} {} gave a wrong answer, so it gets no time.",
                       level_title(workload_, result.job.level), contender(result));
  }

  [[nodiscard]] std::string on_luck() const {
    const auto lucky = std::ranges::find(point_.results, Status::lucky, &Result::status);
    if (lucky == point_.results.end()) return "";
    return fmt::format(
        "The {} mistake was lucky with {}: a right answer does not prove the code right.",
        (*lucky)->job.level, contender(**lucky));
  }

  /// The back ends of one level against each other.
  [[nodiscard]] std::string on_hardware(const std::string& level) const {
    const Result* openmp = best(level, Backend::openmp);
    const Result* cuda = best(level, Backend::cuda);
    const Result* first = cuda;
    const Result* second = openmp;
    if (first == nullptr || (second != nullptr && median_of(*second) < median_of(*first))) {
      std::swap(first, second);
    }
    if (first == nullptr) return "";

    std::string sentence = fmt::format("With {} code, {} ", level, contender(*first));
    if (const auto speedup = baselines_.speedup(*first)) {
      const bool own_level = baselines_.of(*first)->job.level == level;
      sentence += fmt::format("is {} {}serial", than(*speedup), own_level ? "" : "textbook ");
      if (const auto other = second != nullptr ? baselines_.speedup(*second) : std::nullopt) {
        sentence += fmt::format(", and {} is {}", contender(*second), other->text());
      }
    } else if (second != nullptr) {
      sentence +=
          fmt::format("is {} {}", than(speedup_over(*first, *second).value()), contender(*second));
    } else {
      return "";
    }
    return sentence + "." + (cuda != nullptr ? on_gpu_overhead(*cuda) : "");
  }

  /// What holds back the fastest result whose work can be counted.
  [[nodiscard]] std::string on_limit(const Report& report) const {
    const Result* fastest = nullptr;
    for (const Result* result : point_.results) {
      if (bound_of(report, *result).empty()) continue;
      if (fastest == nullptr || median_of(*result) < median_of(*fastest)) fastest = result;
    }
    if (fastest == nullptr) return "";
    return fmt::format(
        "The limit for {}: {}.",
        report.plan.lab ? baseline_name(report) : fastest->job.level + " " + contender(*fastest),
        bound_of(report, *fastest));
  }

  /// Tuned against textbook code on the same back end.
  [[nodiscard]] std::string on_better_code() const {
    std::vector<std::string> gains;
    for (const Backend backend : all_backends) {
      const Result* tuned = best(tuned_level, backend);
      const Result* textbook = tuned != nullptr ? textbook_twin(*tuned) : nullptr;
      if (const auto gain = textbook != nullptr ? speedup_over(*tuned, *textbook) : std::nullopt) {
        gains.push_back(fmt::format("{} {}",
                                    backend == Backend::serial ? "serial" : title_of(backend),
                                    gain->clear ? gain->text() : "not clearly faster"));
      }
    }
    if (gains.empty()) return "";
    return fmt::format("On the same hardware, better code makes {}.", fmt::join(gains, ", "));
  }

 private:
  [[nodiscard]] const Result* best(const std::string& level, Backend backend) const {
    const Result* fastest = nullptr;
    for (const Result* result : point_.results) {
      if (result->job.level != level || result->job.backend != backend || !result->measurement) {
        continue;
      }
      if (fastest == nullptr || median_of(*result) < median_of(*fastest)) fastest = result;
    }
    return fastest;
  }

  /// The textbook result on the same threads, or with the best block.
  [[nodiscard]] const Result* textbook_twin(const Result& tuned) const {
    const Backend backend = tuned.job.backend;
    const Result* fastest = best(textbook_level, backend);
    if (backend == Backend::cuda && fastest != nullptr) return fastest;
    const auto twin = std::ranges::find_if(point_.results, [&](const Result* result) {
      return result->job.level == textbook_level && result->job.backend == backend &&
             result->job.threads == tuned.job.threads;
    });
    return twin == point_.results.end() ? nullptr : *twin;
  }

  static std::string on_gpu_overhead(const Result& cuda) {
    const Measurement& measurement = cuda.measurement.value();
    if (!measurement.copy_time || !measurement.kernel_time) return "";
    const double copying = std::min(1.0, *measurement.copy_time / measurement.time.median);
    if (copying < 0.3) return "";
    return fmt::format(" CUDA spends {} of its time copying; its kernel takes {}.",
                       format_percent(copying), format_duration(*measurement.kernel_time));
  }

  const Workload& workload_;
  const Point& point_;
  const Baselines& baselines_;
};

}  // namespace

std::vector<std::string> findings_at(const Report& report, const Point& point,
                                     const Baselines& baselines) {
  const PointFindings findings(report, point, baselines);
  std::vector<std::string> sentences{findings.on_wrong_answers(), findings.on_luck()};
  std::ranges::copy(code_findings(report, point, baselines), std::back_inserter(sentences));
  for (const std::string& level : report.plan.levels) {
    if (level != code_level) sentences.push_back(findings.on_hardware(level));
  }
  sentences.push_back(findings.on_better_code());
  sentences.push_back(findings.on_limit(report));
  std::erase(sentences, "");
  return sentences;
}

bool has_limit_finding(const Report& report, const Point& point) {
  return std::ranges::any_of(
      point.results, [&](const Result* result) { return !bound_of(report, *result).empty(); });
}

}  // namespace speedlab
