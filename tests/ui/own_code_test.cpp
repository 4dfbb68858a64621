#include <QListWidget>
#include <QProcess>

#include "compute/formats/report_json.hpp"
#include "tests/ui/own_code_fixture.hpp"

namespace speedlab {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

class OwnCode : public OwnCodeTest {
 protected:
  void edit_copy_of(const QString& variant, const QString& name) const {
    window->show_view(View::code);
    QApplication::processEvents();
    auto& box = find<QComboBox>("code-chooser-1");
    box.setCurrentText(variant);
    ASSERT_EQ(box.currentText(), variant);
    Q_EMIT box.activated(box.currentIndex());
    photograph(*window, "workload-code");
    press_with_file("code-edit-1", name);
  }

  /// Saves and chooses a machine whose launcher is `env`.
  void add_machine(bool allows_code) const {
    QTimer::singleShot(0, [&] {
      find<QLineEdit>("machine-name").setText("Lab");
      find<QLineEdit>("machine-launcher").setText("env");
      find<QLineEdit>("machine-cli")
          .setText(QCoreApplication::applicationDirPath() + "/speedlab-cli");
      auto& allow = find<QCheckBox>("allow-code");
      EXPECT_EQ(allow.text(), "Allow code");
      EXPECT_FALSE(allow.isChecked());
      allow.setChecked(allows_code);
      find<QDialog>("machine-dialog").accept();
    });
    auto& box = find<QComboBox>("run-on");
    box.setCurrentText("Add a machine…");
    Q_EMIT box.activated(box.currentIndex());
    ASSERT_TRUE(eventually([&] { return find<QPushButton>("test-machine").text() == "Test"; }));
    EXPECT_EQ(take_messages().size(), 1U);
  }

