#include "compute/workloads/definition.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "compute/backends/opencl/step_writer.hpp"
#include "compute/workloads/common/judging.hpp"
#include "compute/workloads/transpose/tuned.hpp"

namespace speedlab::transpose {

/// Reads a band of the input's columns, row by row.
static Judgement check_mirrored(const Flip& flip, const std::stop_token& cancel) {
  constexpr Index band = 8;
  const Index n = flip.n;
  WrongCells wrong("out", n);
  check_in_parallel(divide_up(n, band), band * n, cancel, [&](Range bands) {
    for (Index first = bands.begin * band; first < bands.end * band; first += band) {
      for (Index column = 0; column < n; ++column) {
        for (Index row = first; row < std::min(first + band, n); ++row) {
          const float wanted = flip.in[column * n + row];
          if (flip.out[row * n + column] != wanted)
            wrong.add(row * n + column, flip.out[row * n + column], wanted);
        }
      }
    }
  });
  double answer = 0;
  double expected = 0;
  for (Index column = 0; column < n; ++column) {
    answer += flip.out[column];
    expected += flip.in[column * n];
  }
  return wrong.judgement(fmt::format("{:.0f}", answer), fmt::format("{:.0f}", expected));
}

Flip::Flip(const Problem& problem)
    : n(problem.input().size), in(problem.in<float>("in")), out(problem.out<float>("out")) {}

/// In the plain OpenCL kernels with a tile, a work-item moves four cells of a column.
static void launch_tiles(StepWriter& writer) {
  const Index n = writer.problem().input().size;
  launch_solve_over(writer, {n, divide_up(n, 4)});
}

WorkloadDefinition define() {
  const Effort effort{Formula("n*n"), Formula("8*n*n")};  // A move counts as an operation.
  return {
      .workload = {.id = "transpose",
                   .title = "Transpose",
                   .description = "Rows of floats become columns",
                   .answer_title = "Sum of row 0",
                   .size = {Shape::square, 4096, 32'768, {64, 1000, 1024, 4096, 16'384}},
                   .parameters = {buffer<float>("in", Role::in, "n*n", Cut::along),
                                  buffer<float>("out", Role::out, "n*n", Cut::along),
                                  value<int>("rows", "n", Cut::count), value<int>("columns", "n")},
                   .levels = {{textbook_level, "Textbook", "read rows, write columns", effort},
                              {"blocked", "Blocked", "squares that fit in the cache", effort},
                              {"tiled", "Tiled", "a tile in shared memory, with bank conflicts",
                               effort},
                              {"padded", "Padded", "the tile one cell wider", effort},
                              tuned_with_pinning("large tiles, wide accesses", effort)},
                   .portions = Portions::none},
      .fill = "fill.cpp",
      .make_judge =
          [](const Problem& problem) { return std::bind_front(check_mirrored, Flip(problem)); },
      .opencl_hosts = {{"tiled", launch_tiles}, {"padded", launch_tiles}},
      .transposes = true,
  };
}

}  // namespace speedlab::transpose
