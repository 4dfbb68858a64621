#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <functional>
#include <optional>
#include <vector>

#include "compute/backends/cuda/event_log.hpp"
#include "compute/backends/cuda/handles.hpp"
#include "compute/backends/cuda/stream_hold.hpp"
#include "compute/backends/execution.hpp"
#include "compute/backends/pacer.hpp"
#include "compute/backends/progress.hpp"
#include "compute/model/block.hpp"

namespace speedlab {

/// One launch's part of a line of items.
struct Slice {
  unsigned blocks;
  Index first;  ///< The item of its first thread.
};

/// What a CUDA variant is given besides its problem. It owns what the variant allocates, checks
/// every call, and on request logs each copy and launch. Its calls throw Interrupted after a stop.
class Gpu {
 public:
  Gpu(int index, Block wanted, Progress& progress);
  Gpu(const Gpu&) = delete;
  Gpu& operator=(const Gpu&) = delete;
  ~Gpu();

  // Preparation, which is not timed.

  [[nodiscard]] const cudaDeviceProp& device() const { return device_; }

  /// cudaMalloc.
  template <class T>
  T* allocate(Index count) {
    return static_cast<T*>(allocate_bytes(bytes_of<T>(count)));
  }

  /// Locks host memory in place, so that the GPU copies it directly and asynchronously. Where the
  /// system refuses, as WSL2 does above its limit, all of the variant's memory stays pageable.
  template <class T>
  void pin(const T* host, Index count) {
    pin_bytes(host, bytes_of<T>(count));
  }

  /// A stream that does not wait for the default one.
  cudaStream_t make_stream();

  /// The compute capability that a kernel's code for this GPU was written for, such as 75. It is
  /// below the GPU's own if the build has only older PTX. Throws Unavailable if it is under
  /// `least`.
  template <class Kernel>
  int require_capability(Kernel* kernel, int least) const {
    return capability_of(reinterpret_cast<const void*>(kernel), least);
  }

  /// Loads the first kernel that `enqueue` puts in the per-thread stream, and takes its block,
  /// without running it. Where there is none, the block is `otherwise`.
  void adopt_first_launch(Block otherwise, const std::function<void()>& enqueue);

  /// A block of the variant's own choosing, with `shared_bytes` of dynamic shared memory.
  template <class Kernel>
  dim3 own_block(Kernel* kernel, int threads, std::size_t shared_bytes = 0) {
    return adopt(reinterpret_cast<const void*>(kernel), {threads}, shared_bytes);
  }

  /// How many blocks of the kernel named last can run at once on the whole GPU.
  [[nodiscard]] Index wave() const { return wave_; }

  // Execution, which is timed.

  /// cudaMemcpyAsync, from the host to the device; in cudaStreamPerThread, a plain cudaMemcpy.
  template <class T>
  void copy_in(T* device, const T* host, Index count, cudaStream_t stream = nullptr) {
    copy_bytes(Work::copy_in, device, host, bytes_of<T>(count), stream);
  }

  /// Likewise, from the device to the host.
  template <class T>
  void copy_out(T* host, const T* device, Index count, cudaStream_t stream = nullptr) {
    copy_bytes(Work::copy_out, host, device, bytes_of<T>(count), stream);
  }

  /// For n × n cells whose rows lie `pitch` cells apart on the device.
  template <class T>
  void copy_square_in(T* device, Index pitch, const T* host, Index n) {
    copy_rows(Work::copy_in, device, bytes_of<T>(pitch), host, bytes_of<T>(n), n);
  }
  template <class T>
  void copy_square_out(T* host, const T* device, Index pitch, Index n) {
    copy_rows(Work::copy_out, host, bytes_of<T>(n), device, bytes_of<T>(pitch), n);
  }

  /// A plain cudaMemcpy that `solve` makes between its kernels, and so inside launch().
  cudaError_t copy_between_kernels(void* to, const void* from, std::size_t bytes,
                                   cudaMemcpyKind kind);

  /// Makes what is queued in `stream` from now on wait for all that `earlier` holds so far.
  void wait_for(cudaStream_t earlier, cudaStream_t stream);

  /// Logs and checks the kernels that `enqueue` puts in `stream`. They must be short.
  void launch(const std::function<void()>& enqueue, cudaStream_t stream = nullptr);

  /// Hands `work` the units 0 to `units` − 1 in portions that keep the GPU busy for about 40 ms.
  void in_portions(Index units, const PortionSizes& sizes, const std::function<void(Range)>& work);
  /// Launches one thread for each item, in as few short launches as it takes.
  void for_items(Index items, const std::function<void(Slice)>& enqueue);

  // For the harness.

  void poison();
  /// Events are `logged` only on request, since each costs microseconds.
  void begin_execution(bool logged);
  /// The device's copies of the problem's buffers, if the variant keeps them in that form.
  void set_problem_copies(std::vector<void*> copies) { problem_copies_ = std::move(copies); }
  [[nodiscard]] const std::vector<void*>& problem_copies() const { return problem_copies_; }
  [[nodiscard]] EventLog& log() { return log_; }
  [[nodiscard]] const Block& block() const { return block_; }
  /// The share of the GPU's warps that the kernel named last can fill.
  [[nodiscard]] std::optional<double> occupancy() const { return occupancy_; }
  [[nodiscard]] bool pinning_failed() const { return pinning_failed_; }

 private:
  struct Buffer {
    DeviceMemory memory;
    std::size_t bytes;
  };

  template <class T>
  static std::size_t bytes_of(Index count) {
    return static_cast<std::size_t>(count) * sizeof(T);
  }

  void* allocate_bytes(std::size_t bytes);
  [[noreturn]] void throw_out_of_memory(std::size_t wanted) const;
  void pin_bytes(const void* host, std::size_t bytes);
  static int capability_of(const void* kernel, int least);
  dim3 adopt(const void* kernel, Block block, std::size_t shared_bytes);
  void copy_bytes(Work direction, void* to, const void* from, std::size_t bytes,
                  cudaStream_t stream);
  void copy_rows(Work direction, void* to, std::size_t to_pitch, const void* from,
                 std::size_t from_pitch, std::size_t rows);
  /// Logs one copy, and makes it in parts so that a stop need not wait for all of it.
  template <class CopyPart>
  void copy_in_parts(Work direction, cudaStream_t stream, std::size_t units, std::size_t unit_bytes,
                     const CopyPart& copy_part);
  void throw_if_stopped() const;

  cudaDeviceProp device_{};
  Block block_;
  Index wave_ = 1;
  std::optional<double> occupancy_;
  Progress& progress_;
  Pacer pacer_;
  EventLog log_;
  bool logged_ = false;
  std::optional<StreamHold> hold_;
  std::vector<void*> problem_copies_;
  std::vector<Buffer> buffers_;
  std::vector<PinnedMemory> pinned_;
  bool pinning_failed_ = false;
  std::vector<OwnedStream> streams_;
};

}  // namespace speedlab
