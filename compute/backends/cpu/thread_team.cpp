#include "compute/backends/cpu/thread_team.hpp"

#include <fmt/format.h>
#include <omp.h>

#include <algorithm>
#include <stdexcept>
#include <vector>

#include "compute/backends/cpu/openmp_settings.hpp"
#include "compute/base/quantities.hpp"
#include "compute/platform/system.hpp"

namespace speedlab {
namespace {

/// libgomp ends the whole process when it cannot create a thread, as does a thread that overruns
/// its stack. So both are ruled out first.
void require_workers(int workers, int wanted) {
  constexpr Index least_stack = Index{64} << 10;
  const std::optional<StackSetting> stack = openmp_stack_setting();
  if (workers > 0 && stack && stack->bytes < least_stack) {
    throw std::runtime_error(
        fmt::format("{} leaves each thread a stack of {}, and it needs {}. Raise it, or unset it.",
                    stack->variable, format_bytes(static_cast<Index>(stack->bytes)),
                    format_bytes(least_stack)));
  }
  const int possible = count_startable_threads(workers, stack ? stack->bytes : 0);
  if (possible == workers) return;
  throw std::runtime_error(
      fmt::format("The system allows only {} of the {} threads. Choose fewer, {}or raise its "
                  "limits on processes and memory (ulimit -u, ulimit -v).",
                  possible + 1, wanted, stack ? "lower " + stack->variable + ", " : ""));
}

}  // namespace

ThreadTeam::ThreadTeam(int wanted) {
  if (wanted == 1) return;
  omp_set_dynamic(0);
  omp_set_max_active_levels(1);
  require_workers(std::min(wanted, omp_get_thread_limit()) - 1, wanted);

#pragma omp parallel num_threads(wanted)
#pragma omp single
  size_ = omp_get_num_threads();
}

std::string ThreadTeam::on_binding() const {
  if (size_ == 1) return "";
  // A worker must not allocate: that may throw, and glibc would reserve 64 MiB for its heap.
  std::vector<int> ids(static_cast<std::size_t>(size_));
#pragma omp parallel num_threads(size_)
  ids[static_cast<std::size_t>(omp_get_thread_num())] = this_thread_id();

  std::vector<CoreSet> places(ids.size());
  std::ranges::transform(ids, places.begin(), cores_of_thread);
  return on_stacked_threads(places, cores_of_process());
}

ThreadTeam::~ThreadTeam() {
  if (size_ > 1) omp_pause_resource_all(omp_pause_soft);
}

}  // namespace speedlab
