// A lab as its students meet it: the copy in the Code place, handouts, and lessons that hold one.
#include <QDialog>
#include <QProcess>
#include <QTextBrowser>
#include <QTreeWidget>

#include "compute/code/lab/hand_out.hpp"
#include "compute/formats/code_text.hpp"
#include "compute/formats/lab_folder.hpp"
#include "tests/ui/own_code_fixture.hpp"
#include "ui/charts/handout.hpp"

namespace speedlab {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

std::string row_sums(const std::string& remark, const std::string& end = "columns") {
  return "void add_rows(const int* table, int* sums, int rows, int columns) {  // " + remark + R"(
  for (int row = 0; row < rows; ++row) {
    sums[row] = 0;
    for (int at = 0; at < )" +
         end + R"(; ++at) sums[row] += table[row * columns + at];
  }
}
)";
}

class StudentsLab : public OwnCodeTest {
 protected:
  QString write_lab(const std::string& more = "") const {  // NOLINT(*-nodiscard)
    write("lab/reference.cpp", row_sums("the reference"));
    write("lab/hidden/key.txt", "1");
    write("lab/task.md",
          "# Row sums\n\nAdd up **each row**. <b>raw</b> ![plan](http://localhost/plan.png) "
          "[run](javascript:go)\n");
    return write("lab/lab.json", R"({"speedlab_lab": 2, "title": "Rows", "function": "add_rows",
 "sizes": {"rows": 40, "columns": 50}, )" +
                                     more + R"( "parameters": [
  {"name": "table", "type": "int", "role": "in", "length": "rows*columns"},
  {"name": "sums", "type": "int", "role": "out", "length": "rows"},
  {"name": "rows", "type": "int", "value": "rows"},
  {"name": "columns", "type": "int", "value": "columns"}],
 "cases": [{"name": "tall", "set": {"rows": 90}, "speed": [{"speedup": 2, "points": 4}]},
  {"name": "wide", "set": {"rows": 3, "columns": 2900}, "points": 2},
  {"name": "secret", "set": {"rows": 4321}, "hidden": true}]})");
  }

  void run_file() const {
    click("run-file");
    ASSERT_TRUE(window->controller().is_running()) << ::testing::PrintToString(take_messages());
    ASSERT_TRUE(eventually([&] { return !window->controller().is_running(); }));
  }

  [[nodiscard]] std::string text_in(const QString& browser) const {
    return find<QTextBrowser>(browser).toPlainText().toStdString();
  }

  QString save_lesson() const {  // NOLINT(*-nodiscard)
    QString path = folder.filePath("rows.lesson.json");
    QTimer::singleShot(0, [&] {
      find<QLineEdit>("title").setText("Rows");
      answer_file_dialog(path);
      find<QDialog>("lesson-text-dialog").accept();
    });
    find<QAction>("save-lesson").trigger();
    return path;
  }
};

TEST_F(StudentsLab, GoesFromTheCopysFolderToTheFileToHandIn) {
  write_lab_files(testing::session().students_copy(load_lab(write_lab().toStdString())),
                  folder.filePath("copy").toStdString());
  drop(folder.filePath("copy"));
  EXPECT_THAT(text_in("starter-task"),
              AllOf(HasSubstr("Add up each row. <b>raw</b> [Picture: http://localhost/plan.png]"),
                    HasSubstr("void add_rows(const int* table")));
  click("run");
  EXPECT_THAT(take_messages(), ElementsAre(HasSubstr("no code of its own")));
  click("starter-create");
  const QString name = "add_rows-openmp.cpp";
  ASSERT_TRUE(QFile::exists(folder.filePath("copy/" + name)));
  EXPECT_TRUE(find<QWidget>("file-task").isVisible());
  EXPECT_FALSE(find<QWidget>("task-size").isVisible());

  editor(name).replace_text(QString::fromStdString(row_sums("mine", "columns % 2000")));
  run_file();
  auto& cases = find<QTreeWidget>("cases");
  ASSERT_TRUE(cases.isVisible());
  ASSERT_EQ(cases.topLevelItemCount(), 2);
  EXPECT_EQ(text_of("cases-sum"), "1 of 3 points");
  EXPECT_EQ(cases.currentItem()->text(1), "wrong");
  EXPECT_THAT(find<QPlainTextEdit>("case-why").toPlainText().toStdString(),
              AllOf(HasSubstr("columns = 2,900"), HasSubstr("sums[0]")));

  retype(name, " % 2000", " + 0");
  click("check-file");
  ASSERT_TRUE(eventually([&] { return !window->code().checks().run().is_running(); }));
  EXPECT_EQ(text_of("cases-sum"), "3 of 3 points");
  with_file("hand-in", folder.filePath("up.cpp"));
  EXPECT_EQ(content_of(folder.filePath("up.cpp")), source(name));
  retype(name, " + 0", " + 1");
  find<QAction>("hand-in").trigger();
  EXPECT_THAT(take_messages(), ElementsAre(HasSubstr("has changed since it last passed")));

  type("option-columns", "51");
  EXPECT_THAT(text_of("option-columns-note"), HasSubstr("answers only for 50"));
}

