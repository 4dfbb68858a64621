#pragma once

#include <optional>
#include <vector>

#include "compute/model/result.hpp"
#include "compute/backends/harness.hpp"

namespace speedlab {

/// Decides how many executions to time and which of them count. It never reads a clock itself.
class Sampler {
 public:
  /// With `runs`, it takes exactly that many samples.
  explicit Sampler(std::optional<int> runs) : runs_(runs) {}

  /// How many executions the next timing should hold.
  [[nodiscard]] Index batch() const { return batch_; }

  /// Whether the next timing may be the final sample, whose output must start poisoned.
  [[nodiscard]] bool next_may_be_last() const;

  void add(const Timing& timing);

  [[nodiscard]] bool done() const { return done_; }
  [[nodiscard]] int samples() const { return static_cast<int>(walls_.size()); }

  /// Roughly how much of the sampling will be over when the next timing is, from 0 to 1.
  [[nodiscard]] double share_after_next() const;

  [[nodiscard]] Measurement measurement() const;

 private:
  void keep(const Timing& timing);

  std::optional<int> runs_;
  Index batch_ = 1;
  bool warm_ = false;
  bool done_ = false;
  Duration latest_{};
  Duration spent_{};    ///< In all, the warm-up included.
  Duration sampled_{};  ///< In samples that count.
  std::vector<Duration> walls_;
  std::vector<Duration> kernels_;
  std::vector<Duration> copies_;
};

}  // namespace speedlab
