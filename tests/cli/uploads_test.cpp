// From a download to the files for Moodle and Gradescope.
#include <unistd.h>

#include "tests/cli/code_fixture.hpp"

namespace speedlab::testing {
namespace {

class CliUploads : public WithCode {
 protected:
  static constexpr const char* mark = "mark --lab lab --runs 2 --threads 2 --no-sandbox ";

  static std::string halving(const std::string& first = "") {
    return "void solve(const int* in, int* out, int n) {\n" + first +
           "\nfor (int i = 0; i < n; ++i) out[i] = in[i] / 2;\n}\n";
  }

  void SetUp() override {
    folder.write("lab/lab.json", R"({"speedlab_lab": 2, "title": "Halves", "sizes": {"n": 50},
 "late": 0.5, "parameters": [
  {"name": "in", "type": "int", "role": "in", "length": "n"},
  {"name": "out", "type": "int", "role": "out", "length": "n"},
  {"name": "n", "type": "int", "value": "n"}],
 "cases": [{"name": "short", "set": {"n": 3}},
  {"name": "secret", "set": {"n": 4321}, "points": 3, "hidden": true}]})");
    folder.write("lab/reference.cpp", "// The teacher's.\n" + halving("if (n < 0) return;"));
  }
};

TEST_F(CliUploads, AMoodleDownloadBecomesAWorksheetAndAZipAndABadSheetRunsNothing) {
  folder.write("class/Ada Li_81_assignsubmission_file/a.cpp", halving());
  folder.write("class/Bo Ek_82_assignsubmission_file/b.pdf", "%PDF");
  const auto sheet = [](const std::string& ada, const std::string& bo) {
    return "Identifier,Full name,Status,Grade,Maximum grade\r\n"
           "Participant 81,Ada Li,Submitted for grading - 2 mins late," +
           ada +
           ",15.00\r\n"
           "Participant 82,Bo Ek,Submitted for grading," +
           bo +
           ",15.00\r\n"
           "Participant 83,Cy Oh,No submission,,15.00\r\n";
  };
  folder.write("other.csv", "Identifier,Status,Grade,Maximum grade\nParticipant 5,-,,15.00\n");
  EXPECT_TRUE(contains(cli(mark + std::string("class --moodle other.csv")).err, "None of the"));
  EXPECT_FALSE(std::filesystem::exists(folder.path() / "class-marks"));
  folder.write("sheet.csv", sheet("", ""));
  EXPECT_TRUE(contains(cli(mark + std::string("class --moodle sheet.csv --csv sheet.csv")).err,
                       "would replace sheet.csv"));

  const Outcome outcome = cli(mark + std::string("class --moodle sheet.csv"));
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(folder.read("class-marks/moodle.csv"), sheet("7.5", "0"));
  EXPECT_EQ(folder.read("sheet.csv"), sheet("", ""));
  EXPECT_TRUE(contains(outcome.err, "no grade: Cy Oh."));
  EXPECT_TRUE(contains(folder.read("class-marks/gradebook.csv"), ",81,late"));
  EXPECT_TRUE(contains(folder.read("class-marks/feedback.zip"),
                       "Ada Li_81_assignsubmission_file_/feedback.html"));
}

TEST_F(CliUploads, TheAutogradersProgramRunsFromItsZipWithItsOwnLibraries) {
  if (!has_program("unzip")) GTEST_SKIP() << "There is no unzip.";
  folder.write("lab/solutions/fast.cpp", halving());
  const Outcome outcome = cli("autograder lab --output grader.zip --mark-flags '--runs 2'");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_TRUE(contains(outcome.out, "autograder 4 points"));
  const std::string unpack_and_run = fmt::format(
      "cd '{}' && unzip -q grader.zip -d source && cd source && test -x run_autograder && "
      "speedlab/loader --inhibit-cache --library-path speedlab/lib speedlab/speedlab-cli starter "
      "--lab lab --backend serial >../starter.cpp",
      folder.path().string());
  ASSERT_EQ(std::system(unpack_and_run.c_str()), 0);
  EXPECT_TRUE(contains(folder.read("starter.cpp"), "void solve("));
  EXPECT_EQ(folder.read("source/mark-flags"), "--runs\n2\n");
  EXPECT_TRUE(std::filesystem::exists(folder.path() / "source/speedlab/lib/libc.so.6"));
  EXPECT_FALSE(std::filesystem::exists(folder.path() / "source/lab/solutions"));
}

TEST_F(CliUploads, AsAnotherUserASubmissionReadsNoLabAndGetsItsResults) {
  if (geteuid() != 0 || !has_program("setpriv")) GTEST_SKIP() << "It takes root and setpriv.";
  namespace fs = std::filesystem;
  const std::string reference = folder.path() / "lab/reference.cpp";
  folder.write("submission/a.cpp",
               "#include <cstdio>\n" +
                   halving("if (n > 4000 && !std::fopen(\"" + reference + R"(", "r")) return;)"));
  fs::permissions(folder.path(), fs::perms::others_exec, fs::perm_options::add);
  fs::permissions(folder.path() / "lab", fs::perms::owner_all);
  const Outcome outcome =
      cli(mark + std::string("submission --gradescope results.json"),
          {std::string("umask 022; export SPEEDLAB_OTHER_USERS=1; ") + without_sandbox});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const Json results = Json::parse(folder.read("results.json"));
  EXPECT_EQ(results["score"], 1);
  EXPECT_EQ(results["tests"][1]["status"], "failed");
  EXPECT_FALSE(contains(results.dump(), "secret"));
}

}  // namespace
}  // namespace speedlab::testing
