// What every variant must get right, whether it runs on a CPU or a GPU.
#pragma once

#include <algorithm>
#include <ostream>

#include "compute/backends/harness.hpp"
#include "tests/support/known_answers.hpp"
#include "tests/support/runs.hpp"

namespace speedlab::testing {

struct VariantId {
  std::string workload;
  Backend backend;
  std::string level;

  /// As a test's name: "matrix_add_cuda_tuned".
  friend std::ostream& operator<<(std::ostream& out, const VariantId& id) {
    std::string name = id.workload + "_" + std::string(id_of(id.backend)) + "_" + id.level;
    std::ranges::replace(name, '-', '_');
    return out << name;
  }
};

/// OpenCL's and MPI's are tested apart, since they are slow to start.
inline std::vector<VariantId> all_variants() {
  std::vector<VariantId> ids;
  for (const Workload& workload : catalog()) {
    for (const Variant& variant : workload.variants) {
      if (workload.find_level(variant.level)->mistake || variant.backend == Backend::opencl ||
          has_ranks(variant.backend))
        continue;
      ids.push_back({workload.id, variant.backend, variant.level});
    }
  }
  return ids;
}

inline bool is_large(const Workload& workload, Index size) {
  return size >= (workload.size.shape == Shape::square ? 500 : 10'000'000);
}

/// Executes a job exactly once, where the runner's warm-up would double a long wait.
inline void expect_answer(const WorkloadCode& workload, const Job& job, const Machine& machine,
                          const std::string& answer) {
  SCOPED_TRACE(job_name(workload.id, job));
  const VariantCode* variant = workload.find_code(job.level, job.backend);
  ASSERT_NE(variant, nullptr);
  const std::unique_ptr<Problem> problem = workload.make_problem(job.input, {});
  Progress progress(job.threads.value_or(1));
  const std::unique_ptr<Harness> harness =
      job.backend == Backend::cuda
          ? make_gpu_harness(*variant, *problem, job, 0, progress)
          : make_cpu_harness(*variant, *problem, job, machine.cpu, progress);
  problem->reset({});
  harness->poison();
  harness->run(1);
  const Judgement judgement = problem->judge({});
  EXPECT_TRUE(judgement.correct) << judgement.detail;
  EXPECT_EQ(judgement.answer, answer);
}

/// The answers that are quick to reach, each at several thread counts or blocks.
inline void expect_known_answers(const WorkloadCode& workload, const VariantId& id,
                                 const Machine& machine) {
  Plan plan = quick_plan(workload, {1}, {id.backend}, id.level);
  plan.threads = {1, 3, 16};
  plan.blocks = {{1}, {33}, {96}, {1000}, {1024}};
  const std::vector<KnownAnswer> answers = known_answers(workload.id);
  ASSERT_FALSE(answers.empty()) << "Add this workload to known_answers.hpp.";
  for (const KnownAnswer& known : answers) {
    if (is_large(workload, known.input.size)) continue;
    for (Job job : jobs_of(workload, plan)) {
      job.input = known.input;
      expect_answer(workload, job, machine, known.answer);
    }
  }
}

/// Sizes around the widths of vectors, warps, blocks and tiles, through the runner.
inline void expect_awkward_sizes_pass(const WorkloadCode& workload, const VariantId& id,
                                      const Machine& machine) {
  Plan plan = quick_plan(workload, {1, 2, 3, 17, 31, 32, 33, 65, 129}, {id.backend}, id.level);
  if (workload.size.shape == Shape::line) {
    plan.sizes.insert(plan.sizes.end(), {1025, 32'767, 32'768, 32'769, 100'003});
  }
  // The course's data repeats, which can hide an indexing bug.
  if (workload.id.starts_with("matrix-")) plan.options["data"] = {"random"};
  if (workload.id == "heat") plan.options["steps"] = {id.level == tuned_level ? "41" : "3"};
  if (workload.id == "mandelbrot") plan.options["limit"] = {"139"};
  plan.threads = {1, 2, 7, 33};
  plan.blocks = {{1}, {33}, {256}, {1024}, {7, 3, true}, {1, 1024, true}};
  for (const Result& result : run_plan(workload, plan, machine).results) {
    EXPECT_TRUE(has_status(result, Status::passed));
    EXPECT_EQ(result.threads, result.job.threads.value_or(1));
    if (result.job.block) {
      EXPECT_EQ(result.block.value().threads(), result.job.block->threads());
    }
  }
}

/// The mistake gives the right total, and clears its input. The next variant must not suffer.
inline void expect_changed_input_is_wrong(const WorkloadCode& pay_in, Backend backend,
                                          const Machine& machine) {
  Plan plan = quick_plan(pay_in, {1000}, {backend});
  plan.levels = {"scribble", "textbook"};
  const std::vector<Result> results = run_plan(pay_in, plan, machine).results;
  ASSERT_EQ(results.size(), 2U);
  EXPECT_TRUE(has_status(results[0], Status::wrong));
  EXPECT_EQ(results[0].answer, "103997");
  EXPECT_EQ(results[0].message, "It changed its input payments, which it may only read.");
  EXPECT_FALSE(results[0].measurement());
  EXPECT_TRUE(has_status(results[1], Status::passed));
  EXPECT_EQ(results[1].answer, "103997");
}

}  // namespace speedlab::testing
