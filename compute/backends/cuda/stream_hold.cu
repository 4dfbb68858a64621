#include "compute/backends/cuda/stream_hold.hpp"

namespace speedlab {

static __global__ void wait_for_ticket(const volatile unsigned* released, unsigned ticket) {
  constexpr long long most_cycles = 2'000'000;
  const long long start = clock64();
  while (*released < ticket && clock64() - start < most_cycles) {
  }
}

StreamHold::StreamHold() {
  void* memory = nullptr;
  if (cudaHostAlloc(&memory, sizeof ticket_, cudaHostAllocMapped) != cudaSuccess) {
    cudaGetLastError();
    return;
  }
  released_.reset(memory);
  release();
}

void StreamHold::hold(cudaStream_t stream) {
  if (!released_) return;
  wait_for_ticket<<<1, 1, 0, stream>>>(static_cast<unsigned*>(released_.get()), ++ticket_);
}

void StreamHold::release() {
  if (released_) *static_cast<volatile unsigned*>(released_.get()) = ticket_;
}

}  // namespace speedlab
