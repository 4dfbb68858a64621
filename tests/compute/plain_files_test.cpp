// The files that a class reads: their form, and what the harness gets from them all the same.
#include <gtest/gtest.h>

#include <algorithm>
#include <chrono>
#include <map>
#include <ranges>
#include <stop_token>
#include <string>
#include <thread>
#include <vector>

#include "compute/backends/cpu/plain_cpu.hpp"
#include "compute/backends/harness.hpp"
#include "compute/workloads/sources.hpp"
#include "compute/workloads/standalone.hpp"
#include "tests/support/built_in.hpp"
#include "tests/support/runs.hpp"
#include "tests/support/text.hpp"

namespace speedlab::testing {
namespace {

struct PlainVariant {
  const WorkloadCode& workload;
  const VariantCode& code;
};

std::vector<PlainVariant> plain_variants() {
  std::vector<PlainVariant> all;
  for (const Workload& described : catalog()) {
    const WorkloadCode& workload = find_workload(described.id);
    for (const VariantCode& code : workload.code) {
      if (code.level != tuned_level) all.push_back({workload, code});
    }
  }
  return all;
}

TEST(PlainFiles, FitIn72ColumnsAndHoldAtMostOneLineOfOurs) {
  for (const auto& [workload, code] : plain_variants()) {
    SCOPED_TRACE(code.source->path);
    int own_lines = 0;
    for (const auto letters : code.source->text | std::views::split('\n')) {
      const std::string line(letters.begin(), letters.end());
      const auto starts_a_letter = [](char byte) { return (byte & 0xC0) != 0x80; };
      EXPECT_LE(std::ranges::count_if(line, starts_a_letter), 72) << line;
      EXPECT_FALSE(contains(line, "#include \""));
      EXPECT_FALSE(contains(line, "speedlab"));
      if (contains(line, "stopped(")) ++own_lines;
    }
    EXPECT_LE(own_lines, on_device(code.backend) ? 0 : 1);
    EXPECT_TRUE(contains(std::string(code.source->text),
                         code.backend == Backend::opencl ? "\nkernel void " : "\nvoid solve("));
  }
}

TEST(PlainFiles, CopiesLeaveOurLineOut) {
  EXPECT_EQ(copy_of_plain_file("for (;;) {\n  if (stopped()) continue;\n  ++i;\n}\n"),
            "for (;;) {\n  ++i;\n}\n");
}

TEST(PlainFiles, AreTheBodyOfTheStandaloneProgram) {
  for (const auto& [workload, code] : plain_variants()) {
    if (code.backend == Backend::opencl) continue;
    SCOPED_TRACE(code.source->path);
    const Plan plan = quick_plan(workload, {77}, {code.backend}, code.level);
    std::string body = copy_of_plain_file(code.source->text);
    // The includes go to the program's top.
    if (const auto at = body.rfind("#include"); at != std::string::npos) {
      body.erase(0, body.find_first_not_of('\n', body.find('\n', at)));
    }
    const std::string cuda = standalone_program(workload, plan, ProgramKind::cuda, "a; rm b.cu");
    EXPECT_TRUE(contains(cuda, body));
    EXPECT_TRUE(contains(cuda, " problem_size = 77;"));
    EXPECT_FALSE(contains(cuda, "rm b"));
    const std::string cpp = standalone_program(workload, plan, ProgramKind::cpp, "a.cpp");
    EXPECT_EQ(bool(contains(cpp, body)), code.backend != Backend::cuda);
    EXPECT_FALSE(contains(cpp, "cuda"));
  }
}

TEST(PlainFiles, EveryVariantIsShownAsItWasCompiled) {
  for (const Workload& described : catalog()) {
    const WorkloadCode& workload = find_workload(described.id);
    const std::vector<Source> sources = sources_of(workload);
    for (const Variant& variant : workload.variants) {
      const auto source = std::ranges::find(sources, &variant, &Source::variant);
      ASSERT_NE(source, sources.end()) << workload.id << " " << variant.level;
      EXPECT_TRUE(source->path.ends_with("/" + variant_file_name(variant)));
    }
  }
}

/// Each would take minutes or days, so only a stop can end the test.
TEST(PlainFiles, LongWorkShowsProgressAndCanBeCancelled) {
  const std::map<std::string, Index> sizes{{"prime-count", 10'000'000'000'000},
                                           {"matrix-multiply", 4096}};
  for (const auto& [workload, code] : plain_variants()) {
    if (on_device(code.backend) || has_ranks(code.backend) || !sizes.contains(workload.id))
      continue;
    SCOPED_TRACE(code.source->path);
    const auto problem = workload.make_problem({sizes.at(workload.id), {{"data", "course"}}}, {});
    const int threads = code.backend == Backend::openmp ? 2 : 1;
    Progress progress(threads);
    const auto harness =
        make_cpu_harness(code, *problem, {{}, code.level, code.backend, threads}, {}, progress);
    const std::jthread canceller([&] {
      while (progress.done() == 0) std::this_thread::yield();
      progress.stop();
    });
    harness->run(1);
    EXPECT_GT(progress.done(), 0);
    EXPECT_LT(progress.done(), static_cast<double>(progress.total()));
  }
}

/// How many of 100 rows one execution gives to the code with the stop line. Each call of that code
/// takes `wait`, and the other code must get the rest.
Index rows_with_stop_line(StopLineUse use, std::chrono::milliseconds wait, bool traced = false) {
  static Index with_line = 0;
  static Index without_line = 0;
  static std::chrono::milliseconds call_time;
  with_line = without_line = 0;
  call_time = wait;
  constexpr int rows_at = 3;
  const PlainFunction bare{[](const Argument* given) { without_line += given[rows_at].integer; },
                           nullptr, 0};
  const PlainFunction stoppable{[](const Argument* given) {
                                  with_line += given[rows_at].integer;
                                  std::this_thread::sleep_for(call_time);
                                },
                                nullptr, 0};
  const VariantCode code{{textbook_level, Backend::serial},
                         plain_on_cpu({&bare, &stoppable}, Backend::serial, use)};
  const auto problem =
      find_workload("matrix-multiply").make_problem({100, {{"data", "course"}}}, {});
  Progress progress(1);
  if (traced) progress.start_tracing();
  make_cpu_harness(code, *problem, {{}, code.level, code.backend, 1}, {}, progress)->run(1);
  EXPECT_EQ(with_line + without_line, 100);
  return with_line;
}

TEST(PlainFiles, EqualRowsTakeTheStopLineOnlyIfOneIsTooLongToWaitFor) {
  using std::chrono::milliseconds;
  EXPECT_EQ(rows_with_stop_line(StopLineUse::for_long_rows, milliseconds(0)), 1);
  EXPECT_EQ(rows_with_stop_line(StopLineUse::for_long_rows, milliseconds(50)), 100);
  EXPECT_EQ(rows_with_stop_line(StopLineUse::always, milliseconds(0)), 100);
}

TEST(PlainFiles, EqualRowsAreTracedInOneCall) {
  EXPECT_EQ(rows_with_stop_line(StopLineUse::for_long_rows, {}, true), 100);
}

TEST(PlainFiles, GetATimelineWithEveryThreadInIt) {
  for (const auto& [workload, code] : plain_variants()) {
    if (on_device(code.backend) || has_ranks(code.backend) || code.level != textbook_level)
      continue;
    Plan plan = quick_plan(workload, {100}, {code.backend});
    plan.threads = {3};
    plan.trace = true;
    const Result result = run_plan(workload, plan, {}).results.at(0);
    ASSERT_TRUE(has_status(result, Status::passed));
    const Trace& trace = result.trace.value();
    EXPECT_EQ(trace.lanes, code.backend == Backend::openmp ? 3 : 1);
    for (int lane = 0; lane < trace.lanes; ++lane) {
      const auto spans = std::ranges::count(trace.spans, lane, &Span::lane);
      const bool has_many_regions = workload.id == "prefix-sum" || workload.id == "heat";
      const bool may_wait = workload.id == "histogram";  // An array's reduction takes a lock.
      const bool also_works_alone = lane == 0 && code.backend == Backend::openmp;
      EXPECT_TRUE(has_many_regions || also_works_alone || may_wait ? spans >= 1 : spans == 1)
          << code.source->path;
    }
  }
}

TEST(PlainFiles, ShowTheirWaitsForALockAndNameTheLevelsWithAtomics) {
  for (const auto& [workload, code] : plain_variants()) {
    if (code.backend != Backend::openmp) continue;
    // A timeline knows of a built-in file's atomics by its level alone.
    EXPECT_EQ(code.source->text.find("omp atomic") != std::string::npos, code.level == "atomic");
    if (code.level != "critical") continue;
    Plan plan = quick_plan(workload, {100'000}, {Backend::openmp});
    plan.levels = {code.level};
    plan.threads = {2};
    plan.trace = true;
    const Trace trace = run_plan(workload, plan, {}).results.at(0).trace.value();
    EXPECT_LE(trace.spans.size(), Trace::most_spans);
    EXPECT_GT(std::ranges::count(trace.waits.value(), Work::lock, &Span::work), 0);
  }
}

TEST(PlainFiles, TheFirstThreadIsBusyWithWhatComesBeforeARegion) {
  const WorkloadCode workload = find_workload("amdahl");
  Plan plan = quick_plan(workload, {200'000}, {Backend::openmp});
  plan.options["serial"] = {"50"};
  plan.threads = {2};
  plan.trace = true;
  const Trace trace = run_plan(workload, plan, {}).results.at(0).trace.value();
  const Span& first = *std::ranges::find(trace.spans, 0, &Span::lane);
  const Span& second = *std::ranges::find(trace.spans, 1, &Span::lane);
  EXPECT_EQ(std::ranges::count(trace.spans, 1, &Span::lane), 1) << "It was cut into portions.";
  // No CPU takes the 50 million dependent steps of the serial part in less.
  EXPECT_GT(std::min(first.end, second.begin) - first.begin, std::chrono::milliseconds(5));
}

}  // namespace
}  // namespace speedlab::testing
