#include <QTabWidget>

#include "compute/formats/report_json.hpp"
#include "compute/platform/system.hpp"
#include "tests/ui/window_fixture.hpp"

namespace speedlab {
namespace {

class Opening : public WindowTest {
 protected:
  /// A file with a serial time of `milliseconds`, and an OpenMP time for each thread count.
  [[nodiscard]] QString made_up_file(int milliseconds, const std::vector<int>& counts = {8}) const {
    testing::MadeUpReport made_up;
    made_up.threads(counts.front()).passed(Backend::serial, milliseconds);
    for (const int count : counts) {
      made_up.threads(count).passed(Backend::openmp, 1.1 * milliseconds / count);
    }
    QString path = folder.filePath(QString("%1.json").arg(milliseconds));
    write_file(path.toStdString(), to_json(made_up.report()));
    return path;
  }

  [[nodiscard]] bool bars_show(const std::string& text) const {
    return words_of("times-chart").find(text) != std::string::npos;
  }

  [[nodiscard]] std::string tab() const {
    const auto* tabs = window->findChild<QTabWidget*>("views");
    return tabs->tabText(tabs->currentIndex()).remove('&').toStdString();
  }
};

TEST_F(Opening, ASavedReportDrawsTheSameChartAndFindings) {
  EXPECT_FALSE(find<QAction>("save-report").isEnabled());
  run_small_plan();
  const std::string chart = words_of("times-chart");
  const std::string findings = text_of("findings");
  with_file("save-report", folder.filePath("run"));
  reopen();
  with_file("open-report", folder.filePath("run.json"));
  EXPECT_EQ(words_of("times-chart"), chart);
  EXPECT_EQ(text_of("findings"), findings);
}

TEST_F(Opening, TakesADroppedFileButNoOtherAddress) {
  EXPECT_FALSE(takes_drop(QUrl("mailto:nobody")));
  drop(made_up_file(800));
  EXPECT_EQ(cell(0, "Median"), "800 ms");
}

TEST_F(Opening, ABadFileIsNamedAndChangesNothing) {
  with_file("open-report", made_up_file(800));
  const QString path = folder.filePath("cut.json");
  write_file(path.toStdString(), to_json(shown()).substr(0, 200));
  for (const char* action : {"open-report", "compare-report"}) {
    with_file(action, path);
    EXPECT_THAT(take_messages(), ::testing::ElementsAre(::testing::HasSubstr("cut.json")));
  }
  EXPECT_EQ(cell(0, "Median"), "800 ms");
  EXPECT_FALSE(find<QAction>("stop-comparing").isEnabled());
}

TEST_F(Opening, DuringARunLeavesItRunning) {
  start_run_with_endless_tail();
  with_file("open-report", made_up_file(800));
  EXPECT_TRUE(window->controller().is_running());
  EXPECT_EQ(cell(0, "Median"), "800 ms");
  window->close();
  const History files(history_folder(), testing::catalog());
  ASSERT_EQ(files.ids().size(), 1U);
  EXPECT_EQ(files.load(files.ids().front()).results.front().answer, "168");
}

TEST_F(Opening, ARunThatEndsMeanwhileIsKeptWholeAndLeavesTheOpenedReportOnShow) {
  type("size", "33");
  type("runs", "1");
  click("run");
  drop(made_up_file(800));
  ASSERT_TRUE(window->controller().is_running());  // No event, so no result, has been taken yet.
  ASSERT_TRUE(eventually([&] { return !window->controller().is_running(); }));
  EXPECT_EQ(cell(0, "Median"), "800 ms");
  window->close();
  const History files(history_folder(), testing::catalog());
  const Report stored = files.load(files.ids().at(0));
  EXPECT_EQ(stored.plan.workload, "matrix-multiply");
  EXPECT_EQ(stored.results.at(1).status(), Status::passed);
}

TEST_F(Opening, ASweepTurnsToScalingOnlyFromTimes) {
  with_file("open-report", made_up_file(800));
  EXPECT_EQ(tab(), "Times");
  const QString sweep = made_up_file(900, {1, 2, 3, 4, 6, 8});
  with_file("open-report", sweep);
  EXPECT_EQ(tab(), "Scaling");
  window->show_view(View::timeline);
  with_file("open-report", sweep);
  EXPECT_EQ(tab(), "Timeline");
}

TEST_F(Opening, ComparesWithAFileUntilToldToStop) {
  with_file("open-report", made_up_file(800));
  with_file("compare-report", made_up_file(654));
  EXPECT_TRUE(bars_show("800 ms") && bars_show("654 ms"));
  find<QAction>("stop-comparing").trigger();
  EXPECT_FALSE(bars_show("654 ms"));
}

TEST_F(Opening, KeepsThePreviousBarsWhileTheBoxIsTicked) {
  with_file("open-report", made_up_file(876));
  click("keep-previous-box");
  EXPECT_TRUE(find<QAction>("keep-previous").isChecked());
  choose("workload", "Matrix add");
  run_small_plan();
  EXPECT_TRUE(bars_show("876 ms"));

  const std::string first = cell(0, "Median");
  run_small_plan();
  EXPECT_TRUE(bars_show(first));
  EXPECT_FALSE(bars_show("876 ms"));
  find<QAction>("keep-previous").trigger();
  EXPECT_FALSE(find<QCheckBox>("keep-previous-box").isChecked());
  EXPECT_FALSE(find<QAction>("stop-comparing").isEnabled());
}

}  // namespace
}  // namespace speedlab
