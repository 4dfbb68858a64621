#include <gtest/gtest.h>

#include "compute/measure/sampler.hpp"
#include "compute/model/statistics.hpp"

namespace speedlab::testing {
namespace {

/// Samples a variant whose first execution takes `first` seconds, and every later one `later`.
Measurement sample(double first, double later, std::optional<int> runs = std::nullopt) {
  Sampler sampler(runs);
  bool announced = false;
  for (double each = first; !sampler.done(); each = later) {
    announced = sampler.next_may_be_last();
    const Duration wall = Seconds(each) * static_cast<double>(sampler.batch());
    sampler.add({wall});
  }
  EXPECT_TRUE(announced) << "The last sample's output would not have started poisoned.";
  return sampler.measurement();
}

TEST(Sampling, DropsTheWarmUpAndTakesTenSamples) {
  const Measurement measurement = sample(0.5, 0.05);
  EXPECT_EQ(measurement.samples, std::vector<Duration>(10, Seconds(0.05)));
  EXPECT_EQ(measurement.iterations, 10);
}

TEST(Sampling, TakesAFifthOfASecondOfShortRuns) {
  EXPECT_NEAR(static_cast<double>(sample(0.002, 0.002).samples.size()), 101, 1);
}

TEST(Sampling, EndsAfterAboutTwoSeconds) { EXPECT_EQ(sample(0.4, 0.4).samples.size(), 4U); }

TEST(Sampling, CountsALongFirstRun) {
  EXPECT_EQ(sample(3, 1).samples, std::vector<Duration>{Seconds(3)});
  EXPECT_EQ(sample(1.1, 1).samples, (std::vector<Duration>{Seconds(1.1), Seconds(1)}));
}

TEST(Sampling, BatchesVeryShortRunsAndReportsOneExecution) {
  const Measurement measurement = sample(1e-7, 1e-7);
  EXPECT_GE(measurement.iterations, 10'000 * std::ssize(measurement.samples));
  EXPECT_NEAR(measurement.time.median.count(), 100, 1e-6);
}

TEST(Sampling, NeverBatchesWorkThatChangesItsOwnInput) {
  Sampler sampler(3, false);
  while (!sampler.done()) sampler.add({Seconds(1e-7)});
  EXPECT_EQ(sampler.measurement().iterations, 3);
}

TEST(Sampling, EndsAtAThousandSamplesOfWorkThatCannotBeBatched) {
  Sampler sampler(std::nullopt, false);
  while (!sampler.done()) sampler.add({Seconds(1e-7)});
  EXPECT_EQ(sampler.samples(), 1000);
}

TEST(Sampling, TimesThePartsOfShortWorkApartAndKeepsThemWithinTheWhole) {
  Sampler sampler(1);
  sampler.add({Seconds(0.002)});
  EXPECT_FALSE(sampler.next_may_have_parts());
  EXPECT_EQ(sampler.executions_for_parts(), 25);
  sampler.add_parts({Seconds(0.009), Seconds(0.001), Seconds(0.003)});
  EXPECT_EQ(sampler.executions_for_parts(), 0);
  sampler.add({Seconds(0.002)});
  const Measurement measurement = sampler.measurement();
  EXPECT_EQ(measurement.time.median, Seconds(0.002));
  EXPECT_EQ(measurement.kernel_time, Seconds(0.001));
  EXPECT_EQ(measurement.copy_time, Seconds(0.002));
}

TEST(Sampling, TakesExactlyTheRunsAskedFor) {
  for (const double seconds : {1e-7, 0.01, 5.0}) {
    for (const int runs : {1, 2, 30}) {
      EXPECT_EQ(std::ssize(sample(seconds, seconds, runs).samples), runs);
    }
  }
}

TEST(Summary, InterpolatesQuartiles) {
  const Statistics time = summarize({Duration(100), Duration(1), Duration(3), Duration(2)});
  EXPECT_EQ(time.median.count(), 2.5);
  EXPECT_EQ(time.lower_quartile.count(), 1.75);
  EXPECT_EQ(time.upper_quartile.count(), 27.25);
  EXPECT_EQ(time.mean.count(), 26.5);
  EXPECT_EQ(summarize({Duration(7)}).upper_quartile.count(), 7);
}

TEST(Summary, CountsOverlappingIntervalsOnce) {
  const auto from = [](double begin, double end) {
    return Interval{Duration(begin), Duration(end)};
  };
  EXPECT_EQ(union_length({from(20, 21), from(0, 10), from(2, 3), from(8, 12)}).count(), 13);
  EXPECT_EQ(union_length({}).count(), 0);
}

}  // namespace
}  // namespace speedlab::testing
