#include <cstdlib>

#include "tests/cli/program.hpp"
#include "tests/support/required_tools.hpp"
#include "tests/support/temp_folder.hpp"
#include "tests/support/text.hpp"

namespace speedlab::testing {
namespace {

class CliReports : public ::testing::Test {
 protected:
  [[nodiscard]] std::string enter_folder() const { return "cd '" + folder.path().string() + "'"; }
  [[nodiscard]] Outcome cli(const std::string& arguments) const {
    return run_cli(arguments, {enter_folder()});
  }
  [[nodiscard]] Outcome run_with(const std::string& flags) const {
    return cli("run prime-count --size 1e4 --threads 2 --runs 3 " + flags);
  }

  TempFolder folder;
};

TEST_F(CliReports, ShowGivesWhatRunGave) {
  const Outcome run = run_with("--trace --json r.json --csv r.csv --markdown r.md");
  ASSERT_EQ(run.status, 0) << run.err;
  const Outcome show = cli("show r.json");
  EXPECT_EQ(show.status, 0) << show.err;
  EXPECT_EQ(show.out, run.out);
  EXPECT_EQ(cli("show r.json --json -").out, folder.read("r.json"));
  EXPECT_EQ(cli("show r.json --csv -").out, folder.read("r.csv"));
  EXPECT_EQ(cli("show r.json --markdown -").out, folder.read("r.md"));
}

TEST_F(CliReports, AnUnwritableFileDoesNotLoseTheOthers) {
  const Outcome outcome = run_with("--json /dev/full --csv r.csv --markdown -");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_TRUE(contains(outcome.err, "/dev/full"));
  EXPECT_TRUE(contains(folder.read("r.csv"), ",1229,"));
  EXPECT_TRUE(outcome.out.starts_with("# "));
}

TEST_F(CliReports, RefusesWithStatus2) {
  folder.write("cut.json", R"({"context": {)");
  for (const Outcome& outcome : {run_with("--json - --csv -"), run_with("--json a --csv a"),
                                 cli("show"), cli("show cut.json"), cli("show gone.json")}) {
    EXPECT_EQ(outcome.status, 2) << outcome.err;
    EXPECT_EQ(outcome.out, "");
  }
}

TEST_F(CliReports, PassesNoControlCharactersToTheTerminal) {
  Json report = run_with("--json -").json();
  report["context"]["cpu"] = report["not_passed"][0]["message"] = "a\x1b[2J\r\u009b";
  folder.write("r.json", report.dump());
  const std::string shown = cli("show r.json").out;
  EXPECT_TRUE(contains(shown, "a [2J"));
  for (const char* control : {"\x1b", "\r", "\u009b"}) EXPECT_FALSE(contains(shown, control));
}

TEST_F(CliReports, GoogleBenchmarkComparesTwoReports) {
  const std::string tool = "/usr/share/benchmark/compare.py";
  if (!std::filesystem::exists(tool) || std::system("/usr/bin/python3 -c 'import scipy'") != 0) {
    SKIP_OR_FAIL("It needs libbenchmark-tools and python3-scipy.");
  }
  ASSERT_EQ(run_with("--json a.json").status, 0);
  ASSERT_EQ(run_with("--json b.json").status, 0);
  const std::string command = enter_folder() + " && /usr/bin/python3 -B " + tool +
                              " benchmarks a.json b.json >compared.txt 2>&1";
  EXPECT_EQ(std::system(command.c_str()), 0) << folder.read("compared.txt");
  EXPECT_TRUE(contains(folder.read("compared.txt"), "prime-count/serial/textbook/size:10000"));
}

}  // namespace
}  // namespace speedlab::testing
