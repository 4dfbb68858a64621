// A report from a version that has a workload which this one lacks.
#include "tests/ui/history_fixture.hpp"

namespace speedlab {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

class UnknownWorkload : public HistoryWindowTest {
 protected:
  /// Runs matrix-add, and starts the window again without it.
  UnknownWorkload() {
    choose("workload", "Matrix add");
    run_small_plan();
    chart = unwrapped_words_of("times-chart");
    findings = text_of("findings");
    reopen_with_only(testing::find_workload("prime-count"));
    click_row(0);
  }

  std::string chart;
  std::string findings;
};

TEST_F(UnknownWorkload, IsListedDrawnAndExplainedAsBefore) {
  EXPECT_EQ(title(0), "Matrix add, 33");
  EXPECT_EQ(unwrapped_words_of("times-chart"), chart);
  EXPECT_EQ(text_of("findings"), findings);
  for (const auto& [view, name] :
       {std::pair{View::table, "table-chart"}, {View::data, "data-chart"}}) {
    window->show_view(view);
    QApplication::processEvents();
    EXPECT_THAT(words_of(name), HasSubstr("Matrix add"));
  }
  window->show_view(View::timeline);
  QApplication::processEvents();
  EXPECT_FALSE(window->controller().is_running());
  EXPECT_THAT(take_messages(), ElementsAre());
}

TEST_F(UnknownWorkload, IsSaidToBeMissingUntilAnotherReportIsShown) {
  const auto says_so = AllOf(HasSubstr("lacks"), HasSubstr("Matrix add"));
  window->show_view(View::code);
  find<QTableView>("results").selectRow(1);
  for (const char* label : {"workload-missing", "code-missing"}) {
    EXPECT_TRUE(find<QLabel>(label).isVisible());
    EXPECT_THAT(text_of(label), says_so);
  }
  for (const char* action : {"run-again", "export-standalone"}) {
    find<QAction>(action).trigger();
    EXPECT_THAT(take_messages(), ElementsAre(says_so));
  }
  EXPECT_FALSE(window->controller().is_running());

  run_small_plan();
  EXPECT_FALSE(find<QLabel>("workload-missing").isVisible());
  EXPECT_TRUE(find<QWidget>("code-1").isVisible());
}

}  // namespace
}  // namespace speedlab
