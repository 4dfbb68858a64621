#pragma once

#include <memory>

#include "compute/backends/progress.hpp"
#include "compute/backends/workload_code.hpp"
#include "compute/model/machine.hpp"
#include "compute/model/result.hpp"
#include "compute/model/verdict.hpp"

namespace speedlab {

/// The total for one batch of executions.
struct Timing {
  Duration wall{};
  std::optional<Duration> kernels = std::nullopt;
  std::optional<Duration> copies = std::nullopt;
  /// The part of `wall` for which the GPU worked on after the variant returned.
  Duration unawaited{};
  /// The part of `wall` that an MPI rank spent in calls, on average.
  std::optional<Duration> communication = std::nullopt;
};

/// Code that is ready to run: with its threads started, its device memory allocated, or its worker
/// loaded. The harness holds the clock, so that no code times itself.
class Harness {
 public:
  Harness() = default;
  Harness(const Harness&) = delete;
  Harness& operator=(const Harness&) = delete;
  virtual ~Harness() = default;

  /// Poisons what the variant keeps outside the problem: its device memory.
  virtual void poison() {}
  /// Executes the variant `batch` times. Returns early, with the time so far, after a stop.
  virtual Timing run(Index batch) = 0;
  /// Executes it once, and also times its kernels and copies, which adds microseconds to each.
  virtual Timing run_in_parts() { return run(1); }
  /// A sentence, if the variant has written to its copy of an input.
  [[nodiscard]] virtual std::string on_changed_copies() const { return ""; }
  /// Who worked when in the latest run_in_parts(), which took `length`, with the progress tracing.
  [[nodiscard]] virtual Trace trace(Duration length) const = 0;
  /// Notes the threads or the block that really run, and what holds them back.
  virtual void describe(Result& result) const = 0;

  // A harness whose code runs in another process overrides the rest.

  /// Makes the outputs such that code which does not write them is wrong.
  virtual void reset(Problem& problem, const std::stop_token& cancel) {
    problem.reset(cancel);
    poison();
  }

  /// Of the latest execution.
  virtual Judgement judge(Problem& problem, const std::stop_token& cancel) {
    Judgement judgement = problem.judge(cancel);
    if (std::string changed = on_changed_copies(); !changed.empty()) {
      judgement.correct = false;
      judgement.detail = std::move(changed);
    }
    return judgement;
  }

  /// Whether run() throws CaseFailure at the time limit, and so needs no watchdog.
  [[nodiscard]] virtual bool keeps_time_limit() const { return false; }

  /// What its other processes have used so far.
  [[nodiscard]] virtual Seconds cpu_time_elsewhere() const { return {}; }
};

std::unique_ptr<Harness> make_cpu_harness(const VariantCode& variant, Problem& problem,
                                          const Job& job, const CpuInfo& cpu, Progress& progress);

std::unique_ptr<Harness> make_gpu_harness(const VariantCode& variant, Problem& problem,
                                          const Job& job, int gpu, Progress& progress);

class OpenClLink;

struct OpenClTarget {
  OpenClLink& link;
  int index;
  const OpenClDevice& device;
};

std::unique_ptr<Harness> make_opencl_harness(const VariantCode& variant, Problem& problem,
                                             const Job& job, const OpenClTarget& target,
                                             Progress& progress);

/// Notes for how long any of a device's kernels ran, and any of its copies.
void add_parts(const std::vector<Span>& spans, Timing& timing);

}  // namespace speedlab
