// Few machines have AVX-VNNI, so its microkernel's source is compiled here a second time, with a
// function in place of its one instruction. That runs on any CPU with AVX2.
#ifdef __x86_64__
#include <gtest/gtest.h>
#include <immintrin.h>

#include <array>
#include <random>
#include <span>

#include "compute/workloads/matrix_multiply/cpu/blocked_product.hpp"
#include "compute/workloads/matrix_multiply/cpu/register_tile.hpp"
#include "tests/support/chosen_matrices.hpp"

namespace speedlab::matrix_multiply {
namespace {

/// VPDPWSSD. If it were inlined, a compiler could turn it back into that instruction.
[[gnu::target("avx2"), gnu::noinline]] __m256i emulated_dot(__m256i sums, __m256i a, __m256i b) {
  const auto low = [](Cell word) { return static_cast<Cell>(static_cast<std::int16_t>(word)); };
  auto result = Cells8(sums);
  const auto left = Cells8(a);
  const auto right = Cells8(b);
  for (int lane = 0; lane < 8; ++lane) {
    result[lane] +=
        low(left[lane]) * low(right[lane]) + low(left[lane] >> 16) * low(right[lane] >> 16);
  }
  return __m256i(result);
}

}  // namespace
}  // namespace speedlab::matrix_multiply

// NOLINTBEGIN(readability-identifier-naming): these stand in for functions.
#undef _mm256_dpwssd_avx_epi32
#define _mm256_dpwssd_avx_epi32 emulated_dot
#define avx_vnni emulated_avx_vnni
#define avx_vnni_microkernel emulated_avx_vnni_microkernel
// NOLINTEND(readability-identifier-naming)
#include "compute/workloads/matrix_multiply/cpu/avx_vnni.cpp"
#undef _mm256_dpwssd_avx_epi32
#undef avx_vnni
#undef avx_vnni_microkernel

namespace speedlab::matrix_multiply {
namespace {

Cell cell_on_a_border(std::mt19937& random) {
  constexpr std::array<Cell, 8> borders{0,           0x7FFF,      0x8000,      0xFFFF,
                                        0x7FFF'FFFF, 0x8000'0000, 0x8000'8000, 0xFFFF'FFFF};
  return borders.at(random() % borders.size());
}

Cell cell_of_16_bits(std::mt19937& random) {
  return static_cast<Cell>(static_cast<std::int16_t>(random()));
}

Cell cell_of_32_bits(std::mt19937& random) { return static_cast<Cell>(random()); }

std::vector<Cell> product_by_definition(const Matrices& m) {
  std::vector<Cell> c(m.cells());
  for (Index cell = 0; cell < m.cells(); ++cell) {
    for (Index k = 0; k < m.n; ++k)
      c[cell] += m.a[cell / m.n * m.n + k] * m.b[k * m.n + cell % m.n];
  }
  return c;
}

void expect_exact_products(const Microkernel& kernel) {
  std::mt19937 random(52);
  // Round the tile's 6 rows and 16 columns; with these caches, the largest has several slabs.
  for (const Index n : {1, 2, 5, 6, 7, 15, 16, 17, 48, 101}) {
    for (const auto draw : {cell_of_16_bits, cell_of_32_bits, cell_on_a_border}) {
      const WorkloadCode workload = testing::product_of([&](Cell* a, Cell* b, Index cells) {
        std::generate_n(a, cells, [&] { return draw(random); });
        std::generate_n(b, cells, [&] { return draw(random); });
      });
      const auto problem = workload.make_problem({n, {{"data", "course"}}}, {});
      Matrices m(*problem);
      Progress progress(1);
      CpuInfo info;
      info.caches = {1024, 16'384, 65'536};
      Cpu cpu(1, info, progress);
      blocked_serial(m, cpu, kernel)();
      ASSERT_EQ(std::vector(m.c, m.c + m.cells()), product_by_definition(m)) << "N = " << n;
    }
  }
}

/// AVX-512 has the same instruction in another encoding.
[[gnu::target("avx2,avx512vnni,avx512vl")]] bool emulation_agrees_on(std::span<const Cell> cells) {
  __m256i operands[3];
  std::memcpy(&operands, cells.data(), sizeof operands);
  const __m256i real = _mm256_dpwssd_epi32(operands[0], operands[1], operands[2]);
  const __m256i emulated = emulated_dot(operands[0], operands[1], operands[2]);
  return _mm256_movemask_epi8(_mm256_cmpeq_epi32(real, emulated)) == -1;
}

TEST(AvxVnni, IsExactWithItsInstructionEmulated) {
  if (!__builtin_cpu_supports("avx2")) GTEST_SKIP() << "This CPU lacks AVX2.";
  expect_exact_products(emulated_avx_vnni_microkernel());
}

TEST(AvxVnni, IsExactOnACpuThatHasIt) {
  if (!__builtin_cpu_supports("avxvnni")) GTEST_SKIP() << "This CPU lacks AVX-VNNI.";
  expect_exact_products(avx_vnni_microkernel());
}

TEST(AvxVnni, IsEmulatedAsTheHardwareComputes) {
  if (!__builtin_cpu_supports("avx512vnni") || !__builtin_cpu_supports("avx512vl")) {
    GTEST_SKIP() << "This CPU lacks AVX-512 VNNI.";
  }
  std::mt19937 random(53);
  std::array<Cell, 24> cells{};
  for (int round = 0; round < 1000; ++round) {
    const auto draw = round % 2 == 0 ? cell_of_32_bits : cell_on_a_border;
    std::ranges::generate(cells, [&] { return draw(random); });
    ASSERT_TRUE(emulation_agrees_on(cells)) << "round " << round;
  }
}

}  // namespace
}  // namespace speedlab::matrix_multiply
#endif
