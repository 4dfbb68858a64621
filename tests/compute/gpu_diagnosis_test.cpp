#include <gtest/gtest.h>

#include <cmath>

#include "compute/diagnosis/gpu_causes.hpp"
#include "compute/diagnosis/gpu_tallies.hpp"
#include "tests/support/text.hpp"

namespace speedlab::testing {
namespace {

constexpr Multiprocessor hopper_multiprocessor{90, 2048, 65'536, 233'472, 1024};

/// As nvcc 13 prints it.
constexpr const char* two_kernels_log =
    "ptxas info    : 0 bytes gmem\n"
    "ptxas info    : Compiling entry function '_Z8multiplyILi16EEvPKiPi' for 'sm_90'\n"
    "ptxas info    : Function properties for _Z8multiplyILi16EEvPKiPi\n"
    "    240 bytes stack frame, 236 bytes spill stores, 412 bytes spill loads\n"
    "ptxas info    : Used 128 registers, used 1 barriers, 8192 bytes smem\n"
    "ptxas info    : Compiling entry function '_Z6unusedv' for 'sm_90'\n"
    "ptxas info    : Function properties for _Z6unusedv\n"
    "    0 bytes stack frame, 0 bytes spill stores, 0 bytes spill loads\n"
    "ptxas info    : Used 4 registers, used 0 barriers\n";

GpuLaunches launches_of(double launches, double blocks_each, int threads) {
  const double warps = launches * blocks_each * std::ceil(threads / 32.0);
  return {"multiply<16>",
          {"", 9},
          {.launches = launches, .blocks = launches * blocks_each, .block_threads = threads},
          {{.place = {"", 3},
            .parting = {"", 3},
            .counts = {
                .runs = warps, .lanes = warps * 32, .packed = warps, .operations = 20 * warps}}}};
}

std::string first_gpu_cause(const GpuLaunches& launches) {
  const std::vector<Bottleneck> causes = gpu_causes({1, {launches}}, {"A card", 28, 1536}, {});
  return causes.empty() ? "" : causes.front().message();
}

TEST(GpuDiagnosis, ReadsTheResourcesOfTheKernelsThatRan) {
  GpuWork work{1, {launches_of(1, 100, 256)}};
  work.launches[0].counts.dynamic_shared = 1024;
  Diagnosis diagnosis;
  add_kernel_tallies(two_kernels_log, work, std::nullopt, diagnosis);
  std::map<std::string, double> values;
  for (const Tally& tally : diagnosis.tallies) values[tally.id] = tally.value;
  EXPECT_EQ(values, (std::map<std::string, double>{{"registers:multiply<16>", 128},
                                                   {"spills:multiply<16>", 236},
                                                   {"shared-memory:multiply<16>", 9216}}));
  ASSERT_EQ(diagnosis.remarks.size(), 1);
  EXPECT_TRUE(contains(diagnosis.remarks[0], "spills 236 bytes"));
}

TEST(GpuDiagnosis, NamesWhatLimitsTheOccupancy) {
  if (!occupancy_of({256, 32, 0}, hopper_multiprocessor)) GTEST_SKIP() << "Built without CUDA.";
  const auto occupancy = [](const BlockNeeds& block) {
    const Occupancy found = occupancy_of(block, hopper_multiprocessor).value_or(Occupancy());
    return std::pair(found.share, found.limit);
  };
  using Found = std::pair<double, std::string>;
  EXPECT_EQ(occupancy({256, 32, 4096}), Found(1, ""));
  EXPECT_EQ(occupancy({256, 128, 0}), Found(0.25, "registers"));
  EXPECT_EQ(occupancy({256, 32, 100'000}), Found(0.25, "shared memory"));
  EXPECT_EQ(occupancy({32, 32, 0}), Found(0.5, "the size of its blocks"));
}

TEST(GpuDiagnosis, TellsTinyBlocksFromManySmallLaunchesAndFromASmallProblem) {
  EXPECT_TRUE(contains(first_gpu_cause(launches_of(1, 1e6, 4)), "28 of them never work"));
  EXPECT_TRUE(contains(first_gpu_cause(launches_of(4096, 16, 256)), "make one large grid"));
  EXPECT_EQ(first_gpu_cause(launches_of(1, 16, 256)), "");
  EXPECT_EQ(first_gpu_cause(launches_of(1000, 4096, 256)), "");
}

TEST(GpuDiagnosis, NamesTheCopiesRoundSolveOnlyWhereTheyAreMostOfTheTime) {
  const auto with = [](double kernel, double copies) {
    return harness_copies({{}, 1, {}, Duration(kernel), Duration(copies)}).value_or(Bottleneck());
  };
  EXPECT_TRUE(contains(with(1e6, 9e6).evidence, "9.00 ms, which is 90% of the time"));
  EXPECT_EQ(with(9e6, 1e6).evidence, "");
}

TEST(GpuDiagnosis, NamesKernelsAsTheirAuthorsDo) {
  EXPECT_EQ(kernel_name("_Z3redPKixPx"), "red");
  EXPECT_EQ(kernel_name("_ZN12_GLOBAL__N_14flipEv"), "flip");
  EXPECT_EQ(kernel_name("plain_c"), "plain_c");
}

}  // namespace
}  // namespace speedlab::testing
