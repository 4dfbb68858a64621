#include "compute/cpu/thread_team.hpp"

#include <fmt/format.h>
#include <omp.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <stdexcept>
#include <string_view>

#include "compute/machine/system.hpp"

namespace speedlab {
namespace {

/// OMP_STACKSIZE in bytes, or 0 for the system's default. OpenMP has no call that tells it.
std::size_t openmp_stack_size() {
  const char* setting = std::getenv("OMP_STACKSIZE");
  if (setting == nullptr) return 0;
  char* unit = nullptr;
  const std::size_t amount = std::strtoull(setting, &unit, 10);
  while (*unit == ' ') ++unit;
  const std::size_t power = std::string_view("bkmg").find(static_cast<char>(std::tolower(*unit)));
  return amount << (10 * (power == std::string_view::npos ? 1 : power));
}

}  // namespace

ThreadTeam::ThreadTeam(int wanted) {
  if (wanted == 1) return;
  omp_set_dynamic(0);
  omp_set_max_active_levels(1);

  // libgomp ends the whole process when it cannot create a thread, so try with our own first.
  const int workers = std::min(wanted, omp_get_thread_limit()) - 1;
  const int possible = count_startable_threads(workers, openmp_stack_size());
  if (possible < workers) {
    throw std::runtime_error(
        fmt::format("The system allows only {} of the {} threads. Choose fewer, or raise its "
                    "limits on processes and memory (ulimit -u, ulimit -v).",
                    possible + 1, wanted));
  }

#pragma omp parallel num_threads(wanted)
#pragma omp single
  size_ = omp_get_num_threads();
}

ThreadTeam::~ThreadTeam() {
  if (size_ > 1) omp_pause_resource_all(omp_pause_soft);
}

}  // namespace speedlab
