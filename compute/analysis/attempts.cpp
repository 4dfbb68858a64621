#include "compute/analysis/attempts.hpp"

#include <algorithm>
#include <set>

#include "compute/analysis/code_labels.hpp"
#include "compute/analysis/labels.hpp"
#include "compute/analysis/speedup.hpp"

namespace speedlab {
namespace {

constexpr int most_attempts = 5;

bool is_same_text(CodeFile one, const CodeFile& other) {
  one.attempt = other.attempt;
  return one == other;
}

/// Whether the plan would have run this job, had the file still been as it was.
bool is_comparable(const Plan& plan, const std::set<Input>& inputs, const Result& result) {
  const Job& job = result.job;
  return result.status() != Status::cancelled && result.status() != Status::unavailable &&
         result.status() != Status::pending && inputs.contains(job.input) &&
         (!job.ranks || std::ranges::count(plan.ranks, *job.ranks) > 0) &&
         (!job.threads || (job.ranks && plan.shares_threads) ||
          std::ranges::count(plan.threads, *job.threads) > 0) &&
         (!job.block || std::ranges::count(plan.blocks, *job.block) > 0);
}

/// The earlier texts of a file that differ from it, newest first, each with its number. Of those
/// without a time, only the last one stays, so that slips of typing push out no bar.
std::vector<std::pair<const CodeFile*, int>> attempts_at(const CodeFile& file,
                                                         const Report& before) {
  std::map<int, const CodeFile*, std::greater<>> numbered;
  const CodeFile* latest = nullptr;
  for (const CodeFile& earlier : before.plan.code) {
    if (earlier.name != file.name) continue;
    (earlier.attempt == 0 ? latest : numbered[earlier.attempt]) = &earlier;
  }
  const int next = numbered.empty() ? 1 : numbered.begin()->first + 1;
  if (latest != nullptr && !is_same_text(*latest, file)) numbered[next] = latest;

  std::vector<std::pair<const CodeFile*, int>> attempts;
  for (const auto& each : numbered) {
    const bool has_time = std::ranges::any_of(before.results, [&](const Result& result) {
      return result.measurement() && code_of(before, result) == each.second;
    });
    if (attempts.empty() || (has_time && std::ssize(attempts) < most_attempts))
      attempts.emplace_back(each.second, each.first);
  }
  return attempts;
}

/// A result of `before` as an earlier attempt. Its speed-up goes with it, since the
/// baseline of its run stays behind.
Result as_attempt(const Report& before, const Result& result, int number) {
  Result earlier = result;
  const Baselines baselines(before);
  const std::optional<Speedup> speedup = baselines.speedup(result);
  if (speedup && baselines.of(result)->job.code.empty() &&
      is_serial(baselines.of(result)->job.backend)) {
    earlier.message = join_parts(
        {"Against " + baseline_name(before) + " in its own run: " + speedup->text() + ".",
         result.message},
        " ");
    if (!speedup->at_least) earlier.own_speedup = speedup->ratio;
  }
  earlier.job.attempt = number;
  earlier.trace.reset();
  earlier.excerpts.clear();
  earlier.failing_call.reset();
  return earlier;
}

}  // namespace

void add_earlier_attempts(Report& report, const Report& before) {
  if (report.plan.workload != before.plan.workload || report.plan.lab != before.plan.lab ||
      hardware_label(report) != hardware_label(before)) {
    return;
  }
  std::set<Input> inputs;
  for (const Result& result : report.results) inputs.insert(result.job.input);

  for (const CodeFile& file : std::vector(report.plan.code)) {
    for (const auto& [text, number] : attempts_at(file, before)) {
      const std::size_t count = report.results.size();
      for (const Result& result : before.results) {
        if (code_of(before, result) != text || !is_comparable(report.plan, inputs, result))
          continue;
        if (report.results.size() == Plan::most_results) break;
        report.results.push_back(as_attempt(before, result, number));
      }
      if (report.results.size() > count) report.plan.code.emplace_back(*text).attempt = number;
    }
  }
}

const CodeFile* code_of(const Report& report, const Result& result) {
  const auto found = std::ranges::find_if(
      report.plan.code, [&](const CodeFile& file) { return result.job.runs(file); });
  return found == report.plan.code.end() ? nullptr : &*found;
}

}  // namespace speedlab
