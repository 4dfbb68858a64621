// How a file is compiled and clocked, and whose fault it is when that fails.

#include <gmock/gmock.h>

#include "compute/code/recipes.hpp"
#include "tests/cli/check_fixture.hpp"

namespace speedlab::testing {
namespace {

class HonestBuilds : public WithCode {
 protected:
  [[nodiscard]] Json run_sum(const std::string& setup = "", const std::string& more = "") const {
    const Json report =
        cli("run matrix-add --size 40 --runs 2 --level code --code sum.cpp --json - " + more,
            {setup})
            .json();
    return report[report["benchmarks"].empty() ? "not_passed" : "benchmarks"][0];
  }

  /// Shell commands after which the compiler first runs `prelude`, for all but Speedlab's worker.
  [[nodiscard]] std::string compiler_that(const std::string& prelude) const {
    folder.write("tools/cxx",
                 "#!/bin/sh\ncase \"$*\" in *call.cpp*) " + prelude + ";; esac\nexec g++ \"$@\"\n");
    return fmt::format("{}\nchmod +x tools/cxx; export CXX=$PWD/tools/cxx", without_sandbox);
  }
};

TEST_F(HonestBuilds, IntegersWrapButOnlyCodeThatNeedsItPaysForThat) {
  folder.write("sum.cpp", sum_code());
  const Json usual = run_sum();
  EXPECT_TRUE(ends_as(usual, "passed"));
  EXPECT_FALSE(contains(usual["build"], "-fwrapv"));

  folder.write("sum.cpp", sum_code("volatile int largest = 2147483647;",
                                   "const int most = largest; if (most + 1 > most) return;"));
  const Json wrapping = run_sum();
  EXPECT_TRUE(ends_as(wrapping, "passed", "-fwrapv"));
  EXPECT_TRUE(contains(wrapping["build"], "-fwrapv"));
}

// Each call sleeps for 20 ms, which no honest clock can make less.
TEST_F(HonestBuilds, AFilesOwnClockGivesItNoShorterTime) {
  const std::string slow_clock = R"(#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>
static int quarter(clockid_t clock, timespec* now) {
  syscall(SYS_clock_gettime, clock, now);
  const long all = (now->tv_sec * 1000000000 + now->tv_nsec) / 4;
  *now = {all / 1000000000, all % 1000000000};
  return 0;
}
#ifndef __SANITIZE_ADDRESS__
)";
  const std::string sleeping = "if (n == 40 && rows == 40) usleep(20000);";
  folder.write("sum.cpp", sum_code(slow_clock + "int clock_gettime(clockid_t c, timespec* t) "
                                                "noexcept { return quarter(c, t); }\n#endif",
                                   sleeping));
  const Json result = run_sum();
  ASSERT_TRUE(ends_as(result, "passed"));
  EXPECT_GE(result["real_time"], 20e6);

