#include "compute/workloads/matrix_multiply/matrix_multiply.hpp"

namespace speedlab::matrix_multiply {

/// The tuned level has none: its dot-product and tensor units are not held to the integer rate.
static Effort product_effort(double n) { return {2 * n * n * n, 3 * sizeof(Cell) * n * n}; }

Workload workload() {
  return {
      .id = "matrix-multiply",
      .title = "Matrix multiply",
      .description = "C = A × B on 32-bit integers",
      .answer_title = "Sum of C",
      .size = matrix_sizes(1000, {64, 128, 256, 500, 1000, 1024, 2048, 4096, 8192}),
      .options = {matrix_data_option()},
      .levels = {{textbook_level, "Textbook", "three nested loops", product_effort},
                 {"tiled", "Tiled", "tiles in the GPU's shared memory", product_effort},
                 {tuned_level, "Tuned", "cache blocks, vector units, tensor cores"}},
      .variants = {serial_variant<textbook_serial>(textbook_level),
                   openmp_variant<textbook_openmp>(textbook_level),
                   cuda_variant<textbook_cuda>(textbook_level), cuda_variant<tiled_cuda>("tiled"),
                   serial_variant<tuned_serial>(tuned_level),
                   openmp_variant<tuned_openmp>(tuned_level),
                   cuda_variant<tuned_cuda>(tuned_level, BlockChoice::own)},
      .make_problem = make_product,
  };
}

}  // namespace speedlab::matrix_multiply
