// The form in Class that edits, tries and hands out a lab.
#include <QTextBrowser>

#include "tests/ui/own_code_fixture.hpp"

namespace speedlab {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

constexpr const char* doubling_lab = R"json({
  "speedlab_lab": 2,
  "title": "Doubling",
  "sizes": {"n": 50, "k": 3},
  "course": {"week": 3},
  "parameters": [
    {"name": "x", "type": "int", "role": "in", "length": "n"},
    {"name": "y", "type": "int", "role": "out", "length": "min(n, n)"},
    {"name": "n", "type": "int", "value": "n"}
  ],
  "cases": [
    {"name": "usual", "set": {"n": 50}, "points": 2},
    {"name": "secret", "hidden": true}
  ]
}
)json";

constexpr const char* doubling_code = R"(// Calls solve(x, y, n) once.
void solve(const int* x, int* y, int n) {
  for (int i = 0; i < n; ++i) y[i] = 2 * x[i];
}
)";

class LabInTheForm : public OwnCodeTest {
 protected:
  void edit_lab(const std::string& json = doubling_lab) const {
    write("lab/reference.cpp", doubling_code);
    write("lab/lab.json", json);
    window->code().open_lab(folder.filePath("lab"));
    std::ignore = take_messages();  // Of the unknown key.
    find<QAction>("edit-lab").trigger();
  }

  void turn_to(const QString& title) const {
    auto& tabs = find<QTabWidget>("lab-tabs");
    for (int tab = 0; tab < tabs.count(); ++tab) {
      if (tabs.tabText(tab) == title) tabs.setCurrentIndex(tab);
    }
    lay_out();
  }

  [[nodiscard]] QModelIndex cell_of(const QString& table, int row, int column) const {
    return find<QTableView>(table).model()->index(row, column);
  }

  /// Clicks the cell and types over it. Its editor stays open.
  [[nodiscard]] QWidget* type_in(const QString& table, int row, int column,
                                 const QString& text) const {
    auto& view = find<QTableView>(table);
    const QModelIndex cell = cell_of(table, row, column);
    QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, view.visualRect(cell).center());
    QWidget* opened = view.indexWidget(cell);
    if (opened == nullptr) throw std::runtime_error("The cell did not open.");
    QTest::keyClick(opened, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClicks(opened, text);
    return opened;
  }

  void enter(const QString& table, int row, int column, const QString& text) const {
    QTest::keyClick(type_in(table, row, column, text), Qt::Key_Return);
    lay_out();
  }

  void fill_in(const QString& field, const QString& text) const {
    find<QLineEdit>(field).selectAll();
    QTest::keyClicks(&find<QLineEdit>(field), text);
  }

  [[nodiscard]] std::string on_disk(const QString& name) const {
    return content_of(folder.filePath("lab/" + name));
  }

  void wait_for_job() const {
    ASSERT_TRUE(eventually([&] { return !window->controller().is_marking(); }));
  }
};

TEST_F(LabInTheForm, EditsAreSavedReadablyWithTheOrderAndUnknownKeys) {
  edit_lab();
  EXPECT_THAT(text_of("lab-banner"), HasSubstr("course"));
  fill_in("lab-title", "Twice");
  find<QWidget>("lab-task-source").setFocus();
  for (const QChar key : QString("**Double** it. <b>x</b>"))
    QTest::keyClicks(window->focusWidget(), key);
  EXPECT_EQ(find<QTextBrowser>("lab-task-preview").toPlainText(), "Double it. <b>x</b>");
  turn_to("Function");
  enter("lab-sizes", 0, 0, "rows");
  enter("lab-sizes", 1, 0, "rows");
  EXPECT_THAT(text_of("lab-sizes-note"), HasSubstr("already"));
  enter("lab-sizes", 1, 2, "2");
  enter("lab-parameters", 0, 4, "-5 to 5");
  turn_to("Cases");
  click("lab-cases-add");
  enter("lab-cases", 2, 1, "rows = 2,000 threads=3");
  enter("lab-cases", 2, 5, "1.05x: 2, 6x: 4");
  click("lab-cases-up");
  EXPECT_THAT(text_of("lab-total"), HasSubstr("8, with 4 for answers and 4 for speed"));
  turn_to("Rules");
  click("lab-backend-openmp");
  fill_in("lab-late", "0.05");
  fill_in("lab-forbid", "std::sort, omp critical");
  EXPECT_EQ(on_disk("lab.json"), doubling_lab);

  window->activateWindow();  // The message had the keys.
  ASSERT_TRUE(QTest::qWaitForWindowActive(window.get()));
  QTest::keyClick(&find<QLineEdit>("lab-late"), Qt::Key_S, Qt::ControlModifier);
  EXPECT_EQ(on_disk("task.md"), "**Double** it. <b>x</b>");
  EXPECT_EQ(on_disk("lab.json"), R"json({
  "speedlab_lab": 2,
  "title": "Twice",
  "sizes": {"rows": 50, "k": 3},
  "course": {"week": 3},
  "parameters": [
    {"name": "x", "type": "int", "role": "in", "length": "rows", "range": [-5, 5]},
    {"name": "y", "type": "int", "role": "out", "length": "min(rows, rows)"},
    {"name": "n", "type": "int", "value": "rows"}
  ],
  "cases": [
    {"name": "usual", "set": {"rows": 50}, "points": 2},
    {"name": "case 3", "set": {"rows": "2,000", "threads": 3}, "points": 1, "speed": [{"speedup": 1.05, "points": 2}, {"speedup": 6, "points": 4}]},
    {"name": "secret", "hidden": true}
  ],
  "smallest": {"k": 2},
  "backends": ["openmp"],
  "late": 0.05,
  "forbid": ["std::sort", "omp critical"]
}
)json");
}

