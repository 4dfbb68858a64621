#include "compute/measure/projection.hpp"

#include <gtest/gtest.h>

namespace speedlab::testing {
namespace {

/// The seconds left after ten, for two workers that have done so many of their 50 items each.
double seconds_left(double first, double second, CostCurve cost, int cores,
                    bool scattered = false) {
  Progress progress(2);
  progress.expect(100);
  progress.lane(0).share = {0, 50};
  progress.lane(0).add(first);
  progress.lane(1).share = {50, 100};
  progress.lane(1).add(second);
  progress.lane(1).scattered = scattered;
  return Seconds(project_remainder(progress, Seconds(10), cost, cores)).count();
}

TEST(Projection, FollowsTheSlowestThread) {
  EXPECT_DOUBLE_EQ(seconds_left(25, 10, even_cost, 2), 40);
}

TEST(Projection, FollowsTheCostCurve) {
  // The second worker has done 60² − 50² of 100² − 50².
  EXPECT_NEAR(seconds_left(50, 10, [](double items) { return items * items; }, 2), 58.18, 0.01);
}

TEST(Projection, PoolsThreadsThatShareACoreOrTheirWork) {
  EXPECT_DOUBLE_EQ(seconds_left(40, 10, even_cost, 1), 10);
  EXPECT_DOUBLE_EQ(seconds_left(40, 10, even_cost, 2, true), 10);
}

TEST(Projection, IsFiniteWithoutProgress) { EXPECT_EQ(seconds_left(0, 0, even_cost, 2), 0); }

}  // namespace
}  // namespace speedlab::testing
