// The tuned CPU sieve at the edges of its wheels, segments and runs of primes.
#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <cmath>
#include <random>

#include "compute/workloads/prime_count/segment_sieve.hpp"
#include "compute/workloads/prime_count/tuned.hpp"
#include "tests/support/built_in.hpp"

namespace speedlab::prime_count {
namespace {

constexpr Caches tiny_caches{512, 4096, 16'384};  // Small sizes take the paths of large ones.
constexpr Caches uneven_caches{3000, 20'000, 20'000};

void expect_exact(Index n, const Caches& caches, int threads) {
  const auto problem = testing::find_workload("prime-count").make_problem({n, {}}, {});
  Primes primes(*problem);
  CpuInfo info;
  info.caches = caches;
  Progress progress(threads);
  Cpu cpu(threads, info, progress);
  const Execution execution = threads == 1 ? tuned_serial(primes, cpu) : tuned_openmp(primes, cpu);
  for (int run = 0; run < 2; ++run) {  // The second finds the first one's leftovers.
    problem->reset({});
    execution();
    EXPECT_TRUE(problem->judge({}).correct)
        << "n = " << n << ", L1 = " << caches.level1 << ", threads = " << threads;
  }
}

class CpuSieve : public ::testing::TestWithParam<std::int64_t> {
 protected:
  void SetUp() override { hwy::SetSupportedTargetsForTest(GetParam()); }
  void TearDown() override { hwy::SetSupportedTargetsForTest(0); }
};

TEST_P(CpuSieve, CountsEverySmallSize) {
  for (Index n = 1; n <= 1000; ++n) expect_exact(n, {}, 1);
}

TEST_P(CpuSieve, CountsSeededRandomSizes) {
  std::mt19937_64 random(3);
  std::uniform_real_distribution<double> digits(3, 7.7);
  for (int round = 0; round < 12; ++round) {
    for (const Caches& caches : {Caches{}, tiny_caches, uneven_caches}) {
      expect_exact(static_cast<Index>(std::pow(10, digits(random))), caches, 1 + round % 3);
    }
  }
}

TEST_P(CpuSieve, CountsAroundTheSquareOfTheFirstPrimeOfEachKind) {
  for (const Index limit :
       {largest_pattern_prime, SieveLayout(1, tiny_caches).largest_block_prime}) {
    const ResidueClasses classes(4 * limit * limit);
    const Index prime = classes.primes()[classes.primes_up_to(limit)];
    for (const Index n : {prime * prime - 1, prime * prime}) expect_exact(n, tiny_caches, 1);
  }
}

TEST_P(CpuSieve, CountsWhereAClassOutgrowsItsSegments) {
  for (const Index bits : {8 * tiny_caches.level1, 16 * tiny_caches.level1}) {
    const Index edge = 6 * bits;
    ASSERT_EQ(wheel_for(edge), 6);
    for (Index n = edge - 7; n <= edge + 300; ++n) expect_exact(n, tiny_caches, 1);
  }
}

TEST_P(CpuSieve, CountsWhereTheWheelGrows) {
  for (Index root = 2; root < 5000; ++root) {
    if (wheel_for(root * root) == wheel_for(root * root - 1)) continue;
    for (const Index n : {root * root - 1, root * root}) expect_exact(n, {}, 2);
  }
}

INSTANTIATE_TEST_SUITE_P(Targets, CpuSieve,
                         ::testing::ValuesIn(hwy::SupportedAndGeneratedTargets()),
                         [](const auto& target) { return hwy::TargetName(target.param); });

TEST(CpuSieveThreads, MayOutnumberTheSegments) { expect_exact(1'000'003, tiny_caches, 1024); }

/// Whole counts at these sizes take minutes.
TEST(CpuSieveClasses, FindFirstMultiplesAtTheLargestSize) {
  constexpr Index n = 10'000'000'000'000;
  const ResidueClasses classes(n);
  ASSERT_EQ(classes.count(), 5760);
  Stretch last = classes[classes.count() - 1];
  last.first += last.bits - 1;
  for (Index index = 0; index < std::ssize(classes.primes()); ++index) {
    const Index bit = classes.first_multiple(index, last);
    ASSERT_LT(bit, classes.primes()[index]);
    ASSERT_EQ((last.residue + wheel_for(n) * (last.first + bit)) % classes.primes()[index], 0);
  }
}

}  // namespace
}  // namespace speedlab::prime_count
