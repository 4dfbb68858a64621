// The calls on streams and events that are variants of the core's. All work is done by the time
// that its call returns, so a query always finds it done, and counts as a wait.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>

#include "compute/code/worker/emulator/api/answers.hpp"

namespace speedlab::worker {

/// A priority is only remembered: it promises no order, so the checks need not know it.
class StreamPriorities {
 public:
  static constexpr int least = 0;
  static constexpr int greatest = -5;

  void set(cudaStream_t stream, int priority) {
    const std::scoped_lock lock(mutex_);
    priorities_[stream] = std::clamp(priority, greatest, least);
  }

  int of(cudaStream_t stream) {
    const std::scoped_lock lock(mutex_);
    return priorities_[stream];
  }

 private:
  std::mutex mutex_;
  std::map<cudaStream_t, int> priorities_;
};

/// It is made on first use, since a program's own static objects may create streams.
inline StreamPriorities& stream_priorities() {
  static StreamPriorities priorities;
  return priorities;
}

struct StreamCallback {
  cudaStreamCallback_t function;
  cudaStream_t stream;
  void* data;

  static void call_once(void* address) {
    const std::unique_ptr<StreamCallback> callback(static_cast<StreamCallback*>(address));
    callback->function(callback->stream, cudaSuccess, callback->data);
  }
};

}  // namespace speedlab::worker

// NOLINTBEGIN(misc-definitions-in-headers, readability-identifier-naming): the names are CUDA's.
cudaError_t cudaStreamCreate(cudaStream_t* stream) {
  return cudaStreamCreateWithFlags(stream, cudaStreamDefault);
}

cudaError_t cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned flags, int priority) {
  const cudaError_t error = cudaStreamCreateWithFlags(stream, flags);
  if (error == cudaSuccess) speedlab::worker::stream_priorities().set(*stream, priority);
  return error;
}

cudaError_t cudaDeviceGetStreamPriorityRange(int* least, int* greatest) {
  if (least != nullptr) *least = speedlab::worker::StreamPriorities::least;
  if (greatest != nullptr) *greatest = speedlab::worker::StreamPriorities::greatest;
  return cudaSuccess;
}

cudaError_t cudaStreamGetPriority(cudaStream_t stream, int* priority) {
  return speedlab::worker::answer_with(priority, speedlab::worker::stream_priorities().of(stream));
}

cudaError_t cudaStreamGetId(cudaStream_t stream, unsigned long long* id) {
  return speedlab::worker::answer_with(id, reinterpret_cast<std::uintptr_t>(stream));
}

cudaError_t cudaStreamGetDevice(cudaStream_t, int* device) { return cudaGetDevice(device); }

cudaError_t cudaStreamQuery(cudaStream_t stream) { return cudaStreamSynchronize(stream); }

cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void* data,
                                  unsigned flags) {
  using namespace speedlab::worker;
  if (callback == nullptr || flags != 0) return fail_with(cudaErrorInvalidValue);
  return cudaLaunchHostFunc(stream, StreamCallback::call_once,
                            new StreamCallback{callback, stream, data});
}

cudaError_t cudaEventCreate(cudaEvent_t* event) {
  return cudaEventCreateWithFlags(event, cudaEventDefault);
}

cudaError_t cudaEventRecordWithFlags(cudaEvent_t event, cudaStream_t stream, unsigned) {
  return cudaEventRecord(event, stream);
}

cudaError_t cudaEventQuery(cudaEvent_t event) { return cudaEventSynchronize(event); }
// NOLINTEND(misc-definitions-in-headers, readability-identifier-naming)
