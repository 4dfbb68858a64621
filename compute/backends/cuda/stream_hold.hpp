#pragma once

#include "compute/backends/cuda/handles.hpp"

namespace speedlab {

/// Keeps a stream waiting while the host queues an event, a kernel and another event. Otherwise the
/// first event passes at once, and the host's own microseconds count as the kernel's.
class StreamHold {
 public:
  StreamHold();

  /// The stream goes on by itself after a millisecond or two, so a lost release harms nothing.
  void hold(cudaStream_t stream);
  void release();

 private:
  CudaHandle<void*, cudaFreeHost> released_;  ///< The latest ticket; null if it cannot be had.
  unsigned ticket_ = 0;
};

}  // namespace speedlab
