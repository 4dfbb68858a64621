#include <algorithm>
#include <csignal>
#include <thread>

#include "compute/backends/cpu/cpu.hpp"
#include "compute/base/errors.hpp"
#include "tests/support/runs.hpp"
#include "tests/support/text.hpp"

namespace speedlab::testing {
namespace {

class Runner : public ::testing::Test {
 protected:
  /// Makes the serial variant call `action` before each execution.
  void before_serial(const std::function<void()>& action) {
    VariantCode& variant = *std::ranges::find(workload.code, Backend::serial, &Variant::backend);
    variant.prepare_cpu = [action, prepare = variant.prepare_cpu](Problem& problem, Cpu& cpu) {
      return [action, solve = prepare(problem, cpu)] {
        action();
        solve();
      };
    };
  }

  std::vector<Result> run(const RunListener& listener = {}) {
    return run_plan(workload, plan, machine, cancel.get_token(), listener).results;
  }

  /// Trial division would take days.
  static constexpr Index endless = 10'000'000'000;

  WorkloadCode workload = find_workload("prime-count");
  Plan plan = quick_plan(workload, {1000}, {Backend::serial, Backend::openmp});
  Machine machine;
  std::stop_source cancel;
};

TEST_F(Runner, StopsAtTheTimeLimitAndSkipsOnlyLargerSizes) {
  plan.backends = {Backend::serial};
  plan.sizes = {endless, 2 * endless, 10};
  plan.time_limit = Seconds(0.3);
  const std::vector<Result> results = run();
  ASSERT_TRUE(has_status(results.at(0), Status::stopped));
  const Overrun overrun = results.at(0).overrun().value();
  EXPECT_GT(overrun.projected, overrun.elapsed);
  EXPECT_FALSE(results.at(0).measurement());
  EXPECT_EQ(results.at(0).answer, "");
  EXPECT_TRUE(has_status(results.at(1), Status::skipped));
  EXPECT_TRUE(has_status(results.at(2), Status::passed));
}

TEST_F(Runner, APausedExecutionIsTakenAgainThoughItPassedTheLimit) {
  plan.backends = {Backend::serial};
  plan.runs = 2;
  plan.time_limit = Seconds(1);
  int executions = 0;
  VariantCode& variant = *std::ranges::find(workload.code, Backend::serial, &Variant::backend);
  variant.prepare_cpu = [&, prepare = variant.prepare_cpu](Problem& problem, Cpu& cpu) {
    return [&, solve = prepare(problem, cpu)] {
      if (++executions == 2) {
        // What Ctrl-Z and fg look like from within.
        while (!cpu.stopped()) std::this_thread::sleep_for(std::chrono::milliseconds(5));
        std::raise(SIGCONT);
      }
      solve();
    };
  };
  const Result result = run().at(0);
  ASSERT_TRUE(has_status(result, Status::passed));
  EXPECT_EQ(result.answer, "168");
  EXPECT_EQ(result.measurement().value().samples.size(), 2U);
}

TEST_F(Runner, APauseInAnyExecutionCostsThatOneAlone) {
  plan.backends = {Backend::serial};
  plan.runs = 2;
  plan.trace = true;
  int executions = 0;
  int paused_one = 0;
  before_serial([&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(21));  // Too long for any lead-in.
    if (++executions == paused_one) std::raise(SIGCONT);
  });
  // A warm-up, two samples and a trace.
  for (paused_one = 1; paused_one <= 4; ++paused_one) {
    executions = 0;
    const Result result = run().at(0);
    ASSERT_TRUE(has_status(result, Status::passed));
    EXPECT_EQ(executions, 5);
    EXPECT_EQ(result.measurement().value().samples.size(), 2U);
    EXPECT_GE(result.trace.value().spans.at(0).begin, Duration{});
  }
}

TEST_F(Runner, EndlessPausesGiveNoTime) {
  before_serial([] { std::raise(SIGCONT); });
  const std::vector<Result> results = run();
  EXPECT_TRUE(has_status(results.at(0), Status::failed));
  EXPECT_TRUE(contains(results.at(0).message, "paused in each of 10 tries"));
  EXPECT_TRUE(has_status(results.at(1), Status::passed));
}

TEST_F(Runner, ACancelOutlastsAPause) {
  plan.sizes = {endless};
  before_serial([&] {
    cancel.request_stop();
    std::raise(SIGCONT);
  });
  EXPECT_TRUE(has_status(run().at(0), Status::cancelled));
}

TEST_F(Runner, CancelKeepsWhatHasFinished) {
  plan.sizes = {1000, endless};
  int finished = 0;
  before_serial([&] {
    if (finished == 2) cancel.request_stop();
  });
  const std::vector<Result> results =
      run({.on_result = [&](std::size_t, const Result&) { ++finished; }});
  EXPECT_EQ(results.at(1).answer, "168");
  EXPECT_TRUE(has_status(results.at(2), Status::cancelled));
  EXPECT_TRUE(has_status(results.at(3), Status::cancelled));
}

TEST_F(Runner, CancelInterruptsMakingAndCheckingMatrices) {
  cancel.request_stop();
  for (const char* id : {"matrix-add", "matrix-multiply"}) {
    const WorkloadCode& matrices = find_workload(id);
    const Input input{8, {{"data", "random"}}};
    EXPECT_THROW(std::ignore = matrices.make_problem(input, cancel.get_token()), Interrupted);
    EXPECT_THROW(std::ignore = matrices.make_problem(input, {})->judge(cancel.get_token()),
                 Interrupted);
  }
}

TEST_F(Runner, OneFailureNeverEndsThePlan) {
  before_serial([] { throw std::runtime_error("It broke."); });
  const std::vector<Result> results = run();
  EXPECT_TRUE(has_status(results.at(0), Status::failed));
  EXPECT_EQ(results.at(0).message, "It broke.");
  EXPECT_TRUE(has_status(results.at(1), Status::passed));
}

TEST_F(Runner, ExplainsRunningOutOfMemory) {
  before_serial([] { throw std::bad_alloc(); });
  EXPECT_TRUE(contains(run().at(0).message, "out of memory"));
}

TEST_F(Runner, GpuRowsSayWhyTheyDidNotRun) {
  plan.backends = {Backend::cuda};
  machine.cuda.obstacle = "No driver.";
  const Result result = run().at(0);
  EXPECT_TRUE(has_status(result, Status::unavailable));
  EXPECT_EQ(result.message, "No driver.");
}

TEST_F(Runner, RemarksOnOneSampleAndOnMoreThreadsThanCores) {
  const std::vector<Result> results = run();
  EXPECT_TRUE(contains(results.at(0).message, "One sample"));
  EXPECT_TRUE(contains(results.at(1).message, "2 threads take turns on the 1 core"));
}

TEST_F(Runner, NamesWhatIsRunning) {
  plan.sizes = {endless};
  std::string what;
  run({.on_activity = [&](const Activity& activity) {
    EXPECT_TRUE(activity.share >= 0 && activity.share <= 1);
    if (!contains(activity.what, "Serial")) return;
    what = activity.what;
    cancel.request_stop();
  }});
  EXPECT_EQ(what, "Textbook Serial (n = 10 billion)");
}

TEST(Jobs, HaveUniqueNamesAndTunedKernelsRunOnceInABlockSweep) {
  const Workload& workload = find_workload("matrix-add");
  Plan plan = quick_plan(workload, {8}, {Backend::serial, Backend::openmp, Backend::cuda});
  plan.levels = {"textbook", "tuned"};
  plan.blocks = {{64}, {8, 8, true}};
  std::vector<std::string> names;
  for (const Job& job : jobs_of(workload, plan)) names.push_back(job_name(workload.id, job));
  EXPECT_EQ(names,
            (std::vector<std::string>{"matrix-add/serial/textbook/size:8/data:course",
                                      "matrix-add/openmp/textbook/size:8/threads:2/data:course",
                                      "matrix-add/cuda/textbook/size:8/block:64/data:course",
                                      "matrix-add/cuda/textbook/size:8/block:8x8/data:course",
                                      "matrix-add/serial/tuned/size:8/data:course",
                                      "matrix-add/openmp/tuned/size:8/threads:2/data:course",
                                      "matrix-add/cuda/tuned/size:8/data:course"}));
}

}  // namespace
}  // namespace speedlab::testing
