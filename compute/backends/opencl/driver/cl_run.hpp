#pragma once

#include <functional>

#include "compute/backends/opencl/driver/cl_memory.hpp"
#include "compute/backends/pacer.hpp"

namespace speedlab {

/// Takes a list of steps on a device, and holds the clock. It keeps each launch short, and waits
/// for the device only where the work in the queue would otherwise grow long.
class ClRun {
 public:
  /// Hears how many of an execution's work-items are done, whenever the host has waited for them.
  using Listener = std::function<void(Index done, Index total)>;

  ClRun(const ClDevice& device, const cl::Program& program, ClSteps steps);

  [[nodiscard]] ClMemory& memory() { return memory_; }

  /// Runs one work-group of each launch on zeros, since drivers finish compiling a kernel in its
  /// first launch. False if the device refuses a work-group for its size.
  [[nodiscard]] bool rehearse();

  ClTiming run(Index batch, bool is_logged, const Listener& listener);

 private:
  struct Launch {
    cl::Kernel kernel;
    ClShape groups;  ///< How many there are.
    ClShape group;
    std::size_t cut_side;  ///< The dimension that it is cut along.
    bool may_be_cut;
    PortionSizes sizes;
    Pacer pacer{};
    std::optional<Duration> time{};  ///< Of all of it, when it was last waited for.

    [[nodiscard]] Index items_in(Index units) const {
      return units * groups.at(1 - cut_side) * group[0] * group[1];
    }
  };

  /// A step of a logged execution, by the host's clock.
  struct Logged {
    Work work;
    Clock::time_point begin;
    Clock::time_point end{};
    cl::Event kernel{};  ///< Its length by the device's clock, which stands in for `end`.
  };

  void execute();
  void take(const ClCopy& copy);
  void take(Launch& launch);
  void take_in_portions(Launch& launch);
  void enqueue(const Launch& launch, Range units);
  void await_queue();
  void log_end_of_launches();
  [[nodiscard]] bool has_device_times() const { return queue_ == &logging_queue_; }
  [[nodiscard]] std::vector<Span> logged_spans() const;

  ClSteps steps_;
  ClMemory memory_;
  std::vector<Launch> launches_;  ///< In the order of the steps.
  cl::CommandQueue plain_queue_;
  cl::CommandQueue logging_queue_;
  std::vector<std::byte> taken_early_;
  Index total_ = 0;
  bool suits_device_clock_;  ///< Otherwise the host times each stretch of launches as one.

  // Of the execution that is under way.
  const Listener* listener_ = nullptr;
  const cl::CommandQueue* queue_ = nullptr;
  bool is_logged_ = false;
  std::vector<Logged> log_;
  Index done_ = 0;
  Duration queued_{};  ///< What the launches since the last wait are expected to take.
  Clock::time_point told_{};
  std::optional<int> early_array_;
};

}  // namespace speedlab
