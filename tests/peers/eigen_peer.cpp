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
  using Factor = Eigen::Map<const Matrix, Eigen::Aligned64>;
  const Factor a(reinterpret_cast<const std::int32_t*>(m.a), m.n, m.n);
  const Factor b(reinterpret_cast<const std::int32_t*>(m.b), m.n, m.n);
  Eigen::Map<Matrix, Eigen::Aligned64> c(reinterpret_cast<std::int32_t*>(m.c), m.n, m.n);
  Eigen::setNbThreads(cpu.threads());
  c.noalias() = a * b;
}

}  // namespace

void add_eigen(std::vector<Contest>& contests) {
  for (const char* data : {"random", "course"}) {
    add_cpu_contests(contests, "matrix-multiply", {2048, {{"data", data}}}, "Eigen", eigen_multiply,
                     eigen_multiply);
  }
}

}  // namespace speedlab::peers
