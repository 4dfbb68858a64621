#pragma once

#include "compute/workloads/common/matrices.hpp"

namespace speedlab::matrix_add {

// Each sets C = A + B.
void textbook_serial(Matrices& m, Cpu& cpu);
void textbook_openmp(Matrices& m, Cpu& cpu);
Execution textbook_cuda(Matrices& m, Gpu& gpu);
void tuned_serial(Matrices& m, Cpu& cpu);
void tuned_openmp(Matrices& m, Cpu& cpu);
Execution tuned_cuda(Matrices& m, Gpu& gpu);

Workload workload();

}  // namespace speedlab::matrix_add
