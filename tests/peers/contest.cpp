#include "tests/peers/contest.hpp"

#include <fmt/format.h>

#include <fstream>

#include "compute/analysis/labels.hpp"
#include "compute/base/quantities.hpp"
#include "compute/model/statistics.hpp"
#include "compute/workloads/built_in.hpp"

namespace speedlab::peers {
namespace {

void forget_peak_memory() { std::ofstream("/proc/self/clear_refs") << "5"; }

Index peak_memory() {
  std::ifstream status("/proc/self/status");
  std::string word;
  while (status >> word && word != "VmHWM:") {
  }
  Index kibibytes = 0;
  status >> kibibytes;
  return kibibytes * 1024;
}

struct Side {
  std::string level;
  std::vector<Duration> medians{};
  Index memory = 0;
};

Plan plan_for(const Contest& contest, const std::string& level, const Machine& machine) {
  Plan plan;
  plan.workload = contest.workload;
  for (const auto& [name, value] : contest.input.options) plan.options[name] = {value};
  plan.sizes = {contest.input.size};
  plan.threads = {machine.cpu.allowed_cores};
  plan.blocks = {Block{}};
  plan.backends = {contest.peer.backend};
  plan.levels = {level};
  plan.time_limit = {};
  return plan;
}

/// The built-in workload, with the peer as one more level.
WorkloadCode workload_for(const Contest& contest) {
  const std::vector<WorkloadCode> all = built_in_workloads();
  WorkloadCode workload = *std::ranges::find(all, contest.workload, &Workload::id);
  std::vector<VariantCode> code{
      contest.part_of_ours.value_or(*workload.find_code(tuned_level, contest.peer.backend)),
      contest.peer};
  workload.levels.push_back({contest.peer.level, contest.peer.level, ""});
  workload.set_code(std::move(code));
  return workload;
}

}  // namespace

std::vector<std::string> hold(const Contest& contest, int rounds) {
  const WorkloadCode workload = workload_for(contest);
  Session session({workload});
  const Machine machine =
      session.inspect({});  // So that its limits are no part of a side's memory.

  Side ours{tuned_level};
  Side theirs{contest.peer.level};
  for (int round = 0; round < rounds; ++round) {
    for (Side* side : {&ours, &theirs}) {
      forget_peak_memory();
      const auto planner = std::bind_front(plan_for, contest, side->level);
      const Result result = session.run(planner).report.results.front();
      if (!result.measurement()) throw std::runtime_error(side->level + ": " + result.message);
      const Duration whole = result.measurement()->time.median;
      side->medians.push_back(
          contest.kernels_only ? result.measurement()->kernel_time.value_or(whole) : whole);
      side->memory = std::max(side->memory, peak_memory());
    }
  }

  const Duration our_time = summarize(ours.medians).median;
  const Duration their_time = summarize(theirs.medians).median;
  std::string runs_on = contest.kernels_only ? "GPU, kernels" : "GPU";
  if (contest.peer.backend != Backend::cuda) {
    runs_on =
        count_of(contest.peer.backend == Backend::serial ? 1 : machine.cpu.allowed_cores, "thread");
  }
  return {contest.workload + ", " + input_label(workload, contest.input),
          runs_on,
          format_duration(our_time),
          contest.peer.level,
          format_duration(their_time),
          fmt::format("{:.2f}×", their_time / our_time),
          format_bytes(ours.memory),
          format_bytes(theirs.memory)};
}

}  // namespace speedlab::peers
