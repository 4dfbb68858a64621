// What a timeline and a result say of the threads in a student's file.
#include "tests/cli/code_fixture.hpp"

namespace speedlab::testing {
namespace {

class CodeTimeline : public WithCode {
 protected:
  /// `body` must call add(0) and add(1), which each sum half of the matrices.
  void write(const std::string& name, const std::string& body,
             const std::string& before = "#include <omp.h>") const {
    folder.write("in/" + name + ".cpp", before + R"(
void solve(int* a, int* b, int* c, int rows, int n) {
  const auto add = [&](int half) {
    for (long i = half; i < 1L * rows * n; i += 2) c[i] = a[i] + b[i];
  };
)" + body + "\n}\n");
  }

  [[nodiscard]] std::map<std::string, Json> traced() const {
    return race("matrix-add --size 20 --threads 2 --runs 1 --level code --trace --code in");
  }

  static Json spans_of(const Json& result, int lane) {
    Json spans = Json::array();
    for (const Json& span : result.at("trace").at("spans")) {
      if (span[0] == lane) spans.push_back(span);
    }
    return spans;
  }

  static std::ptrdiff_t waits_of(const Json& result, int lane, const std::string& kind) {
    return std::ranges::count_if(result.at("trace").at("waits"), [&](const Json& span) {
      return span[0] == lane && span[1] == kind;
    });
  }

  /// The last thread makes a task, and runs it at the barrier, since thread 0 stays away from
  /// there.
  static constexpr const char* task_and_lock = R"(int done = 0;
#pragma omp parallel
{
#pragma omp critical(turn)
  if (omp_get_thread_num() == 0) add(0);
  if (omp_get_thread_num() == omp_get_num_threads() - 1) {
#pragma omp task shared(done)
    {
      add(1);
      __atomic_store_n(&done, 1, __ATOMIC_RELEASE);
    }
  } else if (omp_get_thread_num() == 0) {
    while (!__atomic_load_n(&done, __ATOMIC_ACQUIRE)) sched_yield();
  }
})";

  static constexpr const char* loop = "\nfor (int half = 0; half < 2; ++half) add(half);\n";
};

TEST_F(CodeTimeline, EveryWayToStartATeamIsSeen) {
  write("sections",
        "#pragma omp parallel sections\n{\n#pragma omp section\nadd(0);\n"
        "#pragma omp section\nadd(1);\n}");
  write("reduction",
        std::string("int total = 0;\n#pragma omp parallel for reduction(task, +: total)") + loop);
  for (const std::string schedule : {"dynamic", "guided", "runtime"})
    write(schedule, "#pragma omp parallel for schedule(" + schedule + ")" + loop);
  const auto results = traced();
  ASSERT_EQ(results.size(), 5U);
  for (const auto& [name, result] : results) {
    ASSERT_TRUE(ends_as(result, "passed"));
    EXPECT_FALSE(contains(result.value("message", ""), "no team")) << name;
    EXPECT_FALSE(spans_of(result, 1).empty()) << name;
  }
}

TEST_F(CodeTimeline, TheFirstThreadIsBusyBeforeAndAfterARegion) {
  const std::string millisecond =
      "for (double start = omp_get_wtime(); omp_get_wtime() - start < 1e-3;) {}\n";
  write("alone", millisecond + "#pragma omp parallel for" + loop + millisecond);
  const Json result = traced().at("alone.cpp");
  const Json first = spans_of(result, 0);
  const Json second = spans_of(result, 1);
  ASSERT_EQ(first.size(), 3U);
  ASSERT_EQ(second.size(), 1U);
  EXPECT_LE(first[0][3], second[0][2]);
  EXPECT_GE(first[2][2], second[0][3]);
}

TEST_F(CodeTimeline, AThreadThatWaitsAtABarrierIsNotBusy) {
  write("waiting", R"(#pragma omp parallel
{
#pragma omp master
  add(0), add(1);
#pragma omp barrier
})");
  const Json second = spans_of(traced().at("waiting.cpp"), 1);
  ASSERT_EQ(second.size(), 2U);
  EXPECT_LE(second[0][3], second[1][2]);
}

TEST_F(CodeTimeline, ThousandsOfBarriersStillFitAReport) {
  write("waiting",
        "add(0), add(1);\n#pragma omp parallel\n"
        "for (int turn = 0; turn < (n == 20 ? 5000 : 1); ++turn) {\n#pragma omp barrier\n}");
  const Json result = traced().at("waiting.cpp");
  EXPECT_GT(spans_of(result, 1).size(), 100U);
  EXPECT_LE(result["trace"]["spans"].size(), 2000U);
}

TEST_F(CodeTimeline, ATaskThatRunsAtABarrierIsWorkAndALockIsAWait) {
  write("task", task_and_lock, "#include <omp.h>\n#include <sched.h>");
  for (const std::string compiler : {"g++", "clang++-19"}) {
    if (!has_program(compiler) || (compiler != "g++" && !has_race_checker())) continue;
    const Json result =
        cli("run matrix-add --size 20 --threads 2 --runs 1 --level code --trace --code in --json -",
            {"export CXX=" + compiler})
            .json()["benchmarks"][0];
    // Thread 1 takes the lock and gives it back, and waits both before and after its task.
    EXPECT_EQ(waits_of(result, 1, "lock"), 2) << compiler;
    EXPECT_EQ(waits_of(result, 1, "barrier"), 2) << compiler;
    EXPECT_EQ(spans_of(result, 1).size(), 4U) << compiler;
  }
}

TEST_F(CodeTimeline, ThreadsOfItsOwnHaveLanesWithTheirLocksAndJoins) {
  write("threads", R"(std::mutex turn;
turn.lock();
const auto half = [&](int which) { turn.lock(), add(which), turn.unlock(); };
std::thread first(half, 0), second(half, 1);
turn.unlock();
first.join(), second.join();)",
        "#include <mutex>\n#include <thread>");
  const Json result = traced().at("threads.cpp");
  ASSERT_EQ(result.at("trace").at("lanes"), 3);
  EXPECT_EQ(waits_of(result, 0, "barrier"), 2);
  EXPECT_EQ(waits_of(result, 1, "lock"), 2);
  EXPECT_EQ(waits_of(result, 2, "lock"), 2);
}

}  // namespace
}  // namespace speedlab::testing
