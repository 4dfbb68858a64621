// What OpenMP's environment variables do to a team of threads, where it has no call that tells.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "compute/platform/affinity.hpp"

namespace speedlab {

struct StackSetting {
  std::string variable;
  std::size_t bytes = 0;
};

/// Reads "512", "16 k" or "4M" as OpenMP does: KiB where there is no unit.
std::optional<std::size_t> parse_stack_size(const std::string& text);

/// The variable that sets the workers' stacks, if one does.
std::optional<StackSetting> openmp_stack_setting();

/// A sentence, if threads with these `places` share a core while another of `allowed` has none.
std::string on_stacked_threads(
    const std::vector<CoreSet>& places, const CoreSet& allowed,
    const std::function<CoreSet(const CoreSet&)>& physical = physical_cores_of);

}  // namespace speedlab
