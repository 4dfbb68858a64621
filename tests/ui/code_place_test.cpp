#include <QListWidget>
#include <QTreeWidget>

#include "compute/analysis/attempts.hpp"
#include "compute/analysis/speedup.hpp"
#include "tests/ui/legible.hpp"
#include "tests/ui/own_code_fixture.hpp"
#include "ui/charts/progress_plot.hpp"

namespace speedlab {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

class CodePlaceTest : public OwnCodeTest {
 protected:
  void command(const QString& name) const { find<QAction>(name).trigger(); }

  void show_attempts() const {
    find<QTabWidget>("file-results").setCurrentWidget(find<QWidget>("attempts").parentWidget());
  }

  void run_the_file() const {
    find<QAbstractButton>("run-file").click();
    ASSERT_TRUE(window->controller().is_running());
    ASSERT_TRUE(eventually([&] { return !window->controller().is_running(); }));
  }

  /// A run in which the serial code and the file took these times.
  static Report run_with(const std::string& source, double serial_ms, double file_ms) {
    Report report = testing::MadeUpReport()
                        .passed(Backend::serial, serial_ms)
                        .passed(Backend::openmp, file_ms)
                        .report();
    report.workload.add_code_level();
    report.plan.code = {{"sum.cpp", Backend::openmp, false, source}};
    report.results.back().job.level = code_level;
    report.results.back().job.code = "sum.cpp";
    report.plan.threads = {report.results.back().job.threads.value()};
    return report;
  }
};

TEST_F(CodePlaceTest, AStarterOpensInAnEditorOfThirtyLines) {
  window->resize(1366, 700);
  window->places().show_place(WindowPlace::code);
  choose("starter-workload", "Prime count");
  choose("starter-backend", "OpenMP");
  press_with_file("starter-create", "primes.cpp");
  lay_out();
  EXPECT_THAT(source("primes.cpp"), HasSubstr("#pragma omp"));
  EXPECT_EQ(find<QComboBox>("file-workload").currentText(), "Prime count");
  EXPECT_THAT(text_of("task-solve"), HasSubstr("void solve("));
  EXPECT_GE(editor("primes.cpp").SendScintilla(QsciScintilla::SCI_LINESONSCREEN), 30);
}

TEST_F(CodePlaceTest, AFileRunsInItsOwnWorkloadEvenAfterItWasClosed) {
  const QString path = write("sum.cpp", right_sum);
  drop(path);
  command("close-code");
  choose("workload", "Prime count");
  reopen();
  drop(path);
  choose("workload", "Prime count");
  run_the_file();
  EXPECT_EQ(shown().plan.workload, "matrix-add");
  EXPECT_THAT(shown().plan.sizes, ElementsAre(16));
  EXPECT_EQ(result_of("sum.cpp").status(), Status::passed) << judgement("sum.cpp");
  EXPECT_THAT(words_of("file-chart"), HasSubstr("sum.cpp"));

  choose("workload", "Prime count");
  command("check-code");
  auto& entries = find<QListWidget>("check-entries-sum.cpp");
  ASSERT_TRUE(eventually([&] { return entries.count() > 0; }));
  EXPECT_THAT(judgement("sum.cpp"), HasSubstr("No finding"));
}

TEST_F(CodePlaceTest, TheSizeAndThreadsBelowTheTaskAreThoseOfCompare) {
  drop(write("sum.cpp",
             QString(right_sum).replace("  for", "#pragma omp parallel for\n  for").toStdString()));
  EXPECT_EQ(find<QComboBox>("task-size").currentText(), "16");
  EXPECT_FALSE(find<QWidget>("task-block").isVisible());
  type("task-size", "24");
  type("task-threads", "3");
  EXPECT_EQ(find<QComboBox>("size").currentText(), "24");
  EXPECT_EQ(find<QComboBox>("threads").currentText(), "3");

  choose("workload", "Prime count");
  const QString of_primes = find<QComboBox>("size").currentText();
  type("task-size", "lots");
  EXPECT_TRUE(find<QWidget>("task-error").isVisible());
  type("task-size", "20");
  EXPECT_FALSE(find<QWidget>("task-error").isVisible());
  EXPECT_EQ(find<QComboBox>("size").currentText(), of_primes);
  run_the_file();
  EXPECT_THAT(shown().plan.sizes, ElementsAre(20));
  EXPECT_THAT(shown().plan.threads, ElementsAre(3));

  QTest::keyClick(window.get(), Qt::Key_4, Qt::ControlModifier);
  EXPECT_EQ(window->places().place(), WindowPlace::compare);
  EXPECT_EQ(find<QComboBox>("workload").currentText(), "Matrix add");
  EXPECT_EQ(find<QComboBox>("size").currentText(), "20");
}

TEST_F(CodePlaceTest, ANoteIsWrappedAnewWhenTheEditorNarrows) {
  drop(write("sum.cpp", right_sum));
  lay_out();
  CodeEditor& code = editor("sum.cpp");
  const QString words = QString("word ").repeated(40).trimmed();
  code.explain_line(1, LineMark::faulty, {words});
  const qsizetype wide = code.annotation(1).indexOf('\n');
  window->resize(1024, 700);
  code.set_text_size(16);
  lay_out();
  const qsizetype narrow = code.annotation(1).indexOf('\n');
  EXPECT_LT(narrow, wide);
  EXPECT_LT(narrow * code.SendScintilla(QsciScintilla::SCI_TEXTWIDTH, uintptr_t{0}, "0"),
            code.viewport()->width() - code.marginWidth(0));
  EXPECT_EQ(code.annotation(1).simplified(), words);
}

TEST_F(CodePlaceTest, AFindingLeadsIntoItsHeaderAndTheListStays) {
  write("parts/add.h", "// Adds.\ninline int add(int a, int b) { return a + bee; }\n");
  drop(write("sum.cpp", std::string("#include \"parts/add.h\"\n") + right_sum));
  run_the_file();
  auto& entries = find<QListWidget>("check-entries-sum.cpp");
  ASSERT_TRUE(entries.isVisible());
  EXPECT_TRUE(entries.currentItem()->text().startsWith("Line 2 of parts/add.h"));
  command("edit-next-finding");
  EXPECT_TRUE(editor("add.h").isVisible());
  EXPECT_THAT(editor("add.h").marked_lines(LineMark::faulty), ElementsAre(1));
  EXPECT_TRUE(entries.isVisible());

  retype("add.h", "bee", "b");
  run_the_file();
  EXPECT_EQ(result_of("sum.cpp").status(), Status::passed) << judgement("sum.cpp");
}

TEST_F(CodePlaceTest, FindAndReplaceCountBytesRightlyAndUndoAtOnce) {
  drop(write("a.cpp", "// é n\nint n = N + nn;\n"));
  command("edit-replace");
  QTest::keyClicks(&find<QLineEdit>("find-text"), "n");
  EXPECT_EQ(text_of("find-count"), "1 of 6");
  find<QAbstractButton>("find-case").click();
  find<QAbstractButton>("find-words").click();
  QTest::keyClick(&find<QLineEdit>("find-text"), Qt::Key_Return);
  EXPECT_EQ(text_of("find-count"), "2 of 2");
  EXPECT_FALSE(window->controller().is_running());
  find<QLineEdit>("replace-text").setText("n_é");
  find<QAbstractButton>("replace-all").click();
  EXPECT_EQ(source("a.cpp"), "// é n_é\nint n_é = N + nn;\n");
  command("edit-undo");
  EXPECT_EQ(source("a.cpp"), "// é n\nint n = N + nn;\n");
}

TEST_F(CodePlaceTest, CommentsKeepTheIndentAndComeOffAgain) {
  const std::string text = "  if (a)\n\n    b();  // c\n";
  drop(write("a.cpp", text));
  editor("a.cpp").selectAll();
  QTest::keyClick(&editor("a.cpp"), Qt::Key_Slash, Qt::ControlModifier);
  EXPECT_EQ(source("a.cpp"), "  // if (a)\n\n  //   b();  // c\n");
  QTest::keyClick(&editor("a.cpp"), Qt::Key_Slash, Qt::ControlModifier);
  EXPECT_EQ(source("a.cpp"), text);
}

TEST_F(CodePlaceTest, ControlPlusZoomsAndTypesNothing) {
  drop(write("a.cpp", "// one\n"));
  QTest::keyClick(&editor("a.cpp"), Qt::Key_Plus, Qt::ControlModifier);
  QTest::keyClick(&editor("a.cpp"), Qt::Key_Asterisk, Qt::ControlModifier);
  reopen();
  EXPECT_EQ(source("a.cpp"), "// one\n");
  EXPECT_EQ(editor("a.cpp").text_size(), 12);
}

TEST_F(CodePlaceTest, EachAttemptKeepsTheBaselineOfItsOwnRun) {
  const AttemptLog log(folder.filePath("log").toStdString());
  const std::vector runs{run_with("// 1", 8, 5), run_with("// 1", 8, 4), run_with("// 2", 24, 4)};
  for (const Report& run : runs) log.add("/sum.cpp", attempt_in(run, run.plan.code[0]).value());
  const std::vector<Attempt> attempts = log.of("/sum.cpp");
  ASSERT_EQ(attempts.size(), 2U);  // Unchanged code is no new attempt.
  EXPECT_EQ(attempts[0].speedup, 2);
  EXPECT_EQ(attempts[1].speedup, 6);
  expect_legible(plot_progress(attempts), {1024, 768}, 14);

  Report latest = runs[2];
  add_earlier_attempts(latest, runs[1]);
  ASSERT_EQ(latest.results.back().job.attempt, 1);
  EXPECT_FALSE(Baselines(latest).speedup(latest.results.back()));
  EXPECT_THAT(latest.results.back().message, HasSubstr("in its own run: 2.0× faster"));
}

TEST_F(CodePlaceTest, GoingBackToAnAttemptKeepsTheTextThatItReplaces) {
  const QString path = write("sum.cpp", "// one\nint a;\n");
  const Report run = run_with("// one\nint b;\n", 8, 4);
  AttemptLog(folder.filePath("attempts").toStdString())
      .add(path, attempt_in(run, run.plan.code[0]).value());
  drop(path);
  retype("sum.cpp", "int a", "int never_run");
  show_attempts();
  find<QAbstractButton>("compare-attempts").click();
  EXPECT_THAT(
      dynamic_cast<CodeEditor&>(find<QWidget>("diff-right")).marked_lines(LineMark::differs),
      ElementsAre(1));
  find<QDialog>("attempt-diff").reject();

  find<QAbstractButton>("restore-attempt").click();
  EXPECT_EQ(source("sum.cpp"), "// one\nint b;\n");
  reopen();
  window->places().show_place(WindowPlace::code);
  show_attempts();
  EXPECT_EQ(find<QTreeWidget>("attempts").topLevelItemCount(), 2);
  find<QAbstractButton>("restore-attempt").click();
  EXPECT_EQ(source("sum.cpp"), "// one\nint never_run;\n");
}

}  // namespace
}  // namespace speedlab
