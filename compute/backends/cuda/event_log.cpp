#include "compute/backends/cuda/event_log.hpp"

#include "compute/backends/cuda/error.hpp"

namespace speedlab {

void EventLog::clear() {
  used_ = 0;
  brackets_.clear();
}

cudaEvent_t EventLog::mark(cudaStream_t stream) {
  if (used_ == events_.size()) {
    cudaEvent_t event = nullptr;
    check_cuda(cudaEventCreate(&event), "creating an event");
    events_.emplace_back(event);
  }
  cudaEvent_t event = events_[used_++].get();
  check_cuda(cudaEventRecord(event, stream), "running");
  return event;
}

std::vector<Span> EventLog::spans() const {
  const auto time_of = [&](cudaEvent_t event) -> Duration {
    float elapsed = 0;
    check_cuda(cudaEventElapsedTime(&elapsed, events_.front().get(), event), "reading a timer");
    return std::chrono::duration<double, std::milli>(elapsed);
  };
  std::vector<Span> spans;
  spans.reserve(brackets_.size());
  for (const Bracket& bracket : brackets_) {
    const int lane = static_cast<int>(bracket.work) - static_cast<int>(Work::copy_in);
    spans.push_back({lane, bracket.work, time_of(bracket.before), time_of(bracket.after)});
  }
  return spans;
}

}  // namespace speedlab
