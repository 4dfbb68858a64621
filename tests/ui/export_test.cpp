#include <QClipboard>
#include <QMessageBox>
#include <QProcess>

#include "tests/ui/window_fixture.hpp"

namespace speedlab {
namespace {

using testing::HasSubstr;
using Exporting = WindowTest;

TEST_F(Exporting, WritesAFullHdPngWithTheBars) {
  run_small_plan();
  with_file("export-png", folder.filePath("chart"));
  const QImage image(folder.filePath("chart.png"));
  EXPECT_EQ(image.size(), QSize(1920, 1080));
  EXPECT_GT(count_pixels(image, 0x6B7280) + count_pixels(image, 0x0072B2), 20'000);
}

TEST_F(Exporting, CopiesTheChart) {
  run_small_plan();
  find<QAction>("copy-chart").trigger();
  EXPECT_EQ(QApplication::clipboard()->image().size(), QSize(1920, 1080));
}

TEST_F(Exporting, NamesAFileThatCannotBeWrittenAndKeepsTheResults) {
  run_small_plan();
  with_file("export-png", folder.filePath("missing/chart.png"));
  const auto* box = window->findChild<QMessageBox*>();
  ASSERT_NE(box, nullptr);
  EXPECT_THAT(box->text().toStdString(), HasSubstr("missing/chart.png"));
  EXPECT_EQ(cell(0, "Check"), "Test PASSED");
}

TEST_F(Exporting, FollowsTheDarkPalette) {
  run_small_plan();
  find<QAction>("theme-dark").trigger();
  QApplication::processEvents();
  EXPECT_GT(count_pixels(find<QWidget>("times-chart").grab().toImage(), 0x1C1D20), 100'000);
  find<QAction>("theme-light").trigger();
}

int run_speedlab(const QStringList& arguments) {
  QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
  for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"})
    environment.remove(name);
  environment.insert("QT_SCALE_FACTOR", "2");
  QProcess process;
  process.setProcessEnvironment(environment);
  process.start(QApplication::applicationDirPath() + "/speedlab", arguments);
  return process.waitForFinished(120'000) && process.exitStatus() == QProcess::NormalExit
             ? process.exitCode()
             : -1;
}

TEST(Program, WritesAPngWithoutADisplayAtAnyScale) {
  const QTemporaryDir folder;
  const QString path = folder.filePath("chart.png");
  EXPECT_EQ(run_speedlab({"matrix-add", "--size", "64", "--runs", "3", "--png", path}), 0);
  EXPECT_EQ(QImage(path).size(), QSize(1920, 1080));
}

TEST(Program, HasTheDocumentedExitStatuses) {
  EXPECT_EQ(run_speedlab({"--help"}), 0);
  EXPECT_EQ(run_speedlab({"--version"}), 0);
  EXPECT_EQ(run_speedlab({"matrix-add", "--size", "abc"}), 2);
  EXPECT_EQ(run_speedlab({"matrix-add", "--size", "8", "--runs", "1", "--png", "/no/such.png"}), 1);
  EXPECT_EQ(run_speedlab({}), 1);  // No display: a message, and no abort.
}

}  // namespace
}  // namespace speedlab
