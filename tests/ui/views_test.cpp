#include "ui/charts/report_charts.hpp"

#include "tests/support/made_up_report.hpp"
#include "tests/ui/legible.hpp"
#include "tests/ui/window_fixture.hpp"

namespace speedlab {
namespace {

using ::testing::HasSubstr;
using Views = WindowTest;

TEST_F(Views, ASweepFillsItsFieldAndDrawsCurvesThatZoom) {
  type("size", "33");
  type("threads", "3");
  type("runs", "3");
  auto& sweep = find<QComboBox>("sweep");
  QTest::keyClick(&sweep, Qt::Key_Down);
  EXPECT_EQ(find<QComboBox>("size").currentText(), "8..64");
  QTest::keyClick(&sweep, Qt::Key_Down);
  EXPECT_EQ(find<QComboBox>("size").currentText(), "33");
  run_to_end();
  find<QTabWidget>("views").setCurrentIndex(1);
  QApplication::processEvents();
  EXPECT_THAT(words_of("scaling-chart"), HasSubstr("Efficiency"));

  QCustomPlot& plot = *find<QWidget>("scaling-chart").findChild<QCustomPlot*>();
  const QCPAxis& axis = *plot.graph(0)->keyAxis();
  const double whole = axis.range().size();
  const QPoint centre = axis.axisRect()->center();
  QWheelEvent wheel(centre, plot.mapToGlobal(centre), {}, {0, 240}, {}, {}, Qt::NoScrollPhase,
                    false);
  QApplication::sendEvent(&plot, &wheel);
  EXPECT_LT(axis.range().size(), whole);
}

TEST_F(Views, TheTimelineTabTracesWithoutChangingTheTimes) {
  run_small_plan();
  const std::string median = cell(1, "Median");
  find<QTableView>("results").selectRow(1);
  find<QTabWidget>("views").setCurrentIndex(2);
  ASSERT_TRUE(
      eventually([&] { return shown().results[1].trace && !window->controller().is_running(); }));
  EXPECT_THAT(words_of("timeline-chart"), HasSubstr("Thread 1"));
  EXPECT_EQ(cell(1, "Median"), median);
}

TEST(ViewCharts, AreAllLegible) {
  testing::MadeUpReport run;
  for (const Index size : {16, 256, 4096}) {
    const auto work = static_cast<double>(size);
    run.size(size).passed(Backend::serial, work);
    for (const int threads : {1, 2, 4, 8})
      run.threads(threads).passed(Backend::openmp, 20 + work / threads);
    for (const int block : {1, 32, 1024})
      run.block({block}).passed(Backend::cuda, 300 + 10.0 / block, 0.3);
  }
  Report report = run.report();
  report.results[1].trace =
      Trace{1024, Duration(1e6), {{5, Work::busy, Duration(0), Duration(5e5)}}};
  for (const View view : {View::times, View::scaling, View::timeline}) {
    for (const ChartChoice& choice : choices_of(report, view, {TimeAxis::linear, &report})) {
      SCOPED_TRACE(choice.label);
      expect_legible(choice.draw().chart, {1920, 1080}, 16);
    }
  }
}

}  // namespace
}  // namespace speedlab
