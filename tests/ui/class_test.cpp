#include <QImageReader>
#include <QPlainTextEdit>
#include <QProcess>

#include "compute/formats/report_json.hpp"
#include "tests/ui/own_code_fixture.hpp"
#include "ui/panels/code/code_editor.hpp"

namespace speedlab {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

class MarkingInTheWindow : public OwnCodeTest {
 protected:
  void open_page(const QString& submissions = "class") const {
    find<QAction>("mark-class").trigger();
    choose("marking-workload", "Matrix add");
    type("marking-size", "33");
    type("marking-threads", "2");
    type("marking-runs", "3");
    find<QLineEdit>("submissions").setText(folder.filePath(submissions));
  }

  void wait_for_end() const {
    ASSERT_TRUE(eventually([&] { return find<QPushButton>("start-marking").text() != "&Cancel"; }));
  }

  void mark_to_end() const {
    click("start-marking");
    wait_for_end();
  }

  /// The tests' own files need no sandbox, where the machine has none.
  void consent_if_asked() const {
    if (testing::session().sandbox().works()) return;
    mark_to_end();
    find<QCheckBox>("no-sandbox").setChecked(true);
  }

  void drop_on_page(const QString& path) const {
    QMimeData dragged;
    dragged.setUrls({QUrl::fromLocalFile(path)});
    QDragEnterEvent enter({50, 300}, Qt::CopyAction, &dragged, Qt::LeftButton, {});
    QApplication::sendEvent(&find<QWidget>("class-page"), &enter);
    ASSERT_TRUE(enter.isAccepted());
    QDropEvent release({50, 300}, Qt::CopyAction, &dragged, Qt::LeftButton, {});
    QApplication::sendEvent(&find<QWidget>("class-page"), &release);
  }

