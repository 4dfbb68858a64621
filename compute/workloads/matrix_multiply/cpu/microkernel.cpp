// One program serves every CPU: it carries a microkernel for each instruction set, and asks the
// CPU at run time which of them it can execute.
#include "compute/workloads/matrix_multiply/cpu/microkernel.hpp"

namespace speedlab::matrix_multiply {

std::vector<Microkernel> usable_microkernels() {
  std::vector<Microkernel> usable;
#ifdef __x86_64__
  // For two full-width products, three passes take three VNNI operations. Intel's 32-bit multiply
  // takes six with its additions. AMD's takes two, with the additions on other units, and wins.
  const auto add_vnni = [&](Microkernel vnni, const Microkernel& plain) {
    const Microkernel three_passes = vnni;
    vnni.multiply_cells = plain.multiply_cells;
    if (__builtin_cpu_is("amd")) usable.push_back(vnni);
    usable.push_back(three_passes);
  };
  if (__builtin_cpu_supports("avx512bw")) {
    if (__builtin_cpu_supports("avx512vnni")) {
      add_vnni(avx512_vnni_microkernel(), avx512_microkernel());
    }
    usable.push_back(avx512_microkernel());
  }
  if (__builtin_cpu_supports("avx2")) {
    if (__builtin_cpu_supports("avxvnni")) add_vnni(avx_vnni_microkernel(), avx2_microkernel());
    usable.push_back(avx2_microkernel());
  }
#endif
  usable.push_back(portable_microkernel());
  return usable;
}

}  // namespace speedlab::matrix_multiply