TEST_F(LabInTheForm, AMistakeMarksItsCellAsOneTypesAndEscapeTakesItBack) {
  edit_lab();
  turn_to("Cases");
  QWidget* typing = type_in("lab-cases", 1, 1, "m = 3");
  EXPECT_THAT(text_of("lab-cases-note"), HasSubstr("In row 2, “m” is none of the lab's sizes"));
  EXPECT_TRUE(cell_of("lab-cases", 1, 1).data(Qt::BackgroundRole).isValid());
  EXPECT_FALSE(cell_of("lab-cases", 0, 1).data(Qt::BackgroundRole).isValid());
  QTest::keyClick(typing, Qt::Key_Escape);
  EXPECT_FALSE(cell_of("lab-cases", 1, 1).data(Qt::BackgroundRole).isValid());
  EXPECT_FALSE(find<QPushButton>("lab-save").isEnabled());

  turn_to("Rules");
  fill_in("lab-tolerance", "7");
  EXPECT_THAT(text_of("lab-tolerance-note"), HasSubstr("from 0 to 0.5"));
  turn_to("Task");
  click("lab-try");
  EXPECT_THAT(take_messages(), ElementsAre(HasSubstr("tolerance")));
  EXPECT_TRUE(find<QLineEdit>("lab-tolerance").isVisible());
}

TEST_F(LabInTheForm, NewParametersReachTheDeclarationsAndOutlines) {
  write("lab/starter.cu", "void solve(const int* x, int* y, int n, dim3 block) {}\n");
  edit_lab();
  turn_to("Function");
  EXPECT_FALSE(find<QPushButton>("lab-redeclare").isVisible());
  fill_in("lab-function", "twice");
  click("lab-parameters-add");
  enter("lab-parameters", 3, 0, "k");
  find<QTableView>("lab-parameters").model()->setData(cell_of("lab-parameters", 3, 2), "number");
  const std::string judge =
      "const char* judge(const int* x, const int* y, int n, float k, const int* wanted_y)";
  EXPECT_THAT(find<QPlainTextEdit>("lab-declarations").toPlainText().toStdString(),
              HasSubstr("void fill(int* x, int* y, int n, float k);\n" + judge));
  click("lab-redeclare");
  EXPECT_TRUE(editor("reference.cpp").isVisible());
  EXPECT_THAT(
      source("reference.cpp"),
      HasSubstr("solve(x, y, n) once.\nvoid twice(const int* x, int* y, int n, float k) {"));
  EXPECT_EQ(source("starter.cu"),
            "void twice(const int* x, int* y, int n, float k, dim3 block) {}\n");

  for (const char* button : {"lab-file-fill", "lab-file-judge"}) {
    window->places().show_place(WindowPlace::marking);
    turn_to("Files");
    QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    click(button);
  }
  EXPECT_THAT(source("tests.cpp"), HasSubstr("void fill("));
  EXPECT_THAT(source("tests.cpp"), HasSubstr(judge));
}

