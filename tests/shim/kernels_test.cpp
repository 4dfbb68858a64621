// The kernels' own source, run on the CPU.
#include "compute/backends/cuda/gpu.hpp"
#include "compute/backends/solve_arguments.hpp"
#include "tests/shim/device.hpp"
#include "tests/support/built_in.hpp"
#include "tests/support/variant_checks.hpp"

namespace speedlab::testing {
namespace {

/// Chosen by level, so that a kernel which the build missed fails its tests.
std::vector<VariantId> shim_variants() {
  std::vector<VariantId> ids = all_variants();
  std::erase_if(ids, [](const VariantId& id) {
    return id.backend != Backend::cuda || id.level == tuned_level;
  });
  return ids;
}

using ShimKernel = ::testing::TestWithParam<VariantId>;

TEST_P(ShimKernel, GivesTheKnownAnswers) {
  expect_known_answers(find_workload(GetParam().workload), GetParam(), describe_machine());
}

TEST_P(ShimKernel, PassesAtAwkwardSizesAndBlocks) {
  // Each thread stops at each barrier, which is slow on the larger matrices.
  const bool has_tiles = GetParam().workload == "matrix-multiply" && GetParam().level != "textbook";
  const bool has_steps = GetParam().workload.ends_with("-sum");
  const Index usual = has_steps ? 1025 : 100'003;
  const Index largest = has_tiles ? 33 : usual;
  expect_awkward_sizes_pass(find_workload(GetParam().workload), GetParam(), describe_machine(),
                            largest);
  EXPECT_TRUE(shim::device().allocations.empty());
}

INSTANTIATE_TEST_SUITE_P(Catalog, ShimKernel, ::testing::ValuesIn(shim_variants()),
                         ::testing::PrintToStringParamName());

TEST(ShimInput, OneThatAKernelChangesIsWrong) {
  expect_changed_input_is_wrong(find_workload("pay-in"), Backend::cuda, describe_machine());
}

/// Threads before `first` leave at once. The others reverse their block's numbers twice over.
__global__ void mirror_and_add(unsigned first, unsigned* mirrored, unsigned* sum) {
  __shared__ unsigned numbers[64];  // NOLINT(*-avoid-c-arrays): as a kernel would.
  const unsigned own = threadIdx.y * blockDim.x + threadIdx.x;
  if (own < first) return;
  numbers[own] = blockIdx.x * 64 + own;
  __syncthreads();
  const unsigned opposite = numbers[63 + first - own];
  __syncthreads();
  numbers[own] = opposite;
  __syncthreads();
  mirrored[blockIdx.x * 64 + own] = opposite;
  atomicAdd(sum, numbers[63 + first - own]);
}

TEST(Shim, BarriersOrderSharedMemory) {
  for (const unsigned first : {0U, 5U}) {
    std::vector<unsigned> mirrored(192);
    unsigned sum = 0;
    shim::launch(mirror_and_add, 3, {16, 4})(first, mirrored.data(), &sum);
    EXPECT_EQ(mirrored[first], 63U);
    EXPECT_EQ(mirrored[191], 128 + first);
    EXPECT_EQ(sum, first == 0 ? 18'336U : 17'346U);
  }
}

TEST(Shim, RefusesAGridThatAGpuWould) {
  shim::run_grid({1, 65'536}, 1, [] { ADD_FAILURE() << "The kernel ran."; });
  EXPECT_EQ(cudaGetLastError(), cudaErrorInvalidConfiguration);
  EXPECT_EQ(cudaGetLastError(), cudaSuccess);
}

// The next two only count what would be launched, and so reach sizes that no CPU could run.

TEST(Launches, CoverAGridOfMoreThan65535Rows) {
  constexpr Index n = 1'024'000;
  const Block block{1024, 1, true};
  Progress progress(1);
  Gpu gpu(0, block, progress);
  Index covered = 0;
  gpu.in_portions(n, {1, 1, most_units_in_a_launch(Shape::square, block)}, [&](Range rows) {
    EXPECT_LE(rows.size(), 65'535);
    EXPECT_EQ(rows.begin, covered);
    covered = rows.end;
  });
  EXPECT_EQ(covered, n);
}

TEST(Launches, CoverMoreThan2To31Blocks) {
  constexpr Index items = 100'000'000'000;
  Progress progress(1);
  Gpu gpu(0, {1}, progress);
  gpu.own_block(mirror_and_add, 1);
  Index covered = 0;
  gpu.for_items(items, [&](Slice slice) {
    EXPECT_LE(slice.blocks, 2'147'483'647U);
    EXPECT_EQ(slice.first, covered);
    covered += slice.blocks;
  });
  EXPECT_EQ(covered, items);
}

}  // namespace
}  // namespace speedlab::testing
