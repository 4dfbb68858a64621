// Every variant in the catalog. Tests that need a GPU have "cuda" in their names, and slow ones
// "Large", so that a filter can pick them.
#include <hwy/targets.h>

#include "compute/platform/system.hpp"
#include "tests/support/variant_checks.hpp"

namespace speedlab::testing {
namespace {

class AnyVariant : public ::testing::TestWithParam<VariantId> {
 protected:
  void SetUp() override {
    if (id.backend != Backend::cuda) return;
    machine.cuda = describe_cuda();
    if (machine.cuda.gpus.empty()) GTEST_SKIP() << machine.cuda.obstacle;
  }

  const VariantId& id = GetParam();
  const WorkloadCode& workload = find_workload(id.workload);
  Machine machine = describe_host();
};

TEST_P(AnyVariant, GivesTheKnownAnswers) { expect_known_answers(workload, id, machine); }

TEST_P(AnyVariant, PassesAtAwkwardSizes) { expect_awkward_sizes_pass(workload, id, machine); }

TEST_P(AnyVariant, GivesTheKnownAnswersAtLargeSizes) {
  if (machine.debug_build) GTEST_SKIP() << "Too slow without optimisation.";
  Job job = jobs_of(workload, quick_plan(workload, {1}, {id.backend}, id.level)).front();
  for (const KnownAnswer& known : known_answers(workload.id)) {
    const bool is_slow = known.tuned_only || (known.is_slow_on_cpu && id.backend != Backend::cuda);
    if (!is_large(workload, known.input.size) || (is_slow && id.level != "tuned")) continue;
    job.input = known.input;
    expect_answer(workload, job, machine, known.answer);
  }
}

INSTANTIATE_TEST_SUITE_P(Catalog, AnyVariant, ::testing::ValuesIn(all_variants()),
                         ::testing::PrintToStringParamName());

std::vector<VariantId> tuned_cpu_variants() {
  std::vector<VariantId> ids = all_variants();
  std::erase_if(
      ids, [](const VariantId& id) { return id.level != "tuned" || id.backend == Backend::cuda; });
  return ids;
}

class TunedCpuVariant : public AnyVariant {
 protected:
  void TearDown() override { hwy::SetSupportedTargetsForTest(0); }
};

TEST_P(TunedCpuVariant, IsRightOnEveryInstructionSet) {
  // With tiny caches, small inputs take the paths that are meant for large ones.
  machine.cpu.caches = {1024, 4096, 16'384};
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    expect_known_answers(workload, id, machine);
    expect_awkward_sizes_pass(workload, id, machine);
  }
}

INSTANTIATE_TEST_SUITE_P(Catalog, TunedCpuVariant, ::testing::ValuesIn(tuned_cpu_variants()),
                         ::testing::PrintToStringParamName());

TEST(TunedHistogram, IsRightInPairsAndSingly) {
  Machine machine = describe_host();
  for (const Index kibibytes : {32, 48}) {
    machine.cpu.caches.level1 = kibibytes << 10;
    // Long enough for a pair's count to pass 255.
    expect_answer(find_workload("histogram"),
                  {{40'000'001, {{"data", "even"}}}, tuned_level, Backend::serial}, machine,
                  "40000001");
  }
}

class GpuLimits : public ::testing::Test {
 protected:
  void SetUp() override {
    if (machine.cuda.gpus.empty()) GTEST_SKIP() << machine.cuda.obstacle;
  }

  Machine machine = describe_machine();
};

TEST_F(GpuLimits, Large_cuda_SearchOfMoreThan2To32Items) {
  const WorkloadCode& workload = find_workload("square-search");
  const Input at_the_end{3'037'000'499, {{"target", "9223372030926249001"}}};
  const Input next_to_it{3'037'000'499, {{"target", "9223372024852248004"}}};
  for (const Level& level : workload.levels) {
    if (level.mistake || workload.find_variant(level.id, Backend::cuda) == nullptr) continue;
    expect_answer(workload, {at_the_end, level.id, Backend::cuda, {}, Block{1000}}, machine, "1");
    // With two threads in a block, there are more than 2³¹ blocks too.
    expect_answer(workload, {next_to_it, level.id, Backend::cuda, {}, Block{2}}, machine, "2");
  }
}

TEST_F(GpuLimits, Large_cuda_FractalWithSeveralPixelsToAThread) {
  const WorkloadCode& workload = find_workload("mandelbrot");
  Plan plan = quick_plan(workload, {4099, 5003, 6007}, {Backend::cuda}, tuned_level);
  plan.options["limit"] = {"139"};
  const Report report = run_plan(workload, plan, machine);
  ASSERT_EQ(report.results.size(), plan.sizes.size());
  for (const Result& result : report.results) EXPECT_TRUE(has_status(result, Status::passed));
}

TEST_F(GpuLimits, Large_cuda_SumOf2To32CellsInAGridOf65536Rows) {
  constexpr Index needed = Index{50} << 30;
  if (machine.cuda.gpus.front().memory < needed || free_memory().bytes < needed) {
    GTEST_SKIP() << "Needs 50 GiB on both the host and the GPU.";
  }
  // The course's data repeats, so the sum is 4,096 times that at N = 1,024.
  const Input input{65'536, {{"data", "course"}}};
  for (const char* level : {"textbook", "tuned"}) {
    expect_answer(find_workload("matrix-add"),
                  {input, level, Backend::cuda, {}, Block{1024, 1, true}}, machine,
                  "2135038623744");
  }
}

}  // namespace
}  // namespace speedlab::testing
