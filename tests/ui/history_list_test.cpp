#include <fstream>

#include "tests/ui/history_fixture.hpp"

namespace speedlab {
namespace {

using Remembering = HistoryWindowTest;

TEST_F(Remembering, ARunSurvivesARestartAndDrawsTheSame) {
  run_small_plan();
  const std::string chart = unwrapped_words_of("times-chart");
  const std::string findings = text_of("findings");
  reopen();
  ASSERT_EQ(rows(), 1);
  EXPECT_EQ(title(0), "Matrix multiply, 33");
  click_row(0);
  EXPECT_EQ(unwrapped_words_of("times-chart"), chart);
  EXPECT_EQ(text_of("findings"), findings);
}

TEST_F(Remembering, FinishedResultsAreOnTheDiskWhileTheRunGoesOn) {
  start_run_with_endless_tail();
  ASSERT_TRUE(eventually([&] {
    return !files.ids().empty() && newest_stored().results.at(1).status() == Status::passed;
  }));
  EXPECT_TRUE(window->controller().is_running());
  EXPECT_EQ(newest_stored().results.back().status(), Status::cancelled);
}

TEST_F(Remembering, ANameStaysPlainTextAndOutlastsTheRun) {
  start_run_with_endless_tail();
  rename_selected("<b>x =1+1");
  EXPECT_EQ(title(0), "<b>x =1+1");
  EXPECT_TRUE(list().model()->index(0, 0).data(Qt::ToolTipRole).toString().contains("&lt;b&gt;x"));
  window->close();
  EXPECT_EQ(newest_stored().name, "<b>x =1+1");
}

TEST_F(Remembering, EnterInTheListShowsARunAndStartsNone) {
  store_run(10);
  store_run(20);
  reopen();
  click_row(0);
  rename_selected("First");
  EXPECT_EQ(shown().name, "First");
  QTest::keyClick(&list(), Qt::Key_Down);
  QTest::keyClick(&list(), Qt::Key_Return);
  EXPECT_EQ(shown().plan.sizes.front(), 10);
  EXPECT_EQ(rows(), 2);
}

TEST_F(Remembering, DeletingNeedsAConfirmation) {
  run_small_plan();
  click_row(0);
  QTest::keyClick(&list(), Qt::Key_Delete);
  EXPECT_EQ(take_messages().size(), 1U);
  EXPECT_EQ(rows(), 1);

  QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
  find<QAction>("delete-run").trigger();
  click("confirm");
  EXPECT_EQ(rows(), 0);
  window->close();
  EXPECT_TRUE(files.ids().empty());
}

TEST_F(Remembering, RunAgainRepeatsThePlanAsANewEntry) {
  run_small_plan();
  const Plan plan = report().plan;
  choose("workload", "Prime count");
  find<QAction>("run-again").trigger();
  EXPECT_TRUE(window->controller().is_running());
  EXPECT_EQ(report().plan, plan);
  EXPECT_EQ(rows(), 2);
}

TEST_F(Remembering, ARightClickChoosesARunToCompareWithTheShownOne) {
  store_run(10);
  store_run(20);
  reopen();
  click_row(0);
  const std::string alone = words_of("times-chart");
  click_row(1, Qt::RightButton);
  find<QAction>("compare-run").trigger();
  EXPECT_EQ(shown().plan.sizes.front(), 20);
  EXPECT_NE(words_of("times-chart"), alone);
}

TEST_F(Remembering, LookingAtAnOldRunLosesNeitherItNorTheOneUnderWay) {
  store_run(10);
  reopen();
  start_run_with_endless_tail();
  click_row(1);
  EXPECT_EQ(shown().plan.workload, "matrix-add");
  EXPECT_TRUE(window->controller().is_running());
  click_row(0);
  EXPECT_EQ(shown().results.back().status(), Status::pending);

  click_row(1);
  click("run");
  EXPECT_EQ(shown().plan.workload, "matrix-add");
  window->close();
  EXPECT_EQ(newest_stored().results.front().answer, "168");
  EXPECT_EQ(files.load(files.ids().at(1)).plan.workload, "matrix-add");
}

TEST_F(Remembering, ATraceIsSavedWithItsRun) {
  run_small_plan();
  reopen();
  click_row(0);
  window->show_view(View::timeline);
  const auto traced = [](const Result& result) { return result.trace.has_value(); };
  EXPECT_TRUE(eventually([&] { return std::ranges::any_of(newest_stored().results, traced); }));
  EXPECT_EQ(rows(), 1);
}

TEST_F(Remembering, FollowsWhatAnotherWindowDoes) {
  store_run(10);
  ASSERT_TRUE(eventually([&] { return rows() == 1; }));
  EXPECT_EQ(title(0), "Matrix add, 10");

  Report renamed = newest_stored();
  renamed.name = "Elsewhere";
  files.save(files.ids().at(0), renamed);
  EXPECT_TRUE(eventually([&] { return title(0) == "Elsewhere"; }));
  files.remove(files.ids().at(0));
  EXPECT_TRUE(eventually([&] { return rows() == 0; }));
}

TEST_F(Remembering, ADamagedFileShowsAsSuchAndHarmsNothing) {
  store_run(10);
  std::ofstream(files.path_of(History::new_id())) << R"({"context": {)";
  reopen();
  EXPECT_EQ(title(0), "Damaged file");
  click_row(1);
  click_row(0);
  EXPECT_EQ(take_messages().size(), 1U);
  EXPECT_EQ(cell(0, "Median"), "800 ms");
}

TEST_F(Remembering, ReadsOnlyTheRowsInView) {
  store_run(10);
  const std::filesystem::path first = files.path_of(files.ids().at(0));
  for (int copy = 1; copy < 1000; ++copy) {
    std::filesystem::copy_file(first, files.path_of(History::new_id()));
  }
  reopen();
  ASSERT_EQ(rows(), 1000);
  EXPECT_EQ(title(0), "Matrix add, 10");
  list().viewport()->repaint();
  // Files are read in the order asked, so this one comes after all that the list has asked for.
  EXPECT_EQ(title(999), "Matrix add, 10");
  EXPECT_EQ(list().model()->index(50, 0).data(), "…");
}

TEST_F(Remembering, OneClickGivesTheListTheFocusAndRoom) {
  click("open-history");
  lay_out();
  EXPECT_TRUE(list().hasFocus());
  QTest::keyClick(&list(), Qt::Key_Tab);
  EXPECT_TRUE(find<QWidget>("keep-previous-box").hasFocus());
  EXPECT_EQ(window->height(), 700);
  EXPECT_GE(list().height(), 20 * list().fontMetrics().height());
}

TEST_F(Remembering, RowsTellRunsOfOneProblemApart) {
  run_small_plan();
  click("tuned");
  type("threads", "3");
  run_to_end();
  const auto line = [&](int row, int role) {
    return list().model()->index(row, 0).data(role).toString().toStdString();
  };
  EXPECT_THAT(line(0, HistoryModel::set_up_role),
              ::testing::StartsWith("Textbook, Tuned · 3 threads"));
  EXPECT_THAT(line(1, HistoryModel::set_up_role), ::testing::StartsWith("Textbook · 2 threads"));
  const Report made_up =
      testing::MadeUpReport().passed(Backend::serial, 800).passed(Backend::openmp, 200).report();
  EXPECT_THAT(summarise_run(made_up).outcome.toStdString(),
              ::testing::StartsWith("✓ 200 ms: OpenMP"));
}

}  // namespace
}  // namespace speedlab
