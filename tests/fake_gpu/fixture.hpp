#pragma once

#include "compute/backends/cuda/plain_gpu.hpp"
#include "tests/fake_gpu/addition.hpp"
#include "tests/fake_gpu/device.hpp"
#include "tests/support/runs.hpp"

namespace speedlab::testing {

/// Runs the addition. Whatever happened, nothing may be left allocated or pinned.
class OnFakeGpu : public ::testing::Test {
 protected:
  void TearDown() override {
    EXPECT_TRUE(gpu.allocations.empty());
    EXPECT_TRUE(gpu.pins.empty());
    gpu = {};
  }

  void set_gpu_code(Preparation<Gpu> prepare) {
    workload.code.back().prepare_gpu = std::move(prepare);
  }

  /// Serial and CUDA at each size, in turn.
  std::vector<Result> run(std::vector<Index> sizes, std::vector<Block> blocks = {Block{}}) {
    Plan plan = quick_plan(workload, std::move(sizes), {Backend::serial, Backend::cuda});
    plan.blocks = std::move(blocks);
    return run_plan(workload, plan, describe_machine()).results;
  }

  fake_gpu::Device& gpu = fake_gpu::device();
  WorkloadCode workload = addition(Shape::square);
};

}  // namespace speedlab::testing
