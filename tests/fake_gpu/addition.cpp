#include "tests/fake_gpu/addition.hpp"

#include <numeric>

#include "compute/backends/cpu/plain_cpu.hpp"
#include "compute/backends/cuda/plain_gpu.hpp"
#include "tests/fake_gpu/device.hpp"

namespace speedlab::testing {
namespace {

Index cells_in(const Problem& problem) {
  return problem.buffers().front().bytes / Index{sizeof(int)};
}

/// Cell i of a holds i + 1, and that of b holds i + 2.
void fill_addends(const Problem& problem, const std::stop_token& /*cancel*/) {
  for (const unsigned index : {0U, 1U}) {
    int* cells = reinterpret_cast<int*>(problem.buffers()[index].memory.data());
    std::iota(cells, cells + cells_in(problem), static_cast<int>(index) + 1);
  }
}

Judgement judge_sums(const Problem& problem) {
  const Index cells = cells_in(problem);
  const int* c = problem.out<int>("c");
  const long long total = *problem.out<long long>("total");
  const long long expected = cells * (cells + 2);
  bool correct = total == expected;
  for (Index cell = 0; cell < cells; ++cell) correct = correct && c[cell] == 2 * cell + 3;
  return {correct, std::to_string(total), std::to_string(expected), ""};
}

void launch_addition(const int* a, const int* b, int* c, long long* total, int rows, int width,
                     dim3 block) {
  if (fake_gpu::launch(block)) add_rows(a, b, c, total, rows, width);
}

}  // namespace

void add_rows(const int* a, const int* b, int* c, long long* total, int rows, int width) {
  for (Index cell = 0; cell < Index{rows} * width; ++cell) {
    c[cell] = a[cell] + b[cell];
    *total += c[cell];
  }
}

const PlainFunction addition_on_gpu = PlainCaller<launch_addition>::function;

WorkloadCode addition(Shape shape) {
  const char* cells = shape == Shape::square ? "n*n" : "n";
  WorkloadCode workload;
  workload.id = "addition";
  workload.size = {shape, 8, 1'000'000, {}};
  workload.parameters = {buffer<int>("a", Role::in, cells, Cut::along),
                         buffer<int>("b", Role::in, cells, Cut::along),
                         buffer<int>("c", Role::out, cells, Cut::along),
                         buffer<long long>("total", Role::sum, "1"),
                         value<int>("rows", "n", Cut::count),
                         value<int>("width", shape == Shape::square ? "n" : "1")};
  workload.levels = {{textbook_level, "Textbook", "one loop"}};
  workload.rules.fill = fill_addends;
  workload.rules.make_judge = [](const Problem& problem) -> Judge {
    return [&problem](const std::stop_token&) { return judge_sums(problem); };
  };
  const PlainCode serial{&PlainCaller<add_rows>::function};
  workload.set_code({{{textbook_level, Backend::serial},
                      plain_on_cpu(serial, Backend::serial, StopLineUse::always)},
                     {{textbook_level, Backend::cuda},
                      nullptr,
                      plain_on_gpu(addition_on_gpu, HostMemory::pageable)}});
  return workload;
}

}  // namespace speedlab::testing
