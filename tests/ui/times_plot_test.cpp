#include "ui/charts/times_plot.hpp"

#include "tests/ui/legible.hpp"
#include "tests/ui/window_fixture.hpp"
#include "ui/charts/chart_export.hpp"

namespace speedlab {
namespace {

Bar made_up_bar(Backend backend, double nanoseconds) {
  Bar bar{"OpenMP, 1,024 threads", {}, Speedup{12'300}};
  const Duration time(nanoseconds);
  bar.result.job.backend = backend;
  Measurement measurement{{time, time}, 2, {time, time, time, time}, {}, {}};
  if (backend == Backend::cuda) measurement.kernel_time = time / 2;
  bar.result.pass(measurement);
  return bar;
}

TimesChart crowded_chart(int panels) {
  Bar stopped{"Serial", {}, {}};
  stopped.result.stop(Overrun{Seconds(10), Seconds(4000)});
  Bar absent{"CUDA, block 1024", {}, {}};
  absent.result.end_as(Status::unavailable);
  for (int count = 0; count < 20; ++count) absent.result.message += "a reason ";
  const Panel panel{
      "Textbook: three nested loops",
      {stopped, made_up_bar(Backend::openmp, 40), made_up_bar(Backend::cuda, 9e12), absent}};
  return {{"A title", "A subtitle.", "A footer"}, {static_cast<std::size_t>(panels), panel}};
}

TEST(TimesPlot, IsLegibleAtEverySize) {
  for (const TimeAxis axis : {TimeAxis::linear, TimeAxis::logarithmic}) {
    expect_legible(plot_times(crowded_chart(1), axis), {1024, 768}, 15);
    expect_legible(plot_times(crowded_chart(2), axis), {3840, 2160}, 40);
    expect_legible(plot_times(crowded_chart(6), axis), {1920, 1080}, 12);
  }
}

TEST(TimesPlot, BarLengthsAreInProportion) {
  const TimesChart chart{
      {}, {{"", {made_up_bar(Backend::serial, 8e6), made_up_bar(Backend::openmp, 2e6)}}}};
  const QImage image =
      render_chart(plot_times(chart, TimeAxis::linear), {1920, 1080}, Theme::light());
  EXPECT_NEAR(1.0 * count_pixels(image, 0x555555) / count_pixels(image, 0x2060D8), 4, 0.1);
}

TEST(TimesPlot, LevelsShareOneAxis) {
  const TimesChart chart{
      {},
      {{"One", {made_up_bar(Backend::serial, 8e6)}}, {"Two", {made_up_bar(Backend::openmp, 2e6)}}}};
  const QImage image =
      render_chart(plot_times(chart, TimeAxis::linear), {1920, 1080}, Theme::light());
  EXPECT_NEAR(1.0 * count_pixels(image, 0x555555) / count_pixels(image, 0x2060D8), 4, 0.1);
}

TEST(TimesPlot, TwoSliversAreMagnifiedByAsMuchAsItSays) {
  TimesChart chart{{},
                   {{"", {made_up_bar(Backend::serial, 8e6), made_up_bar(Backend::openmp, 3e4)}}}};
  QCustomPlot plot;
  const auto last_heading = [&] {
    Canvas canvas(plot, {1920, 1080}, Theme::light(), 4);
    plot_times(chart, TimeAxis::linear)(canvas);
    const auto found = std::ranges::find_if(
        canvas.texts(), [](const PlacedText& text) { return text.text.contains("magnified"); });
    return found == canvas.texts().end() ? "" : found->text.toStdString();
  };
  EXPECT_EQ(last_heading(), "");
  chart.panels[0].bars.push_back(made_up_bar(Backend::openmp, 1e4));
  EXPECT_EQ(last_heading(), "The shortest bars, magnified 200×");
  const auto end_of = [](QCPAbstractPlottable* bar) { return bar->valueAxis()->range().upper; };
  EXPECT_DOUBLE_EQ(end_of(plot.plottable(0)) / end_of(plot.plottable()), 200);
}

TEST(TimesPlot, AWrongAnswerGetsNoBar) {
  Bar wrong{"CUDA", {}, {}};
  wrong.result.job.backend = Backend::cuda;
  wrong.result.end_as(Status::wrong);
  const TimesChart chart{{}, {{"", {made_up_bar(Backend::serial, 8e6), wrong}}}};
  const QImage image =
      render_chart(plot_times(chart, TimeAxis::linear), {1920, 1080}, Theme::light());
  EXPECT_EQ(count_pixels(image, 0x64A41C), 0);
  EXPECT_GT(count_pixels(image, 0xB3261E), 100);
}

TEST(TimesPlot, ABarHasATooltip) {
  QCustomPlot plot;
  Canvas canvas(plot, {800, 300}, Theme::light(), 13);
  plot_times({{}, {{"", {made_up_bar(Backend::serial, 8e6)}}}}, TimeAxis::linear)(canvas);
  EXPECT_THAT(canvas.tooltip_at(canvas.texts().back().box.center()).toStdString(),
              ::testing::HasSubstr("Median 8.00 ms"));
}

}  // namespace
}  // namespace speedlab
