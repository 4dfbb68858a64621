#include <QLineEdit>
#include <QListWidget>

#include "compute/session/lessons.hpp"
#include "tests/ui/legible.hpp"
#include "tests/ui/own_code_fixture.hpp"
#include "ui/charts/report_charts.hpp"
#include "ui/charts/warp_plot.hpp"

namespace speedlab {
namespace {

using CheckInWindow = OwnCodeTest;

constexpr const char* racy_transpose = R"(__global__ void flip(const float* in, float* out) {
  __shared__ float tile[32][32];
  const int x = threadIdx.x, y = threadIdx.y;
  tile[y][x] = in[x * 32 + y];
  float value = tile[x][y];
  out[y * 32 + x] = value;
}
int main() {
  float *in, *out;
  cudaMalloc(&in, 4096);
  cudaMalloc(&out, 4096);
  cudaMemset(in, 0, 4096);
  flip<<<1, dim3(32, 32)>>>(in, out);
}
)";

TEST_F(CheckInWindow, MarksLinesAndDrawsTheChosenOne) {
  window->resize(1024, 700);
  window->code().open(write("flip.cu", racy_transpose));
  find<QAction>("check-code").trigger();
  auto& entries = find<QListWidget>("check-entries-flip.cu");
  ASSERT_TRUE(QTest::qWaitFor([&] { return entries.count() > 0; }, 120'000));
  EXPECT_EQ(editor("flip.cu").marked_lines(LineMark::faulty), (std::vector{3, 4}));
  EXPECT_TRUE(entries.currentItem()->text().contains("race"))
      << entries.currentItem()->text().toStdString();
  photograph(*window, "check-race");

  editor("flip.cu").setCursorPosition(5, 0);
  ASSERT_TRUE(QTest::qWaitFor(
      [&] { return entries.currentItem()->text().contains("“out” takes 4 sectors"); }));
  for (int index = 0; index < entries.count(); ++index) {
    entries.setCurrentRow(index);
    photograph(*window, QString("check-%1").arg(index));
    expect_legible(dynamic_cast<ChartView&>(find<QWidget>("check flip.cu-chart")).chart(),
                   {1024, 768}, 12);
  }
  entries.setCurrentRow(3);
  press_with_file("check-export-flip.cu", "banks.png");
  EXPECT_EQ(QImage(folder.filePath("banks.png")).size(), QSize(1920, 1080));
}

TEST_F(CheckInWindow, RemembersAProgramsInputAndMarksEachOfItsFiles) {
  window->code().open(write("sum.cpp", right_sum));
  EXPECT_FALSE(find<QWidget>("program-input").isVisible());
  window->code().open(write("parts/at.c", "int at(int n) { int v[4] = {0};\nreturn v[n]; }"));
  const QString main = write("main.c",
                             "#include <stdio.h>\n#include <stdlib.h>\nint at(int);\n"
                             "int main(int argc, char** argv) { int n; scanf(\"%d\", &n);\n"
                             "return at(n + atoi(argv[2])); }");
  write("typed.txt", "3");
  window->code().open(main);
  find<QAbstractButton>("program-input").click();
  find<QLineEdit>("program-arguments").setText("\"two words\" 1");
  find<QLineEdit>("program-other-files").setText("parts/at.c");
  press_with_file("program-input-file-choose", "typed.txt");
  QTest::keyClick(&find<QLineEdit>("program-arguments"), Qt::Key_Return);
  auto& entries = find<QListWidget>("check-entries-main.c");
  ASSERT_TRUE(QTest::qWaitFor([&] { return entries.count() > 0; }, 120'000));
  EXPECT_TRUE(entries.currentItem()->text().contains("Line 2 of parts/at.c"))
      << entries.currentItem()->text().toStdString();
  EXPECT_EQ(editor("at.c").marked_lines(LineMark::faulty), std::vector{1});

  find<QAction>("close-code").trigger();
  QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
  window->code().open(main);
  find<QAbstractButton>("program-input").click();
  EXPECT_EQ(find<QLineEdit>("program-input-file").text(), "typed.txt");
}

TEST_F(CheckInWindow, ItsFindingsStayWhileAnotherReportIsShown) {
  window->code().open(write("flip.cu", racy_transpose));
  find<QAction>("check-code").trigger();
  const QWidget& entries = find<QWidget>("check-entries-flip.cu");
  ASSERT_TRUE(eventually([&] { return entries.isVisible(); }));
  window->show_report(testing::MadeUpReport().passed(Backend::serial, 5).report());
  window->places().show_place(WindowPlace::code);
  EXPECT_TRUE(entries.isVisible());
  EXPECT_EQ(editor("flip.cu").marked_lines(LineMark::faulty), (std::vector{3, 4}));
}

TEST_F(CheckInWindow, TheRaceLessonShowsItsTwoThreads) {
  const Catalog& catalog = window->controller().session().catalog();
  const Report report = find_recording(find_lesson("race", catalog, {}), catalog);
  EXPECT_EQ(choices_of(report, View::times, {}).back().label, "The two threads that collide");
  expect_legible(first_chart(report, View::data).chart, {1024, 768}, 14);
}

}  // namespace
}  // namespace speedlab
