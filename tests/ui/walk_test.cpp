// Photographs each place and each step of each lesson at three sizes, into the folder that
// SPEEDLAB_SCREENSHOTS names. With a GPU, the lessons that use one run live.
#include <QLabel>
#include <QListWidget>
#include <QPushButton>

#include "tests/ui/own_code_fixture.hpp"

namespace speedlab {
namespace {

constexpr const char* racy_kernel = R"(#include <cuda_runtime.h>

__global__ void add(const int* a, const int* b, int* c, int cells) {
  __shared__ int sums[1024];
  const int cell = blockIdx.x * blockDim.x + threadIdx.x;
  if (cell < cells) {
    sums[threadIdx.x] = a[cell] + b[cell];
    c[cell] = sums[threadIdx.x ^ 1];
  }
}

void solve(const int* a, const int* b, int* c, int rows, int n) {
  add<<<(rows * n + 255) / 256, 256>>>(a, b, c, rows * n);
}
)";

class Walk : public OwnCodeTest {
 protected:
  void SetUp() override {
    if (qEnvironmentVariableIsEmpty("SPEEDLAB_SCREENSHOTS"))
      GTEST_SKIP() << "SPEEDLAB_SCREENSHOTS names no folder.";
    ASSERT_TRUE(eventually([&] { return has_gpu() || !cuda_facts().obstacle.empty(); }));
  }

  [[nodiscard]] const CudaInfo& cuda_facts() const { return window->controller().machine().cuda; }
  [[nodiscard]] bool has_gpu() const { return !cuda_facts().gpus.empty(); }

  void wait_for_run() const {
    ASSERT_TRUE(eventually([&] { return !window->controller().is_running(); }));
  }

  void expect_nothing_clipped() const {
    for (const QPushButton* button : window->findChildren<QPushButton*>()) {
      if (!button->isVisible()) continue;
      SCOPED_TRACE(button->objectName().toStdString());
      EXPECT_FALSE(button->text().isEmpty() && button->icon().isNull());
      EXPECT_GE(button->width(), button->minimumSizeHint().width());
    }
    for (const QLabel* label : window->findChildren<QLabel*>()) {
      if (!label->isVisible() || label->text().isEmpty()) continue;
      EXPECT_GE(label->height(), label->heightForWidth(label->width()))
          << label->text().toStdString();
    }
  }

  void look(const QString& name) const {
    SCOPED_TRACE(name.toStdString());
    for (const QSize size : {QSize(1920, 1080), QSize(1366, 768), QSize(1024, 700)}) {
      window->resize(size);
      photograph(*window, QString("%1-%2").arg(size.width()).arg(name));
      EXPECT_EQ(window->size(), size);
      expect_nothing_clipped();
    }
  }

  void study(const Lesson& lesson) const {
    const QString name = QString::fromStdString(lesson.name);
    find<QAbstractButton>("card-" + name).click();
    // The first two steps show nothing of the machine.
    if (!has_gpu()) look(name + "-1-question");
    click("study-next");
    if (auto* choice = window->findChild<QAbstractButton*>("guess-choice-1")) {
      choice->click();
    } else {
      find<QLineEdit>("guess-field").setText("3");
    }
    if (!has_gpu()) look(name + "-2-guess");
    const bool is_live = has_gpu() && lesson.plan.uses_device();
    click(!is_live && find<QWidget>("study-recording").isVisible() ? "study-recording"
                                                                   : "study-next");
    EXPECT_EQ(window->controller().is_running(), is_live);
    wait_for_run();
    if (!has_gpu()) look(name + "-3-result");
    click("study-next");
    look(name + "-4-why");
    EXPECT_THAT(text_of("study-words"), testing::Not(testing::HasSubstr("lesson expects")));
    click("study-course");
  }
};

TEST_F(Walk, ThroughCompareAndCode) {
  look("compare-1-welcome");
  type("size", "512");
  run_to_end();
  look("compare-2-run");
  click("open-levels");
  click("open-results");
  look("compare-3-levels");
  click("open-history");
  click("open-results");
  find<QAction>("lesson-transpose").trigger();
  look("compare-4-lesson");
  click("end-lesson");

  window->places().show_place(WindowPlace::code);
  look("code-1-starters");
  drop(write("sum.cu", racy_kernel));
  find<QAction>("check-code").trigger();
  auto& findings = find<QListWidget>("check-entries-sum.cu");
  ASSERT_TRUE(eventually([&] { return findings.count() > 0; }));
  look("code-2-findings");
  retype("sum.cu", "threadIdx.x ^ 1", "threadIdx.x");
  click("run-file");
  wait_for_run();
  look("code-3-run");
}

TEST_F(Walk, ThroughTheCourseAndAClass) {
  window->places().show_place(WindowPlace::lessons);
  QTest::qWait(500);  // The pictures come one at a time.
  look("course");
  write("class/Ada.cpp", right_sum);
  write("class/Bo.cpp", "void solve(const int*, const int*, int*, int, int) {}\n");
  write("class/Cy.cu", racy_kernel);
  find<QAction>("mark-class").trigger();
  look("class-1-empty");
  choose("marking-workload", "Matrix add");
  type("marking-size", "33");
  type("marking-runs", "3");
  find<QLineEdit>("submissions").setText(folder.filePath("class"));
  const auto mark = [this] {
    click("start-marking");
    ASSERT_TRUE(eventually([&] { return find<QPushButton>("start-marking").text() != "&Cancel"; }));
  };
  mark();
  if (!testing::session().sandbox().works()) {  // The test's own files need none.
    find<QCheckBox>("no-sandbox").setChecked(true);
    mark();
  }
  look("class-2-marks");
}

/// SPEEDLAB_WALK_LESSONS may name some, with commas between.
TEST_F(Walk, ThroughTheLessons) {
  const QStringList wanted =
      qEnvironmentVariable("SPEEDLAB_WALK_LESSONS").split(',', Qt::SkipEmptyParts);
  window->places().show_place(WindowPlace::lessons);
  for (const Lesson& lesson : testing::built_in_lessons(window->controller().machine().cpu)) {
    if (wanted.isEmpty() || wanted.contains(QString::fromStdString(lesson.name))) study(lesson);
  }
  if (wanted.isEmpty()) look("course-done");
}

}  // namespace
}  // namespace speedlab
