#pragma once

#include "compute/workloads/common/matrices.hpp"

namespace speedlab::matrix_add {

void tuned_serial(Matrices& m, Cpu& cpu);
void tuned_openmp(Matrices& m, Cpu& cpu);
Execution tuned_cuda(Matrices& m, Gpu& gpu);
void tuned_opencl(StepWriter& writer);

}  // namespace speedlab::matrix_add
