// Runs plain files on the CPU.
#pragma once

#include <algorithm>

#include "compute/backends/execution.hpp"
#include "compute/backends/plain_function.hpp"
#include "compute/backends/problem.hpp"
#include "compute/model/backend.hpp"

namespace speedlab {

/// A plain file is compiled as it stands in a copy: without its `stopped()` line. If it has that
/// line, it is compiled a second time with it.
struct PlainCode {
  const PlainFunction* bare = nullptr;
  const PlainFunction* stoppable = nullptr;
};

/// Which long work takes a file's `stopped()` line. In each cell, it makes the textbook product a
/// sixth slower on a Zen 3 core.
enum class StopLineUse {
  always,
  for_long_rows,  ///< All rows take equally long, so bands of them hide no imbalance.
};

Preparation<Cpu> plain_on_cpu(PlainCode solve, Backend backend, StopLineUse use);

/// `fill` takes the parameters of `solve`, and then each of the input's choices as text.
void fill_inputs(PlainCode fill, const Problem& problem, const std::stop_token& cancel);

/// The least that a dynamic or guided schedule deals out at once, of this many units.
constexpr int schedule_chunk(Index units) {
  // A thousand turns even the load out, and cost next to nothing.
  return static_cast<int>(std::clamp<Index>(units / 1024, 1, 8192));
}

}  // namespace speedlab
