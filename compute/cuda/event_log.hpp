#pragma once

#include <cstddef>
#include <vector>

#include "compute/cuda/handles.hpp"
#include "compute/measure/statistics.hpp"

namespace speedlab {

enum class GpuWork { copy_in, kernel, copy_out };

/// Brackets each copy and launch of an execution with CUDA events.
class EventLog {
 public:
  struct Entry {
    GpuWork work;
    Interval interval;
  };

  void clear();

  /// Records an event in `stream`. It stays valid until clear().
  cudaEvent_t mark(cudaStream_t stream);

  template <class Enqueue>
  void record(GpuWork work, cudaStream_t stream, const Enqueue& enqueue) {
    cudaEvent_t before = mark(stream);
    enqueue();
    brackets_.push_back({work, before, mark(stream)});
  }

  /// Times count from the first event. The device must have finished.
  [[nodiscard]] std::vector<Entry> entries() const;

 private:
  struct Bracket {
    GpuWork work;
    cudaEvent_t before;
    cudaEvent_t after;
  };

  std::vector<OwnedEvent> events_;  ///< Made during the warm-up, and then reused.
  std::size_t used_ = 0;
  std::vector<Bracket> brackets_;
};

}  // namespace speedlab
