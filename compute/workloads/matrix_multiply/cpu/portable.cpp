// For any other CPU: vectors of four cells, which the compiler maps to whatever the CPU has.
#include "compute/workloads/matrix_multiply/cpu/register_tile.hpp"

namespace speedlab::matrix_multiply {
namespace portable {

[[gnu::flatten]] static void multiply_cells(const TileWork& work) { Tile128::multiply_cells(work); }

}  // namespace portable

Microkernel portable_microkernel() {
  return {"portable", Tile128::rows, Tile128::columns, portable::multiply_cells, nullptr};
}

}  // namespace speedlab::matrix_multiply
