// Eigen's product. It vectorises signed integers only, so the cells are read as those, and this
// file is built with -fwrapv to make their overflow wrap as ours does.
#include <Eigen/Core>

#include "compute/backends/cpu/cpu.hpp"
#include "compute/workloads/common/matrices.hpp"
#include "tests/peers/contest.hpp"

namespace speedlab::peers {
namespace {

void eigen_multiply(Matrices& m, Cpu& cpu) {
  using Matrix = Eigen::Matrix<std::int32_t, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
  const auto view = [&](Cell* cells) {
    return Eigen::Map<Matrix, Eigen::Aligned64>(reinterpret_cast<std::int32_t*>(cells), m.n, m.n);
  };
  Eigen::setNbThreads(cpu.threads());
  view(m.c).noalias() = view(m.a) * view(m.b);
}

}  // namespace

void add_eigen(std::vector<Contest>& contests) {
  for (const char* data : {"random", "course"}) {
    add_cpu_contests<eigen_multiply>(contests, "matrix-multiply", {2048, {{"data", data}}},
                                     tuned_level, "Eigen");
  }
}

}  // namespace speedlab::peers
