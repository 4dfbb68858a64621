// The same n³ products, summed so that the core never waits for memory. A slab of A and B
// is packed into the order in which it will be read, and C is computed in tiles that fit the vector
// registers. Where a slab's values fit 16 bits, each instruction does twice the work.
#include <memory>

#include "compute/workloads/matrix_multiply/cpu/blocked_product.hpp"
#include "compute/workloads/matrix_multiply/tuned.hpp"

namespace speedlab::matrix_multiply {

Execution blocked_serial(Matrices& m, Cpu& cpu, const Microkernel& kernel) {
  return [product = std::make_shared<BlockedProduct>(m, cpu, kernel), &m, &cpu] {
    const Pieces pieces = cpu.split(product->work_items());

    for (Index index = 0; index < product->slabs(); ++index) {
      Slab slab = product->slab(index);
      bool small = true;
      for (Index part = 0; part < m.n; ++part) {
        small = small && product->can_use_low_halves(slab, part);
      }
      if (small) slab.form = Form::low_halves;

      for (Index panel = 0; panel < product->panels(); ++panel)
        product->pack_panel_of_b(slab, panel);
      for (Index row = 0; row < m.n; ++row) product->pack_row_of_a(slab, row);
      for (Index task = 0; task < product->tasks(); ++task) product->multiply(slab, task, pieces);
    }
  };
}

Execution tuned_serial(Matrices& m, Cpu& cpu) {
  return blocked_serial(m, cpu, usable_microkernels().front());
}

}  // namespace speedlab::matrix_multiply
