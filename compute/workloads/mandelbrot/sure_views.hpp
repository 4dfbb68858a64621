#pragma once

#include "compute/backends/workload_code.hpp"

namespace speedlab::mandelbrot {

/// Views in which rounding cannot hide a late escape, or one on the very circle.
std::vector<Case> sure_views();

}  // namespace speedlab::mandelbrot
