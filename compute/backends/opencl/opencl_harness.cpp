#include <fmt/format.h>

#include "compute/backends/harness.hpp"
#include "compute/backends/opencl/link.hpp"
#include "compute/backends/opencl/step_writer.hpp"
#include "compute/backends/tracing.hpp"
#include "compute/base/errors.hpp"
#include "compute/base/quantities.hpp"
#include "compute/platform/system.hpp"

namespace speedlab {
namespace {

/// The shape of the work-groups of the launch with the most work-items.
Block main_block_of(const ClSteps& steps) {
  ClLaunch largest{"", {0, 0}};
  for (const ClLoop& loop : steps.loops) {
    for (const ClStep& step : loop.steps) {
      const auto* launch = std::get_if<ClLaunch>(&step);
      if (launch != nullptr &&
          launch->items[0] * launch->items[1] > largest.items[0] * largest.items[1])
        largest = *launch;
    }
  }
  return {static_cast<int>(largest.group[0]), static_cast<int>(largest.group[1]),
          largest.group[1] > 1};
}

/// The driver's process has a copy of each array, and some devices keep theirs in the same memory.
void require_room_for(const ClSteps& steps, const OpenClDevice& device) {
  Index needed = 0;
  for (const ClArray& array : steps.arrays)
    needed += array.bytes * (array.role == Role::inout ? 2 : 1);
  for (const Index bytes : steps.buffers) needed += device.shares_memory ? bytes : 0;
  if (needed < Index{1} << 20) return;
  if (const FreeMemory free = free_memory(); needed > free.bytes) {
    throw std::runtime_error(fmt::format(
        "OpenCL needs another {} of memory, and only {} is free {}. Choose a smaller size.",
        format_bytes(needed), format_bytes(free.bytes), free.limited_by));
  }
}

class OpenClHarness final : public Harness {
 public:
  OpenClHarness(const VariantCode& variant, Problem& problem, const Job& job,
                const OpenClTarget& target, Progress& progress)
      : problem_(problem), link_(target.link), progress_(progress) {
    for (OpenClDevice device = target.device;; device.largest_group /= 2) {
      steps_ = {target.index, std::string(variant.source->text)};
      StepWriter writer(problem, device, job.block.value_or(Block{}), steps_);
      variant.write_steps(writer);
      require_room_for(steps_, device);
      block_ = main_block_of(steps_);
      if (job.block) block_.shaped = problem.workload().size.shape == Shape::square;
      if (block_.threads() <= device.largest_group && is_accepted()) return;
      if (job.block) throw_refusal(target.device);
      if (variant.level == tuned_level && device.largest_group > 1) continue;
      throw Unavailable(fmt::format("{} cannot run the blocks of {} that this kernel needs.",
                                    device.name, count_of(block_.threads(), "thread")));
    }
  }
  OpenClHarness(const OpenClHarness&) = delete;
  OpenClHarness& operator=(const OpenClHarness&) = delete;
  ~OpenClHarness() override { link_.release(); }

  void poison() override { prepared_link().reset(progress_); }

  Timing run(Index batch) override { return execute(batch, false); }

  Timing run_in_parts() override {
    Timing timing = execute(1, true);
    add_parts(spans_, timing);
    return timing;
  }

  Judgement judge(Problem& problem, const std::stop_token& cancel) override {
    int position = 0;
    for (const Problem::Buffer& buffer : problem.buffers()) {
      if (buffer.parameter->is_result())
        link_.fetch(position, std::span(buffer.memory.data(), buffer.bytes), progress_);
      ++position;
    }
    return problem.judge(cancel);
  }

  [[nodiscard]] Trace trace(Duration length) const override { return device_trace(spans_, length); }

  void describe(Result& result) const override { result.block = block_; }

  [[nodiscard]] Seconds cpu_time_elsewhere() const override { return link_.cpu_time(); }

 private:
  bool is_accepted() {
    try {
      prepared_link();
      return true;
    } catch (const GroupTooLarge&) {
      return false;
    }
  }

  [[noreturn]] void throw_refusal(const OpenClDevice& device) const {
    const std::string chosen = group_digits(block_.threads());
    throw std::runtime_error(
        block_.threads() > device.largest_group
            ? fmt::format("{} allows {} threads in a block, and {} were chosen. Choose a smaller "
                          "block.",
                          device.name, group_digits(device.largest_group), chosen)
            : fmt::format("{} cannot run this kernel with {} threads in a block. Choose a smaller "
                          "block.",
                          device.name, chosen));
  }

  /// A stop ends the driver's process, so an execution that is taken again needs a new one.
  OpenClLink& prepared_link() {
    if (link_.is_prepared()) return link_;
    std::vector<const std::byte*> arrays;
    for (const Problem::Buffer& buffer : problem_.buffers()) {
      const bool is_changed = buffer.parameter->role == Role::inout;
      arrays.push_back(is_changed ? buffer.start.data() : buffer.memory.data());
    }
    link_.prepare(steps_, arrays, progress_);
    return link_;
  }

  Timing execute(Index batch, bool is_logged) {
    OpenClLink& link = prepared_link();
    spans_.clear();
    progress_.begin_phase();
    try {
      ClTiming timing = link.run(batch, is_logged, progress_);
      spans_ = std::move(timing.spans);
      return {.wall = timing.wall, .unawaited = timing.unawaited};
    } catch (const Interrupted&) {
      return {Clock::now() - progress_.phase_start()};  // The caller finds the progress stopped.
    }
  }

  const Problem& problem_;
  OpenClLink& link_;
  Progress& progress_;
  ClSteps steps_;
  Block block_;
  std::vector<Span> spans_;  ///< Of the latest run_in_parts().
};

}  // namespace

std::unique_ptr<Harness> make_opencl_harness(const VariantCode& variant, Problem& problem,
                                             const Job& job, const OpenClTarget& target,
                                             Progress& progress) {
  return std::make_unique<OpenClHarness>(variant, problem, job, target, progress);
}

}  // namespace speedlab
