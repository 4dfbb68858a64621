// What every standalone program starts with. Saving a program copies this into it.
#pragma once

#include <cuda_runtime.h>

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <string>
#include <vector>

using Index = std::int64_t;        // Problems pass 2³¹ items.
using Count = unsigned long long;  // The type that the 64-bit atomicAdd takes.

// Any CUDA call can fail, and a program that does not ask goes on with wrong data.
inline void check(cudaError_t error, const char* action) {
  if (error == cudaSuccess) return;
  std::fprintf(stderr, "CUDA failed while %s: %s\n", action, cudaGetErrorString(error));
  std::exit(EXIT_FAILURE);
}

// The wall time of a second run, in milliseconds. The first starts threads and loads kernels.
template <class Work>
double time_of(const Work& work) {
  work();
  const auto start = std::chrono::steady_clock::now();
  work();
  const auto end = std::chrono::steady_clock::now();
  return std::chrono::duration<double, std::milli>(end - start).count();
}

// A wrong answer gets no time.
inline bool report(const char* name, bool right, double time, double serial_time) {
  if (right) {
    std::printf("%-7s%12.3f ms, speed-up %.2f: Test PASSED\n", name, time, serial_time / time);
  } else {
    std::printf("%-7s differs from serial: Test FAILED\n", name);
  }
  return right;
}
