#pragma once

#include <memory>

#include "compute/backends/progress.hpp"
#include "compute/backends/workload_code.hpp"
#include "compute/model/machine.hpp"
#include "compute/model/result.hpp"

namespace speedlab {

/// The total for one batch of executions.
struct Timing {
  Duration wall{};
  std::optional<Duration> kernels = std::nullopt;
  std::optional<Duration> copies = std::nullopt;
  /// The part of `wall` for which the GPU worked on after the variant returned.
  Duration unawaited{};
};

inline void add_sentence(std::string& message, const std::string& sentence) {
  if (!sentence.empty()) message += (message.empty() ? "" : " ") + sentence;
}

/// A variant that is ready to run, with its threads started or its device memory allocated.
/// The harness holds the clock, so that no variant times itself.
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
};

std::unique_ptr<Harness> make_cpu_harness(const VariantCode& variant, Problem& problem,
                                          const Job& job, const CpuInfo& cpu, Progress& progress);

std::unique_ptr<Harness> make_gpu_harness(const VariantCode& variant, Problem& problem,
                                          const Job& job, int gpu, Progress& progress);

}  // namespace speedlab