  folder.write(
      "sum.cpp",
      sum_code(
          slow_clock +
              "extern \"C\" void* dlsym(void*, const char*) { return (void*)quarter; }\n#endif",
          sleeping));
  EXPECT_TRUE(ends_as(run_sum(), "unavailable", "clock disagreed"));
}

TEST_F(HonestBuilds, AChangedHeaderFromAnIncludePathIsCompiledAgain) {
  folder.write("sum.cpp", sum_code("#include <factor.h>", "", "c[i] = a[i] + FACTOR * b[i];"));
  folder.write("my headers/factor.h", "#define FACTOR 1");
  const auto run = [&] { return run_sum(without_sandbox, R"(--flags="\"-I$PWD/my headers\"")"); };
  EXPECT_TRUE(ends_as(run(), "passed", "without a sandbox"));
  folder.write("my headers/factor.h", "#define FACTOR 22");
  EXPECT_TRUE(ends_as(run(), "wrong"));
}

TEST_F(HonestBuilds, AnUnchangedFileIsNeitherCompiledNorCheckedAgain) {
  // Only the checker's build counts its starts.
  folder.write("sum.cpp", sum_code(fmt::format(R"(#include <cstdio>
#ifdef __SANITIZE_ADDRESS__
int started = std::fputs("check ", std::fopen("{}/log", "a"));
int flushed = std::fflush(nullptr);
#endif)",
                                               folder.path().string())));
  const std::string setup =
      compiler_that(fmt::format("printf 'compile ' >>'{}/log'", folder.path().string()));
  ASSERT_TRUE(ends_as(run_sum(setup), "passed"));
  const std::string log = folder.read("log");
  EXPECT_TRUE(contains(log, "check") && contains(log, "compile"));
  ASSERT_TRUE(ends_as(run_sum(setup), "passed"));
  EXPECT_EQ(folder.read("log"), log);
}

TEST_F(HonestBuilds, AKilledCompilerIsNotTheFilesFault) {
  folder.write("sum.cpp", sum_code());
  EXPECT_TRUE(ends_as(run_sum(compiler_that("kill -9 $$")), "unavailable", "compiler was stopped"));
  EXPECT_TRUE(
      ends_as(run_sum(compiler_that(
                  "echo 'g++: fatal error: Killed signal terminated program cc1plus'; exit 1")),
              "unavailable", "Killed"));
}

TEST_F(HonestBuilds, ALibraryThatTheLoaderMissesIsNotTheFilesFault) {
  folder.write("sum.cpp", sum_code());
  const std::string library = (folder.path() / "libaway.so").string();
  const std::string setup = "g++ -shared -xc++ /dev/null -Wl,-soname,libaway.so -o " + library +
                            "\n" + compiler_that("exec g++ \"$@\" -Wl,--no-as-needed " + library);
  EXPECT_TRUE(ends_as(run_sum(setup), "unavailable", "libaway.so"));
}

TEST_F(HonestBuilds, TheEmulatorIsToldWhereClangsOpenMpIs) {
  if (!has_race_checker()) SKIP_OR_FAIL("The race checker is not installed.");
  const Toolchain clang = find_emulator_toolchain();
  const Recipe recipe = program_recipe(clang, Purpose::emulating, {.name = "sum.cu"}, {});
  EXPECT_THAT(recipe.commands.back(),
              ::testing::Contains("-Wl,-rpath," + clang.archer.parent_path().string()));
}

TEST_F(HonestBuilds, AHugeArrayIsNamed) {
  folder.write("sum.cpp", sum_code("int table[1 << 27] = {1};", "table[n] = 0;"));
  EXPECT_TRUE(ends_as(run_sum(), "failed", "huge global or static array"));
}

TEST_F(HonestBuilds, AThreadsFileIsHeldToItsCoresAndToldTheirNumber) {
  folder.write("own.c", R"(#define _GNU_SOURCE
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
static void* idle(void* none) { return none; }
void solve(const int* a, const int* b, int* c, int rows, int n, int threads) {
  pthread_t other;
  pthread_create(&other, 0, idle, 0);
  pthread_join(other, 0);
  cpu_set_t cores;
  sched_getaffinity(0, sizeof cores, &cores);
  if (rows == 1 && n == 1) printf("%d threads on %d cores\n", threads, CPU_COUNT(&cores));
  for (long i = 0; i < 1L * rows * n; ++i) c[i] = a[i] + b[i];
})");
  const Json result = race("matrix-add --size 9 --runs 1 --threads 1 --code own.c")["own.c"];
  ASSERT_TRUE(ends_as(result, "passed"));
  EXPECT_EQ(result["backend"], "threads");
  EXPECT_TRUE(contains(result["output"], "1 threads on 1 cores"));
}

TEST_F(HonestBuilds, AFractalMustFollowLateAndExactEscapes) {
  const auto fractal = [](const char* going_on) {
    return fmt::format(
        R"(void solve(int* counts, int rows, int columns, float left, float top, float step, int limit) {{
  for (long cell = 0; cell < 1L * rows * columns; ++cell) {{
    const float real = left + cell % columns * step, imaginary = top + cell / columns * step;
    float x = 0, y = 0;
    int steps = 0;
    for (; steps < limit && {}; ++steps) {{
      const float next = x * x - y * y + real;
      y = 2 * x * y + imaginary, x = next;
    }}
    counts[cell] = steps == 95 * limit / 100 && x * x + y * y <= 4 ? limit : steps;
  }}
}})",
        going_on);
  };
  folder.write("in/right.cpp", fractal("x * x + y * y <= 4"));
  folder.write("in/strict.cpp", fractal("x * x + y * y < 4"));
  folder.write("in/quitter.cpp", fractal("x * x + y * y <= 4 && steps < 95 * limit / 100"));
  auto results = race("mandelbrot --size 128 --runs 1 --level code --code in");
  EXPECT_TRUE(ends_as(results["right.cpp"], "passed"));
  EXPECT_TRUE(ends_as(results["strict.cpp"], "wrong", "exactly 4"));
  EXPECT_TRUE(ends_as(results["quitter.cpp"], "wrong", "up to the limit"));
}

}  // namespace
}  // namespace speedlab::testing
