#include <QTabBar>
#include <QTabWidget>

#include "tests/ui/window_fixture.hpp"
#include "ui/charts/thumbnail.hpp"
#include "ui/panels/code/code_editor.hpp"
#include "ui/state/lesson_guess.hpp"
#include "ui/state/lesson_needs.hpp"

namespace speedlab {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

class Study : public WindowTest {
 protected:
  void open_course() const { find<QAction>("place-lessons").trigger(); }

  void open_lesson(const QString& name) const {
    open_course();
    click("card-" + name);
  }

  static void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) {
    lay_out();
    QTest::keyClick(QApplication::focusWidget(), key, modifiers);
  }

  /// With or without a GPU, and without a run.
  void see_recording() const {
    click(find<QWidget>("study-recording").isVisible() ? "study-recording" : "study-next");
    lay_out();
  }

  [[nodiscard]] static Lesson built_in(const std::string& name) {
    return find_lesson(name, testing::session().catalog(), {});
  }
  [[nodiscard]] static Report recording_for(const Lesson& lesson) {
    return find_recording(lesson, testing::session().catalog());
  }
};

TEST_F(Study, AGuessStaysBesideTheResultAndTheLessonIsRememberedAsDone) {
  open_lesson("algorithm-or-hardware");
  click("study-next");
  EXPECT_FALSE(find<QWidget>("study-next").isEnabled());
  click("guess-choice-1");
  see_recording();
  EXPECT_EQ(text_of("study-guess"),
            "Your guess: Trial division on the GPU\nThe result: A sieve on one core");
  EXPECT_EQ(text_of("study-verdict"), "Not what you expected.");
  EXPECT_THAT(text_of("study-origin"), HasSubstr("This is a recording"));
  EXPECT_THAT(words_of("study-chart"), HasSubstr("NVIDIA"));
  EXPECT_EQ(text_of("study-question"), built_in("algorithm-or-hardware").text.question);
  EXPECT_FALSE(window->controller().is_running());
  click("study-next");
  EXPECT_THAT(text_of("study-words"), HasSubstr("sieve"));
  click("study-next");
  EXPECT_THAT(text_of("study-title"), HasSubstr("Week 5"));

  reopen();
  open_course();
  EXPECT_THAT(text_of("course-progress"), ::testing::StartsWith("1 of "));
  EXPECT_TRUE(find<QWidget>("card-algorithm-or-hardware").accessibleName().endsWith(", done"));
  click("card-algorithm-or-hardware");
  EXPECT_TRUE(find<QAbstractButton>("guess-choice-1").isChecked());
}

TEST_F(Study, AMistakesCureWaitsForTheGuess) {
  open_lesson("race");
  const auto shows_cure = [this] {
    return std::ranges::any_of(
        find<QWidget>("study").findChildren<QsciScintilla*>(),
        [](const QsciScintilla* editor) { return editor->text().contains("reduction("); });
  };
  click("study-next");
  EXPECT_THAT(find<QsciScintilla>("study-code").text().toStdString(), Not(HasSubstr("//")));
  EXPECT_FALSE(find<QTabBar>("study-steps").isTabEnabled(3));
  EXPECT_FALSE(shows_cure());
  click("guess-choice-1");
  see_recording();
  find<QTabWidget>("study-views").setCurrentIndex(1);
  EXPECT_TRUE(shows_cure());
}

TEST_F(Study, ALessonOpensOnTheCodeThatItAsksAbout) {
  for (const auto& [name, words] :
       {std::pair{"array-sum", "omp atomic"}, {"copies", "__global__"}, {"schedules", "#pragma"}}) {
    open_lesson(name);
    EXPECT_THAT(find<QsciScintilla>("study-code").text().toStdString(), HasSubstr(words));
    click("study-course");
  }
}

TEST_F(Study, AFilesLessonRunsByKeyboardAndGivesTheFormBack) {
  type("size", "77");
  const QString path = folder.filePath("mine.lesson.json");
  write_file(path.toStdString(), R"({"speedlab_lesson": 1, "title": "Mine", "explanation": "So.",
    "plan": {"workload": "matrix-add", "sizes": 8, "runs": 1, "backends": ["serial"]}})");
  open_course();
  drop(path);
  press(Qt::Key_Right, Qt::AltModifier);
  QTest::keyClicks(QApplication::focusWidget(), "<b>quick");
  press(Qt::Key_Return);
  ASSERT_TRUE(window->controller().is_running());
  ASSERT_TRUE(eventually([&] { return !window->controller().is_running(); }));
  EXPECT_THAT(text_of("study-origin"), HasSubstr("Measured just now"));
  press(Qt::Key_Return);
  EXPECT_THAT(text_of("study-words"), HasSubstr("So."));
  EXPECT_EQ(text_of("study-guess"), "Your guess: <b>quick");
  EXPECT_EQ(find<QComboBox>("size").currentText(), "77");
  press(Qt::Key_Left, Qt::AltModifier);
  EXPECT_EQ(find<QTabBar>("study-steps").currentIndex(), 2);

  click("study-next");
  click("study-compare");
  EXPECT_EQ(window->places().place(), WindowPlace::compare);
  EXPECT_EQ(shown().plan.sizes, std::vector<Index>{8});
}

