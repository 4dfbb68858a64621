// The fast matrix products split values into halves or bytes, and choose their method from the
// values that they find. These inputs lie on the borders between those methods.
#include <functional>
#include <random>

#include "compute/platform/system.hpp"
#include "compute/workloads/matrix_multiply/cpu/blocked_product.hpp"
#include "compute/workloads/matrix_multiply/tuned.hpp"
#include "tests/support/chosen_matrices.hpp"
#include "tests/support/variant_checks.hpp"

namespace speedlab::testing {
namespace {

using matrix_multiply::Microkernel;

/// How to fill one matrix.
struct CellValues {
  std::string name;
  std::function<Cell(std::mt19937&)> draw;
  std::optional<Cell> outlier = std::nullopt;  ///< Replaces one cell.
};

CellValues cells_equal_to(std::int32_t value) {
  return {"all " + std::to_string(value), [=](std::mt19937&) { return static_cast<Cell>(value); }};
}

CellValues cells_between(std::int32_t low, std::int32_t high) {
  return {std::to_string(low) + " to " + std::to_string(high), [=](std::mt19937& random) {
            return static_cast<Cell>(std::uniform_int_distribution(low, high)(random));
          }};
}

CellValues cells_with_only_byte(int byte) {
  return {"only byte " + std::to_string(byte),
          [=](std::mt19937& random) { return static_cast<Cell>(random() % 256) << (8 * byte); }};
}

CellValues small_cells_and_one(std::int32_t outlier) {
  return {"small, and one " + std::to_string(outlier), cells_between(-5, 5).draw,
          static_cast<Cell>(outlier)};
}

CellValues any_cells() { return cells_between(INT32_MIN, INT32_MAX); }

/// Runs one variant on chosen values, and lets the workload's own check judge it.
class ProductTrials {
 public:
  ProductTrials(VariantCode variant, CpuInfo cpu)
      : variant_(std::move(variant)), cpu_(std::move(cpu)) {}

  void at_random_sizes() {
    for (int round = 0; round < 4; ++round) {
      for (const CellValues& values :
           {any_cells(), cells_between(-32'768, 32'767), cells_between(-128, 127)}) {
        expect_right(size_up_to(variant_.backend == Backend::cuda ? 700 : 200), values, values);
      }
    }
  }

  void on_extreme_values() {
    for (const std::int32_t value : {0, -1, INT32_MIN, INT32_MAX, 32'767, -32'768, 32'768, -32'769,
                                     127, -127, 128, -128, 129, -129, 255, 256}) {
      const CellValues same = cells_equal_to(value);
      expect_right(size_up_to(70), same, same);
      expect_right_both_ways(same, any_cells());
      expect_right_both_ways(small_cells_and_one(value), cells_between(-5, 5));
    }
  }

  void on_single_bytes() {
    for (int of_a = 0; of_a < 4; ++of_a) {
      for (int of_b = 0; of_b < 4; ++of_b) {
        expect_right(size_up_to(70), cells_with_only_byte(of_a), cells_with_only_byte(of_b));
      }
    }
  }

 private:
  Index size_up_to(Index most) { return std::uniform_int_distribution<Index>(1, most)(random_); }

  void fill(Cell* cells, Index count, const CellValues& values) {
    std::generate_n(cells, count, [&] { return values.draw(random_); });
    if (values.outlier) cells[size_up_to(count) - 1] = *values.outlier;
  }

  void expect_right_both_ways(const CellValues& one, const CellValues& other) {
    expect_right(size_up_to(70), one, other);
    expect_right(size_up_to(70), other, one);
  }

  void expect_right(Index n, const CellValues& of_a, const CellValues& of_b) {
    Job job{{n, {{"data", "course"}}}, variant_.level, variant_.backend};
    if (job.backend == Backend::openmp) job.threads = static_cast<int>(size_up_to(5));
    if (job.backend == Backend::cuda && variant_.block_choice == BlockChoice::user) {
      job.block = Block{};
    }
    const WorkloadCode workload = product_of([&](Cell* a, Cell* b, Index cells) {
      fill(a, cells, of_a);
      fill(b, cells, of_b);
    });
    const std::unique_ptr<Problem> problem = workload.make_problem(job.input, {});

    Progress progress(job.threads.value_or(1));
    const std::unique_ptr<Harness> harness =
        job.backend == Backend::cuda ? make_gpu_harness(variant_, *problem, job, 0, progress)
                                     : make_cpu_harness(variant_, *problem, job, cpu_, progress);
    harness->poison();
    harness->run(2);  // The second execution must not build on the first.
    const Judgement judgement = problem->judge({});
    EXPECT_TRUE(judgement.correct) << job_name("", job) << "; A: " << of_a.name
                                   << "; B: " << of_b.name << ". " << judgement.detail;
  }

  VariantCode variant_;
  CpuInfo cpu_;
  std::mt19937 random_{2048};
};

std::vector<VariantId> fast_products() {
  std::vector<VariantId> ids = all_variants();
  std::erase_if(ids, [](const VariantId& id) {
    return id.workload != "matrix-multiply" || id.level == textbook_level;
  });
  return ids;
}

class FastProduct : public ::testing::TestWithParam<VariantId> {
 protected:
  void SetUp() override {
    if (id.backend != Backend::cuda) return;
    const auto cuda = describe_cuda();
    if (cuda.gpus.empty()) GTEST_SKIP() << cuda.obstacle;
  }

  const VariantId& id = GetParam();
  ProductTrials trials{*find_workload(id.workload).find_code(id.level, id.backend),
                       describe_host().cpu};
};

TEST_P(FastProduct, IsExactAtRandomSizes) { trials.at_random_sizes(); }

TEST_P(FastProduct, IsExactOnExtremeValues) { trials.on_extreme_values(); }

TEST_P(FastProduct, IsExactOnSingleBytes) { trials.on_single_bytes(); }

INSTANTIATE_TEST_SUITE_P(Catalog, FastProduct, ::testing::ValuesIn(fast_products()),
                         ::testing::PrintToStringParamName());

TEST(BlockedProduct, IsExactOnEveryInstructionSet) {
  CpuInfo info;
  info.caches = {1024, 16'384, 65'536};  // So that small inputs have several slabs and blocks.
  for (const Microkernel& kernel : matrix_multiply::usable_microkernels()) {
    SCOPED_TRACE(kernel.name);
    VariantCode variant{{tuned_level, Backend::serial}};
    std::optional<Matrices> m;
    variant.prepare_cpu = [&](Problem& problem, Cpu& cpu) {
      return matrix_multiply::blocked_serial(m.emplace(problem), cpu, kernel);
    };
    ProductTrials trials(variant, info);
    trials.at_random_sizes();
    trials.on_extreme_values();
  }
}

TEST(BlockedProduct, CountsAllItsWorkAndDoesNoneAfterAStop) {
  for (const auto prepare : {matrix_multiply::tuned_serial, matrix_multiply::tuned_openmp}) {
    const auto problem =
        find_workload("matrix-multiply").make_problem({100, {{"data", "random"}}}, {});
    Progress progress(3);
    CpuInfo info;
    info.caches = {1024, 16'384, 65'536};
    Cpu cpu(3, info, progress);
    Matrices m(*problem);
    const Execution execution = prepare(m, cpu);
    execution();
    EXPECT_EQ(progress.done(), static_cast<double>(progress.total()));

    progress.begin_phase();
    progress.stop();
    execution();
    EXPECT_EQ(progress.done(), 0);
    EXPECT_EQ(progress.lane(0).share, (Range{0, progress.total()}));
  }
}

}  // namespace
}  // namespace speedlab::testing
