// What the back end does around a plain file's launches: copies, portions and the check of inputs.
#include "compute/backends/cuda/gpu.hpp"
#include "compute/backends/cuda/plain_copy.hpp"
#include "compute/backends/solve_arguments.hpp"
#include "tests/fake_gpu/fixture.hpp"

namespace speedlab::testing {
namespace {

using Launches = OnFakeGpu;

TEST_F(Launches, CoverEachCellOnceAtAwkwardSizesAndBlocks) {
  const std::vector<Block> blocks{{1}, {33}, {1024}, {7, 3, true}, {1, 1024, true}};
  for (const Shape shape : {Shape::square, Shape::line}) {
    workload = addition(shape);
    const Index largest = shape == Shape::square ? 129 : 100'003;
    const std::vector<Result> results = run({1, 2, 33, largest}, blocks);
    ASSERT_EQ(results.size(), 4 * (1 + blocks.size()));
    for (const Result& result : results) {
      EXPECT_TRUE(has_status(result, Status::passed));
      if (result.job.block) {
        EXPECT_EQ(result.block.value().threads(), result.job.block->threads());
      }
    }
  }
}

void add_and_clear_input(const int* a, const int* b, int* c, long long* total, int rows, int width,
                         dim3 block) {
  if (!fake_gpu::launch(block)) return;
  add_rows(a, b, c, total, rows, width);
  *const_cast<int*>(b) = 0;
}

TEST_F(Launches, ThatChangeAnInputOnTheDeviceAreWrong) {
  set_gpu_code(plain_on_gpu(PlainCaller<add_and_clear_input>::function, HostMemory::pageable));
  const Result result = run({8}).at(1);
  EXPECT_TRUE(has_status(result, Status::wrong));
  EXPECT_EQ(result.message, "It changed its input b, which it may only read.");
}

/// The sums survive the second launch only if both copies are made.
void add_by_way_of_the_host(const int* a, const int* b, int* c, long long* total, int rows,
                            int width, dim3 block) {
  std::vector<int> host(static_cast<std::size_t>(Index{rows} * width));
  const std::size_t bytes = host.size() * sizeof(int);
  if (fake_gpu::launch(block)) add_rows(a, b, c, total, rows, width);
  plain_copy(host.data(), c, bytes, cudaMemcpyDeviceToHost);
  if (fake_gpu::launch(block)) std::fill_n(c, host.size(), 0);
  plain_copy(c, host.data(), bytes, cudaMemcpyHostToDevice);
}

TEST_F(Launches, MayHaveCopiesBetweenThem) {
  set_gpu_code(plain_on_gpu(PlainCaller<add_by_way_of_the_host>::function, HostMemory::pageable));
  EXPECT_TRUE(has_status(run({33}).at(1), Status::passed));
}

// The next two only count what would be launched, and so reach sizes that no CPU could run.

TEST_F(Launches, CoverAGridOfMoreThan65535Rows) {
  constexpr Index n = 1'024'000;
  const Block block{1024, 1, true};
  Progress progress(1);
  Gpu card(0, block, progress);
  Index covered = 0;
  card.in_portions(n, {1, 1, most_units_in_a_launch(Shape::square, block)}, [&](Range rows) {
    EXPECT_LE(rows.size(), 65'535);
    EXPECT_EQ(rows.begin, covered);
    covered = rows.end;
  });
  EXPECT_EQ(covered, n);
}

TEST_F(Launches, CoverMoreThan2To31Blocks) {
  constexpr Index items = 100'000'000'000;
  Progress progress(1);
  Gpu card(0, {1}, progress);
  card.own_block(add_rows, 1);
  Index covered = 0;
  card.for_items(items, [&](Slice slice) {
    EXPECT_LE(slice.blocks, 2'147'483'647U);
    EXPECT_EQ(slice.first, covered);
    covered += slice.blocks;
  });
  EXPECT_EQ(covered, items);
}

}  // namespace
}  // namespace speedlab::testing
