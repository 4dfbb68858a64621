// The window on a laptop whose GPU has only OpenCL, which the test driver plays.
#include <QCheckBox>

#include "compute/analysis/lesson_figures.hpp"
#include "compute/analysis/lesson_outcome.hpp"
#include "tests/support/test_driver.hpp"
#include "tests/ui/window_fixture.hpp"

namespace speedlab {
namespace {

class OpenClWindow : public WindowTest {
 protected:
  void SetUp() override {
    if (!testing::TestDriver::is_installed()) GTEST_SKIP() << "PoCL is not installed.";
    if (!testing::session().local_machine().cuda.gpus.empty()) GTEST_SKIP() << "CUDA can run.";
  }

  void reopen_with(const std::string& behaviour) {
    window->close();
    window.reset();
    driver.emplace(behaviour);
    own_session.emplace();
    reopen();
  }

  void wait_for_devices() const {
    ASSERT_TRUE(eventually([&] { return !window->controller().machine().cuda.obstacle.empty(); }));
  }

  std::optional<testing::TestDriver> driver;
};

TEST_F(OpenClWindow, TheFirstRunHasThreeBarsEvenBeforeTheGpuIsKnown) {
  reopen_with("shared-gpu");
  choose("workload", "Matrix add");
  run_small_plan();
  ASSERT_EQ(shown().results.size(), 3);
  EXPECT_EQ(shown().results.back().job.backend, Backend::opencl);
  EXPECT_EQ(shown().results.back().status(), Status::passed);
  EXPECT_EQ(cell(2, "Runs on"), "OpenCL on Acme Test Graphics, block 16×16");
  EXPECT_TRUE(find<QWidget>("no-gpu").isHidden());
  EXPECT_EQ(find<QCheckBox>("cuda").text(), "OpenCL");
  EXPECT_TRUE(find<QCheckBox>("opencl").isHidden());
}

TEST_F(OpenClWindow, TheWelcomePromisesAThirdBarOnlyWithAGpu) {
  using ::testing::HasSubstr;
  reopen_with("shared-gpu");
  wait_for_devices();
  EXPECT_THAT(words_of("times-chart"), HasSubstr("three ways"));
  EXPECT_THAT(words_of("times-chart"), HasSubstr("How long on the Acme Test Graphics?"));
  reopen_with("");
  wait_for_devices();
  EXPECT_THAT(words_of("times-chart"), HasSubstr("two ways"));
  EXPECT_THAT(words_of("times-chart"), HasSubstr("found none"));
}

TEST_F(OpenClWindow, ACpuDeviceRunsOnceItIsChosen) {
  reopen_with("");
  wait_for_devices();
  EXPECT_FALSE(find<QWidget>("no-gpu").isHidden());
  EXPECT_FALSE(find<QCheckBox>("opencl").isChecked());
  Q_EMIT find<QComboBox>("device").activated(0);
  choose("workload", "Matrix add");
  run_small_plan();
  EXPECT_EQ(shown().plan.backends,
            std::vector({Backend::serial, Backend::openmp, Backend::opencl}));
  EXPECT_EQ(shown().results.back().status(), Status::passed);
}

TEST_F(OpenClWindow, ALessonsFiguresFollowItsKernelsToOpenCl) {
  reopen_with("shared-gpu");
  wait_for_devices();
  window->show_lesson(find_lesson("copies", own_session->catalog(), {}));
  run_small_plan();
  EXPECT_FALSE(shown().recording);
  EXPECT_TRUE(shown().plan.uses(Backend::opencl));
  EXPECT_TRUE(figure_in(shown(), "copy-share textbook cuda"));
  EXPECT_EQ(as_it_ran(shown(), "CUDA, a race"), "OpenCL, a race");
}

TEST_F(OpenClWindow, CancelFreesTheWindowFromADriverThatHangs) {
  reopen_with("shared-gpu hang-at-launch");
  wait_for_devices();
  choose("workload", "Matrix add");
  type("size", "33");
  click("run");
  ASSERT_TRUE(eventually([&] { return driver && driver->hangs(); }));
  QTest::keyClick(window.get(), Qt::Key_Escape);
  ASSERT_FALSE(window->controller().is_running());
  find<QCheckBox>("cuda").setChecked(false);
  run_small_plan();  // It waits for the cancelled run's thread.
  EXPECT_EQ(shown().results.back().status(), Status::passed);
}

}  // namespace
}  // namespace speedlab
