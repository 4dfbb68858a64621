#include "compute/measure/limits.hpp"

#include <algorithm>
#include <functional>

#include "compute/backends/cpu/aligned_array.hpp"
#include "compute/backends/cpu/thread_team.hpp"
#include "compute/backends/cuda/devices.hpp"
#include "compute/backends/opencl/devices.hpp"
#include "compute/base/errors.hpp"
#include "compute/base/time.hpp"
#include "compute/measure/peak_loops.hpp"

namespace speedlab {
namespace {

/// A limit is the best that was seen, since whatever else the machine does can only slow a pass.
Seconds best_pass(int threads, const std::function<void(int)>& prepare,
                  const std::function<void(int)>& work, const std::stop_token& cancel) {
  constexpr int fewest_passes = 3;
  constexpr Seconds budget{0.06};
  const auto on_each_thread = [&](const std::function<void(int)>& action) {
#pragma omp parallel for num_threads(threads) schedule(static)
    for (int thread = 0; thread < threads; ++thread) action(thread);
  };
  Seconds best = Seconds::max();
  const auto first = Clock::now();
  for (int pass = 0; pass < fewest_passes || Clock::now() - first < budget; ++pass) {
    throw_if_cancelled(cancel);
    if (prepare) on_each_thread(prepare);
    const auto start = Clock::now();
    on_each_thread(work);
    best = std::min<Seconds>(best, Clock::now() - start);
  }
  return best;
}

/// Two reads and a write, as in matrix-add. Streaming stores put the inputs out of the cache before
/// each pass, so arrays that are smaller than a server's cache still measure its memory.
double memory_bandwidth(int threads, const std::stop_token& cancel) {
  const Index share = round_up((Index{6} << 20) / threads, 1024);
  const AlignedArray<std::uint32_t> memory(3 * share * threads);
  const auto part = [&](int thread, int array) {
    return memory.data() + (3 * thread + array) * share;
  };
  const Seconds best = best_pass(
      threads, [&](int thread) { fill_past_cache(part(thread, 0), 2 * share); },
      [&](int thread) { add_past_cache(part(thread, 0), part(thread, 1), part(thread, 2), share); },
      cancel);
  return static_cast<double>(3 * share * threads) * sizeof(std::uint32_t) / best.count();
}

double integer_rate(int threads, const std::stop_token& cancel) {
  constexpr Index rounds = 500'000;  // A few milliseconds.
  const auto operations = static_cast<double>(spin_vector_units(rounds) * threads);
  return operations /
         best_pass(threads, nullptr, [](int) { spin_vector_units(rounds); }, cancel).count();
}

void measure_cpu_limits(int cores, Limits& limits, const std::stop_token& cancel) {
  limits.core_bandwidth = memory_bandwidth(1, cancel);
  limits.core_operations = integer_rate(1, cancel);
  const ThreadTeam team(cores);
  limits.cpu_bandwidth = std::max(limits.core_bandwidth, memory_bandwidth(team.size(), cancel));
  limits.cpu_operations = std::max(limits.core_operations, integer_rate(team.size(), cancel));
}

/// Limits only explain results. A run meets the same obstacle, and reports it.
void measure_if_possible(const std::function<void()>& measure) {
  try {
    measure();
  } catch (const std::exception&) {
    return;
  }
}

}  // namespace

Limits measure_limits(const Machine& machine, int gpu, const std::stop_token& cancel) {
  Limits limits = machine.limits;
  if (limits.cpu_operations == 0) {
    measure_if_possible([&] { measure_cpu_limits(machine.cpu.allowed_cores, limits, cancel); });
  }
  // Those that are known may be another card's.
  if (machine.cuda.gpus.size() > 1)
    limits.gpu_bandwidth = limits.gpu_operations = limits.bus_bandwidth = 0;
  if (limits.gpu_operations == 0 && machine.cuda.find(gpu) != nullptr && !cancel.stop_requested()) {
    measure_if_possible([&] { measure_gpu_limits(gpu, limits); });
  }
  return limits;
}

Limits with_opencl_limits(const Machine& machine, int device, const std::stop_token& cancel) {
  Limits limits = machine.limits;
  if (machine.opencl.devices.size() > 1)
    limits.opencl_bandwidth = limits.opencl_operations = limits.opencl_bus_bandwidth = 0;
  if (limits.opencl_operations == 0 && machine.opencl.find(device) != nullptr)
    measure_if_possible([&] { measure_opencl_limits(machine.opencl, device, limits, cancel); });
  return limits;
}

}  // namespace speedlab
