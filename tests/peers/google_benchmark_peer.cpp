// Google Benchmark's time for the serial textbook sum.
// Usage: google-benchmark-add [ITS FLAGS] N...
#include <benchmark/benchmark.h>

#include <string>

#include "compute/workloads/matrix_add/textbook_serial.cpp"
#include "tests/peers/host_matrices.hpp"

static void time_add(benchmark::State& state) {
  const auto n = static_cast<int>(state.range(0));
  const speedlab::peers::HostMatrices host(n);
  auto* volatile call = solve;  // Or the compiler might fit it to this caller.
  for ([[maybe_unused]] const auto turn : state) {
    call(host.a.data(), host.b.data(), host.c.data(), n, n);
  }
  if (!host.holds_the_sum()) state.SkipWithError("The sum is wrong.");
}

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  for (int index = 1; index < argc; ++index) {
    benchmark::RegisterBenchmark("add", time_add)->Arg(std::stoi(argv[index]));
  }
  benchmark::RunSpecifiedBenchmarks();
}
