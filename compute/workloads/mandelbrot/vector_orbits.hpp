#pragma once

#include "compute/backends/cpu/cpu.hpp"
#include "compute/workloads/mandelbrot/tuned.hpp"

namespace speedlab::mandelbrot {

void draw_rows(const Fractal& fractal, Range rows);

}  // namespace speedlab::mandelbrot
