#include <qcustomplot.h>

#include <QProgressBar>

#include <atomic>

#include "tests/ui/window_fixture.hpp"

namespace speedlab {
namespace {

using ::testing::HasSubstr;

class Running : public WindowTest {
 protected:
  /// Starts work that would take years, and waits until it is under way.
  void start_endless_run() {
    choose("workload", "Prime count");
    type("size", "1e12");
    type("time-limit", "0");
    click("run");
    ASSERT_TRUE(eventually(
        [&] { return find<QProgressBar>("run-progress").text().contains("Textbook Serial"); }));
  }
};

TEST_F(Running, GivesACheckedBarForEachThreadCount) {
  type("size", "33");
  type("threads", "2,4");
  type("runs", "3");
  run_to_end();
  ASSERT_EQ(report().results.size(), 4U);
  EXPECT_EQ(cell(2, "Runs on"), "OpenMP, 4 threads");
  for (int row = 0; row < 3; ++row) {
    EXPECT_EQ(cell(row, "Sum of C"), "−1,069,993");
    EXPECT_EQ(cell(row, "Check"), "Test PASSED");
    EXPECT_THAT(words_of("times-chart"), HasSubstr(cell(row, "Median")));
  }
  EXPECT_THAT(words_of("times-chart"), HasSubstr(cell(2, "Speed-up")));
  EXPECT_THAT(words_of("times-chart"), ::testing::AnyOf(HasSubstr(" wins: "), HasSubstr(" tie")));
}

TEST_F(Running, SaysWhyCudaDidNotRun) {
  run_small_plan();
  if (report().gpu() != nullptr) GTEST_SKIP() << "This machine has a GPU.";
  EXPECT_EQ(cell(2, "Check"), "Unavailable");
  const std::string& obstacle = report().machine.cuda.obstacle;
  EXPECT_THAT(words_of("times-chart"), HasSubstr("no GPU"));
  EXPECT_THAT(words_of("times-chart"), ::testing::Not(HasSubstr(obstacle)));
  EXPECT_TRUE(find<QWidget>("no-gpu-recording").isVisible());
  click("no-gpu-why");
  EXPECT_THAT(take_messages(), ::testing::ElementsAre(HasSubstr(obstacle)));
  click("no-gpu-recording");
  EXPECT_TRUE(shown().recording);
  EXPECT_EQ(shown().plan.workload, "matrix-multiply");
  EXPECT_NE(shown().gpu(), nullptr);
  EXPECT_FALSE(find<QWidget>("no-gpu").isVisible());
}

TEST_F(Running, DrawsEveryWorkloadOnCuda) {
  run_small_plan();
  if (report().gpu() == nullptr) GTEST_SKIP() << "No GPU.";
  auto& workloads = find<QComboBox>("workload");
  for (int index = 0; index < workloads.count(); ++index) {
    workloads.setCurrentIndex(index);
    run_small_plan();
    if (report().workload.find_variant(textbook_level, Backend::cuda) == nullptr) continue;
    EXPECT_EQ(cell(2, "Check"), "Test PASSED") << report().plan.workload;
    EXPECT_THAT(words_of("times-chart"), HasSubstr("kernel " + cell(2, "Kernel")));
  }
}

TEST_F(Running, CancelEndsTheRunAndTheNextOneWorks) {
  start_endless_run();
  EXPECT_EQ(find<QPushButton>("run").text(), "Cancel");
  click("run");
  EXPECT_EQ(find<QPushButton>("run").text(), "Run");
  EXPECT_EQ(cell(0, "Check"), "Cancelled");
  EXPECT_EQ(cell(0, "Median"), "");

  type("size", "1000");
  run_to_end();
  EXPECT_EQ(cell(0, "Primes"), "168");
}

TEST_F(Running, ClosingTheWindowCancels) {
  start_endless_run();
  EXPECT_TRUE(window->close());
  EXPECT_EQ(report().results.front().status(), Status::cancelled);
  window.reset();  // Would never return if the work went on.
}

TEST_F(Running, ABarIsPaintedAndSavedBeforeTheNextJobBegins) {
  struct PaintCounter : QObject {
    std::atomic<int> paints = 0;
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
      if (event->type() == QEvent::Paint) ++paints;
      return false;
    }
  } counter;
  // What each job finds when it is prepared, on the run's own thread.
  std::vector<int> paints;
  std::vector<Status> stored;
  WorkloadCode watched = testing::find_workload("matrix-add");
  for (VariantCode& code : watched.code) {
    code.prepare_cpu = [&, prepare = code.prepare_cpu](Problem& problem, Cpu& cpu) {
      const History files(history_folder(), {});
      paints.push_back(counter.paints);
      stored.push_back(files.load(files.ids().at(0)).results.at(0).status());
      return prepare(problem, cpu);
    };
  }
  reopen_with_only(watched);
  find<QWidget>("times-chart").findChild<QCustomPlot*>()->installEventFilter(&counter);
  run_small_plan();
  ASSERT_THAT(stored, ::testing::ElementsAre(Status::cancelled, Status::passed));
  EXPECT_GT(paints.front(), 0);
  EXPECT_GT(paints.back(), paints.front());
}

TEST_F(Running, AStoppedRunShowsItsProjection) {
  choose("workload", "Prime count");
  type("size", "1e11");
  type("time-limit", "0.1");
  run_to_end();
  EXPECT_EQ(cell(0, "Check"), "Stopped");
  EXPECT_THAT(words_of("times-chart"), HasSubstr("projected: about"));
}

}  // namespace
}  // namespace speedlab
