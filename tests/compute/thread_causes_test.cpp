// Which cause idle threads are blamed on, from made-up samples of two threads.
#include "compute/diagnosis/thread_causes.hpp"

#include <gmock/gmock.h>

namespace speedlab::testing {
namespace {

class ThreadCauses : public ::testing::Test {
 protected:
  static ThreadMoment in_region(int thread, Doing doing, int line) {
    return {thread, doing, {"", line}, {"", line}, -1, true};
  }
  static ThreadMoment idle(int thread) { return {thread}; }

  void add(int count, const Snapshot& snapshot) {
    profile.snapshots.insert(profile.snapshots.end(), count, snapshot);
  }
  void add_shared_work(int count) {
    add(count, {in_region(0, Doing::work, 4), in_region(1, Doing::work, 4)});
  }

  [[nodiscard]] Bottleneck worst() {
    profile.threads = 2;
    profile.whole_calls = 1;
    return std::ranges::max(thread_causes(profile, file), {}, &Bottleneck::weight);
  }

  TimeProfile profile;
  CodeFile file{"a.cpp", Backend::openmp, false,
                "void solve() {\n#pragma omp parallel for\nfor (;;)\n  work();\n}\n"};
};

TEST_F(ThreadCauses, AThreadThatFinishesEarlyIsAnUnevenLoadAtTheDirective) {
  add_shared_work(20);
  add(80, {idle(0), in_region(1, Doing::work, 4)});
  EXPECT_EQ(worst().kind, BottleneckKind::imbalance);
  EXPECT_EQ(worst().place.line, 2);
  EXPECT_THAT(worst().evidence, ::testing::HasSubstr("idle for 40%"));
}

TEST_F(ThreadCauses, WorkOutsideARegionIsASerialPart) {
  add_shared_work(40);
  add(60, {{0, Doing::work, {"", 9}}, idle(1)});
  EXPECT_EQ(worst().kind, BottleneckKind::serial_part);
  EXPECT_EQ(worst().place.line, 9);
  EXPECT_THAT(worst().evidence, ::testing::HasSubstr("For 60% of the time"));
}

TEST_F(ThreadCauses, WaitingForALockIsNoWork) {
  add(100, {in_region(0, Doing::lock, 3), in_region(1, Doing::work, 4)});
  EXPECT_EQ(worst().kind, BottleneckKind::lock_wait);
  EXPECT_EQ(worst().place.line, 3);
  EXPECT_NEAR(worst().weight, 0.5, 1e-9);
}

TEST_F(ThreadCauses, MomentsWithNobodyAtWorkMeanPiecesThatAreTooSmall) {
  add(30, {{0, Doing::waiting, {"", 2}}, idle(1)});
  add(70, {in_region(0, Doing::work, 4), idle(1)});
  EXPECT_EQ(worst().kind, BottleneckKind::too_little_work);
  EXPECT_EQ(worst().place.line, 2);
}

TEST_F(ThreadCauses, WaitingForAThreadThatLostItsCoreIsNotTheCodesFault) {
  add_shared_work(50);
  add(25, {idle(0), in_region(1, Doing::work, 4)});
  profile.disturbed = profile.dropped = 0.25;
  EXPECT_NEAR(worst().weight, 0, 1e-9);
}

TEST_F(ThreadCauses, ThreadsThatWorkInTurnAreSerialAndOneWithAllTheWorkIsUneven) {
  file.backend = Backend::threads;
  add(50, {idle(0), {1, Doing::work, {"", 4}}});
  EXPECT_EQ(worst().kind, BottleneckKind::imbalance);
  add(50, {idle(0), {2, Doing::work, {"", 4}}});
  EXPECT_EQ(worst().kind, BottleneckKind::serial_part);
}

}  // namespace
}  // namespace speedlab::testing
