// The values that the − and + buttons beside a field go through.
#pragma once

#include <optional>
#include <set>
#include <vector>

#include "compute/model/machine.hpp"
#include "compute/model/workload.hpp"

namespace speedlab {

/// The workload's presets, and even steps from its default size down to 1 and up to its largest.
std::set<Index> size_steps(const SizeSpec& size);

/// The powers of two, and the machine's core counts.
std::set<Index> thread_steps(const CpuInfo& cpu);

/// The powers of two that a block can have.
std::set<Index> block_steps();

/// The step above the largest of `values`, or below the smallest. Empty at the end of the steps.
std::optional<Index> next_step(const std::set<Index>& steps, const std::vector<Index>& values,
                               bool up);

}  // namespace speedlab
