#include <sched.h>

#include <cstdlib>

#include "tests/cli/program.hpp"
#include "tests/support/temp_folder.hpp"
#include "tests/support/text.hpp"

namespace speedlab::testing {
namespace {

constexpr const char* small_run = "run prime-count --size 1000 --backend openmp --runs 2 ";

Json only_result(const std::string& flags, const Circumstances& circumstances) {
  const Outcome outcome = run_cli(small_run + flags + " --json -", circumstances);
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  return outcome.json().at("benchmarks").at(0);
}

TEST(OpenMpSettings, DoNotChangeTheChosenCount) {
  for (const char* setup : {"export OMP_NUM_THREADS=1", "export OMP_DYNAMIC=true"}) {
    EXPECT_EQ(only_result("--threads 70", {setup}).at("threads"), 70) << setup;
  }
}

TEST(OpenMpSettings, AThreadLimitIsShownAndExplained) {
  const Json result = only_result("--threads 8", {"export OMP_THREAD_LIMIT=2"});
  EXPECT_EQ(result.at("threads"), 2);
  EXPECT_TRUE(contains(result.at("name"), "threads:8"));
  EXPECT_TRUE(contains(result.at("message"), "OMP_THREAD_LIMIT"));
}

TEST(Affinity, SetsTheDefaultCountButAllowsMore) {
  const Circumstances one_core{.launcher = "taskset -c " + std::to_string(sched_getcpu())};
  EXPECT_EQ(only_result("", one_core).at("threads"), 1);
  const Json more = only_result("--threads 4", one_core);
  EXPECT_EQ(more.at("threads"), 4);
  EXPECT_TRUE(contains(more.at("message"), "1 core"));
}

class MemoryLimit : public ::testing::Test {
 protected:
  void SetUp() override {
#ifdef __SANITIZE_ADDRESS__
    GTEST_SKIP() << "AddressSanitizer cannot start under ulimit -v.";
#endif
  }
};

TEST_F(MemoryLimit, RefusesMatricesBeforeAllocatingThem) {
  const Outcome outcome = run_cli("run matrix-add --size 16384", {"ulimit -v 500000"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_TRUE(contains(outcome.err, "needs 3 GiB"));
  EXPECT_TRUE(contains(outcome.err, "MiB is free under ulimit -v"));
}

TEST_F(MemoryLimit, ThreadsThatCannotBeCreatedFailOneResult) {
  for (const char* setup : {"ulimit -s 8192", "export OMP_STACKSIZE=64M"}) {
    const Outcome outcome = run_cli(small_run + std::string("--threads 1024,2 --json -"),
                                    {setup + std::string("; ulimit -v 1000000")});
    EXPECT_EQ(outcome.status, 1) << outcome.err;
    const Json report = outcome.json();
    EXPECT_EQ(report.at("not_passed").at(0).at("status"), "failed");
    EXPECT_TRUE(contains(report.at("not_passed").at(0).at("message"), "of the 1024 threads"));
    EXPECT_EQ(report.at("benchmarks").at(0).at("threads"), 2);
  }
}

TEST(GermanLocale, KeepsTheDecimalPoint) {
  const TempFolder folder;
  const std::string locales = "'" + folder.path().string() + "'";
  if (std::system(("localedef -i de_DE -f UTF-8 " + locales + "/de_DE.UTF-8").c_str()) != 0) {
    GTEST_SKIP() << "The locales package is not installed.";
  }
  const Outcome outcome = run_cli(
      small_run + std::string("--time-limit 1.5 --json -"),
      {"export LOCPATH=" + locales + " LC_ALL=de_DE.UTF-8; test $(locale decimal_point) = ,"});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(outcome.json().at("plan").at("time_limit"), 1.5);
}

void expect_cannot_write(const std::string& file, const std::string& setup) {
  const Outcome outcome = run_cli(small_run + ("--json " + file), {setup});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_TRUE(contains(outcome.err, "Cannot write " + file));
  EXPECT_TRUE(contains(outcome.out, "Test PASSED"));
}

TEST(UnwritableFile, InAFolderThatDoesNotExist) {
  const TempFolder folder;
  expect_cannot_write("missing/report.json", "cd '" + folder.path().string() + "'");
}

TEST(UnwritableFile, OnAFullDisk) {
  if (!std::filesystem::is_character_file("/dev/full")) GTEST_SKIP() << "There is no /dev/full.";
  expect_cannot_write("/dev/full", "");
  EXPECT_EQ(run_cli(small_run + std::string("--json - >/dev/full")).status, 1);
}

TEST(UnwritableFile, LeavesTheOlderOneWhole) {
  const TempFolder folder;
  folder.write("report.json", "older");
  // 1 KiB is less than a report, but holds the file that Clang's OpenMP makes as it starts.
  expect_cannot_write("report.json", "cd '" + folder.path().string() + "'; ulimit -f 2");
  EXPECT_EQ(folder.read("report.json"), "older");
  EXPECT_EQ(folder.entries(), 1);
}

}  // namespace
}  // namespace speedlab::testing
