// A second marking into a folder: what is kept, what runs again, and what is refused.
#include "compute/platform/file_lock.hpp"
#include "tests/cli/marking_fixture.hpp"

namespace speedlab::testing {
namespace {

class CliMarkingAgain : public CliMarking {
 protected:
  /// Shell commands after which the compiler is a script, which runs `first` and then g++.
  [[nodiscard]] std::string with_compiler(const std::string& first) const {
    folder.write("bin/compiler", fmt::format("#!/bin/sh\n{}\nexec g++ \"$@\"\n", first));
    return "chmod +x bin/compiler; export CXX=$PWD/bin/compiler";
  }

  const std::string wrong_sum = sum_code("", "return;");
};

TEST_F(CliMarkingAgain, TheTeachersEditsAreKeptAndAStalePageGoes) {
  folder.write("class/Jo_7_assignsubmission_file/a.cpp", wrong_sum);
  folder.write("class/al.pdf", "");
  const std::string command = std::string(mark) + "--csv grades.csv";
  ASSERT_EQ(cli(command).status, 0);
  folder.write("class-marks/gradebook.csv", "Jo,half marks");
  folder.write("class-marks/feedback/al.html", "See me.");
  folder.write("grades.csv", "Jo,full marks");
  folder.write("class/Jo_8_assignsubmission_file/a.cpp", wrong_sum);

  const Outcome outcome = cli(command);
  EXPECT_TRUE(contains(outcome.err, "kept-1"));
  EXPECT_TRUE(contains(row_of("Jo_8"), ",wrong,"));
  EXPECT_EQ(folder.read("class-marks/kept-1/gradebook.csv"), "Jo,half marks");
  EXPECT_EQ(folder.read("class-marks/kept-1/csv/grades.csv"), "Jo,full marks");
  EXPECT_EQ(folder.read("class-marks/feedback/al.html"), "See me.");
  EXPECT_FALSE(marks_hold("feedback/Jo.html"));
  EXPECT_TRUE(marks_hold("feedback/Jo_7.html"));
  EXPECT_FALSE(contains(cli(command).err, "kept-"));
}

TEST_F(CliMarkingAgain, OtherFlagsCompilersAndVersionsAreOtherSettings) {
  folder.write("class/a.cpp", sum_code("", "#ifdef BREAK\nreturn;\n#endif"));
  ASSERT_EQ(cli(mark).status, 0);
  const std::string flagged = std::string(mark) + "--flags=-DBREAK";
  EXPECT_TRUE(contains(cli(flagged).err, "earlier-1"));
  EXPECT_TRUE(contains(row_of("a"), ",wrong,"));
  EXPECT_TRUE(contains(folder.read("class-marks/earlier-1/gradebook.csv"), "a,passed"));
  EXPECT_FALSE(contains(cli(flagged).err, "earlier-2"));

  Json baseline = Json::parse(folder.read("class-marks/baseline.json"));
  baseline["context"]["speedlab_version"] = "1.0.9";
  folder.write("class-marks/baseline.json", baseline.dump());
  EXPECT_TRUE(contains(cli(flagged).err, "earlier-2"));

  const std::string other = with_compiler(
      R"(case $1 in --version) g++ --version | sed '1s/\.[0-9]*$/.99/'; exit;; esac)");
  EXPECT_TRUE(contains(cli(flagged, {other}).err, "earlier-3"));
  EXPECT_TRUE(contains(row_of("a"), ",wrong,"));
}

TEST_F(CliMarkingAgain, TheMachinesTroubleIsNoMarkAndIsTriedAgain) {
  folder.write("class/a.cpp", sum_code());
  const std::string setup = with_compiler(fmt::format(
      "case \"$*\" in *-O*) test -e '{}/kill' && kill -KILL $$;; esac", folder.path().string()));
  folder.write("kill", "");
  const Outcome outcome = cli(mark, {setup});
  EXPECT_EQ(outcome.status, 1) << outcome.err;
  EXPECT_TRUE(contains(row_of("a"), ",unavailable,")) << outcome.err;
  EXPECT_FALSE(marks_hold("feedback/a.html"));

  std::filesystem::remove(folder.path() / "kill");
  EXPECT_EQ(cli(mark, {setup}).status, 0);
  EXPECT_TRUE(contains(row_of("a"), ",passed,"));
}

TEST_F(CliMarkingAgain, OnlyADisturbedTimeIsTakenAgain) {
  folder.write("class/a.cpp", sum_code());
  folder.write("class/b.cpp", wrong_sum);
  ASSERT_EQ(cli(mark).status, 0);
  Json report = Json::parse(folder.read("class-marks/reports/a.json"));
  report["benchmarks"].back()["other_load"] = report["context"]["num_cpus"];
  folder.write("class-marks/reports/a.json", report.dump());
  const std::string log = cli(mark).err;
  EXPECT_TRUE(contains(log, "a: passed (run again)"));
  EXPECT_FALSE(contains(log, "b: wrong"));
}

TEST_F(CliMarkingAgain, ASecondMarkingAtOnceIsRefused) {
  folder.write("class/a.cpp", sum_code());
  folder.write("class-marks/.lock", "");
  const FileLock first(folder.path() / "class-marks/.lock");
  const Outcome outcome = cli(mark);
  EXPECT_EQ(outcome.status, 2);
  EXPECT_TRUE(contains(outcome.err, "Another marking"));
  EXPECT_FALSE(marks_hold("gradebook.csv"));
}

TEST_F(CliMarkingAgain, NoOutputMayLieOnAnInput) {
  ASSERT_EQ(cli("new-lab lab --example saxpy").status, 0);
  folder.write("lab/reference.cpp", "#include \"data/k.h\"\n" + folder.read("lab/reference.cpp"));
  folder.write("lab/data/k.h", "// A header.");
  folder.write("work/reports/a.cpp", "// Mine.");
  std::filesystem::create_symlink("work/reports/a.cpp", folder.path() / "soft.csv");
  std::filesystem::create_hard_link(folder.path() / "work/reports/a.cpp",
                                    folder.path() / "hard.csv");
  for (const char* output :
       {"--csv work/reports/a.cpp", "--csv work/reports/new.csv", "--csv soft.csv",
        "--csv hard.csv", "--csv lab/lab.json", "--csv lab/reference.cpp", "--csv lab/data/k.h",
        "--output lab", "--output work/reports/marks", "--output work"}) {
    const Outcome outcome = cli(fmt::format("mark --lab lab work/reports --no-sandbox {}", output));
    EXPECT_EQ(outcome.status, 2) << output;
    EXPECT_TRUE(contains(outcome.err, "Choose another")) << output << outcome.err;
  }
  EXPECT_EQ(folder.read("work/reports/a.cpp"), "// Mine.");
  EXPECT_FALSE(std::filesystem::exists(cache()));
}

}  // namespace
}  // namespace speedlab::testing
