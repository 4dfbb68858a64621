// Copies and fills of linear and pitched memory.
#pragma once

#include "compute/code/worker/emulator/api/answers.hpp"

namespace speedlab::worker {

inline Transfer in_stream(Transfer transfer, cudaStream_t stream) {
  transfer.is_async = true;
  transfer.stream = stream;
  return transfer;
}

inline Transfer in_rows(Transfer transfer, std::size_t height, std::size_t to_pitch,
                        std::size_t from_pitch) {
  transfer.height = height;
  transfer.to_pitch = to_pitch;
  transfer.from_pitch = from_pitch;
  return transfer;
}

inline cudaError_t copy_rows(const Transfer& rows, std::size_t height, std::size_t to_pitch,
                             std::size_t from_pitch) {
  if (height > 1 && (rows.width > to_pitch || rows.width > from_pitch))
    return fail_with(cudaErrorInvalidPitchValue);
  return copy(in_rows(rows, height, to_pitch, from_pitch));
}

inline cudaError_t fill_rows(const Transfer& rows, int byte, std::size_t height,
                             std::size_t pitch) {
  if (height > 1 && rows.width > pitch) return fail_with(cudaErrorInvalidValue);
  return fill(in_rows(rows, height, pitch, 0), byte);
}

inline cudaError_t fill_layers(Transfer rows, int byte, const cudaPitchedPtr& to,
                               const cudaExtent& extent) {
  cudaError_t error = cudaSuccess;
  for (std::size_t layer = 0; layer < extent.depth && error == cudaSuccess; ++layer) {
    rows.to = static_cast<char*>(to.ptr) + layer * to.ysize * to.pitch;
    error = fill_rows(rows, byte, extent.height, to.pitch);
  }
  return error;
}

}  // namespace speedlab::worker

// NOLINTBEGIN(misc-definitions-in-headers, readability-identifier-naming): the names are CUDA's.
cudaError_t cudaMemcpy(void* to, const void* from, std::size_t bytes, cudaMemcpyKind kind) {
  using namespace speedlab::worker;
  return copy({"cudaMemcpy", to, from, bytes, kind});
}

cudaError_t cudaMemcpyAsync(void* to, const void* from, std::size_t bytes, cudaMemcpyKind kind,
                            cudaStream_t stream) {
  using namespace speedlab::worker;
  return copy(in_stream({"cudaMemcpyAsync", to, from, bytes, kind}, stream));
}

cudaError_t cudaMemcpy2D(void* to, std::size_t to_pitch, const void* from, std::size_t from_pitch,
                         std::size_t width, std::size_t height, cudaMemcpyKind kind) {
  using namespace speedlab::worker;
  return copy_rows({"cudaMemcpy2D", to, from, width, kind}, height, to_pitch, from_pitch);
}

cudaError_t cudaMemcpy2DAsync(void* to, std::size_t to_pitch, const void* from,
                              std::size_t from_pitch, std::size_t width, std::size_t height,
                              cudaMemcpyKind kind, cudaStream_t stream) {
  using namespace speedlab::worker;
  return copy_rows(in_stream({"cudaMemcpy2DAsync", to, from, width, kind}, stream), height,
                   to_pitch, from_pitch);
}

cudaError_t cudaMemcpyPeer(void* to, int to_device, const void* from, int from_device,
                           std::size_t bytes) {
  using namespace speedlab::worker;
  if (const cudaError_t error = check_device(to_device | from_device)) return error;
  return copy({"cudaMemcpyPeer", to, from, bytes, cudaMemcpyDefault});
}

cudaError_t cudaMemcpyPeerAsync(void* to, int to_device, const void* from, int from_device,
                                std::size_t bytes, cudaStream_t stream) {
  using namespace speedlab::worker;
  if (const cudaError_t error = check_device(to_device | from_device)) return error;
  return copy(in_stream({"cudaMemcpyPeerAsync", to, from, bytes, cudaMemcpyDefault}, stream));
}

cudaError_t cudaMemset(void* to, int byte, std::size_t bytes) {
  using namespace speedlab::worker;
  return fill({"cudaMemset", to, nullptr, bytes}, byte);
}

cudaError_t cudaMemsetAsync(void* to, int byte, std::size_t bytes, cudaStream_t stream) {
  using namespace speedlab::worker;
  return fill(in_stream({"cudaMemsetAsync", to, nullptr, bytes}, stream), byte);
}

cudaError_t cudaMemset2D(void* to, std::size_t pitch, int byte, std::size_t width,
                         std::size_t height) {
  using namespace speedlab::worker;
  return fill_rows({"cudaMemset2D", to, nullptr, width}, byte, height, pitch);
}

cudaError_t cudaMemset2DAsync(void* to, std::size_t pitch, int byte, std::size_t width,
                              std::size_t height, cudaStream_t stream) {
  using namespace speedlab::worker;
  return fill_rows(in_stream({"cudaMemset2DAsync", to, nullptr, width}, stream), byte, height,
                   pitch);
}

cudaError_t cudaMemset3D(cudaPitchedPtr to, int byte, cudaExtent extent) {
  using namespace speedlab::worker;
  return fill_layers({"cudaMemset3D", to.ptr, nullptr, extent.width}, byte, to, extent);
}

cudaError_t cudaMemset3DAsync(cudaPitchedPtr to, int byte, cudaExtent extent, cudaStream_t stream) {
  using namespace speedlab::worker;
  return fill_layers(in_stream({"cudaMemset3DAsync", to.ptr, nullptr, extent.width}, stream), byte,
                     to, extent);
}
// NOLINTEND(misc-definitions-in-headers, readability-identifier-naming)
