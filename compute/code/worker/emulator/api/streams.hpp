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

constexpr int least_priority = 0;
constexpr int greatest_priority = -5;

/// They are only remembered. A priority promises no order, so the checks need not know it.
class StreamAttributes {
 public:
  void set(cudaStream_t stream, cudaLaunchAttributeID id, const cudaLaunchAttributeValue& value) {
    const std::scoped_lock lock(mutex_);
    values_[{stream, id}] = value;
  }

  cudaLaunchAttributeValue get(cudaStream_t stream, cudaLaunchAttributeID id) {
    const std::scoped_lock lock(mutex_);
    return values_[{stream, id}];
  }

 private:
  std::mutex mutex_;
  std::map<std::pair<cudaStream_t, cudaLaunchAttributeID>, cudaLaunchAttributeValue> values_;
};

/// It is made on first use, since a program's own static objects may create streams.
inline StreamAttributes& stream_attributes() {
  static StreamAttributes attributes;
  return attributes;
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
  using namespace speedlab::worker;
  if (const cudaError_t error = cudaStreamCreateWithFlags(stream, flags)) return error;
  cudaLaunchAttributeValue value{};
  value.priority = std::clamp(priority, greatest_priority, least_priority);
  return cudaStreamSetAttribute(*stream, cudaLaunchAttributePriority, &value);
}

cudaError_t cudaDeviceGetStreamPriorityRange(int* least, int* greatest) {
  if (least != nullptr) *least = speedlab::worker::least_priority;
  if (greatest != nullptr) *greatest = speedlab::worker::greatest_priority;
  return cudaSuccess;
}

cudaError_t cudaStreamGetPriority(cudaStream_t stream, int* priority) {
  using namespace speedlab::worker;
  return answer_with(priority,
                     stream_attributes().get(stream, cudaLaunchAttributePriority).priority);
}

cudaError_t cudaStreamSetAttribute(cudaStream_t stream, cudaLaunchAttributeID attribute,
                                   const cudaLaunchAttributeValue* value) {
  using namespace speedlab::worker;
  if (value == nullptr) return fail_with(cudaErrorInvalidValue);
  stream_attributes().set(stream, attribute, *value);
  return cudaSuccess;
}

cudaError_t cudaStreamGetAttribute(cudaStream_t stream, cudaLaunchAttributeID attribute,
                                   cudaLaunchAttributeValue* value) {
  using namespace speedlab::worker;
  return answer_with(value, stream_attributes().get(stream, attribute));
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
