// Starts, cancels and ends runs at awkward moments, here and through a launcher. The `threads`
// preset runs both ends under ThreadSanitizer.
#include <QCoreApplication>
#include <QEventLoop>

#include "tests/support/runs.hpp"
#include "ui/state/run_controller.hpp"

namespace speedlab::testing {
namespace {

class BackgroundRun : public ::testing::TestWithParam<bool> {
 protected:
  BackgroundRun() {
    if (GetParam()) controller->set_destination(Launcher{}, std::nullopt);
  }

  static Plan primes_to(std::vector<Index> sizes) {
    return quick_plan(find_workload("prime-count"), std::move(sizes), {Backend::serial});
  }

  template <class Signal>
  void await(Signal signal) {
    QEventLoop loop;
    QObject::connect(controller.get(), signal, &loop, &QEventLoop::quit);
    loop.exec();
  }

  /// It returns once the first result is there. The second would take years.
  void start_endless_run() {
    controller->start(primes_to({1000, 10'000'000'000'000}));
    await(&RunController::report_changed);
    await(&RunController::activity_changed);
  }

  int arguments = 0;
  QCoreApplication application{arguments, nullptr};
  std::unique_ptr<RunController> controller = std::make_unique<RunController>(session());
};

TEST_P(BackgroundRun, GivesItsResultsAndThenATrace) {
  controller->start(primes_to({10, 1000, 100'000}));
  await(&RunController::finished);
  EXPECT_EQ(controller->report().results.at(2).answer, "9592");

  std::optional<std::size_t> traced;
  QObject::connect(controller.get(), &RunController::traced,
                   [&](std::size_t index) { traced = index; });
  controller->trace(controller->report(), 1);
  await(&RunController::finished);
  EXPECT_EQ(traced, 1U);
}

TEST_P(BackgroundRun, IsStoppedAtTheTimeLimit) {
  Plan plan = primes_to({10'000'000'000});
  plan.time_limit = Seconds(0.05);
  controller->start(plan);
  await(&RunController::finished);
  EXPECT_TRUE(has_status(controller->report().results.at(0), Status::stopped));
}

TEST_P(BackgroundRun, KeepsWhatHadFinishedAtACancel) {
  start_endless_run();
  controller->cancel();
  EXPECT_EQ(controller->report().results.at(0).answer, "168");
  EXPECT_TRUE(has_status(controller->report().results.at(1), Status::cancelled));
}

TEST_P(BackgroundRun, NeverReachesTheReportOfTheNext) {
  start_endless_run();
  for (int round = 0; round < 5; ++round) controller->start(primes_to({1000}));
  controller->start(primes_to({10}));
  await(&RunController::finished);
  ASSERT_EQ(controller->report().results.size(), 1U);
  EXPECT_EQ(controller->report().results.at(0).answer, "4");
}

TEST_P(BackgroundRun, CanBeCancelledWhileItIsHeld) {
  RunHold kept;
  QObject::connect(controller.get(), &RunController::report_changed,
                   [&](const RunHold& hold) { kept = hold; });
  controller->start(primes_to({1000, 10'000'000'000'000}));
  await(&RunController::report_changed);
  controller->start(primes_to({10}));
  QObject::disconnect(controller.get(), &RunController::report_changed, nullptr, nullptr);
  await(&RunController::finished);
  EXPECT_EQ(controller->report().results.at(0).answer, "4");
}

TEST_P(BackgroundRun, EndsWithItsOwner) {
  start_endless_run();
  bool heard = false;
  QObject::connect(controller.get(), &RunController::finished, [&] { heard = true; });
  controller.reset();
  QCoreApplication::processEvents();
  EXPECT_FALSE(heard);
}

INSTANTIATE_TEST_SUITE_P(, BackgroundRun, ::testing::Bool(),
                         [](const auto& test) { return test.param ? "Far" : "Here"; });

}  // namespace
}  // namespace speedlab::testing
