// One program serves every CPU: it carries a microkernel for each instruction set, and asks the
// CPU at run time which of them it can execute.
#include "compute/workloads/matrix_multiply/cpu/microkernel.hpp"

#include <utility>

namespace speedlab::matrix_multiply {

std::vector<Microkernel> usable_microkernels() {
  std::vector<Microkernel> usable;
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx512bw")) {
    if (__builtin_cpu_supports("avx512vnni")) {
      // On full-width values, three passes of VNNI beat Intel's 32-bit multiply, which costs double
      // and shares its two units with the additions. AMD's costs single, among four units, and
      // wins.
      Microkernel mixed = avx512_vnni_microkernel();
      mixed.name = "AVX-512 VNNI with 32-bit multiplies";
      mixed.multiply_cells = avx512_microkernel().multiply_cells;
      usable = {avx512_vnni_microkernel(), mixed};
      if (__builtin_cpu_is("amd")) std::swap(usable[0], usable[1]);
    }
    usable.push_back(avx512_microkernel());
  }
  if (__builtin_cpu_supports("avx2")) {
    if (__builtin_cpu_supports("avxvnni")) usable.push_back(avx_vnni_microkernel());
    usable.push_back(avx2_microkernel());
  }
#endif
  usable.push_back(portable_microkernel());
  return usable;
}

}  // namespace speedlab::matrix_multiply
