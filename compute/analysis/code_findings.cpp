#include "compute/analysis/code_findings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "compute/analysis/labels.hpp"

namespace speedlab {
namespace {

bool is_faster(const Result* one, const Result* other) {
  return one->measurement->time.median < other->measurement->time.median;
}

template <class Test>
const Result* fastest_where(const Point& point, const Test& test) {
  const Result* fastest = nullptr;
  for (const Result* result : point.results) {
    if (!result->measurement || !test(result->job)) continue;
    if (fastest == nullptr || is_faster(result, fastest)) fastest = result;
  }
  return fastest;
}

std::string on_file(const Report& report, const Point& point, const Result& own,
                    const Result* baseline) {
  std::vector<std::string> clauses;
  const auto compare = [&](const Result* other, const std::string& name) {
    const auto speedup = other != nullptr ? speedup_over(own, *other) : std::nullopt;
    if (!speedup) return;
    clauses.push_back(
        fmt::format("{} {} {}", speedup->text(), speedup->clear ? "than" : "of", name));
  };
  compare(baseline, baseline_name(report));

  const Job& job = own.job;
  const Result* rival = fastest_where(point, [&](const Job& other) {
    return other.code.empty() && other.backend == job.backend && other.threads == job.threads;
  });
  if (rival != nullptr && rival != baseline) {
    compare(rival, fmt::format("{} {}", rival->job.level,
                               job.backend == Backend::serial ? "serial" : title_of(job.backend)));
  }
  int latest = 0;
  for (const Result* result : point.results) {
    if (result->measurement && result->job.code == job.code)
      latest = std::max(latest, result->job.attempt);
  }
  if (latest > 0) {
    compare(fastest_where(point,
                          [&](const Job& other) {
                            return other.code == job.code && other.attempt == latest;
                          }),
            fmt::format("attempt {}", latest));
  }
  if (clauses.empty()) return "";
  if (clauses.size() > 1) clauses.back().insert(0, "and ");
  return fmt::format("{} is {}.", job.code, fmt::join(clauses, ", "));
}

}  // namespace

std::vector<std::string> code_findings(const Report& report, const Point& point,
                                       const Baselines& baselines) {
  constexpr std::size_t most_files = 3;
  std::vector<const Result*> passed;
  std::ranges::copy_if(point.results, std::back_inserter(passed), [](const Result* result) {
    return result->measurement && !result->job.code.empty() && result->job.attempt == 0;
  });
  std::ranges::sort(passed, is_faster);

  std::vector<std::string> named;
  std::vector<std::string> sentences;
  for (const Result* result : passed) {
    if (named.size() == most_files || std::ranges::count(named, result->job.code) > 0) continue;
    named.push_back(result->job.code);
    sentences.push_back(on_file(report, point, *result, baselines.of(*result)));
  }
  return sentences;
}

std::string baseline_name(const Report& report) {
  return report.plan.lab ? "the reference" : "textbook serial";
}

std::string diagnostic_line(const std::string& file, const Diagnostic& diagnostic) {
  std::string place = diagnostic.header.empty() ? file : diagnostic.header;
  if (diagnostic.line > 0) place += fmt::format(":{}", diagnostic.line);
  if (diagnostic.column > 0) place += fmt::format(":{}", diagnostic.column);
  return fmt::format("{}: {}: {}", place,
                     diagnostic.severity == Severity::error ? "error" : "warning",
                     diagnostic.message);
}

}  // namespace speedlab
