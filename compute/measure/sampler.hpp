#pragma once

#include <optional>
#include <vector>

#include "compute/backends/harness.hpp"
#include "compute/model/result.hpp"

namespace speedlab {

/// Decides how many executions to time and which of them count. It never reads a clock itself.
class Sampler {
 public:
  /// With `runs`, it takes exactly that many samples.
  explicit Sampler(std::optional<int> runs, bool may_batch = true)
      : runs_(runs), may_batch_(may_batch) {}

  /// How many executions the next timing should hold.
  [[nodiscard]] Index batch() const { return batch_; }

  /// Whether the next timing may be the final sample, whose output must start poisoned.
  [[nodiscard]] bool next_may_be_last() const;

  /// Whether the next timing is so long, or may be, that timing its parts too costs nothing.
  [[nodiscard]] bool next_may_have_parts() const;
  /// How many executions should now be spent on the parts alone, as the samples have none.
  [[nodiscard]] int executions_for_parts() const;

  void add(const Timing& timing);
  /// Keeps the kernels' and the copies' times of one execution, and not the whole's.
  void add_parts(const Timing& timing);

  [[nodiscard]] bool done() const { return done_; }
  [[nodiscard]] int samples() const { return static_cast<int>(walls_.size()); }

  /// Roughly how much of the sampling will be over when the next timing is, from 0 to 1.
  [[nodiscard]] double share_after_next() const;

  [[nodiscard]] Measurement measurement() const;

 private:
  void keep(const Timing& timing);

  std::optional<int> runs_;
  bool may_batch_;
  Index batch_ = 1;
  bool warm_ = false;
  bool done_ = false;
  Duration latest_{};
  Duration spent_{};    ///< In all, the warm-up included.
  Duration sampled_{};  ///< In samples that count.
  std::vector<Duration> walls_;
  std::vector<Duration> kernels_;
  std::vector<Duration> copies_;
  std::vector<Duration> communications_;
};

}  // namespace speedlab
