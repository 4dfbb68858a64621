// No output may replace an input, whatever name it is given by.
#include "compute/analysis/export_formats.hpp"
#include "tests/cli/program.hpp"
#include "tests/support/temp_folder.hpp"
#include "tests/support/text.hpp"

namespace speedlab::testing {
namespace {

class SparedInputs : public ::testing::Test {
 protected:
  SparedInputs() {
    folder.write("a.cpp",
                 "#include \"parts/add.h\"\nvoid solve(const int*, long long, long long*) {}\n");
    folder.write("parts/add.h", "// A header.\n");
    folder.write("far/found.h", "// A header that -I finds.\n");
    folder.write(
        "mine.lesson.json",
        R"({"speedlab_lesson": 1, "title": "T", "plan": {"workload": "array-sum", "sizes": [8]}})");
  }

  [[nodiscard]] Outcome cli(const std::string& arguments, const std::string& setup = "") const {
    return run_cli(arguments, {"cd '" + folder.path().string() + "'\n" + setup});
  }

  void expect_spared(const std::string& input, const std::string& arguments,
                     const std::string& setup = "") const {
    const std::string before = folder.read(input);
    ASSERT_NE(before, "");
    const Outcome outcome = cli(arguments, setup);
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_TRUE(contains(outcome.err, "writing there would replace it")) << arguments;
    EXPECT_EQ(folder.read(input), before) << arguments;
  }

  TempFolder folder;
};

TEST_F(SparedInputs, CodeAndItsHeadersInEveryFormatAndByEveryName) {
  const std::string run = "run array-sum --size 8 --code a.cpp ";
  for (const ExportFormat& format : export_formats)
    expect_spared("a.cpp", run + "--" + format.id + " a.cpp");
  expect_spared("parts/add.h", run + "--csv parts/../parts/add.h");
  expect_spared("a.cpp", run + "--csv soft.csv", "ln -s a.cpp soft.csv");
  expect_spared("parts/add.h", run + "--csv hard.csv", "ln parts/add.h hard.csv");
  expect_spared("far/found.h", run + "--flags=-Ifar --csv far/found.h");
  expect_spared("parts/add.h", "run array-sum --size 8 --code . --json parts/add.h");
}

TEST_F(SparedInputs, ALabsFiles) {
  ASSERT_EQ(cli("new-lab lab --example saxpy").status, 0);
  for (const std::string file : {"lab/lab.json", "lab/reference.cpp", "lab/solutions/cuda.cu"}) {
    expect_spared(file, "run --lab lab --json " + file);
    expect_spared(file, "starter --lab lab/lab.json --backend serial --output " + file);
  }
}

TEST_F(SparedInputs, ALessonAndItsRecording) {
  const std::string lesson = " --lesson mine.lesson.json ";
  expect_spared("mine.lesson.json", "run" + lesson + "--json mine.lesson.json");
  expect_spared("mine.lesson.json", "standalone" + lesson + "--output mine.lesson.json");
  expect_spared("mine.lesson.json", "record all" + lesson,
                "mkdir all; ln -s ../mine.lesson.json all/mine.recording.json");
  ASSERT_EQ(cli("run" + lesson + "--runs 1 --json mine.recording.json").status, 0);
  expect_spared("mine.recording.json", "show" + lesson + "--csv mine.recording.json");
}

TEST_F(SparedInputs, OneRecordingFromAnotherOfItsName) {
  folder.write("other/mine.lesson.json", folder.read("mine.lesson.json"));
  const Outcome outcome =
      cli("record all --lesson mine.lesson.json --lesson other/mine.lesson.json");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_TRUE(contains(outcome.err, "Two lessons would be recorded in all/mine.recording.json"));
}

TEST_F(SparedInputs, AReportOntoItselfKeepsEvenWhatThisVersionDoesNotKnow) {
  Json report = cli("show --lesson copies --json -").json();
  report["from_a_later_version"] = 7;
  folder.write("run.json", report.dump());
  expect_spared("run.json", "show run.json --csv run.json");
  EXPECT_EQ(cli("show run.json --json ./run.json --csv run.csv").status, 0);
  EXPECT_EQ(folder.read("run.json"), report.dump());
  EXPECT_TRUE(folder.read("run.csv").starts_with("Run,Workload,"));
}

}  // namespace
}  // namespace speedlab::testing
