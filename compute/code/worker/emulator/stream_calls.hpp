// The host's calls for streams and events.
#pragma once

#include "compute/code/worker/channel.hpp"
#include "compute/code/worker/emulator/memory_calls.hpp"

// NOLINTBEGIN(misc-definitions-in-headers, readability-identifier-naming): only the worker includes
// this, and the names are CUDA's.
struct CUevent_st {
  speedlab::worker::StreamClock clock;
  double nanoseconds = -1;  ///< When it was recorded.
  bool is_timed = true;
};

namespace speedlab::worker {

/// Events are never freed, so that a stale handle is known for one.
inline std::set<cudaEvent_t>& live_events() {
  static auto* events = new std::set<cudaEvent_t>;
  return *events;
}

/// Calls `act` if the stream and the events exist.
template <class Act>
cudaError_t with_handles(cudaStream_t stream, std::initializer_list<cudaEvent_t> events,
                         const Act& act) {
  const Turn gpu;
  const auto is_live = [](cudaEvent_t event) { return live_events().count(event) > 0; };
  if (!gpu->streams.exists(stream) || !std::all_of(events.begin(), events.end(), is_live))
    return fail_with(cudaErrorInvalidResourceHandle);
  act(gpu->streams);
  return cudaSuccess;
}

}  // namespace speedlab::worker

extern "C" {
using namespace speedlab::worker;

cudaError_t cudaDeviceSynchronize() {
  return with_handles(nullptr, {}, [](Streams& streams) { streams.wait_for_all(); });
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) {
  *stream = Turn()->streams.create((flags & cudaStreamNonBlocking) == 0);
  return cudaSuccess;
}

cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned* flags) {
  if (flags == nullptr) return fail_with(cudaErrorInvalidValue);
  return with_handles(stream, {}, [&](const Streams& streams) {
    *flags = streams.is_blocking(stream) ? cudaStreamDefault : cudaStreamNonBlocking;
  });
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  return with_handles(stream, {}, [&](Streams& streams) { streams.destroy(stream); });
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
  return with_handles(stream, {},
                      [&](Streams& streams) { streams.wait_for(streams.reach(stream)); });
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned) {
  return with_handles(stream, {event},
                      [&](Streams& streams) { streams.make_wait(stream, event->clock); });
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void* data) {
  return with_handles(stream, {}, [&](Streams& streams) {
    streams.call_after(stream, [&] {
      const int depth = std::exchange(depth_in_emulator, 0);
      function(data);
      depth_in_emulator = depth;
    });
  });
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags) {
  const Turn gpu;
  *event =
      *live_events().insert(new CUevent_st{{}, -1, (flags & cudaEventDisableTiming) == 0}).first;
  return cudaSuccess;
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
  return with_handles(nullptr, {event}, [&](Streams&) {
    live_events().erase(event);
    *event = {};
  });
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
  return with_handles(stream, {event}, [&](Streams& streams) {
    event->clock = streams.reach(stream);
    event->nanoseconds = nanoseconds();
  });
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
  return with_handles(nullptr, {event}, [&](Streams& streams) { streams.wait_for(event->clock); });
}

/// It is the time that the emulator took, and Speedlab says so beside what the program prints.
cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t end) {
  const Turn gpu;
  for (cudaEvent_t event : {start, end}) {
    if (live_events().count(event) == 0 || !event->is_timed || event->nanoseconds < 0)
      return fail_with(cudaErrorInvalidResourceHandle);
  }
  *milliseconds = static_cast<float>((end->nanoseconds - start->nanoseconds) / 1e6);
  gpu->has_given_times = true;
  return cudaSuccess;
}
}
// NOLINTEND(misc-definitions-in-headers, readability-identifier-naming)
