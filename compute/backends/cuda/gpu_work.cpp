// The timed half of Gpu: copies and launches.
#include <algorithm>

#include "compute/backends/cuda/blocking_copy.hpp"
#include "compute/backends/cuda/error.hpp"
#include "compute/backends/cuda/gpu.hpp"
#include "compute/base/errors.hpp"

namespace speedlab {

constexpr std::size_t most_at_once = std::size_t{128} << 20;  // 50 ms on a laptop's slow bus.

static cudaMemcpyKind kind_of(Work direction) {
  return direction == Work::copy_in ? cudaMemcpyHostToDevice : cudaMemcpyDeviceToHost;
}

void Gpu::throw_if_stopped() const {
  if (progress_.stopped()) throw Interrupted();
}

void Gpu::begin_execution(bool logged) {
  log_.clear();
  logged_ = logged;
}

template <class CopyPart>
void Gpu::copy_in_parts(Work direction, cudaStream_t stream, std::size_t units,
                        std::size_t unit_bytes, const CopyPart& copy_part) {
  const std::size_t most = most_at_once / unit_bytes;
  const auto enqueue = [&] {
    for (std::size_t done = 0; done < units; done += most) {
      if (done > 0) check_cuda(cudaStreamSynchronize(stream), "copying");
      throw_if_stopped();
      check_cuda(copy_part(done, std::min(most, units - done)), "running");
    }
  };
  if (logged_) {
    log_.record(direction, stream, enqueue);
  } else {
    enqueue();
  }
}

void Gpu::copy_bytes(Work direction, void* to, const void* from, std::size_t bytes,
                     cudaStream_t stream) {
  const cudaMemcpyKind kind = kind_of(direction);
  copy_in_parts(direction, stream, bytes, 1, [&](std::size_t first, std::size_t count) {
    char* target = static_cast<char*>(to) + first;
    const char* source = static_cast<const char*>(from) + first;
    return stream == cudaStreamPerThread ? blocking_copy(target, source, count, kind)
                                         : cudaMemcpyAsync(target, source, count, kind, stream);
  });
}

void Gpu::copy_rows(Work direction, void* to, std::size_t to_pitch, const void* from,
                    std::size_t from_pitch, std::size_t rows) {
  const std::size_t width = std::min(to_pitch, from_pitch);
  copy_in_parts(direction, nullptr, rows, width, [&](std::size_t first, std::size_t count) {
    return cudaMemcpy2DAsync(static_cast<char*>(to) + first * to_pitch, to_pitch,
                             static_cast<const char*>(from) + first * from_pitch, from_pitch, width,
                             count, kind_of(direction), nullptr);
  });
}

cudaError_t Gpu::copy_between_kernels(void* to, const void* from, std::size_t bytes,
                                      cudaMemcpyKind kind) {
  if (!logged_) return blocking_copy(to, from, bytes, kind);
  cudaError_t error = cudaSuccess;
  log_.interpose(kind == cudaMemcpyHostToDevice ? Work::copy_in : Work::copy_out,
                 cudaStreamPerThread, [&] {
                   hold_->release();
                   error = blocking_copy(to, from, bytes, kind);
                 });
  return error;
}

void Gpu::wait_for(cudaStream_t earlier, cudaStream_t stream) {
  check_cuda(cudaStreamWaitEvent(stream, log_.mark(earlier), 0), "ordering streams");
}

void Gpu::launch(const std::function<void()>& enqueue, cudaStream_t stream) {
  throw_if_stopped();
  if (logged_) {
    hold_->hold(stream);
    log_.record(Work::kernel, stream, enqueue);
    hold_->release();
  } else {
    enqueue();
  }
  check_cuda(cudaGetLastError(), "launching a kernel");
}

void Gpu::in_portions(Index units, const PortionSizes& sizes,
                      const std::function<void(Range)>& work) {
  // A portion is timed from an idle GPU, without the copies before it. A lone one needs no timing.
  if (pacer_.next(units, sizes) < units) check_cuda(cudaDeviceSynchronize(), "running");
  progress_.begin_phase();
  progress_.expect(units);
  for (Index done = 0; done < units;) {
    const Index portion = pacer_.next(units - done, sizes);
    const auto start = Clock::now();
    work({done, done + portion});
    done += portion;
    if (done < units) {
      check_cuda(cudaDeviceSynchronize(), "running");
      pacer_.learn(portion, Clock::now() - start, sizes);
    }
    progress_.lane(0).add(static_cast<double>(portion));
  }
}

void Gpu::for_items(Index items, const std::function<void(Slice)>& enqueue) {
  const Index threads = block_.threads();
  in_portions(divide_up(items, threads), {wave_, wave_, Block::most_in_a_row}, [&](Range blocks) {
    launch([&] { enqueue({static_cast<unsigned>(blocks.size()), blocks.begin * threads}); });
  });
}

}  // namespace speedlab
