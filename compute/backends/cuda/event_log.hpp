#pragma once

#include <cstddef>
#include <vector>

#include "compute/backends/cuda/handles.hpp"
#include "compute/model/trace.hpp"

namespace speedlab {

/// Brackets each copy and launch of an execution with CUDA events.
class EventLog {
 public:
  void clear();

  /// Records an event in `stream`. It stays valid until clear().
  cudaEvent_t mark(cudaStream_t stream);

  template <class Enqueue>
  void record(Work work, cudaStream_t stream, const Enqueue& enqueue) {
    open_ = {work, mark(stream), nullptr};
    enqueue();
    brackets_.push_back({work, open_.before, mark(stream)});
  }

  /// For other work in the middle of what record() is recording.
  template <class Enqueue>
  void interpose(Work work, cudaStream_t stream, const Enqueue& enqueue) {
    const Work outer = open_.work;
    brackets_.push_back({outer, open_.before, mark(stream)});
    record(work, stream, enqueue);
    open_ = {outer, mark(stream), nullptr};
  }

  /// Times count from the first event. The device must have finished.
  [[nodiscard]] std::vector<Span> spans() const;

 private:
  struct Bracket {
    Work work;
    cudaEvent_t before;
    cudaEvent_t after;
  };

  std::vector<OwnedEvent> events_;  ///< Made during the warm-up, and then reused.
  std::size_t used_ = 0;
  std::vector<Bracket> brackets_;
  Bracket open_{};
};

}  // namespace speedlab
