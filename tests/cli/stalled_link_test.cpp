#include <gtest/gtest.h>

#include "compute/base/errors.hpp"
#include "compute/formats/plan_text.hpp"
#include "compute/session/remote/far_machine.hpp"
#include "tests/cli/program.hpp"
#include "tests/support/built_in.hpp"
#include "tests/support/stalling_link.hpp"
#include "tests/support/text.hpp"

namespace speedlab::testing {
namespace {

class StalledLink : public ::testing::Test {
 protected:
  /// The first result comes at once.
  void run(const std::string& second_size, Seconds patience) {
    FarMachine far({"Lab", link.launcher(), cli_path()}, Terminal::none, cancel.get_token(),
                   patience);
    PlanText text;
    text.workload = "prime-count";
    text.sizes = "1000, " + second_size;
    text.backends = "serial";
    text.runs = "1";
    text.time_limit = "0";
    const Plan plan = parse_plan(text, far.connect([](const std::string&) {}).cpu);
    const auto on_activity = [&](const Activity& activity) {
      shown.push_back(activity.what);
      if (results.size() == 1 && contains(activity.what, "stalled") && in_the_stall) {
        std::exchange(in_the_stall, nullptr)();
      }
    };
    const auto on_result = [&](std::size_t index, const Result& result) {
      results.push_back(result.status());
      if (index == 0) after_first_result();
    };
    far.run(find_workload(plan.workload), plan, [](const Machine&) {}, {on_activity, on_result});
  }

  static constexpr const char* endless = "1e12";

  StallingLink link;
  std::stop_source cancel;
  std::function<void()> after_first_result = [this] { link.stall(); };
  std::function<void()> in_the_stall;
  std::vector<std::string> shown;
  std::vector<Status> results;
};

TEST_F(StalledLink, IsWaitedForAndLosesNothing) {
  link.hold_after_first_result();
  after_first_result = [] {};
  in_the_stall = [&] { link.release(); };
  run("2000", usual_patience);
  EXPECT_EQ(results, (std::vector{Status::passed, Status::passed}));
  EXPECT_GE(std::ranges::count(shown, "The connection has stalled. Waiting for up to 30 s"), 1);
}

TEST_F(StalledLink, IsGivenUpByBothEndsAfterTheAgreedTime) {
  after_first_result = [&] {
    link.stall();
    EXPECT_TRUE(link.far_process_ends());
  };
  EXPECT_EQ(message_of<RemoteError>([&] { run(endless, Seconds(2)); }),
            "The connection was lost: nothing has come for 2 s.");
  EXPECT_EQ(results, std::vector{Status::passed});
}

TEST_F(StalledLink, DoesNotHoldUpACancel) {
  in_the_stall = [&] { cancel.request_stop(); };
  EXPECT_THROW(run(endless, Seconds(600)), Interrupted);
  EXPECT_TRUE(link.far_process_ends());
}

TEST_F(StalledLink, IsNotWaitedForOnceItCloses) {
  in_the_stall = [&] { link.close(); };
  const std::string cause = message_of<RemoteError>([&] { run(endless, Seconds(600)); });
  EXPECT_TRUE(contains(cause, "It said: "));
  EXPECT_TRUE(link.far_process_ends());
}

TEST_F(StalledLink, ShowsInTheTerminal) {
  link.hold_after_first_result();
  const Outcome outcome =
      run_cli("run prime-count --size '1000, 2000' --backend serial --runs 1 --via '" +
                  link.launcher() + "' --remote-cli " + cli_path(),
              {"", "", "stalled", [&] { link.release(); }});
  EXPECT_TRUE(contains(outcome.err, "] The connection has stalled. Waiting for up to 30 s\n"));
  EXPECT_TRUE(contains(outcome.out, " 303 "));
  EXPECT_FALSE(contains(outcome.err, "lost"));
  EXPECT_EQ(outcome.status, 0);
}

}  // namespace
}  // namespace speedlab::testing
