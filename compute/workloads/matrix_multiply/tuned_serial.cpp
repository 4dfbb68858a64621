// The same n³ multiplications, arranged so that the core never waits for memory. A slab of A and B
// is packed into the order in which it will be read, and C is computed in tiles that fit the vector
// registers. Where a slab's values fit 16 bits, each instruction does twice the work.
#include <memory>

#include "compute/workloads/matrix_multiply/cpu/blocked_product.hpp"
#include "compute/workloads/matrix_multiply/matrix_multiply.hpp"

namespace speedlab::matrix_multiply {

Execution blocked_serial(Matrices& m, Cpu& cpu, const Microkernel& kernel) {
  return [product = std::make_shared<BlockedProduct>(m, cpu, kernel), &cpu] {
    const Pieces pieces = cpu.split(product->work_items());

    for (Index index = 0; index < product->slabs(); ++index) {
      Slab slab = product->slab(index);
      bool small = true;
      for (Index part = 0; part < slab.pairs(); ++part) {
        small = small && product->can_use_low_halves(slab, part);
      }
      if (small) slab.form = Form::low_halves;

      for (Index part = 0; part < slab.pairs(); ++part) product->pack(slab, part);
      for (Index task = 0; task < product->tasks(); ++task) product->multiply(slab, task, pieces);
    }
  };
}

Execution tuned_serial(Matrices& m, Cpu& cpu) {
  return blocked_serial(m, cpu, usable_microkernels().front());
}

}  // namespace speedlab::matrix_multiply
