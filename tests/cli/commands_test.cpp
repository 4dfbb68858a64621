#include <map>
#include <vector>

#include "tests/cli/program.hpp"
#include "tests/support/temp_folder.hpp"
#include "tests/support/text.hpp"
#include "version.hpp"

namespace speedlab::testing {
namespace {

void expect_prints(const std::string& arguments, const std::vector<std::string>& parts) {
  const Outcome outcome = run_cli(arguments);
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  for (const std::string& part : parts) EXPECT_TRUE(contains(outcome.out, part));
}

TEST(Cli, ListsTheWorkloads) {
  expect_prints("list", {"square-search", "prime-count", "matrix-add", "matrix-multiply",
                         "--set target", "--level tuned"});
}

TEST(Cli, DescribesTheMachine) { expect_prints("info", {"CPU", "Threads", "Memory", "none. "}); }

TEST(Cli, HasHelpAndAVersion) {
  expect_prints("--help", {"list", "info", "run"});
  expect_prints("run --help", {"--size", "--threads", "--block", "--time-limit", "--json"});
  expect_prints("--version", {std::string("speedlab-cli ") + speedlab_version});
}

TEST(Cli, PrintsATableThatKeepsTheGpusRow) {
  expect_prints("run Prime-Count --size 1e4 --threads 2 --runs 2",
                {"Serial", "OpenMP, 2 threads", "1,229", "Test PASSED", "CUDA", "Unavailable"});
}

TEST(Cli, PrintsNothingButJsonForADash) {
  const Outcome outcome = run_cli(
      "run square-search --size 10,20 --set target=16 --set target=-1 --threads 1..3 "
      "--backend openmp --runs 3 --json -");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const Json rows = outcome.json().at("benchmarks");
  ASSERT_EQ(rows.size(), 12U);
  EXPECT_EQ(rows.front().at("answer"), "2");
  EXPECT_EQ(rows.back().at("name"), "square-search/openmp/textbook/size:20/threads:3/target:-1");
  EXPECT_EQ(rows.back().at("samples").size(), 3U);
}

TEST(Cli, WritesJsonToAFileAndTheTableToTheScreen) {
  const TempFolder folder;
  const Outcome outcome = run_cli("run matrix-multiply --size 33 --runs 1 --json report.json",
                                  {"cd '" + folder.path().string() + "'"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_TRUE(contains(outcome.out, "Test PASSED"));
  const Json report = Json::parse(folder.read("report.json"));
  EXPECT_EQ(report.at("benchmarks").at(1).at("answer"), "-1069993");
  EXPECT_EQ(report.at("not_passed").at(0).at("status"), "unavailable");
}

TEST(Cli, FailsIfANamedBackendIsUnavailable) {
  EXPECT_EQ(run_cli("run prime-count --size 10 --runs 1 --backend serial,CUDA").status, 1);
}

TEST(Cli, AStoppedRunIsNoFailure) {
  expect_prints("run prime-count --size 1e10 --backend serial --time-limit 0.05",
                {"Stopped", "projected"});
}

TEST(Cli, RefusesBadInputWithStatus2) {
  const std::map<std::string, std::string> explanations{
      {"", "Usage"},
      {"run", "WORKLOAD"},
      {"run fft", "prime-count"},
      {"run prime-count --fast", "--fast"},
      {"run prime-count --size -5", "Size: "},
      {"run prime-count --size ''", "Size: "},
      {"run prime-count --size 8,192", "8, 192"},
      {"run prime-count --threads 1025", "1,024"},
      {"run prime-count --block 64x64", "4,096"},
      {"run prime-count --runs 10001", "10,000"},
      {"run prime-count --level fast", "textbook"},
      {"run matrix-add --set data", "OPTION=LIST"},
      {"run matrix-add --set seed=1", "data"}};
  for (const auto& [arguments, explanation] : explanations) {
    const Outcome outcome = run_cli(arguments);
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_EQ(outcome.out, "");
    EXPECT_TRUE(contains(outcome.err, explanation));
  }
}

TEST(Cli, CtrlCStillWritesWhatHasFinished) {
  const Outcome outcome =
      run_cli("run prime-count --size '1000, 1e10' --backend openmp --time-limit 60 --json -",
              {.interrupt_at = "[2/2]"});
  EXPECT_EQ(outcome.status, 130);
  EXPECT_EQ(outcome.json().at("benchmarks").at(0).at("answer"), "168");
  EXPECT_EQ(outcome.json().at("not_passed").at(0).at("status"), "cancelled");
}

}  // namespace
}  // namespace speedlab::testing
