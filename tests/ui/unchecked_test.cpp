// How the back end `threads`, the checks that could not run and a missing GPU are shown.
#include "compute/analysis/results_table.hpp"
#include "tests/ui/legible.hpp"
#include "tests/ui/window_fixture.hpp"
#include "ui/charts/chart_export.hpp"

namespace speedlab {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

class Unchecked : public WindowTest {
 protected:
  static Report race(const std::vector<int>& thread_counts) {
    testing::MadeUpReport made_up;
    made_up.passed(Backend::serial, 800);
    for (const int threads : thread_counts)
      made_up.threads(threads).passed(Backend::openmp, 1000.0 / threads);
    made_up.file("pool.cpp").unchecked({Check::races});
    for (const int threads : thread_counts)
      made_up.threads(threads).passed(Backend::threads, 800.0 / threads);
    made_up.file("slow.cpp").unchecked({Check::races, Check::memory}).passed(Backend::serial, 900);
    return made_up.report();
  }

  static std::string picture_words(const Report& report, View view) {
    QCustomPlot plot;
    Canvas canvas(plot, {1920, 1080}, Theme::light(), 4);
    canvas.set_venue(Venue::picture);
    first_chart(report, view).chart(canvas);
    std::string words;
    for (const PlacedText& text : canvas.texts()) words += text.text.toStdString() + "\n";
    return words;
  }
};

TEST_F(Unchecked, StandsBesideItsBarAndInEveryTable) {
  const Report made_up = race({8});
  window->show_report(made_up);
  photograph(*window, "unchecked-bars");
  EXPECT_THAT(
      picture_words(made_up, View::times),
      AllOf(HasSubstr("pool.cpp: Threads, 8 threads"), HasSubstr("\nnot checked for races\n"),
            HasSubstr("\nnot checked for races or memory faults\n"),
            HasSubstr("pool.cpp wins: 8.0× faster than")));
  const Chart chart = first_chart(made_up, View::times).chart;
  expect_legible(chart, {1024, 768}, 15);
  expect_legible(first_chart(made_up, View::times, {TimeAxis::logarithmic}).chart, {1920, 1080},
                 20);
  EXPECT_GT(count_pixels(render_chart(chart, {1920, 1080}, Theme::light()), 0xCC79A7), 2000);

  EXPECT_EQ(cell(1, "Not checked for"), "");
  EXPECT_EQ(cell(2, "Not checked for"), "races");
  EXPECT_THAT(report_markdown(made_up), HasSubstr("races, memory"));
  EXPECT_THAT(picture_words(made_up, View::table), HasSubstr("races, memory"));
  const Table data = data_table(made_up);
  EXPECT_EQ(data.columns.back().title, "Not checked for");
  EXPECT_EQ(data.rows.at(3).back(), "races, memory");
  window->show_view(View::table);
  photograph(*window, "unchecked-table");
  expect_legible(first_chart(made_up, View::table).chart, {1920, 1080}, 18);
}

TEST_F(Unchecked, NamesItsCurveInASweepOverThreads) {
  const Report made_up = race({1, 2, 4, 8});
  window->show_report(made_up);
  window->show_view(View::scaling);
  photograph(*window, "unchecked-sweep");
  EXPECT_THAT(picture_words(made_up, View::scaling),
              HasSubstr("pool.cpp: threads, not checked for races"));
  expect_legible(first_chart(made_up, View::scaling).chart, {1920, 1080}, 18);
}

TEST_F(Unchecked, AChartSaysThatThereWasNoGpuAndOnlyTheTableSaysWhy) {
  const std::string cause = "Driver no. 470 is too old.";
  Report made_up = testing::MadeUpReport()
                       .passed(Backend::serial, 8)
                       .ended(Backend::cuda, Status::unavailable, cause)
                       .report();
  made_up.machine.cuda = {{}, cause, "", "", "Update it."};
  const auto says_only_that =
      AllOf(HasSubstr("no GPU"), Not(HasSubstr(cause)), Not(HasSubstr("Update")));
  EXPECT_THAT(picture_words(made_up, View::times), says_only_that);
  window->show_report(made_up);
  EXPECT_THAT(words_of("times-chart"), says_only_that);
  EXPECT_EQ(cell(1, "Note"), cause + " Update it.");
}

}  // namespace
}  // namespace speedlab
