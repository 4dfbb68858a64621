// What the compiler makes of the textbook files when it may use all that this CPU has.
#include <omp.h>

#include "compute/backends/cpu/cpu.hpp"
#include "compute/workloads/common/matrices.hpp"
#include "compute/workloads/square_search/tuned.hpp"
#include "tests/peers/contest.hpp"

namespace speedlab::peers {

namespace serial {
#include "compute/workloads/matrix_add/textbook_serial.cpp"
#include "compute/workloads/square_search/textbook_serial.cpp"
}  // namespace serial

namespace openmp {
#include "compute/workloads/matrix_add/textbook_openmp.cpp"
#include "compute/workloads/square_search/textbook_openmp.cpp"
}  // namespace openmp

template <void (*Solve)(long long, long long, long long, long long*)>
static void native_search(square_search::Search& search, Cpu& cpu) {
  omp_set_num_threads(cpu.threads());
  long long count = 0;
  Solve(-search.n, search.n, search.target, &count);
  search.count = count;
}

template <void (*Solve)(const int*, const int*, int*, int, int)>
static void native_add(Matrices& m, Cpu& cpu) {
  omp_set_num_threads(cpu.threads());
  const auto n = static_cast<int>(m.n);
  Solve(reinterpret_cast<const int*>(m.a), reinterpret_cast<const int*>(m.b),
        reinterpret_cast<int*>(m.c), n, n);
}

void add_native_loops(std::vector<Contest>& contests) {
  add_cpu_contests(contests, "square-search", {1'000'000'000, {{"target", "20"}}}, "native loop",
                   native_search<serial::solve>, native_search<openmp::solve>);
  add_cpu_contests(contests, "matrix-add", {8192, {{"data", "course"}}}, "native loop",
                   native_add<serial::solve>, native_add<openmp::solve>);
}

}  // namespace speedlab::peers
