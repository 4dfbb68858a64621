#include "tests/ui/window_fixture.hpp"

namespace speedlab {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using Form = WindowTest;

TEST_F(Form, StartsOnTextbookMatrixMultiply) {
  EXPECT_EQ(find<QComboBox>("workload").currentText(), "Matrix multiply");
  EXPECT_EQ(text_of("size-note"), "one size, 1,000 × 1,000; 11.4 MiB");
  EXPECT_EQ(find<CheckGroup>("levels").chosen(), "textbook");
  EXPECT_THAT(words_of("times-chart"), HasSubstr("Click Run"));
}

TEST_F(Form, ShowsErrorsBesideTheirFieldsAndDoesNotRun) {
  type("size", "1024x512");
  EXPECT_THAT(text_of("size-note"), AllOf(HasSubstr("not square"), HasSubstr("65,536")));
  type("size", "8,192");
  EXPECT_THAT(text_of("size-note"), HasSubstr("8,192 × 8,192"));
  type("block", "64x64");
  EXPECT_THAT(text_of("block-note"), HasSubstr("64×64 is 4,096"));
  click("run");
  EXPECT_FALSE(window->controller().is_running());
  EXPECT_TRUE(find<QComboBox>("block").hasFocus());
}

TEST_F(Form, SaysHowManySizesItRead) {
  type("size", "100 200 400");
  EXPECT_THAT(text_of("size-note"), HasSubstr("3 sizes, up to 400 × 400"));
  type("size", "16 128");
  EXPECT_THAT(text_of("size-note"), HasSubstr("16128 for one, or 16, 128"));
}

TEST_F(Form, OpensItsPageToShowAnErrorThere) {
  type("runs", "10001");
  click("run");
  EXPECT_TRUE(find<QLabel>("runs-note").isVisible());
  EXPECT_THAT(text_of("runs-note"), HasSubstr("10,000"));
}

TEST_F(Form, TypedMarkupStaysText) {
  type("size", "<b>x");
  EXPECT_THAT(text_of("size-note"), HasSubstr("<b>x"));
  EXPECT_EQ(find<QLabel>("size-note").textFormat(), Qt::PlainText);
}

TEST_F(Form, KeepsEveryDigitOfATarget) {
  choose("workload", "Square search");
  type("size", "1e3");
  type("option-target", "999999998000000001");
  type("runs", "1");
  run_to_end();
  EXPECT_EQ(report().results.front().job.input.options.at("target"), "999999998000000001");
}

TEST_F(Form, IsRememberedForEachWorkload) {
  type("size", "77");
  choose("workload", "Matrix add");
  type("size", "2^7");
  type("threads", "2, 4");
  click("tuned");
  reopen();
  EXPECT_EQ(find<QComboBox>("workload").currentText(), "Matrix add");
  EXPECT_EQ(find<QComboBox>("size").currentText(), "2^7");
  EXPECT_EQ(find<QComboBox>("threads").currentText(), "2, 4");
  EXPECT_EQ(find<CheckGroup>("levels").chosen(), "textbook, tuned");
  choose("workload", "Matrix multiply");
  EXPECT_EQ(find<QComboBox>("size").currentText(), "77");
}

TEST_F(Form, ReadsTheFirstSettingsFormat) {
  window.reset();
  settings.reset();
  QFile file(folder.filePath("speedlab.ini"));
  ASSERT_TRUE(file.open(QIODevice::WriteOnly));
  file.write(
      "[form]\nworkload=square-search\nthreads=\"2,4\"\nblocks=8x8\nbackends=\"serial, openmp\"\n"
      "runs=2\ntime_limit=5\n[square-search]\nsizes=\"1,000\"\nlevels=tuned\noption_target=49\n");
  file.close();
  reopen();
  run_to_end();
  const Plan expected{"square-search", {{"target", {"49"}}},
                      {1000},          {2, 4},
                      {{8, 8, true}},  {Backend::serial, Backend::openmp},
                      {"tuned"},       2,
                      Seconds(5),      0};
  EXPECT_EQ(report().plan, expected);
}

TEST_F(Form, TabsThroughItsFieldsInReadingOrder) {
  choose("workload", "Square search");
  QApplication::processEvents();
  find<QComboBox>("workload").setFocus();
  for (const char* name : {"size", "threads", "block"}) {
    QTest::keyClick(QApplication::focusWidget(), Qt::Key_Tab);
    EXPECT_EQ(QApplication::focusWidget()->objectName().toStdString(), name);
    EXPECT_FALSE(QApplication::focusWidget()->accessibleName().isEmpty());
  }
}

TEST_F(Form, TabGoesRoundTheWindowThroughTheMainFieldsInEitherDirection) {
  const auto round_trip = [&](Qt::Key key) {
    QApplication::processEvents();
    auto& start = find<QPushButton>("run");
    start.setFocus();
    std::vector<std::string> names;
    do {
      QTest::keyClick(QApplication::focusWidget(), key);
      names.push_back(QApplication::focusWidget()->objectName().toStdString());
    } while (!start.hasFocus() && names.size() < 100);
    return names;
  };
  const auto main_fields = ::testing::IsSupersetOf(
      {"workload", "size", "size-up", "threads", "block", "run", "open-levels", "textbook", "tuned",
       "open-options", "open-history", "open-results"});
  click("open-levels");
  EXPECT_THAT(round_trip(Qt::Key_Tab), main_fields);
  run_small_plan();
  for (const char* workload : {"Prime count", "Square search", "Matrix add"}) {
    choose("workload", workload);
    EXPECT_THAT(round_trip(Qt::Key_Tab), main_fields) << workload;
    EXPECT_THAT(round_trip(Qt::Key_Backtab), main_fields) << workload;
  }
}

}  // namespace
}  // namespace speedlab
