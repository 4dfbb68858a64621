#include <QImageReader>
#include <QTableWidget>

#include "tests/ui/own_code_fixture.hpp"

namespace speedlab {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

using LabsInTheWindow = OwnCodeTest;

TEST_F(LabsInTheWindow, ANewLabRunsAndItsEditsAndMistakesAreReadAtRun) {
  with_file("new-lab", folder.filePath("week 1"));
  ASSERT_EQ(find<QComboBox>("workload").currentText(), "Lab: SAXPY");
  retype("lab.json", "inout", "both");
  click("run");
  EXPECT_FALSE(window->controller().is_running());
  EXPECT_THAT(take_messages(), ElementsAre(HasSubstr("role")));

  retype("lab.json", "both", "inout");
  retype("lab.json", "SAXPY", "Week one");
  find<QTabWidget>("code-pages").setCurrentIndex(0);
  photograph(*window, "lab");
  press_with_file("lab-starter-serial", "mine.cpp");
  type("size", "64");
  run_to_end();
  EXPECT_EQ(shown().workload.title, "Week one");
  EXPECT_EQ(result_of("mine.cpp").status(), Status::passed) << judgement("mine.cpp");
  EXPECT_FALSE(find<QLabel>("workload-missing").isVisible());

  reopen();
  EXPECT_EQ(find<QComboBox>("workload").currentText(), "Lab: Week one");
  ASSERT_TRUE(eventually([&] { return rows() == 1; }));
  list().setCurrentIndex(list().model()->index(0, 0));
  find<QAction>("run-again").trigger();
  EXPECT_THAT(take_messages(), ElementsAre(HasSubstr("never run again")));
  EXPECT_FALSE(window->controller().is_running());
}

TEST_F(LabsInTheWindow, ADroppedLabWithAMistakeOpensToBeMended) {
  drop(write("lab/lab.json", "{\n  \"speedlab_lab\": 1\n  \"title\": \"A\"\n}"));
  EXPECT_THAT(take_messages(), ElementsAre(HasSubstr("line 3")));
  EXPECT_TRUE(editor("lab.json").isVisible());
}

class MarkingInTheWindow : public OwnCodeTest {
 protected:
  void open_dialog() const {
    find<QAction>("mark-class").trigger();
    find<QLineEdit>("submissions").setText(folder.filePath("class"));
  }

  [[nodiscard]] bool is_marking() const {
    return find<QPushButton>("start-marking").text() == "&Cancel";
  }

  void mark_to_end() const {
    click("start-marking");
    ASSERT_TRUE(eventually([&] { return !is_marking(); }));
  }

  /// The tests' own files need no sandbox, where the machine has none.
  void consent_if_asked() const {
    if (testing::session().sandbox().works()) return;
    mark_to_end();
    find<QCheckBox>("no-sandbox").setChecked(true);
  }

  [[nodiscard]] std::string mark_cell(int row, int column) const {
    return find<QTableWidget>("marks-table").item(row, column)->text().toStdString();
  }
};

TEST_F(MarkingInTheWindow, AClassGetsATableALeaderboardAndAGradebook) {
  write("class/<b>Ada.cpp", right_sum);
  write("class/Bo.cpp", "void solve(const int*, const int*, int*, int, int) {}\n");
  open_dialog();
  consent_if_asked();
  click("start-marking");
  window->run();
  EXPECT_FALSE(window->controller().is_running());
  click("start-marking");
  ASSERT_TRUE(eventually([&] { return !is_marking(); }));

  mark_to_end();
  ASSERT_THAT(text_of("marking-state"), HasSubstr("1 of 2 passed"));
  EXPECT_EQ(mark_cell(0, 0), "<b>Ada");
  EXPECT_EQ(mark_cell(1, 1), "wrong");
  EXPECT_THAT(content_of(folder.filePath("class-marks/gradebook.csv")), HasSubstr("Bo,wrong"));
  EXPECT_TRUE(find<QLabel>("leaderboard").isVisible());
  photograph(find<QDialog>("marking-dialog"), "marking-leaderboard");
  press_with_file("export-leaderboard", "board.png");
  EXPECT_EQ(QImageReader(folder.filePath("board.png")).size().width(), 1920);
  find<QTabWidget>("marks").setCurrentIndex(0);
  find<QTableWidget>("marks-table").selectRow(1);
  EXPECT_TRUE(find<QPushButton>("open-feedback").isEnabled());
  photograph(find<QDialog>("marking-dialog"), "marking-table");
  click("close-marking");
  run_to_end();
}

TEST_F(MarkingInTheWindow, AGroupsFolderBringsAQuestion) {
  write("class/red/ada/a.cpp", right_sum);
  write("class/red/bo/a.cpp", right_sum);
  open_dialog();
  mark_to_end();
  ASSERT_THAT(text_of("marking-state"), HasSubstr("Several subfolders"));
  ASSERT_TRUE(find<QComboBox>("subfolders").isVisible());
  photograph(find<QDialog>("marking-dialog"), "marking-question");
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
  open_dialog();
  mark_to_end();
  ASSERT_THAT(text_of("marking-state"), HasSubstr("without a sandbox"));
  EXPECT_FALSE(find<QPushButton>("start-marking").isEnabled());
  click("no-sandbox");
  mark_to_end();
  EXPECT_THAT(text_of("marking-state"), HasSubstr("1 of 1 passed"));
}

}  // namespace
}  // namespace speedlab
