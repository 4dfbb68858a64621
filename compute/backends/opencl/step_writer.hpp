#pragma once

#include <cstring>
#include <functional>
#include <string_view>

#include "compute/backends/opencl/steps.hpp"
#include "compute/backends/problem.hpp"
#include "compute/model/block.hpp"
#include "compute/model/machine.hpp"

namespace speedlab {

/// One of the device's buffers.
struct ClBuffer {
  int position = 0;

  operator ClArgument() const { return {position}; }  // NOLINT(google-explicit-constructor)
};

/// A number must have the kernel's own type: an Index for `long`, and an int for `int`.
template <class T>
ClArgument cl_argument(const T& given) {
  if constexpr (std::is_arithmetic_v<T>) {
    ClArgument argument{-1, std::vector<unsigned char>(sizeof given)};
    std::memcpy(argument.value.data(), &given, sizeof given);
    return argument;
  } else {
    return given;
  }
}

/// What the host's part of an OpenCL variant is written with. Each call adds a step to one
/// execution, or a buffer or a macro that it needs. Nothing runs yet.
class StepWriter {
 public:
  StepWriter(const Problem& problem, OpenClDevice device, Block block, ClSteps& steps);

  [[nodiscard]] const Problem& problem() const { return problem_; }
  [[nodiscard]] const OpenClDevice& device() const { return device_; }

  /// The shape that a plain file requires, or else the user's block: as a shape for a square
  /// problem, and otherwise as a row.
  [[nodiscard]] ClShape chosen_group() const;
  /// The largest power of two up to `wanted` that the device allows as a work-group. Where it then
  /// refuses that for a kernel, the steps are written again with half as much.
  [[nodiscard]] int group_up_to(int wanted) const;

  /// Gives the kernels a macro.
  void define(std::string_view name, Index value);

  /// Throws where the device has no room for it.
  ClBuffer allocate(Index bytes);
  /// A buffer for the problem's array of this name. `bytes` may add padding.
  ClBuffer allocate_for(std::string_view array, Index bytes = 0);
  /// Makes all copies direct ones, from memory that the driver has pinned.
  void pin();

  /// With a `pitch`, the array is a square, whose rows lie that many bytes apart on the device.
  void copy_in(ClBuffer buffer, std::string_view array, Index pitch = 0);
  void copy_out(std::string_view array, ClBuffer buffer, Index pitch = 0);

  template <class... Arguments>
  void launch(std::string kernel, ClShape items, ClShape group, const Arguments&... arguments) {
    add(ClLaunch{std::move(kernel), items, group, {cl_argument(arguments)...}});
  }

  /// The steps that `write` adds are taken `times` over.
  void repeat(Index times, const std::function<void()>& write);

  void add(ClStep step);
  [[nodiscard]] int position_of(std::string_view array) const;

 private:
  const Problem& problem_;
  OpenClDevice device_;
  Block block_;
  ClSteps& steps_;
};

/// The host's part of a plain file with `kernel void solve`. It copies the inputs in, launches an
/// item for each number or cell, and copies the outputs back.
void launch_solve(StepWriter& writer);
/// For a kernel whose items each take several.
void launch_solve_over(StepWriter& writer, ClShape items);
void launch_solve_pinned(StepWriter& writer);
/// A mistake: the host does not wait for the copies of the outputs.
void launch_solve_unawaited(StepWriter& writer);

}  // namespace speedlab
