#include <gtest/gtest.h>

#include "tests/cli/program.hpp"
#include "tests/support/temp_folder.hpp"
#include "tests/support/text.hpp"

namespace speedlab::testing {
namespace {

TEST(CliLessons, ALessonStandsInForAWorkloadAndFlagsChangeItsPlan) {
  EXPECT_TRUE(contains(run_cli("lessons").out, "matrix-multiply-homework"));
  const Outcome outcome = run_cli("run --lesson more-threads --size 1000 --json -");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const Json report = outcome.json();
  EXPECT_EQ(report["lesson"]["title"], "More threads");
  EXPECT_EQ(report["plan"]["threads"], Json({2, 4, 8, 64}));
  EXPECT_EQ(report["benchmarks"][0]["samples"].size(), 10U);
  EXPECT_EQ(run_cli("run matrix-add --lesson race").status, 2);
}

TEST(CliLessons, AMistakeFailsAndShowsItsLineBesideTheRightOne) {
  const Outcome outcome = run_cli("run square-search --level overflow --size 2e5 --set target=0");
  EXPECT_EQ(outcome.status, 1);
  for (const char* part : {"Test FAILED", "Expected 1 but got 7.", "Faulty: ", "Right: "}) {
    EXPECT_TRUE(contains(outcome.out, part));
  }
}

TEST(CliLessons, RecordWritesReportsThatSayTheyAreRecordings) {
  const TempFolder folder;
  const Circumstances inside{"cd '" + folder.path().string() + "'"};
  folder.write("mine.lesson.json", R"({"speedlab_lesson": 1, "title": "Mine",
    "plan": {"workload": "matrix-add", "sizes": 8, "runs": 2}})");
  ASSERT_EQ(run_cli("record 'to take' --lesson mine.lesson.json", inside).status, 0);
  const std::string shown = run_cli("show 'to take/mine.recording.json'", inside).out;
  EXPECT_TRUE(contains(shown, "Record"));
  EXPECT_TRUE(contains(shown, "Timeline of"));
  EXPECT_TRUE(contains(run_cli("show --lesson copies").out, "NVIDIA"));
}

TEST(CliLessons, AnUnknownKeyIsNamedOnceAndParagraphsArePrinted) {
  const TempFolder folder;
  folder.write("a.json", R"({"speedlab_lesson": 1, "title": "A", "explanation": "Up.\n\nDown.",
    "colour": "red", "plan": {"workload": "matrix-add", "sizes": 8, "runs": 1}})");
  const Outcome outcome = run_cli("run --lesson '" + (folder.path() / "a.json").string() + "'");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_TRUE(contains(outcome.err, "“colour”"));
  EXPECT_EQ(outcome.err.find("“colour”"), outcome.err.rfind("“colour”"));
  EXPECT_TRUE(contains(outcome.out, "Why: Up.\n\nDown.\n"));
}

TEST(CliLessons, PrintShowsTheMatrices) {
  const Outcome outcome = run_cli("run matrix-multiply --size 8 --runs 1 --print");
  for (const char* part : {"\nA\n", "857", "\nC\n", "-5566"}) {
    EXPECT_TRUE(contains(outcome.out, part));
  }
}

}  // namespace
}  // namespace speedlab::testing
