// What the rest of CUDA's runtime API is built on: the calls that the checks must see. Each may be
// called from any of the host's threads, and records its error for cudaGetLastError.
#pragma once

#include "compute/code/worker/emulator/include/speedlab/runtime/all.h"
#include "compute/code/worker/observations.hpp"

// The emulator's core also defines these of CUDA's own:
// cudaStreamCreateWithFlags, cudaStreamDestroy, cudaStreamSynchronize, cudaStreamWaitEvent,
// cudaEventCreateWithFlags, cudaEventDestroy, cudaEventRecord, cudaEventSynchronize,
// cudaEventElapsedTime, cudaDeviceSynchronize, cudaLaunchHostFunc, cudaLaunchKernel,
// cudaLaunchCooperativeKernel, cudaGetLastError, cudaPeekAtLastError, cudaMemGetInfo,
// cudaStreamGetFlags, cudaHostRegister and cudaHostUnregister.

namespace speedlab::worker {

/// Records it as the last error, and gives it back.
cudaError_t fail_with(cudaError_t error);

/// `space` is global, managed or pinned.
cudaError_t allocate(void** pointer, Space space, std::size_t bytes);

/// Waits for all of the GPU's work, unless a stream is given. `call` names it in a finding.
cudaError_t release(void* pointer, bool is_pinned, const char* call,
                    const cudaStream_t* in_stream = nullptr);

/// A copy or a fill, of `height` rows that are `width` bytes long.
struct Transfer {
  const char* call;  ///< Its name, for a finding.
  void* to;
  const void* from;  ///< Unused by a fill, like `kind`.
  std::size_t width;
  cudaMemcpyKind kind = cudaMemcpyDefault;
  bool is_async = false;
  cudaStream_t stream = nullptr;
  std::size_t height = 1;
  std::size_t to_pitch = 0;
  std::size_t from_pitch = 0;
};

cudaError_t copy(const Transfer& transfer);
cudaError_t fill(const Transfer& transfer, int byte);

struct Stretch {
  char* begin;
  std::size_t bytes;
  Space space;
};

/// The __device__, __constant__ or __managed__ variable that the host knows by this address. For
/// any other, `begin` is null, and a finding names the call.
Stretch find_symbol(const void* symbol, const char* call);

/// What holds the address. Its space is none for the host's ordinary memory.
Stretch find_allocation(const void* pointer);

struct KernelLimits {
  int most_threads;
  std::size_t static_shared;
  std::size_t most_dynamic_shared;  ///< cudaFuncSetAttribute may change it.
};

/// Null for what is no kernel.
KernelLimits* limits_of(const void* kernel);

}  // namespace speedlab::worker