  [[nodiscard]] std::string mark_cell(int row, int column) const {
    return find<QTableView>("marks-table")
        .model()
        ->index(row, column)
        .data()
        .toString()
        .toStdString();
  }
};

TEST_F(MarkingInTheWindow, AClassGetsATableALeaderboardAndAGradebook) {
  write("class/<b>Ada.cpp", right_sum);
  write("class/Bo.cpp", "void solve(const int*, const int*, int*, int, int) {}\n");
  open_page();
  consent_if_asked();
  click("start-marking");
  EXPECT_TRUE(find<QLabel>("marking-notice").isVisible());
  window->run();
  EXPECT_FALSE(window->controller().is_running());
  EXPECT_THAT(take_messages(), ElementsAre(HasSubstr("being marked")));
  find<QAction>("check-code").trigger();
  EXPECT_THAT(take_messages(), ElementsAre(HasSubstr("being marked")));
  mark_to_end();  // This click cancels.

  mark_to_end();
  ASSERT_THAT(text_of("marking-state"), HasSubstr("1 of 2 passed"));
  EXPECT_EQ(mark_cell(0, 0), "<b>Ada");
  EXPECT_EQ(mark_cell(1, 1), "wrong");
  EXPECT_THAT(content_of(folder.filePath("class-marks/gradebook.csv")), HasSubstr("Bo,wrong"));
  EXPECT_TRUE(find<QWidget>("leaderboard").isVisible());
  find<QTableView>("marks-table").selectRow(1);
  EXPECT_TRUE(find<QPushButton>("open-feedback").isEnabled());
  EXPECT_FALSE(find<QLabel>("marking-notice").isVisible());
  window->places().show_place(WindowPlace::compare);
  run_to_end();
}

TEST_F(MarkingInTheWindow, TheUploadAsksForTheAssignmentAndFillsItIn) {
  write("class/liada_81_4417_sum.pdf", "%PDF");
  const std::string rows =
      "Student,ID,Section,Quiz (1),Lab (2)\nPoints Possible,,,5,10\n\"Li, Ada\",81,A,4,";
  open_page();
  EXPECT_FALSE(find<QPushButton>("upload-files").isEnabled());
  consent_if_asked();
  mark_to_end();
  click("upload-files");
  find<QLineEdit>("upload-sheet").setText(write("grades.csv", rows + "\n"));
  EXPECT_FALSE(find<QPushButton>("write-uploads").isEnabled());
  choose("upload-column", "Lab (2)");
  click("write-uploads");
  ASSERT_TRUE(eventually([&] { return find<QPushButton>("write-uploads").isEnabled(); }));
  EXPECT_THAT(find<QPlainTextEdit>("upload-words").toPlainText().toStdString(),
              HasSubstr("grades for 1 of 1"));
  EXPECT_EQ(content_of(folder.filePath("class-marks/canvas.csv")), rows + "0\n");
  click("close-uploads");
}

TEST_F(MarkingInTheWindow, AnArchivesMarksOpenAgainWithEachStudentsCodeAndFindings) {
  write("class/=Ada, \"A\".pdf", "%PDF");
  write("class/Bo.cpp", "void solve(const int*, const int*, int*, int, int) {\n  oops;\n}\n");
  ASSERT_EQ(QProcess::execute(
                "tar", {"-czf", folder.filePath("week.tar.gz"), "-C", folder.path(), "class"}),
            0);
  open_page("none");
  drop_on_page(folder.filePath("week.tar.gz"));
  consent_if_asked();
  mark_to_end();
  ASSERT_THAT(text_of("marking-state"), HasSubstr("0 of 2 passed; 2 failed"));
  const std::string no_code = mark_cell(0, 7);

  reopen();
  with_file("open-earlier-marks", folder.filePath("week-marks"));
  EXPECT_FALSE(window->controller().is_marking());
  wait_for_end();
  ASSERT_THAT(text_of("marking-state"), HasSubstr("0 of 2 passed; 2 failed"));
  EXPECT_EQ(find<QComboBox>("marking-size").currentText(), "33");
  EXPECT_EQ(mark_cell(0, 0), "=Ada, \"A\"");
  EXPECT_EQ(mark_cell(0, 7), no_code);
  find<QAction>("sort-marks-by-student").trigger();
  find<QTableView>("marks-table").selectRow(0);
  EXPECT_EQ(text_of("student-title"), "Bo: failed");
  EXPECT_TRUE(find<QPlainTextEdit>("student-reason").toPlainText().contains("oops"));
  const auto& code = dynamic_cast<CodeEditor&>(find<QsciScintilla>("student-code"));
  EXPECT_TRUE(code.isVisible());
  EXPECT_THAT(code.marked_lines(LineMark::faulty), ElementsAre(1));
  photograph(*window, "marking-student");
}

TEST_F(MarkingInTheWindow, TimesSortAsNumbersAndTheLeaderboardCanHideNames) {
  const testing::MadeUpReport baseline = testing::MadeUpReport().passed(Backend::serial, 900);
  write("marks/baseline.json", to_json(baseline.report()));
  for (const auto& [student, time] :
       std::map<QString, double>{{"Ada", 100}, {"Bo", 9}, {"Cy", 20}}) {
    Report report =
        testing::MadeUpReport(baseline).file("a.cpp").passed(Backend::openmp, time).report();
    report.plan.code = {{"a.cpp", Backend::openmp, false, "int " + student.toStdString() + ";"}};
    write("marks/reports/" + student + ".json", to_json(report));
  }
  open_page();
  drop_on_page(folder.filePath("marks"));
  wait_for_end();
  ASSERT_THAT(text_of("marking-state"), HasSubstr("3 of 3 passed"));
  find<QAction>("sort-marks-by-time").trigger();
  EXPECT_THAT((std::array{mark_cell(0, 0), mark_cell(1, 0), mark_cell(2, 0)}),
              ElementsAre("Bo", "Cy", "Ada"));
  EXPECT_THAT(words_of("leaderboard"), HasSubstr("2.  Cy: OpenMP"));
  photograph(*window, "marking-leaderboard");
  click("hide-names");
  EXPECT_THAT(words_of("leaderboard"), HasSubstr("Rank 2: OpenMP"));
  press_with_file("export-leaderboard", "board.png");
  EXPECT_EQ(QImageReader(folder.filePath("board.png")).size().width(), 1920);
}

TEST_F(MarkingInTheWindow, ADamagedArchiveOrAListOfSizesIsRefused) {
  write("class.tar", "This is no archive.");
  open_page("class.tar");
  mark_to_end();
  EXPECT_THAT(text_of("marking-state"), HasSubstr("Cannot unpack"));
  type("marking-size", "10, 20");
  click("start-marking");
  EXPECT_THAT(take_messages(), ElementsAre(HasSubstr("one size")));
  EXPECT_FALSE(window->controller().is_marking());
}

TEST_F(MarkingInTheWindow, ALabOpenedInClassIsTheProblemAndClosingEndsTheMarking) {
  write("class/Ada.cpp",
        "void solve(float, const float*, float*, long long) { for (volatile int i = 0; i == 0;) {} "
        "}\n");
  open_page();
  find<QAction>("example-saxpy").trigger();
  EXPECT_EQ(window->places().place(), WindowPlace::marking);
  EXPECT_EQ(find<QComboBox>("marking-workload").currentText(), "Lab: SAXPY");
  type("marking-time-limit", "0");
  consent_if_asked();
  click("start-marking");
  ASSERT_TRUE(eventually([&] { return mark_cell(0, 0) == "Ada"; }));
  EXPECT_TRUE(window->close());
  wait_for_end();
  EXPECT_FALSE(window->controller().is_marking());
}

TEST_F(MarkingInTheWindow, AGroupsFolderBringsAQuestion) {
  write("class/red/ada/a.cpp", right_sum);
  write("class/red/bo/a.cpp", right_sum);
  open_page();
  mark_to_end();
  ASSERT_THAT(text_of("marking-state"), HasSubstr("Several subfolders"));
  ASSERT_TRUE(find<QComboBox>("subfolders").isVisible());
  photograph(*window, "marking-question");
  find<QComboBox>("subfolders").setCurrentIndex(0);
  consent_if_asked();
  mark_to_end();
  ASSERT_THAT(text_of("marking-state"), HasSubstr("2 of 2 passed"));
  EXPECT_EQ(mark_cell(1, 0), "red - bo");
}

TEST_F(MarkingInTheWindow, WithoutASandboxItNeedsATick) {
  // The far end finds a bwrap that never works.
  const QString fake = write("bin/bwrap", "#!/bin/sh\nexit 1\n");
  QFile::setPermissions(fake, QFile::ReadOwner | QFile::ExeOwner);
  const QString command = "env PATH=" + folder.filePath("bin") + ":/usr/bin:/bin";
  const QString cli = QCoreApplication::applicationDirPath() + "/speedlab-cli";
  window->run_on({"Lab", command.toStdString(), cli.toStdString(), true}, [] {});
  ASSERT_TRUE(eventually([&] { return window->controller().knows_machine(); }));
  write("class/Ada.cpp", right_sum);
  open_page();
  mark_to_end();
  ASSERT_THAT(text_of("marking-state"), HasSubstr("without a sandbox"));
  EXPECT_FALSE(find<QPushButton>("start-marking").isEnabled());
  click("no-sandbox");
  mark_to_end();
  EXPECT_THAT(text_of("marking-state"), HasSubstr("1 of 1 passed"));
}

}  // namespace
}  // namespace speedlab
