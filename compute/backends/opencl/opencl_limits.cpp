// Finds an OpenCL device's limits, with the same kernels as cuda/gpu_limits.cu.

#include <fmt/format.h>

#include <bit>

#include "compute/backends/opencl/devices.hpp"
#include "compute/backends/opencl/step_writer.hpp"

namespace speedlab {
namespace {

constexpr const char* limit_kernels = R"(
kernel void add_arrays(global const uint4* a, global const uint4* b, global uint4* c) {
  const size_t i = get_global_id(0);
  c[i] = a[i] + b[i];
}

kernel void spin_integer_units(uint factor, int rounds, global uint* out) {
  const uint own = get_local_id(0);
  VECTOR values[CHAINS];
  for (int chain = 0; chain < CHAINS; ++chain) values[chain] = FIRST + own + 16 * chain;
  for (int round = 0; round < rounds; ++round) {
#pragma unroll
    for (int link = 0; link < LINKS; ++link)
      values[link % CHAINS] = (values[link % CHAINS] * factor + own) ^ factor;
  }
  VECTOR sum = 0;
  for (int chain = 0; chain < CHAINS; ++chain) sum += values[chain];
  ((global VECTOR*)out)[get_global_id(0)] = sum;
}
)";

/// The shortest of several passes of each step.
std::vector<Seconds> best_steps(const ClSteps& steps, const std::byte* host, Progress& progress) {
  // Every bar waits for this, so a driver that hangs gets less time than in a run.
  OpenClLink link({.building = Seconds(20), .running = Seconds(5)});
  link.prepare(steps, {host}, progress);
  std::vector<Seconds> best;
  for (int pass = 0; pass < 4; ++pass) {
    const std::vector<Span> spans = link.run(1, true, progress).spans;
    best.resize(spans.size(), Seconds::max());
    for (std::size_t step = 0; step < spans.size(); ++step)
      best[step] = std::min<Seconds>(best[step], spans[step].end - spans[step].begin);
  }
  return best;
}

}  // namespace

void measure_opencl_limits(const OpenClInfo& opencl, int index, Limits& limits,
                           const std::stop_token& cancel) {
  const OpenClDevice& device = *opencl.find(index);
  constexpr Index mebibyte = Index{1} << 20;
  constexpr int links = 128;
  constexpr int operations_per_link = 3;  // A multiplication, an addition and an exclusive or.
  // Drivers tell the size of one cache or another, so a large card gets large arrays anyway.
  const Index wanted = device.is_gpu && !device.shares_memory ? 512 * mebibyte : 64 * mebibyte;
  const Index bytes =
      std::min({wanted, device.largest_buffer, device.memory / 8}) / mebibyte * mebibyte;
  const Index bus_bytes = std::min(bytes, 64 * mebibyte);
  const Index group =
      static_cast<Index>(std::bit_floor<unsigned>(std::min(256, device.largest_group)));
  // A CPU's compiler need not turn work-items into the lanes of a vector.
  const int lanes = device.is_gpu ? 1 : 16;
  const Index spinners = group * device.compute_units * (device.is_gpu ? 32 : 4);
  const int rounds = device.shares_memory ? 64 : 256;

  ClSteps steps{
      index,
      limit_kernels,
      fmt::format("-DCHAINS=8 -DLINKS={} {}", links,
                  device.is_gpu ? "-DVECTOR=uint -DFIRST=0"
                                : "-DVECTOR=uint16 "
                                  "-DFIRST=(uint16)(0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15)"),
      {{bus_bytes, Role::in, true}},
      {bytes, bytes, std::max(bytes, spinners * lanes * 4)}};
  const std::vector<ClArgument> arrays{ClBuffer{0}, ClBuffer{1}, ClBuffer{2}};
  const std::vector<ClArgument> spin{cl_argument(0x9E3779B9U), cl_argument(rounds), ClBuffer{2}};
  steps.loops = {{{ClCopy{}, ClLaunch{"add_arrays", {bytes / 16, 1}, {group, 1}, arrays, false},
                   ClLaunch{"spin_integer_units", {spinners, 1}, {group, 1}, spin, false}}}};

  Progress progress(1);
  const std::stop_callback on_cancel(cancel, [&] { progress.stop(); });
  const std::vector<std::byte> host(bus_bytes, std::byte{1});
  const std::vector<Seconds> best = best_steps(steps, host.data(), progress);
  const auto rate = [&](Index amount, std::size_t step) {
    return best.at(step) > Seconds{} ? static_cast<double>(amount) / best[step].count() : 0;
  };
  limits.opencl_bus_bandwidth = rate(bus_bytes, 0);
  limits.opencl_bandwidth = rate(3 * bytes, 1);
  limits.opencl_operations = rate(spinners * lanes * rounds * links * operations_per_link, 2);
}

}  // namespace speedlab
