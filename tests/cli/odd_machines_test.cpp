#include <sched.h>

#include <cstdlib>

#include "compute/platform/affinity.hpp"
#include "tests/cli/program.hpp"
#include "tests/support/required_tools.hpp"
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

TEST(OpenMpSettings, ATinyStackFailsOneResultAndNamesItsVariable) {
  for (const auto& [setting, variable] : std::vector<std::pair<std::string, std::string>>{
           {"OMP_STACKSIZE=16k", "OMP_STACKSIZE leaves"},
           {"GOMP_STACKSIZE=17", "GOMP_STACKSIZE leaves"},
           {"OMP_STACKSIZE=big GOMP_STACKSIZE=20000b", "GOMP_STACKSIZE leaves"},
           {"GOMP_STACKSIZE=900000000G", "lower GOMP_STACKSIZE"}}) {
    const Outcome outcome =
        run_cli(small_run + std::string("--threads 2,1 --json -"), {"export " + setting});
    ASSERT_EQ(outcome.status, 1) << setting << outcome.err;
    EXPECT_TRUE(contains(outcome.json().at("not_passed").at(0).at("message"), variable));
    EXPECT_EQ(outcome.json().at("benchmarks").at(0).at("threads"), 1);
  }
}

TEST(OpenMpSettings, TheLeastStackThatIsAcceptedHoldsEveryVariant) {
  for (const char* work : {"square-search --size 1e6", "prime-count --size 3e5",
                           "matrix-add --size 300", "matrix-multiply --size 131"}) {
    const Outcome outcome =
        run_cli(std::string("run ") + work + " --backend openmp --level all --threads 2 --runs 1",
                {"export OMP_STACKSIZE=64k"});
    EXPECT_EQ(outcome.status, 0) << work << outcome.out << outcome.err;
  }
}

class OpenMpBinding : public ::testing::Test {
 protected:
  void SetUp() override {
    if (cores_of_process().size() < 2) GTEST_SKIP() << "There is only one core.";
  }

  std::string first_core = std::to_string(*cores_of_process().begin());
};

TEST_F(OpenMpBinding, LeavesAChildEveryCore) {
  const auto cores_of_child = [](const std::string& setup) {
    const Outcome outcome = run_cli(small_run + std::string("--via '' --json -"), {setup});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return outcome.json().at("context").at("num_cpus");
  };
  const Json all = cores_of_child("");
  for (const std::string& setting : std::vector<std::string>{
           "OMP_PROC_BIND=true", "OMP_PLACES=threads", "GOMP_CPU_AFFINITY=" + first_core}) {
    EXPECT_EQ(cores_of_child("export " + setting), all) << setting;
  }
}

TEST_F(OpenMpBinding, ThatStacksThreadsIsNamed) {
  const auto note = [](const std::string& setting) {
    return only_result("--threads 2", {"export " + setting}).value("message", "");
  };
  EXPECT_TRUE(contains(note("GOMP_CPU_AFFINITY=" + first_core),
                       "GOMP_CPU_AFFINITY binds the 2 threads to 1 core"));
  EXPECT_TRUE(contains(note("OMP_PLACES={" + first_core + "}"), "OMP_PLACES binds"));
  EXPECT_TRUE(contains(note("OMP_PLACES=threads OMP_PROC_BIND=master"),
                       "OMP_PLACES and OMP_PROC_BIND bind"));
  EXPECT_FALSE(contains(note("OMP_PLACES=threads OMP_PROC_BIND=spread"), "to 1 core"));
  EXPECT_FALSE(contains(note("OMP_PROC_BIND=false"), "bind"));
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
    SKIP_OR_FAIL("The locales package is not installed.");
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
