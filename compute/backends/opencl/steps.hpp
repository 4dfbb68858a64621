// One execution on an OpenCL device, as plain data. Speedlab describes it, and speedlab-opencl,
// the only program that loads a driver, carries it out.
#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <variant>
#include <vector>

#include "compute/base/range.hpp"
#include "compute/model/parameter.hpp"
#include "compute/model/trace.hpp"

namespace speedlab {

/// An array in the host's memory.
struct ClArray {
  Index bytes = 0;
  Role role = Role::in;
  bool is_pinned = false;  ///< The driver allocates it, so that the device copies it directly.
};

/// Between the host's array and the device's buffer with these positions.
struct ClCopy {
  Work direction = Work::copy_in;
  int array = 0;
  int buffer = 0;
  Index rows = 1;
  Index pitch = 0;  ///< The bytes from one row to the next on the device, if rows are padded.
  /// Without this it is a mistake: the host takes the answer while the copy is only queued.
  bool is_awaited = true;
};

struct ClArgument {
  int buffer = -1;
  std::vector<unsigned char> value{};  ///< Where it is no buffer.
};

using ClShape = std::array<Index, 2>;

struct ClLaunch {
  std::string kernel;
  ClShape items{1, 1};  ///< Rounded up to whole work-groups.
  ClShape group{1, 1};
  std::vector<ClArgument> arguments{};
  /// Long work goes in several launches with a global offset, along the second dimension if it has
  /// more than one work-group. get_group_id() and get_global_size() do not count that offset.
  bool may_be_cut = true;
};

using ClStep = std::variant<ClCopy, ClLaunch>;

struct ClLoop {
  std::vector<ClStep> steps;
  Index times = 1;
};

struct ClSteps {
  int device = 0;
  std::string source{};
  std::string options{};  ///< For the device's compiler.
  std::vector<ClArray> arrays{};
  std::vector<Index> buffers{};  ///< Their sizes in bytes.
  std::vector<ClLoop> loops{};
};

/// What a batch of executions took.
struct ClTiming {
  Duration wall{};
  Duration unawaited{};       ///< The part of `wall` after the host had taken its answer.
  std::vector<Span> spans{};  ///< Of the copies and launches, if they were logged.
};

}  // namespace speedlab