  [[nodiscard]] QListWidgetItem& listed_file() const {
    return *find<QListWidget>("your-files").item(0);
  }
};

TEST_F(OwnCode, ACopyRacesItsErrorShowsAtItsLineAndEarlierAttemptsStay) {
  edit_copy_of("Textbook, Serial", "mine.cpp");
  EXPECT_TRUE(editor("mine.cpp").isVisible());
  EXPECT_FALSE(window->controller().is_running());
  run_to_end();
  ASSERT_EQ(result_of("mine.cpp").status(), Status::passed) << judgement("mine.cpp");
  EXPECT_THAT(judgement("mine.cpp"), AllOf(HasSubstr("Passed"), HasSubstr("-O")));

  retype("mine.cpp", "+ b[", "+ bee[");
  window->show_view(View::times);
  run_to_end();
  EXPECT_THAT(content_of(folder.filePath("mine.cpp")), HasSubstr("bee["));
  EXPECT_FALSE(result_of("mine.cpp").measurement());
  photograph(*window, "bars-with-error");
  click("show-fault");
  EXPECT_TRUE(editor("mine.cpp").isVisible());
  const std::vector<int> lines = editor("mine.cpp").marked_lines(LineMark::faulty);
  ASSERT_EQ(lines.size(), 1U);
  EXPECT_THAT(editor("mine.cpp").text(lines[0]).toStdString(), HasSubstr("bee["));
  std::array<char, 2000> annotation{};  // QScintilla 2.14's own getter returns stray bytes.
  editor("mine.cpp")
      .SendScintilla(QsciScintilla::SCI_ANNOTATIONGETTEXT, lines[0],
                     static_cast<void*>(annotation.data()));
  EXPECT_THAT(annotation.data(), HasSubstr("bee"));
  photograph(*window, "editor-with-error");

  retype("mine.cpp", "+ bee[", "+ 0 + b[");
  run_to_end();
  EXPECT_THAT(editor("mine.cpp").marked_lines(LineMark::faulty), IsEmpty());
  EXPECT_EQ(result_of("mine.cpp").status(), Status::passed);
  EXPECT_EQ(result_of("mine.cpp", 1).status(), Status::passed);
  EXPECT_EQ(result_of("mine.cpp", 2).status(), Status::failed);
  window->show_view(View::times);
  photograph(*window, "bars-with-attempts");
  window->close();
  EXPECT_EQ(newest_stored().plan.code.size(), 3U);
}

TEST_F(OwnCode, PrintsAndTheLineOfACrashAreShownAsText) {
  drop(write("crash.cpp", R"(#include <cstdio>
void solve(const int* a, const int* b, int* c, int rows, int n) {
  std::fprintf(stderr, "<b>here</b>\n");
  *static_cast<volatile int*>(nullptr) = 1;
}
)"));
  run_to_end();
  EXPECT_THAT(judgement("crash.cpp"), HasSubstr("<b>here</b>"));
  EXPECT_THAT(editor("crash.cpp").marked_lines(LineMark::faulty), ElementsAre(3));
}

TEST_F(OwnCode, AnotherEditorsSaveIsPickedUpAndAConflictLosesNothing) {
  drop(write("a.cpp", "// one\n"));
  for (const std::string text : {"// two\n", "// three\n"}) {
    write("a.cpp", text);  // By a rename.
    ASSERT_TRUE(eventually([&] { return source("a.cpp") == text; }));
  }
  retype("a.cpp", "three", "mine");
  write("a.cpp", "// theirs\n");
  ASSERT_TRUE(eventually([&] { return source("a.cpp") == "// theirs\n"; }));
  EXPECT_THAT(take_messages(), ElementsAre(HasSubstr("a (unsaved 1).cpp")));
  EXPECT_EQ(content_of(folder.filePath("a (unsaved 1).cpp")), "// mine\n");
}

TEST_F(OwnCode, UnsavedTextSurvivesACrashAndAClose) {
  drop(write("é a.cpp", "// one\n"));
  retype("é a.cpp", "one", "two");
  ASSERT_TRUE(eventually([&] { return !QDir(folder.filePath("drafts")).isEmpty(); }));
  window.reset();  // With no closing, as in a crash.
  reopen();
  EXPECT_EQ(source("é a.cpp"), "// two\n");
  retype("é a.cpp", "two", "three");
  reopen();
  EXPECT_EQ(source("é a.cpp"), "// three\n");
  EXPECT_EQ(content_of(folder.filePath("é a.cpp")), "// one\n");
  EXPECT_FALSE(window->controller().is_running());
}

TEST_F(OwnCode, ControlSSavesTheFileInTheEditor) {
  drop(write("a.cpp", "// one\n"));
  retype("a.cpp", "one", "two");
  QTest::keyClick(&editor("a.cpp"), Qt::Key_S, Qt::ControlModifier);
  EXPECT_EQ(content_of(folder.filePath("a.cpp")), "// two\n");
}

TEST_F(OwnCode, SavingKeepsLineEndingsAndAFileOfAnotherEncoding) {
  const std::string original = "// caf\xE9\r\n// one\r\n";
  drop(write("a.cpp", original));
  retype("a.cpp", "one", "two");
  QTest::keyClick(&editor("a.cpp"), Qt::Key_S, Qt::ControlModifier);
  ASSERT_TRUE(eventually([&] { return QFile::exists(folder.filePath("a (original 1).cpp")); }));
  EXPECT_THAT(take_messages(), ElementsAre(HasSubstr("a (original 1).cpp")));
  EXPECT_EQ(content_of(folder.filePath("a (original 1).cpp")), original.c_str());
  EXPECT_EQ(content_of(folder.filePath("a.cpp")), "// caf\uFFFD\r\n// two\r\n");
}

TEST_F(OwnCode, AFileRacesOnlyWhileTickedAndOnlyInItsWorkload) {
  drop(write("sum.cpp", right_sum));
  find<QLineEdit>("compiler-flags").setText("fast");
  EXPECT_THAT(text_of("compiler-flags-note"), HasSubstr("no compiler flag"));
  find<QLineEdit>("compiler-flags").clear();
  choose("workload", "Prime count");
  EXPECT_EQ(listed_file().checkState(), Qt::Unchecked);
  choose("workload", "Matrix add");
  EXPECT_EQ(listed_file().checkState(), Qt::Checked);
  listed_file().setCheckState(Qt::Unchecked);
  run_to_end();
  EXPECT_THAT(shown().plan.code, IsEmpty());
}

TEST_F(OwnCode, ItsTimelineIsMadeButAReportsCodeNeverRunsUntilItIsSavedAndTicked) {
  drop(write("sum.cpp", right_sum));
  click("textbook");
  run_to_end();
  const QString saved = write("run.json", to_json(shown()));
  window->show_view(View::timeline);
  ASSERT_TRUE(eventually([&] { return result_of("sum.cpp").trace.has_value(); }));
  ASSERT_TRUE(eventually([&] { return !window->controller().is_running(); }));
  window->places().show_place(WindowPlace::code);
  find<QAction>("close-code").trigger();
  reopen();

  drop(saved);
  window->show_view(View::timeline);
  QApplication::processEvents();
  EXPECT_FALSE(window->controller().is_running());
  window->places().show_place(WindowPlace::code);
  EXPECT_TRUE(editor("stored").isVisible());
  EXPECT_EQ(source("stored"), right_sum);
  EXPECT_TRUE(editor("stored").isReadOnly());
  photograph(*window, "stored-code");
  press_with_file("save-stored", "again.cpp");
  EXPECT_EQ(content_of(folder.filePath("again.cpp")), right_sum);
  EXPECT_EQ(listed_file().checkState(), Qt::Unchecked);

  ASSERT_TRUE(eventually([&] { return rows() == 1; }));
  list().setCurrentIndex(list().model()->index(0, 0));
  find<QAction>("run-again").trigger();
  EXPECT_THAT(take_messages(), ElementsAre(HasSubstr("never run again")));
  EXPECT_TRUE(window->controller().is_running());
  EXPECT_THAT(report().plan.code, IsEmpty());
}

TEST_F(OwnCode, ASavedMachineTakesNoCodeWithoutItsTick) {
  drop(write("sum.cpp", right_sum));
  add_machine(false);
  run_to_end();
  EXPECT_THAT(take_messages(), ElementsAre(HasSubstr("Allow code")));
}

TEST_F(OwnCode, ASavedMachineKeepsItsTickAndRunsTheFile) {
  drop(write("sum.cpp", right_sum));
  add_machine(true);
  reopen();
  run_to_end();
  EXPECT_EQ(result_of("sum.cpp").status(), Status::passed) << judgement("sum.cpp");
}

TEST_F(OwnCode, TheProgramDrawsAFilesBarWithoutADisplay) {
  QProcess program;
  program.start(QCoreApplication::applicationDirPath() + "/speedlab",
                {"matrix-add", "--code", write("sum.cpp", right_sum), "--size", "16", "--runs", "1",
                 "--png", folder.filePath("out.svg")});
  ASSERT_TRUE(program.waitForFinished(120'000));
  EXPECT_EQ(program.exitCode(), 0) << program.readAllStandardError().toStdString();
  EXPECT_THAT(content_of(folder.filePath("out.svg")), HasSubstr("sum.cpp"));
}

TEST_F(OwnCode, cuda_EditedFileRacesHereAndThroughALauncher) {
  const CudaInfo cuda = testing::session().local_machine().cuda;
  if (cuda.gpus.empty()) GTEST_SKIP() << cuda.obstacle;
  type("size", "1024");
  type("runs", "3");
  edit_copy_of("Textbook, CUDA", "mine.cu");
  retype("mine.cu", "a[row * n + column] + b[", "b[row * n + column] + a[");
  const auto race = [&](const QString& place) {
    run_to_end();
    EXPECT_EQ(result_of("mine.cu").status(), Status::passed) << judgement("mine.cu");
    EXPECT_THAT(shown().plan.code.at(0).source, HasSubstr("] + a["));
    window->places().show_place(WindowPlace::code);
    photograph(*window, "cuda-editor-" + place);
    window->show_view(View::times);
    photograph(*window, "cuda-bars-" + place);
  };
  race("here");
  add_machine(true);
  race("launcher");
  EXPECT_EQ(shown().machine.host, "Lab");
}

}  // namespace
}  // namespace speedlab
