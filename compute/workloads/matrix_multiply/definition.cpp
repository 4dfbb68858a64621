#include "compute/workloads/definition.hpp"

#include "compute/workloads/common/matrix_workload.hpp"
#include "compute/workloads/matrix_multiply/freivalds.hpp"

namespace speedlab::matrix_multiply {

WorkloadDefinition define() {
  // The tuned level has none: its dot-product and tensor units are not held to the integer rate.
  const Effort effort{Formula("2*n*n*n"), Formula("12*n*n")};
  return {
      .workload = {.id = "matrix-multiply",
                   .title = "Matrix multiply",
                   .description = "C = A × B on 32-bit integers",
                   .answer_title = "Sum of C",
                   .size = matrix_sizes(1000, {64, 128, 256, 500, 1000, 1024, 2048, 4096, 8192}),
                   .parameters = matrix_parameters(Cut::none),
                   .options = {matrix_data_option()},
                   .levels = {{textbook_level, "Textbook", "three nested loops", effort},
                              {"ikj", "Swapped", "the loops in i, k, j order", effort},
                              {"tiled", "Tiled", "tiles in the GPU's shared memory", effort},
                              {pinned_level, "Pinned", "tiles, with copies from pinned memory",
                               effort},
                              {"hybrid", "Hybrid", "OpenMP threads in each MPI rank", effort},
                              tuned_with_pinning("cache blocks, vector units", std::nullopt,
                                                 /*uses_tensor_cores=*/true)}},
      .fill = "fill_matrices.cpp",
      .make_judge = freivalds_judge,
      .stop_line_use = StopLineUse::for_long_rows,
  };
}

}  // namespace speedlab::matrix_multiply
