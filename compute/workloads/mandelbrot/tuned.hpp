#pragma once

#include "compute/backends/execution.hpp"
#include "compute/base/range.hpp"

namespace speedlab::mandelbrot {

struct Fractal {
  explicit Fractal(const Problem& problem);

  static constexpr float left = -2;
  static constexpr float top = -1.5;

  const Index n;
  const float step;
  const int limit;
  int* const counts;
};

void tuned_serial(Fractal& fractal, Cpu& cpu);
void tuned_openmp(Fractal& fractal, Cpu& cpu);
Execution tuned_cuda(Fractal& fractal, Gpu& gpu);
void tuned_opencl(StepWriter& writer);

}  // namespace speedlab::mandelbrot
