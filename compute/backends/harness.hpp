#pragma once

#include <memory>
#include <optional>
#include <string>

#include "compute/backends/progress.hpp"
#include "compute/model/result.hpp"
#include "compute/model/variant.hpp"
#include "compute/model/machine.hpp"

namespace speedlab {

/// The total for one batch of executions.
struct Timing {
  Duration wall{};
  std::optional<Duration> kernels = std::nullopt;
  std::optional<Duration> copies = std::nullopt;
  Duration
      unawaited{};  ///< The part of `wall` for which the GPU worked on after the variant returned.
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

  /// Who worked when in the latest execution, which took `length`, with the progress tracing.
  [[nodiscard]] virtual Trace trace(Duration length) const = 0;

  /// Notes the threads or the block that really run, and what holds them back.
  virtual void describe(Result& result) const = 0;
};

std::unique_ptr<Harness> make_cpu_harness(const Variant& variant, Problem& problem, const Job& job,
                                          const CpuInfo& cpu, Progress& progress);

/// Defined in compute/cuda.
std::unique_ptr<Harness> make_gpu_harness(const Variant& variant, Problem& problem, const Job& job,
                                          int gpu, Progress& progress);

}  // namespace speedlab