TEST_F(StudentsLab, HandsInAZipWithEachBackEndAndItsHeaders) {
  drop(write_lab(R"("backends": ["serial", "cuda"],)"));
  write("work/end.h", "#define END columns\n");
  drop(write("work/mine.cpp", "#include \"end.h\"\n" + row_sums("mine", "END")));
  find<QAction>("hand-in").trigger();
  EXPECT_THAT(take_messages(), ElementsAre(HasSubstr("asks for CUDA code")));

  drop(write("work/mine.cu", row_sums("on the GPU")));
  find<QAction>("hand-in").trigger();
  EXPECT_THAT(next_message(), AllOf(HasSubstr("mine.cpp has not passed"), Not(HasSubstr("asks"))));
  answer_file_dialog(folder.filePath("up.zip"));
  answer("confirm");
  EXPECT_THAT(content_of(folder.filePath("up.zip")),
              AllOf(::testing::StartsWith("PK"), HasSubstr("end.h"), HasSubstr("mine.cpp"),
                    HasSubstr("mine.cu")));
}

TEST_F(StudentsLab, AnOpenedFileTakesTheOneTaskThatItFits) {
  drop(write_lab());
  choose("workload", "Prime count");
  drop(write("mine.cpp", row_sums("mine") + "int main() {}\n"));
  EXPECT_EQ(find<QComboBox>("file-workload").currentText(), "Lab: Rows");
  drop(write("sum.cpp", "void solve(int* a, int* b, int* c, int rows, int n, int more[]);"));
  EXPECT_EQ(find<QComboBox>("file-workload").currentText(), "Lab: Rows");
  const WorkloadCode& heat = *testing::session().find_code("heat");
  drop(write("heat.cu", solve_declaration(heat, Backend::cuda) + " {}"));
  EXPECT_EQ(find<QComboBox>("file-workload").currentText().toStdString(), heat.title);
}

TEST_F(StudentsLab, AKernelFitsItsTaskWithOtherSignsAndWidths) {
  choose("workload", "Prime count");
  drop(write("bins.cl",
             "__kernel\nvoid solve(__global unsigned char *d, int n, __global int *h) {}"));
  EXPECT_EQ(find<QComboBox>("file-workload").currentText(), "Histogram");
  drop(
      write("flip.cl", "kernel void solve(__constant float* a, global float* b, int r, int c) {}"));
  EXPECT_EQ(find<QComboBox>("file-workload").currentText(), "Transpose");
}

TEST_F(StudentsLab, ALessonsOwnCodeRunsOnlyAtRunAndNoHandoutGivesTheLabAway) {
  drop(write_lab());
  drop(write("model.cpp", row_sums("the model answer")));
  window->places().show_place(WindowPlace::compare);
  const QString path = save_lesson();
  EXPECT_THAT(content_of(path),
              AllOf(HasSubstr("\"speedlab_lesson\": 2"), HasSubstr("the model answer"),
                    Not(HasSubstr("secret")), Not(HasSubstr("key.txt"))));
  window->code().close_lab();
  reopen();

  int runs = 0;
  QObject::connect(&window->controller(), &RunController::started, [&] { ++runs; });
  window->places().show_place(WindowPlace::lessons);
  drop(path);
  click("study-next");
  click("study-skip");
  EXPECT_EQ(find<QPushButton>("study-run").text(), "Run the lesson's own code");
  window->give_lecture({path.toStdString()});
  for (int slide = 0; slide < 6; ++slide)
    QTest::keyClick(&find<QWidget>("lecture"), Qt::Key_PageDown);
  EXPECT_THAT(words_of("lecture-chart"), HasSubstr("Press F5"));
  QTest::keyClick(&find<QWidget>("lecture"), Qt::Key_Escape);
  QProcess exporting;
  exporting.start(QCoreApplication::applicationDirPath() + "/speedlab",
                  {"--lesson", path, "--worksheet", folder.filePath("sheet.html")});
  ASSERT_TRUE(exporting.waitForFinished(60'000));
  EXPECT_THAT(exporting.readAllStandardError().toStdString(), HasSubstr("Add --run"));
  EXPECT_EQ(runs, 0);

  click("study-run");
  ASSERT_TRUE(eventually([&] { return runs == 1 && !window->controller().is_running(); }));
  EXPECT_EQ(result_of("model.cpp").status(), Status::passed);
  const auto page = [&](HandoutKind kind) {
    return handout_html(shown(), View::times, nullptr, kind);
  };
  const auto is_safe = AllOf(HasSubstr("each row"), HasSubstr("wide"), Not(HasSubstr("secret")),
                             Not(HasSubstr("// the reference")), Not(HasSubstr("<b>raw")),
                             Not(HasSubstr("javascript")), Not(HasSubstr("src=\"http")));
  EXPECT_THAT(page(HandoutKind::whole), AllOf(is_safe, HasSubstr("the model answer")));
  EXPECT_THAT(page(HandoutKind::worksheet), AllOf(is_safe, Not(HasSubstr("sums[row]"))));
}

TEST_F(StudentsLab, ALessonsRecordingHoldsNoEarlierAttemptAndRunAgainLeavesItsCodeOut) {
  drop(write("sum.cpp", "// a draft\n" + std::string(right_sum)));
  run_to_end();
  retype("sum.cpp", "a draft", "finished");
  run_to_end();
  window->places().show_place(WindowPlace::compare);
  save_lesson();
  EXPECT_THAT(content_of(folder.filePath("rows.recording.json")),
              AllOf(HasSubstr("finished"), Not(HasSubstr("a draft"))));
  EXPECT_THAT(text_of("banner-detail"), HasSubstr("its own code (sum.cpp)"));
  run_to_end();
  EXPECT_EQ(result_of("sum.cpp").status(), Status::passed);

  ASSERT_TRUE(eventually([&] { return rows() == 3; }));
  list().setCurrentIndex(list().model()->index(0, 0));
  find<QAction>("run-again").trigger();
  EXPECT_THAT(take_messages(), ElementsAre(HasSubstr("never run again")));
  EXPECT_TRUE(report().lesson_text && report().plan.code.empty());
}

}  // namespace
}  // namespace speedlab