TEST_F(LabInTheForm, LosesNoCommentNoChangeElsewhereAndNoUnsavedEdit) {
  const std::string old = R"({"speedlab_lab": 1, "title": "Old", // For week 3.
 "size": 9, "parameters": [{"name": "y", "type": "int", "role": "out", "length": "n"}]})";
  edit_lab(old);
  fill_in("lab-title", "Lost");
  EXPECT_EQ(source("lab.json"), old);
  click("lab-banner-button");
  EXPECT_EQ(on_disk("lab (with comments 1).json"), old);
  EXPECT_THAT(source("lab.json"), HasSubstr("2,\n  \"title\": \"Old\",\n  \"sizes\": {\"n\": 9}"));

  fill_in("lab-title", "Mine");
  reopen();
  find<QAction>("edit-lab").trigger();
  EXPECT_EQ(find<QLineEdit>("lab-title").text(), "Mine");
  retype("lab.json", "Mine", "In Code");
  EXPECT_EQ(find<QLineEdit>("lab-title").text(), "In Code");

  write("lab/lab.json", doubling_lab);
  ASSERT_TRUE(eventually([&] { return find<QLineEdit>("lab-title").text() == "Doubling"; }));
  EXPECT_THAT(take_messages(), ElementsAre(HasSubstr("lab (unsaved 1).json")));
  EXPECT_THAT(on_disk("lab (unsaved 1).json"), HasSubstr("In Code"));

  retype("lab.json", "],", "]");
  EXPECT_THAT(text_of("lab-banner"), HasSubstr("line"));
  EXPECT_FALSE(find<QToolButton>("lab-cases-add").isEnabled());
}

TEST_F(LabInTheForm, AnExampleIsEditedOnlyAsACopy) {
  find<QAction>("example-pi").trigger();
  find<QAction>("edit-lab").trigger();
  EXPECT_TRUE(find<QLineEdit>("lab-title").isReadOnly());
  EXPECT_FALSE(cell_of("lab-parameters", 0, 0).flags().testFlag(Qt::ItemIsEditable));
  press_with_file("lab-banner-button", "lab");
  fill_in("lab-title", "My own");
  click("lab-save");
  EXPECT_THAT(on_disk("lab.json"), HasSubstr("My own"));
  click("lab-leave");
  EXPECT_EQ(find<QComboBox>("marking-workload").currentText(), "Lab: My own");
}

TEST_F(LabInTheForm, ATrialHasTheMachineAndLeadsToTheSlipThatGetsThrough) {
  edit_lab();
  click("lab-try");
  window->run();
  EXPECT_THAT(take_messages(), ElementsAre(HasSubstr("spoil")));
  find<QPushButton>("lab-cancel").click();
  wait_for_job();
  EXPECT_THAT(text_of("lab-trial-summary"), HasSubstr("cancelled"));

  click("lab-try");
  wait_for_job();
  ASSERT_THAT(text_of("lab-trial-summary"), HasSubstr("would lose no points"));
  EXPECT_EQ(cell_of("lab-solutions", 0, 2).data(), "3 of 3");
  // Both cases have the default size, so code that ignores n is right in them.
  EXPECT_EQ(cell_of("lab-slips", 0, 1).data(), "loses no points");
  lay_out();
  auto& slips = find<QTableView>("lab-slips");
  const QModelIndex first = cell_of("lab-slips", 0, 0);
  QTest::mouseClick(slips.viewport(), Qt::LeftButton, {}, slips.visualRect(first).center());
  ASSERT_TRUE(editor("reference.cpp").isVisible());
  int line = 0;
  int column = 0;
  editor("reference.cpp").getCursorPosition(&line, &column);
  EXPECT_EQ(first.data().toString(), QString("reference.cpp:%1").arg(line + 1));
}

TEST_F(LabInTheForm, TheHandOutSaysWhatItHoldsAndCannotBeEdited) {
  edit_lab();
  fill_in("lab-title", "Unsaved");
  press_with_file("lab-hand-out", "copy");
  wait_for_job();
  EXPECT_THAT(take_messages(), ElementsAre(HasSubstr("1 hidden case")));
  EXPECT_THAT(content_of(folder.filePath("copy/lab.json")), Not(HasSubstr("secret")));
  drop(folder.filePath("copy"));
  find<QAction>("edit-lab").trigger();
  EXPECT_EQ(text_of("lab-heading"), "Unsaved");
  EXPECT_TRUE(find<QLineEdit>("lab-title").isReadOnly());
  EXPECT_FALSE(find<QPushButton>("lab-try").isEnabled());
}

}  // namespace
}  // namespace speedlab
