// A mistake: the host does not wait for the GPU. A launch only queues a kernel, and returns within
// microseconds. A stopwatch round it shows a wonderful time, and the answer is not there yet.
// The GPU delivers it to memory that both sides can reach.
#include <memory>

#include "compute/backends/cuda/error.hpp"
#include "compute/backends/cuda/gpu.hpp"
#include "compute/workloads/prime_count/prime_count.hpp"
#include "compute/workloads/prime_count/trial_division.hpp"

namespace speedlab::prime_count {

static __global__ void test_unawaited(Index first, Index n, Count* count) {
  const Index candidate = first + Index{blockIdx.x} * blockDim.x + threadIdx.x;
  if (candidate <= n && survives_trial_division(candidate)) atomicAdd(count, 1);
}

static __global__ void deliver(const Count* count, Count* mailbox) { *mailbox = *count; }

Execution no_sync_cuda(Primes& primes, Gpu& gpu) {
  auto* count = gpu.allocate<Count>(1);
  void* mapped = nullptr;
  check_cuda(cudaHostAlloc(&mapped, sizeof(Count), cudaHostAllocMapped), "allocating memory");
  const std::shared_ptr<Count> mailbox(static_cast<Count*>(mapped), cudaFreeHost);
  const dim3 block = gpu.line_block(test_unawaited);

  return [=, &primes, &gpu] {
    volatile Count* answer = mailbox.get();
    const Count zero = 0;
    *answer = zero;
    gpu.copy_in(count, &zero, 1);
    gpu.for_items(primes.n, [&](Slice slice) {
      test_unawaited<<<slice.blocks, block>>>(slice.first + 1, primes.n, count);
    });
    gpu.launch([&] { deliver<<<1, 1>>>(count, mailbox.get()); });
    primes.count = *answer;  // Nothing has waited.
  };
}

}  // namespace speedlab::prime_count
