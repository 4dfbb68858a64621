#include "compute/workloads/common/matrices.hpp"

#include "compute/backends/problem.hpp"

namespace speedlab {

Matrices::Matrices(const Problem& problem)
    : n(problem.input().size),
      a(reinterpret_cast<const Cell*>(problem.in<int>("a"))),
      b(reinterpret_cast<const Cell*>(problem.in<int>("b"))),
      c(reinterpret_cast<Cell*>(problem.out<int>("c"))) {}

}  // namespace speedlab
