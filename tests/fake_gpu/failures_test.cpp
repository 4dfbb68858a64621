// CUDA's failures, injected: each must be explained, and must not end the plan.
#include "compute/backends/cuda/gpu.hpp"
#include "compute/measure/limits.hpp"
#include "tests/fake_gpu/fixture.hpp"
#include "tests/support/text.hpp"

namespace speedlab::testing {
namespace {

class GpuFailure : public OnFakeGpu {
 protected:
  void expect_unavailable(const std::string& why) {
    const std::vector<Result> results = run({8, 9});
    EXPECT_TRUE(has_status(results.at(1), Status::unavailable));
    EXPECT_TRUE(contains(results.at(1).message, why));
    EXPECT_TRUE(has_status(results.at(2), Status::passed));
  }
};

TEST_F(GpuFailure, NoneGivesKernelAndCopyTimesAndTheBlockThatRan) {
  const Result result = run({33}, {{128}}).at(1);
  ASSERT_TRUE(has_status(result, Status::passed));
  EXPECT_EQ(result.block.value().text(), "16x8");
  EXPECT_TRUE(result.measurement().value().kernel_time);
  EXPECT_TRUE(result.measurement().value().copy_time);
}

TEST_F(GpuFailure, NoDriver) {
  gpu.driver_version = 0;
  gpu.start_error = cudaErrorInsufficientDriver;
  expect_unavailable("No NVIDIA driver");
}

TEST_F(GpuFailure, OldDriver) {
  gpu.driver_version = 11'080;
  gpu.start_error = cudaErrorInsufficientDriver;
  expect_unavailable("too old: it supports CUDA 11.8, and this build needs 12.4");
}

TEST_F(GpuFailure, NoDevice) {
  gpu.start_error = cudaErrorNoDevice;
  expect_unavailable("sees no GPU");
}

TEST_F(GpuFailure, UnknownErrorAtTheStart) {
  gpu.start_error = cudaErrorUnknown;
  expect_unavailable("error 999");
}

TEST_F(GpuFailure, NoCodeForThisGpu) {
  gpu.load_error = cudaErrorNoKernelImageForDevice;
  expect_unavailable("no code for this GPU");
}

TEST_F(GpuFailure, OutOfMemory) {
  gpu.memory = std::size_t{512} << 10;
  for (const bool refused_by_the_driver : {false, true}) {
    gpu.integrated = refused_by_the_driver;
    const std::vector<Result> results = run({256, 8});
    EXPECT_TRUE(has_status(results.at(1), Status::failed));
    EXPECT_TRUE(contains(results.at(1).message, "needs at least 768 KiB, and 512 KiB"));
    EXPECT_TRUE(has_status(results.at(3), Status::passed));
  }
}

TEST_F(GpuFailure, WhatWouldSpillIntoHostMemoryIsRefused) {
  gpu.memory = std::size_t{24} << 10;
  gpu.grants_beyond_free = true;
  const std::vector<Result> results = run({64, 32});
  EXPECT_TRUE(has_status(results.at(1), Status::failed));
  EXPECT_TRUE(contains(results.at(1).message, "needs at least 32 KiB, and 24 KiB of its 24 KiB"));
  EXPECT_TRUE(has_status(results.at(3), Status::passed));

  gpu.integrated = true;
  EXPECT_TRUE(has_status(run({64}).at(1), Status::passed));
}

TEST_F(GpuFailure, RefusedPinningLeavesAllMemoryPageableWithANote) {
  std::size_t pinned = 0;
  set_gpu_code([&](Problem& problem, Gpu& card) {
    Execution execution = plain_on_gpu(addition_on_gpu, HostMemory::pinned)(problem, card);
    pinned = gpu.pins.size();
    return execution;
  });
  constexpr std::size_t buffers = 4;
  for (const std::size_t most : {std::size_t{0}, std::size_t{1}, buffers}) {
    gpu.most_pins = most;
    const Result result = run({8}).at(1);
    EXPECT_TRUE(has_status(result, Status::passed));
    EXPECT_EQ(bool(contains(result.message, "pageable memory")), most < buffers) << most;
    EXPECT_EQ(pinned, most < buffers ? 0 : most);
  }
}

TEST_F(GpuFailure, EachCardGetsItsOwnLimits) {
  gpu.count = 2;
  Machine machine = describe_machine();
  machine.limits.cpu_operations = 7;
  for (const int index : {0, 1, -1, 0}) {
    const Limits limits = machine.limits = measure_limits(machine, index, {});
    for (const double limit : {limits.gpu_bandwidth, limits.gpu_operations, limits.bus_bandwidth}) {
      EXPECT_EQ(limit, index + 1);
    }
    EXPECT_EQ(limits.cpu_operations, 7);
  }
}

TEST_F(GpuFailure, ALoneCardsLimitsAreMeasuredOnce) {
  Machine machine = describe_machine();
  machine.limits.cpu_operations = machine.limits.gpu_operations = 7;
  EXPECT_EQ(measure_limits(machine, 0, {}).gpu_operations, 7);
}

TEST_F(GpuFailure, KernelAllowsFewerThreadsThanTheBlock) {
  gpu.most_threads = 640;
  const std::vector<Result> results = run({8}, {{1024}, {640}});
  EXPECT_TRUE(has_status(results.at(1), Status::failed));
  EXPECT_TRUE(contains(results.at(1).message, "640 threads in a block, and 1,024"));
  EXPECT_TRUE(has_status(results.at(2), Status::passed));
}

TEST_F(GpuFailure, PassingErrorAsksForNoNewProcess) {
  gpu.launch_error = cudaErrorInvalidConfiguration;
  const std::vector<Result> results = run({8, 9});
  EXPECT_TRUE(has_status(results.at(1), Status::failed));
  EXPECT_TRUE(contains(results.at(1).message, "error 9"));
  EXPECT_FALSE(contains(results.at(1).message, "new process"));
  EXPECT_FALSE(results.at(1).gpu_lost);
  EXPECT_TRUE(has_status(results.at(3), Status::passed));
}

TEST_F(GpuFailure, LastingErrorAsksForANewProcess) {
  gpu.kernel_fault = cudaErrorIllegalAddress;
  const std::vector<Result> results = run({8, 9});
  for (const std::size_t index : {1U, 3U}) {
    EXPECT_TRUE(has_status(results.at(index), Status::failed));
    EXPECT_TRUE(contains(results.at(index).message, "(error 700). Only a new process"));
    EXPECT_TRUE(results.at(index).gpu_lost);
  }
  EXPECT_TRUE(has_status(results.at(2), Status::passed));
}

/// Leaves the right answer on the device in its first execution, and only copies it out later.
Execution reuse_device_memory(Problem& problem, Gpu& gpu) {
  int* c = gpu.allocate<int>(1);
  return [c, &problem, &gpu, first = true]() mutable {
    const int sum = *problem.in<int>("a") + *problem.in<int>("b");
    if (first) gpu.copy_in(c, &sum, 1);
    first = false;
    gpu.copy_out(problem.out<int>("c"), c, 1);
    *problem.out<long long>("total") = sum;
  };
}

TEST_F(GpuFailure, OutputLeftOnTheDeviceByTheWarmUpIsWrong) {
  set_gpu_code(reuse_device_memory);
  EXPECT_TRUE(has_status(run({1}).at(1), Status::wrong));
}

}  // namespace
}  // namespace speedlab::testing
