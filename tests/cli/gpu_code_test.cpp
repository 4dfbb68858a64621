// The CUDA files that Speedlab hands out, run as the user's own.
#include "compute/code/starters.hpp"
#include "compute/workloads/built_in.hpp"
#include "tests/cli/code_fixture.hpp"

namespace speedlab::testing {
namespace {

class GpuCode : public WithCode {
 protected:
  void SetUp() override { use_gpu_or_skip(); }

  /// Into a folder named after the workload. Gives the files' names.
  [[nodiscard]] std::vector<std::string> write_right_starters(const Workload& workload) const {
    std::vector<std::string> files;
    for (const Variant& variant : workload.variants) {
      if (variant.backend != Backend::cuda || variant.level == tuned_level ||
          workload.find_level(variant.level)->mistake) {
        continue;
      }
      const Outcome starter =
          cli(fmt::format("starter {} --backend cuda --level {}", workload.id, variant.level));
      folder.write(workload.id + "/" + files.emplace_back(variant.level + ".cu"), starter.out);
    }
    return files;
  }
};

TEST_F(GpuCode, cuda_EveryRightStarterPasses) {
  std::size_t tried = 0;
  for (const WorkloadCode& workload : built_in_workloads()) {
    const std::vector<std::string> files = write_right_starters(workload);
    if (files.empty()) continue;
    tried += files.size();
    auto results =
        race(fmt::format("{0} --size 500 --runs 3 --trace --level code --code {0}", workload.id));
    for (const std::string& file : files) {
      EXPECT_TRUE(ends_as(results[file], "passed")) << workload.id;
      EXPECT_GT(results[file]["kernel_time"], 0);
      EXPECT_EQ(results[file]["trace"]["spans"].size(), 3U);
    }
  }
  EXPECT_GT(tried, 20U);
}

TEST_F(GpuCode, cuda_TheLabsSolutionsPassAndAStarterDoesNot) {
  int tried = 0;
  for (const std::string& lab : example_lab_names()) {
    if (!files_of_example(lab).contains("solutions/cuda.cu")) continue;
    ++tried;
    // This has the hidden cases too, and the slips.
    const Outcome trial = cli(fmt::format("try-lab {} --backend cuda --runs 3", lab));
    EXPECT_EQ(trial.status, 0) << trial.out << trial.err;
    EXPECT_TRUE(contains(trial.out, "cuda.cu: passed.")) << lab;
  }
  EXPECT_GE(tried, 7);
  ASSERT_EQ(cli("starter --lab saxpy --backend cuda --output outline.cu").status, 0);
  EXPECT_TRUE(
      ends_as(race("--lab saxpy --size 1000 --backend cuda --code outline.cu")["outline.cu"],
              "wrong", "untouched"));
}

}  // namespace
}  // namespace speedlab::testing
