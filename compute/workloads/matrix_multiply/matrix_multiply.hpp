#pragma once

#include "compute/workloads/common/matrices.hpp"

namespace speedlab::matrix_multiply {

// Each sets C = A × B.
void textbook_serial(Matrices& m, Cpu& cpu);
void textbook_openmp(Matrices& m, Cpu& cpu);
Execution textbook_cuda(Matrices& m, Gpu& gpu);
Execution tiled_cuda(Matrices& m, Gpu& gpu);
Execution tuned_serial(Matrices& m, Cpu& cpu);
Execution tuned_openmp(Matrices& m, Cpu& cpu);
Execution tuned_cuda(Matrices& m, Gpu& gpu);

/// Matrices that Freivalds' test checks.
std::unique_ptr<Problem> make_product(const Input& input, const std::stop_token& cancel);

Workload workload();

}  // namespace speedlab::matrix_multiply
