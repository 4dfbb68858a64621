// What the compiler makes of the textbook files when it may use all that this CPU has.
#include <omp.h>

#include <algorithm>
#include <numeric>

#include "compute/backends/cpu/cpu.hpp"
#include "compute/workloads/array_sum/tuned.hpp"
#include "compute/workloads/common/matrices.hpp"
#include "compute/workloads/heat/tuned.hpp"
#include "compute/workloads/prefix_sum/tuned.hpp"
#include "compute/workloads/square_search/tuned.hpp"
#include "tests/peers/contest.hpp"

namespace speedlab::peers {

namespace serial {
#include "compute/workloads/array_sum/textbook_serial.cpp"
#include "compute/workloads/heat/textbook_serial.cpp"
#include "compute/workloads/matrix_add/textbook_serial.cpp"
#include "compute/workloads/square_search/textbook_serial.cpp"
}  // namespace serial

namespace openmp {
#include "compute/workloads/array_sum/textbook_openmp.cpp"
#include "compute/workloads/heat/textbook_openmp.cpp"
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

template <void (*Solve)(const int*, long long, long long*)>
static void native_sum(array_sum::Summands& summands, Cpu& cpu) {
  omp_set_num_threads(cpu.threads());
  summands.sum = 0;
  Solve(summands.values, summands.n, &summands.sum);
}

template <void (*Solve)(float*, float*, int, int)>
static void native_heat(heat::Plate& plate, Cpu& cpu) {
  omp_set_num_threads(cpu.threads());
  Solve(plate.cells, plate.spare, static_cast<int>(plate.n), static_cast<int>(plate.steps));
}

static void standard_scan(prefix_sum::Series& series, Cpu& /*cpu*/) {
  std::inclusive_scan(series.values, series.values + series.n, series.sums);
}

void add_native_loops(std::vector<Contest>& contests) {
  add_cpu_contests(contests, "array-sum", long_line, "native loop", native_sum<serial::solve>,
                   native_sum<openmp::solve>);
  contests.push_back(
      {"prefix-sum", long_line, {{"std::inclusive_scan", Backend::serial}, tuned(standard_scan)}});
  add_cpu_contests(contests, "heat", {8192, {{"steps", "96"}}}, "native loop",
                   native_heat<serial::solve>, native_heat<openmp::solve>);
  add_cpu_contests(contests, "square-search", {1'000'000'000, {{"target", "20"}}}, "native loop",
                   native_search<serial::solve>, native_search<openmp::solve>);
  add_cpu_contests(contests, "matrix-add", {8192, {{"data", "course"}}}, "native loop",
                   native_add<serial::solve>, native_add<openmp::solve>);
}

}  // namespace speedlab::peers