TEST_F(Study, EditThisCodeSavesTheMistakeAsTheStudentsOwnFile) {
  window->show_report(testing::MadeUpReport().passed(Backend::serial, 8).report());
  const QString charted = find<QComboBox>("workload").currentText();
  open_lesson("race");
  click("study-next");
  click("guess-choice-3");
  see_recording();
  click("study-next");
  lay_out();
  const QString path = folder.filePath("mine.cpp");
  answer_file_dialog(path);
  find<QAbstractButton>("study-edit").click();
  EXPECT_THAT(content_of(path), HasSubstr("#pragma omp parallel"));
  EXPECT_THAT(content_of(path), Not(HasSubstr("reduction(")));
  EXPECT_EQ(find<QComboBox>("file-workload").currentText(), "Prime count");
  EXPECT_NE(charted, "Prime count");
  EXPECT_EQ(find<QComboBox>("workload").currentText(), charted);
}

TEST_F(Study, ExportsAndTheProjectorTakeTheLessonsPictureOnceItShows) {
  window->show_report(testing::MadeUpReport().passed(Backend::serial, 8).report());
  open_lesson("tree-sum");
  EXPECT_FALSE(find<QAction>("export-png").isEnabled());
  click("study-next");
  click("study-skip");
  ASSERT_TRUE(eventually([&] { return !window->controller().is_running(); }));
  with_file("export-svg", folder.filePath("tree.svg"));
  EXPECT_THAT(content_of(folder.filePath("tree.svg")), HasSubstr("A tree by shuffles"));
  find<QAction>("project").trigger();
  lay_out();
  EXPECT_THAT(words_of("projector-chart"), HasSubstr("A tree by shuffles"));
}

TEST_F(Study, ACardShowsNoResultUntilItsLessonIsDone) {
  const auto drawn = [](const Thumbnail& thumbnail) {
    QImage image(200, 100, QImage::Format_RGB32);
    image.fill(Qt::white);
    QPainter painter(&image);
    thumbnail(painter, image.rect(), Theme::light());
    return image;
  };
  const Report won =
      testing::MadeUpReport().passed(Backend::serial, 8).passed(Backend::cuda, 1).report();
  const Report lost =
      testing::MadeUpReport().passed(Backend::serial, 1).passed(Backend::cuda, 8).report();
  EXPECT_EQ(drawn(veiled_thumbnail_of(won, View::times)),
            drawn(veiled_thumbnail_of(lost, View::times)));
  EXPECT_NE(drawn(thumbnail_of(won, View::times)), drawn(thumbnail_of(lost, View::times)));
}

TEST_F(Study, RunInCompareShowsAGpuLessonsRecordingWhereThereIsNoGpu) {
  const CudaInfo& cuda = window->controller().machine().cuda;
  ASSERT_TRUE(eventually([&] { return !cuda.gpus.empty() || !cuda.obstacle.empty(); }));
  if (!cuda.gpus.empty()) GTEST_SKIP() << "There is a GPU here.";
  find<QAction>("lesson-tree-sum").trigger();
  EXPECT_EQ(find<QAbstractButton>("show-recording").text(), "Show recording");
  click("run");
  EXPECT_FALSE(window->controller().is_running());
  EXPECT_TRUE(shown().recording);
  EXPECT_TRUE(find<QWidget>("lesson-machine").isVisible());
}

TEST_F(Study, EachPromptCanBeJudgedFromItsLessonsRecording) {
  for (const Lesson& lesson : testing::built_in_lessons({})) {
    const GuessPrompt prompt = guess_prompt(lesson);
    EXPECT_EQ(judge_guess(prompt, "", recording_for(lesson)).has_value(),
              prompt.kind != GuessPrompt::Kind::words)
        << lesson.name;
  }
}

TEST_F(Study, NumbersAreReadAsPeopleTypeThem) {
  using enum GuessPrompt::Kind;
  EXPECT_EQ(guessed_number(ratio, " 2.5 x"), 2.5);
  EXPECT_EQ(guessed_number(ratio, "2,5"), 2.5);
  EXPECT_EQ(guessed_number(ratio, "1,000×"), 1000);
  EXPECT_EQ(guessed_number(percentage, "80%"), 80);
  for (const char* bad : {"", "lots", "0", "-2", "inf"}) EXPECT_FALSE(guessed_number(ratio, bad));
  EXPECT_FALSE(guessed_number(percentage, "101"));
}

TEST_F(Study, WithoutAGpuARunIsOfferedOnlyWhereTheLessonHoldsWithoutOne) {
  Machine laptop;
  laptop.cuda.obstacle = "No driver.";
  const auto part_of = [&](const std::string& name) {
    const Report recording = recording_for(built_in(name));
    return runnable_part(built_in(name), &recording, testing::session().catalog(), laptop);
  };
  EXPECT_FALSE(part_of("one-thread-blocks"));
  EXPECT_FALSE(part_of("copies"));
  EXPECT_EQ(part_of("race").value().plan.backends, std::vector{Backend::openmp});
  EXPECT_EQ(part_of("schedules").value().plan, built_in("schedules").plan);
}

}  // namespace
}  // namespace speedlab
