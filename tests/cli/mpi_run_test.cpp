// MPI's ranks on one machine. scripts/test-mpi-hosts tries several.
#include <gtest/gtest.h>

#include <csignal>

#include "compute/platform/child_process.hpp"
#include "compute/platform/mpi_programs.hpp"
#include "tests/cli/code_fixture.hpp"

namespace speedlab::testing {
namespace {

/// A sum on rank 0 alone. `first` is line 4, and the barrier line 6.
std::string sum_on_ranks(const std::string& first) {
  return fmt::format(
      "#include <mpi.h>\nvoid solve(const int* values, long long n, long long* sum) {{\n"
      "int rank = 0; MPI_Comm_rank(MPI_COMM_WORLD, &rank);\n{}\n"
      "for (long long i = 0; rank == 0 && i < n; ++i) *sum += values[i];\n"
      "MPI_Barrier(MPI_COMM_WORLD);\n}}\n",
      first);
}

class MpiRun : public WithCode {
 protected:
  void SetUp() override {
    if (!find_mpi()) SKIP_OR_FAIL("There is no MPI.");
  }

  [[nodiscard]] Json report_of(const std::string& arguments, const std::string& setup = "") const {
    return cli("run " + arguments + " --backend mpi --runs 1 --json -", {setup}).json();
  }
};

TEST_F(WithCode, WithoutMpiTheResultNamesThePackage) {
  const Json report =
      cli("run array-sum --size 9 --backend serial,mpi --runs 1 --json -", {"PATH=/nowhere"})
          .json();
  EXPECT_TRUE(ends_as(report["benchmarks"][0], "passed"));
  EXPECT_TRUE(ends_as(report["not_passed"][0], "unavailable", "libopenmpi-dev"));
}

/// Each also runs at the awkward sizes, of which some have fewer rows than there are ranks.
TEST_F(MpiRun, EveryPlainFileIsRightOnThreeRanks) {
  for (const char* plan :
       {"array-sum --level textbook,by-hand,sendrecv",
        "heat --level textbook,overlap --set steps=3", "mandelbrot --level textbook,workers",
        "matrix-multiply --level textbook,hybrid", "prime-count --level textbook,workers",
        "sort"}) {
    const Json report = report_of(std::string(plan) + " --size 20 --ranks 3");
    EXPECT_EQ(report["not_passed"], Json::array()) << plan;
    EXPECT_FALSE(report["benchmarks"].empty()) << plan;
  }
}

TEST_F(MpiRun, TheRingIsADeadlockOnlyWhereNoBufferHidesIt) {
  for (const char* compiler : {"mpicxx.openmpi", "mpicxx.mpich"}) {
    if (!has_program(compiler)) SKIP_OR_FAIL("It takes both Open MPI and MPICH.");
    const Json results =
        report_of("array-sum --level ring --size '9, 1e6' --ranks 3 --time-limit 100",
                  std::string("export MPICXX=") + compiler)["not_passed"];
    EXPECT_TRUE(ends_as(results[0], "lucky"));
    EXPECT_TRUE(ends_as(results[1], "wrong",
                        "deadlock. Ranks 0 to 2 wait in MPI_Send (line 22): rank 0 for rank 1, "
                        "rank 1 for rank 2, rank 2 for rank 0."));
    EXPECT_TRUE(comes_to_have_worker(false));
  }
}

TEST_F(MpiRun, ALaunchersRanksGiveATimelineWithEveryMessage) {
  const Json report = report_of(
      fmt::format("array-sum --level by-hand --size 300 --ranks 3 --trace --mpi-launcher {}",
                  find_mpi().value().launcher.string()));
  const Json& result = report["benchmarks"][0];
  ASSERT_TRUE(ends_as(result, "passed"));
  EXPECT_GT(result["communication_time"], 0);
  EXPECT_EQ(result["trace"]["lanes"], 3);
  EXPECT_EQ(result["trace"]["messages"].size(), 4U);  // Two blocks go out, and two totals back.
}

TEST_F(MpiRun, ALauncherThatFailsIsQuoted) {
  folder.write("queue.sh", "echo the queue is closed; exit 1");
  EXPECT_TRUE(ends_as(report_of("array-sum --size 9 --mpi-launcher 'sh queue.sh'")["not_passed"][0],
                      "unavailable", "The launcher said: the queue is closed"));
}

TEST_F(MpiRun, AFarEndGetsItsLauncherOnItsCommandLine) {
  folder.write("queue.sh", "echo closed for $1; exit 1");
  EXPECT_TRUE(ends_as(
      report_of("array-sum --size 9 --via '' --mpi-launcher 'sh queue.sh today'")["not_passed"][0],
      "unavailable", "closed for today"));
}

TEST_F(MpiRun, ARankThatCrashesIsNamedWithItsLine) {
  folder.write("null.cpp", sum_on_ranks("if (rank == 1) *sum = values[0];"));
  const Json result = report_of("array-sum --level code --code null.cpp --size 9 --ranks 2");
  EXPECT_TRUE(ends_as(result["not_passed"][0], "failed",
                      "Rank 1 crashed with a segmentation fault: it used memory that is not its "
                      "own (line 4)."));
}

TEST_F(MpiRun, RanksEndWhenSpeedlabIsKilled) {
  ChildProcess run({"env", "XDG_CACHE_HOME=" + cache().string(), "sh", "-c", "echo $$; exec \"$@\"",
                    "sh", cli_path(), "run", "prime-count", "--backend", "mpi", "--size", "1e11",
                    "--time-limit", "100"},
                   Terminal::none);
  ChildProcess::Output all;
  while (!contains(all.err, "Textbook MPI") && !run.ending()) {
    const ChildProcess::Output more = run.read(std::chrono::milliseconds(50));
    all = {all.out + more.out, all.err + more.err};
  }
  ASSERT_TRUE(comes_to_have_worker(true)) << all.err;
  kill(std::stoi(all.out), SIGKILL);
  EXPECT_TRUE(comes_to_have_worker(false));
}

TEST_F(MpiRun, TheStandaloneProgramRunsAsItsCommentSays) {
  ASSERT_EQ(cli("standalone heat --backend mpi --size 9 --ranks 2 --output own.cpp").status, 0);
  const Outcome outcome =
      cli("--version", {"export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 "
                        "OMPI_MCA_rmaps_base_oversubscribe=1 OMPI_MCA_mpi_yield_when_idle=1\n"
                        "sed -n '2s|^//||p' own.cpp | sh"});
  EXPECT_TRUE(contains(outcome.out, "\nMPI "));
  EXPECT_TRUE(contains(outcome.out, "Test PASSED"));
}

}  // namespace
}  // namespace speedlab::testing
