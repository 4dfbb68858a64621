// What Compare shows at first, and how the rest is reached.
#include <QScrollArea>
#include <QScrollBar>

#include "tests/ui/window_fixture.hpp"
#include "ui/panels/form/value_steps.hpp"

namespace speedlab {
namespace {

class ComparePage : public WindowTest {
 protected:
  [[nodiscard]] bool in_sight(const QString& name) const {
    lay_out();
    return find<QWidget>(name).isVisible();
  }
  [[nodiscard]] std::string typed(const QString& field) const {
    return typed_in(find<QComboBox>(field));
  }
};

TEST_F(ComparePage, OpensOnFourFieldsRunAndAChartThatFillsMostOfTheWindow) {
  for (const char* name : {"workload", "size", "threads", "block", "run", "export-png-button"})
    EXPECT_TRUE(in_sight(name)) << name;
  for (const char* name : {"levels", "sweep", "run-on", "history", "results", "chips"})
    EXPECT_FALSE(in_sight(name)) << name;
  const QSize chart = find<QWidget>("times-chart").size();
  EXPECT_GT(chart.width() * chart.height(), 1024 * 700 / 2);
  click("welcome-lessons");
  EXPECT_EQ(window->places().place(), WindowPlace::lessons);
}

TEST_F(ComparePage, NoPageScrollsForAnyWorkload) {
  for (const QString page : {"levels", "options"}) {
    click("open-" + page);
    for (int index = 0; index < find<QComboBox>("workload").count(); ++index) {
      find<QComboBox>("workload").setCurrentIndex(index);
      lay_out();
      EXPECT_EQ(find<QScrollArea>(page + "-page").verticalScrollBar()->maximum(), 0)
          << page.toStdString() << " of " << typed("workload");
    }
  }
  EXPECT_EQ(window->size(), QSize(1024, 700));
}

TEST_F(ComparePage, TheMouseStepsFromValuesListsAndNonsense) {
  type("threads", "256, 128");
  click("threads-up");
  EXPECT_EQ(typed("threads"), "512");
  type("block", "32x32");
  EXPECT_FALSE(find<QWidget>("block-up").isEnabled());
  click("block-down");
  EXPECT_EQ(typed("block"), "512");
  type("size", "many");
  click("size-up");
  EXPECT_EQ(typed("size"), "1,000");
  EXPECT_EQ(size_steps({Shape::square, 16, 100, {10, 50}}),
            (std::set<Index>{1, 2, 4, 10, 16, 32, 50}));
}

TEST_F(ComparePage, AChipShowsAHiddenSettingAndUndoesIt) {
  click("tuned");
  type("runs", "3");
  type("block", "32, 64");
  for (const char* chip : {"chip-levels", "chip-runs", "chip-sweep"}) {
    EXPECT_TRUE(in_sight(chip)) << chip;
    click(chip);
  }
  EXPECT_FALSE(in_sight("chips"));
  EXPECT_EQ(find<CheckGroup>("levels").chosen(), "textbook");
  EXPECT_EQ(typed("block"), "256");
}

TEST_F(ComparePage, AReportBringsTheFormToItsWorkloadAndOnlySwitchesThatApply) {
  EXPECT_FALSE(in_sight("log-axis-button"));
  window->show_report(testing::MadeUpReport().passed(Backend::serial, 5).report());
  EXPECT_EQ(typed("workload"), "Matrix add");
  EXPECT_TRUE(in_sight("log-axis-button"));
  EXPECT_FALSE(in_sight("kernels-alone-button"));
  window->show_view(View::code);
  EXPECT_FALSE(in_sight("log-axis-button"));
}

TEST(NotesBelowAChart, FoldAllButThreeAndNeverAWarning) {
  NotesView notes;
  notes.show_notes({"a", "b", "c", "d"}, {"warning"});
  const QLabel& text = *notes.findChild<QLabel*>("findings");
  EXPECT_EQ(text.text(), "a\nb\nc\nwarning");
  notes.findChild<QAbstractButton*>("more-notes")->click();
  EXPECT_EQ(text.text(), "a\nb\nc\nd\nwarning");
}

}  // namespace
}  // namespace speedlab
