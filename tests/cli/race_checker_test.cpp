// What the race checker finds in OpenMP code, and what it must not call a race.

#include "tests/cli/check_fixture.hpp"

namespace speedlab::testing {
namespace {

class RaceChecker : public WithChecker {
 protected:
  void SetUp() override {
    if (!has_race_checker()) SKIP_OR_FAIL("The race checker is not installed.");
  }

  /// `body` begins at line 3.
  [[nodiscard]] Checked program(const std::string& body, const std::string& setup = "") const {
    folder.write("main.c",
                 "int cells[200], other;\nint main(void) {\n" + body + "\nreturn 0;\n}\n");
    return check("main.c", setup);
  }

  static constexpr const char* racy_loop =
      "#pragma omp parallel for\nfor (int i = 0; i < 200; ++i) other += cells[i];";
};

TEST_F(RaceChecker, IgnoresTheShellsOpenMpSettings) {
  for (const char* setting : {"OMP_THREAD_LIMIT=1", "OMP_TOOL=disabled", "OMP_STACKSIZE=900M",
                              "OMP_MAX_ACTIVE_LEVELS=0"}) {
    const std::string setup = fmt::format("export {0} XDG_CACHE_HOME=$PWD/{0}", setting);
    EXPECT_TRUE(program(racy_loop, setup).finds("race", 4)) << setting;
    folder.write("right.cpp", sum_code("", "#pragma omp parallel for"));
    const Checked right = check("matrix-add --size 9 --threads 8 right.cpp", setup);
    EXPECT_TRUE(right.is_clean()) << setting;
    EXPECT_EQ(right.json["status"], "passed");
  }
}

TEST_F(RaceChecker, GivesASingleAndSmallChunksToOtherThreads) {
  EXPECT_TRUE(
      program(
          "#pragma omp parallel\n{\n#pragma omp for nowait\n"
          "for (int i = 0; i < 200; ++i) cells[i] = i;\n#pragma omp single\nother = cells[1];\n}")
          .finds("race", 8));
  EXPECT_TRUE(program("#pragma omp parallel for schedule(runtime)\n"
                      "for (int i = 0; i < 200; ++i) cells[i / 2] += i;")
                  .finds("race", 4));
}

TEST_F(RaceChecker, PartsNeighbouringTurnsUnlessTheFileFixesTheSchedule) {
  // Turns 10 and 11 are in one block, even among 61 threads.
  const std::string loop = "\nfor (int i = 0; i < 2000; ++i) if (i / 2 == 5) other += i;";
  EXPECT_TRUE(program("#pragma omp parallel for default(shared)" + loop).finds("race", 4));
  EXPECT_TRUE(program("#pragma omp parallel for schedule(static)" + loop).is_clean());
}

TEST_F(RaceChecker, TriesThreeThreadsAndMany) {
  // Four threads cut 60 turns at 15, 30 and 45, and three at 20 and 40.
  EXPECT_TRUE(program("#pragma omp parallel for schedule(static)\n"
                      "for (int i = 0; i < 60; ++i) if (i == 1 || i == 2) other += i;")
                  .finds("race", 4));
  EXPECT_TRUE(program("int omp_get_thread_num(void);\n#pragma omp parallel\n"
                      "cells[omp_get_thread_num()] = 1;\n#pragma omp parallel for\n"
                      "for (int i = 0; i < 60; ++i) if (i == 19 || i == 20) other += i;")
                  .finds("race", 7));
}

TEST_F(RaceChecker, LetsRightCodeCountOnBlocksAndOnFewThreads) {
  EXPECT_TRUE(program(R"(int omp_get_thread_num(void);
int totals[4] = {0};
#pragma omp parallel for
for (int i = 0; i < 200; ++i) totals[omp_get_thread_num()] += i;)")
                  .is_clean());
  EXPECT_TRUE(program(R"(int next = -1;
#pragma omp parallel for firstprivate(next)
for (int i = 0; i < 200; ++i) { if (next < 0) next = i; cells[next++] = i; }
#pragma omp parallel
{
#pragma omp for nowait
for (int i = 0; i < 200; ++i) cells[i] = i;
#pragma omp for schedule(static) reduction(+ : other)
for (int i = 0; i < 200; ++i) other += cells[i];
}
#pragma omp teams distribute parallel for num_teams(10)
for (int i = 0; i < 200; ++i) cells[i] = i;
for (int i = 0; i < 200; ++i) ++cells[i];)")
                  .is_clean());
}

TEST_F(RaceChecker, ASolveMeetsTheSchedulesInItsCases) {
  // On four threads, or fewer, the first two turns of a loop this long are in one block.
  folder.write("sum.cpp", R"(int marks;
void solve(const int* values, long n, long long* sum) {
  long long total = 0;
#pragma omp parallel for reduction(+ : total)
  for (long i = 0; i < n; ++i) { total += values[i]; if (n > 200 && i < 2) ++marks; }
  *sum = total;
})");
  EXPECT_TRUE(check("array-sum sum.cpp --size 1000").finds("race", 5));
}

TEST_F(RaceChecker, PartsTasksAndTriesBothOrdersAtALock) {
  EXPECT_TRUE(program(R"(#pragma omp parallel
#pragma omp single
{
#pragma omp task depend(out : cells[0])
cells[0] = 1;
#pragma omp task depend(in : cells[0])
other = cells[0];
#pragma omp taskwait depend(in : cells[0])
cells[1] = other;
})")
                  .finds("race", 9));
  for (const int writer : {0, 1}) {
    EXPECT_TRUE(program(fmt::format(R"(int omp_get_thread_num(void);
#pragma omp parallel num_threads(2)
{{
const int is_writer = omp_get_thread_num() == {};
#pragma omp critical
if (is_writer) other = 1;
if (!is_writer) cells[0] = other;
}})",
                                    writer))
                    .finds("race", 9));
  }
}

TEST_F(RaceChecker, KeepsAGrandchildFromTheThreadThatDoesNotWaitForIt) {
  EXPECT_TRUE(program(R"(#pragma omp parallel num_threads(2)
#pragma omp single
{
#pragma omp task
{
#pragma omp task
other = 1;
}
#pragma omp taskwait
cells[0] = other;
})")
                  .finds("race", 9));
}

TEST_F(RaceChecker, FollowsUntiedTasksAndNestedTeamsToTheirEnds) {
  EXPECT_TRUE(program(R"(void omp_set_max_active_levels(int);
#pragma omp parallel
#pragma omp single
for (int i = 0; i < 50; ++i) {
#pragma omp task untied
{
++other;
#pragma omp taskyield
++other;
}
#pragma omp taskwait
if (other != 2 * i + 2) __builtin_abort();
}
omp_set_max_active_levels(2);
#pragma omp parallel for
for (int i = 0; i < 200; ++i) {
long double total = 0;
#pragma omp parallel for reduction(+ : total)
for (int j = 0; j < 8; ++j) total += j;
cells[i] = total;
})")
                  .is_clean());
}

TEST_F(RaceChecker, CriticalSectionsOfTwoNamesOrderNothing) {
  EXPECT_TRUE(program("#pragma omp parallel\n{\n#pragma omp critical(up)\n++other;\n"
                      "#pragma omp critical(down)\n--other;\n}")
                  .finds("race", 6));
}

TEST_F(RaceChecker, FollowsSinksAndFlushesButNoFurther) {
  const auto in_order = [&](int distance) {
    return program(
        fmt::format("#pragma omp parallel for ordered(1) schedule(static, 1)\nfor (int i = 2; i < "
                    "200; ++i) {{\n"
                    "#pragma omp ordered depend(sink : i - {})\ncells[i] = cells[i - 1] + 1;\n"
                    "#pragma omp ordered depend(source)\n}}",
                    distance));
  };
  EXPECT_TRUE(in_order(1).is_clean());
  EXPECT_TRUE(in_order(2).finds("race", 6));

  const auto handing_over = [&](const char* flush) {
    return program(
        fmt::format("int omp_get_thread_num(void);\n#pragma omp parallel num_threads(2)\n"
                    "if (omp_get_thread_num() == 0) {{\ncells[0] = 1;\n{0}\n#pragma omp atomic "
                    "write\nother = 1;\n"
                    "}} else {{\nfor (int seen = 0; !seen;) {{\n#pragma omp atomic read\nseen = "
                    "other;\n}}\n{0}\n"
                    "cells[1] = cells[0];\n}}",
                    flush));
  };
  EXPECT_TRUE(handing_over("#pragma omp flush").is_clean());
  EXPECT_TRUE(handing_over("").finds("race", 6));
}

TEST_F(RaceChecker, LeavesOnlyLanesThatShareDataUnchecked) {
  const std::string loop = "\nfor (int i = 1; i < 200; ++i) ";
  EXPECT_TRUE(
      program("#pragma omp simd simdlen(8) reduction(+ : other)" + loop + "other += cells[i];")
          .is_clean());
  const Checked dependent = program("#pragma omp simd" + loop + "cells[i] += cells[i - 1];");
  EXPECT_EQ(dependent.status, 2);
  EXPECT_EQ(dependent.json["unchecked"], Json::parse(R"(["races"])"));
  EXPECT_EQ(dependent.json["findings"][0]["severity"], "warning");
  EXPECT_EQ(dependent.json["findings"][0]["line"], 4);
}

TEST_F(RaceChecker, SeesLibraryCallsAsyncTasksAndWorkBeyondACutoff) {
  EXPECT_TRUE(program("#pragma omp parallel\n__builtin_memset(cells, other, sizeof cells);")
                  .finds("race", 4));
  const auto summing = [&](const char* body) {
    folder.write(
        "sum.cpp",
        fmt::format("#include <future>\nvoid solve(const int* values, long n, long long* sum) {{\n"
                    "auto add = [=](long from, long to) {{ while (from < to) *sum += "
                    "values[from++]; }};\n{}\n}}",
                    body));
    return check("array-sum sum.cpp --size 2e6 --flags=-fno-tree-loop-vectorize");
  };
  EXPECT_TRUE(summing("auto other = std::async(std::launch::async, add, 0, n / 2); add(n / 2, n);")
                  .finds("race", 3));
  EXPECT_TRUE(summing("const long cut = n > 500000 ? n / 2 : 0;\n#pragma omp parallel for\n"
                      "for (int part = 0; part < 2; ++part) part == 0 ? add(0, cut) : add(cut, n);")
                  .finds("race", 3));
}

TEST_F(RaceChecker, TakesAnAlignedAllocationOfAnySize) {
  folder.write("aligned.cpp", sum_code("#include <cstdlib>",
                                       "int* own = (int*)aligned_alloc(64, 4 * n); own[n - 1] = 0; "
                                       "free(own);\n#pragma omp parallel for"));
  EXPECT_TRUE(check("matrix-add --size 9 aligned.cpp").is_clean());
}

TEST_F(RaceChecker, WhereItIsMissingRacesAreUnchecked) {
  const std::string without_clang =
      "mkdir -p few; for one in g++ as ld; do ln -sf \"$(command -v $one)\" few; done; "
      "PATH=$PWD/few";
  const Checked checked = program(racy_loop, without_clang);
  EXPECT_EQ(checked.status, 2);
  EXPECT_EQ(checked.json["unchecked"], Json::parse(R"(["races"])"));

  folder.write("sum.cpp", sum_code("", "#pragma omp parallel for"));
  const Json result =
      cli("run matrix-add --size 9 --runs 1 --level code --code sum.cpp --json -", {without_clang})
          .json()["benchmarks"][0];
  EXPECT_TRUE(ends_as(result, "passed", "Not checked for races"));
  EXPECT_EQ(result["unchecked"], Json::parse(R"(["races"])"));
}

}  // namespace
}  // namespace speedlab::testing
