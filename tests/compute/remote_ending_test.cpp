// When a remote run is given up, and what is named as the cause.
#include <gtest/gtest.h>

#include "compute/session/remote/launcher_log.hpp"
#include "compute/session/remote/protocol.hpp"
#include "tests/support/text.hpp"

namespace speedlab::testing {
namespace {

TEST(Silence, Of26SecondsIsWithinThePatienceAndAnyWordEndsIt) {
  Silence silence;
  Clock::time_point now;
  Seconds length = silence.after_listening(true, now);
  for (int look = 0; look < 104; ++look) {
    length = silence.after_listening(false, now += std::chrono::milliseconds(250));
  }
  EXPECT_EQ(length.count(), 26);
  EXPECT_LT(length.count(), usual_patience.count());
  EXPECT_EQ(silence.after_listening(true, now + std::chrono::milliseconds(250)).count(), 0);
}

TEST(Silence, LeavesOutTheTimeThatTheListenerWasStopped) {
  Silence silence;
  const Clock::time_point start;
  silence.after_listening(true, start);
  EXPECT_LT(silence.after_listening(false, start + std::chrono::hours(1)).count(), 1);
}

LauncherLog remarks_of(const std::vector<std::string>& lines) {
  LauncherLog remarks;
  for (const std::string& line : lines) remarks.add(line);
  return remarks;
}

TEST(SlurmsKill, ForMemoryGetsTheAdviceInAnyWordingAndWithAnyStatus) {
  for (const char* line :
       {"slurmstepd: error: Detected 1 oom_kill event in StepId=81.0.",
        "[2025-09-01T10:00:00.000] error: Detected 2 oom_kill events in StepId=81.0.",
        "slurmstepd-gpu3: error: Detected 1 oom-kill event(s) in step 81.0 cgroup.",
        "srun: error: gpu3: task 0: Out Of Memory", "slurmstepd: error: Exceeded job memory limit",
        "slurmstepd: error: StepId=81.0 exceeded memory limit (900 > 800), being killed"}) {
    const LauncherLog remarks = remarks_of({line, "srun: Terminating StepId=81.0",
                                            "slurmstepd: error: *** STEP 81.0 CANCELLED ***",
                                            "srun: Force Terminated StepId=81.0"});
    for (const int status : {1, 125, 137, 253, 255}) {
      for (const std::string& cause :
           {remarks.why_it_broke_off({status, 0}), remarks.why_it_never_started({}, {status, 0}),
            remarks.why_it_closed()}) {
        EXPECT_TRUE(contains(cause, "for a lack of memory. Ask for more")) << line;
        EXPECT_TRUE(contains(cause, "--mem="));
      }
    }
  }
}

TEST(SlurmsKill, WithoutAWordSuggestsMemory) {
  EXPECT_TRUE(contains(remarks_of({"srun: error: gpu3: task 0: Killed"}).why_it_broke_off({137, 0}),
                       "--mem"));
}

TEST(SlurmsKill, AtTheTimeLimitIsNotBlamedOnMemory) {
  const std::string cause =
      remarks_of({"slurmstepd: error: *** STEP 81.0 ON gpu3 CANCELLED DUE TO TIME LIMIT ***"})
          .why_it_broke_off({137, 0});
  EXPECT_TRUE(contains(cause, "--time="));
  EXPECT_FALSE(contains(cause, "memory"));
}

TEST(SlurmsKill, IsNotReadIntoABannerOrAnotherError) {
  const LauncherLog remarks = remarks_of({"Jobs that have exceeded their memory limit are ended.",
                                          "srun: error: invalid partition specified: gpus"});
  EXPECT_FALSE(contains(remarks.why_it_never_started({}, {1, 0}), "--mem"));
  EXPECT_TRUE(contains(remarks.why_it_broke_off({1, 0}), "ended early"));
}

}  // namespace
}  // namespace speedlab::testing
