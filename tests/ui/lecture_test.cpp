// Lectures, handouts, and lessons made from a run.
#include <QDialog>
#include <QListWidget>

#include "compute/session/lessons.hpp"
#include "tests/ui/window_fixture.hpp"
#include "ui/charts/handout.hpp"
#include "ui/panels/code/code_editor.hpp"

namespace speedlab {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

class Lectures : public WindowTest {
 protected:
  void press(Qt::Key key, int times = 1) const {
    for (int done = 0; done < times; ++done) QTest::keyClick(&find<QWidget>("lecture"), key);
  }
  [[nodiscard]] std::string slide() const { return words_of("lecture-chart"); }
  [[nodiscard]] CodeEditor& code(int pane) const {
    return dynamic_cast<CodeEditor&>(find<QWidget>(QString("projector-code-%1").arg(pane)));
  }
  [[nodiscard]] static bool has_gpu() {
    return !testing::session().local_machine().cuda.gpus.empty();
  }
};

TEST_F(Lectures, GoFromAClickerAndKeepAMistakeSecretUntilItsReveal) {
  if (has_gpu()) GTEST_SKIP() << "With a GPU, a lecture runs live.";
  window->give_lecture({"race", "copies"});
  ASSERT_TRUE(eventually([&] { return window->shown().report() != nullptr; }));
  EXPECT_THAT(slide(), HasSubstr("What can go wrong?"));
  EXPECT_THAT(text_of("lecture-note"), HasSubstr("recording"));

  press(Qt::Key_PageDown);
  EXPECT_THAT(code(1).text().toStdString(), AllOf(HasSubstr("++found"), Not(HasSubstr("//"))));
  EXPECT_TRUE(code(1).marked_lines(LineMark::faulty).empty());
  press(Qt::Key_PageDown);
  EXPECT_THAT(text_of("lecture-keys"), HasSubstr("guess"));
  press(Qt::Key_PageDown, 3);
  EXPECT_THAT(slide(),
              AllOf(HasSubstr("FAILED"), Not(HasSubstr("reduction")), Not(HasSubstr("get lost"))));
  press(Qt::Key_PageDown);
  EXPECT_THAT(slide(), AllOf(HasSubstr("reduction"), HasSubstr("get lost")));
  press(Qt::Key_PageDown);
  EXPECT_THAT(slide(), AllOf(HasSubstr("thread 1 of block 0"), HasSubstr("thread 2 of block 0")));
  press(Qt::Key_PageDown);
  EXPECT_EQ(code(2).marked_lines(LineMark::faulty).size(), 1U);
  press(Qt::Key_PageDown);
  EXPECT_THAT(slide(), HasSubstr("load, add, store"));
  press(Qt::Key_PageUp, 4);
  EXPECT_THAT(slide(), AllOf(HasSubstr("FAILED"), Not(HasSubstr("reduction"))));

  press(Qt::Key_PageDown, 5);
  EXPECT_THAT(text_of("lecture-keys"), HasSubstr("Lesson 2 of 2"));
  EXPECT_EQ(window->shown().report()->plan.workload, "matrix-add");
  press(Qt::Key_PageDown, 30);
  EXPECT_THAT(text_of("lecture-keys"), HasSubstr("The end"));
  press(Qt::Key_Escape);
  EXPECT_FALSE(find<QWidget>("lecture").isVisible());
}

TEST_F(Lectures, RunLiveOn_cuda) {
  if (!has_gpu()) GTEST_SKIP() << "There is no GPU.";
  window->resize(1280, 800);
  window->give_lecture({"race"});
  press(Qt::Key_PageDown, 2);
  ASSERT_TRUE(QTest::qWaitFor(
      [&] { return text_of("lecture-keys").find("guess") != std::string::npos; }, 60'000));
  EXPECT_FALSE(shown().recording);
  press(Qt::Key_PageDown, 4);
  EXPECT_THAT(slide(), AllOf(HasSubstr("atomicAdd"), HasSubstr("get lost")));
  photograph(find<QWidget>("lecture"), "live-lecture");
  press(Qt::Key_Escape);
  photograph(*window, "live-window");
}

TEST_F(Lectures, ARunBecomesALessonWithItsRecordingAndItsExpectation) {
  type("size", "8");
  run_to_end();
  const QString path = folder.filePath("small.lesson.json");
  QTimer::singleShot(0, [&] {
    find<QLineEdit>("title").setText("Small");
    answer_file_dialog(path);
    find<QDialog>("lesson-text-dialog").accept();
  });
  find<QAction>("save-lesson").trigger();
  const Lesson lesson = testing::load_lesson(path.toStdString(), {});
  EXPECT_EQ(lesson.text.expectations.size(), lesson.text.answer.empty() ? 0U : 1U);
  EXPECT_EQ(testing::find_recording(lesson).plan.sizes, std::vector<Index>{8});

  // Without a recording, its lecture runs it.
  ASSERT_TRUE(QFile::remove(folder.filePath("small.recording.json")));
  window->give_lecture({path.toStdString()});
  ASSERT_TRUE(
      eventually([&] { return window->shown().report() && !window->controller().is_running(); }));
  press(Qt::Key_PageDown, 20);
  EXPECT_THAT(slide(), HasSubstr("✓"));
}

TEST_F(Lectures, TheDialogKeepsItsOrderThroughAFile) {
  const QString path = folder.filePath("week.lecture.json");
  QTimer::singleShot(0, [&] {
    auto& rows = find<QListWidget>("lecture-lessons");
    for (const int row : {0, 1}) rows.item(row)->setCheckState(Qt::Checked);
    rows.setCurrentRow(1);
    click("lesson-up");
    answer_file_dialog(path);
    find<QAbstractButton>("save-lecture").click();
    find<QDialog>("lecture-dialog").reject();
  });
  find<QAction>("give-lecture").trigger();
  EXPECT_THAT(content_of(path), HasSubstr("\"amdahl\",\n    \"more-threads\""));
  EXPECT_EQ(settings->value("lessons/lecture").toStringList(),
            (QStringList{"amdahl", "more-threads"}));
}

TEST_F(Lectures, TheMainFieldsKeepTheirPlacesAndFitASmallScreen) {
  window->resize(1024, 700);
  click("open-levels");
  std::vector<std::vector<int>> places;
  for (int index = 0; index < find<QComboBox>("workload").count(); ++index) {
    find<QComboBox>("workload").setCurrentIndex(index);
    lay_out();
    places.emplace_back();
    for (const char* name : {"size", "threads", "block", "levels", "run"}) {
      const QWidget& field = find<QWidget>(name);
      places.back().push_back(field.mapTo(window.get(), QPoint()).y());
      EXPECT_EQ(field.visibleRegion().boundingRect(), field.rect()) << name;
    }
    EXPECT_EQ(places.back(), places.front());
  }
  EXPECT_EQ(window->size(), QSize(1024, 700));
}

TEST(Handouts, HoldEverythingAndAWorksheetNoAnswer) {
  Report report = testing::find_recording(testing::find_lesson("race", {}));
  report.lesson_text->title = "<script>Race";
  const auto page = [&](HandoutKind kind) {
    const std::string html =
        handout_html(report, View::times, testing::session().find_code("prime-count"), kind);
    return html.substr(0, html.find("base64,")) + html.substr(html.find("'></p>"));
  };
  const auto common = AllOf(HasSubstr("&lt;script&gt;Race"), HasSubstr("What can go wrong?"),
                            HasSubstr("NVIDIA"), HasSubstr("++found"));
  EXPECT_THAT(page(HandoutKind::whole),
              AllOf(common, HasSubstr("get lost"), HasSubstr("Test FAILED"),
                    HasSubstr("load, add, store")));
  EXPECT_THAT(page(HandoutKind::worksheet), common);
  for (const char* answer :
       {"get lost", "FAILED", "348,513", " ms", "load, add", "reduction", "atomicAdd"})
    EXPECT_THAT(page(HandoutKind::worksheet), Not(HasSubstr(answer)));
}

}  // namespace
}  // namespace speedlab
