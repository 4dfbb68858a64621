#include <gmock/gmock.h>

#include <QDialog>
#include <QTabWidget>

#include "compute/formats/lesson_json.hpp"
#include "compute/platform/system.hpp"
#include "compute/session/lessons.hpp"
#include "tests/ui/legible.hpp"
#include "tests/ui/window_fixture.hpp"

namespace speedlab {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;
using Teaching = WindowTest;

TEST_F(Teaching, ALessonBorrowsTheFormAndGivesItBack) {
  type("size", "77");
  find<QAction>("lesson-more-threads").trigger();
  QApplication::processEvents();
  EXPECT_THAT(find<QComboBox>("threads").currentText().toStdString(), HasSubstr(", 64"));
  EXPECT_THAT(words_of("times-chart"), HasSubstr("Which wins?"));

  type("size", "1000");
  run_to_end();
  EXPECT_THAT(text_of("findings"), AllOf(HasSubstr(" lesson"), Not(HasSubstr("Why: "))));
  click("end-lesson");
  EXPECT_EQ(find<QComboBox>("size").currentText(), "77");
}

TEST_F(Teaching, ARecordingIsOneClickAwayAndSaysWhatItIs) {
  find<QAction>("lesson-copies").trigger();
  click("show-recording");
  QApplication::processEvents();
  EXPECT_THAT(text_of("banner-title"), StartsWith("Recording"));
  EXPECT_THAT(text_of("banner-detail"), HasSubstr(shown().lesson_text.value().question));
  EXPECT_THAT(words_of("times-chart"), AllOf(HasSubstr("Record"), HasSubstr("NVIDIA")));
  window->show_view(View::timeline);
  QApplication::processEvents();
  EXPECT_THAT(words_of("timeline-chart"), HasSubstr("Kernel"));
  EXPECT_FALSE(window->controller().is_running());
}

TEST_F(Teaching, TheFormIsSavedAsALessonThatOpensAgain) {
  type("size", "12, 24");
  const QString path = folder.filePath("mine.lesson.json");
  QTimer::singleShot(0, [&] {
    auto& dialog = find<QDialog>("lesson-text-dialog");
    QTest::keyClicks(dialog.findChild<QLineEdit*>("title"), "<b>Mine");
    answer_file_dialog(path);
    dialog.accept();
  });
  find<QAction>("save-lesson").trigger();
  EXPECT_EQ(testing::load_lesson(path.toStdString(), {}).plan.sizes, (std::vector<Index>{12, 24}));

  click("end-lesson");
  with_file("open-lesson", path);
  EXPECT_EQ(text_of("banner-title"), "Lesson · <b>Mine");
}

TEST_F(Teaching, AnEditedLessonWarnsOfItsKeysAndKeepsItsParagraphs) {
  const QString path = folder.filePath("edited.lesson.json");
  write_file(path.toStdString(), R"({"speedlab_lesson": 1, "title": "Edited", "runs": 2,
    "explanation": "Up.\n\nDown.", "plan": {"workload": "matrix-add", "sizes": 8, "runs": 1}})");
  with_file("open-lesson", path);
  EXPECT_THAT(take_messages(), ::testing::ElementsAre(HasSubstr("“runs” is passed over")));
  run_to_end();
  EXPECT_THAT(text_of("findings"), HasSubstr("Why: Up.\n\nDown."));

  QTimer::singleShot(0, [&] {
    answer_file_dialog(folder.filePath("again.lesson.json"));
    find<QDialog>("lesson-text-dialog").accept();
  });
  find<QAction>("save-lesson").trigger();
  EXPECT_EQ(
      testing::load_lesson(folder.filePath("again.lesson.json").toStdString(), {}).text.explanation,
      "Up.\n\nDown.");
}

TEST_F(Teaching, TheDataTabShowsTheNumbersAndTheIdleThreads) {
  run_small_plan();
  window->show_view(View::data);
  QApplication::processEvents();
  EXPECT_THAT(words_of("data-chart"), AllOf(HasSubstr("857"), HasSubstr("1,215 at the edge")));
}

TEST_F(Teaching, TheProjectorRevealsOneBarAtATimeOnAnAxisThatHoldsStill) {
  window->show_report(testing::MadeUpReport()
                          .passed(Backend::serial, 80)
                          .passed(Backend::openmp, 20)
                          .passed(Backend::cuda, 640)
                          .report());
  find<QAction>("project-hidden").trigger();
  auto& projector = find<QWidget>("projector");
  QApplication::processEvents();
  const auto axis = [&] {
    const QCPAxisRect& axes =
        *projector.findChild<QCustomPlot*>()->plottable(0)->valueAxis()->axisRect();
    return std::pair(axes.rect(), axes.axis(QCPAxis::atBottom)->range().upper);
  };
  EXPECT_THAT(words_of("projector-chart"), Not(HasSubstr("80.0 ms")));

  QTest::keyClick(&projector, Qt::Key_Space);
  const auto first_axis = axis();
  EXPECT_THAT(words_of("projector-chart"), AllOf(HasSubstr("80.0 ms"), Not(HasSubstr("20.0 ms"))));
  QTest::keyClick(&projector, Qt::Key_PageDown);
  EXPECT_THAT(words_of("projector-chart"), Not(HasSubstr("slower")));
  QTest::keyClick(&projector, Qt::Key_PageDown);
  EXPECT_THAT(words_of("projector-chart"), AllOf(HasSubstr("640 ms"), HasSubstr("slower")));
  EXPECT_EQ(axis(), first_axis);
  QTest::keyClick(&projector, Qt::Key_Escape);
  EXPECT_FALSE(projector.isVisible());
}

TEST(Recordings, AreLegibleInEveryView) {
  for (const Lesson& lesson : testing::built_in_lessons({})) {
    const Report report = testing::find_recording(lesson);
    for (const View view : {lesson.text.view, View::table, View::data}) {
      SCOPED_TRACE(lesson.name + " " + std::string(id_of(view)));
      expect_legible(first_chart(report, view).chart, {1920, 1080}, 16);
    }
    expect_legible(first_chart(report, lesson.text.view).chart, {1024, 768}, 13);
  }
}

}  // namespace
}  // namespace speedlab
