// Copies to and from CUDA's arrays, and copies in three dimensions.
#pragma once

#include "compute/code/worker/emulator/api/arrays.hpp"
#include "compute/code/worker/emulator/api/copies.hpp"

namespace speedlab::worker {

/// One end of a copy of a box, whose width is in bytes.
struct BoxEnd {
  char* corner = nullptr;
  std::size_t pitch = 0;
  std::size_t layer_bytes = 0;
  bool holds_box = false;
};

inline BoxEnd box_in_array(cudaArray_const_t array, const cudaPos& at, const cudaExtent& box) {
  if (array == nullptr) return {};
  const Texels& texels = array->texels;
  return {texels.at(at.x, at.y, at.z), texels.pitch, texels.pitch * texels.sizes[1],
          at.x + box.width <= texels.pitch && at.y + box.height <= texels.sizes[1] &&
              at.z + box.depth <= texels.sizes[2]};
}

/// The core checks the bounds of ordinary memory.
inline BoxEnd box_in_rows(const void* corner, std::size_t pitch, std::size_t layer_bytes = 0) {
  return {static_cast<char*>(const_cast<void*>(corner)), pitch, layer_bytes, true};
}

/// The transfer gives the call's name, its kind and its stream.
inline cudaError_t copy_box(Transfer rows, const BoxEnd& to, const BoxEnd& from,
                            const cudaExtent& box) {
  if (!to.holds_box || !from.holds_box) return fail_with(cudaErrorInvalidValue);
  rows.width = box.width;
  cudaError_t error = cudaSuccess;
  for (std::size_t layer = 0; layer < box.depth && error == cudaSuccess; ++layer) {
    rows.to = to.corner + layer * to.layer_bytes;
    rows.from = from.corner + layer * from.layer_bytes;
    error = copy_rows(rows, box.height, to.pitch, from.pitch);
  }
  return error;
}

/// Widths and places are in texels where an array takes part, and otherwise in bytes.
inline cudaError_t copy_in_3d(Transfer rows, const cudaMemcpy3DParms& asked) {
  const cudaArray* either = asked.srcArray != nullptr ? asked.srcArray : asked.dstArray;
  const std::size_t unit = either == nullptr ? 1 : bytes_of_texel(either->texels.format);
  const cudaExtent box{asked.extent.width * unit, asked.extent.height, asked.extent.depth};
  const auto end = [&](cudaArray_const_t array, const cudaPitchedPtr& memory, const cudaPos& at) {
    if (array != nullptr) return box_in_array(array, {at.x * unit, at.y, at.z}, box);
    const std::size_t offset = (at.z * memory.ysize + at.y) * memory.pitch + at.x;
    return box_in_rows(static_cast<char*>(memory.ptr) + offset, memory.pitch,
                       memory.pitch * memory.ysize);
  };
  rows.kind = asked.kind;
  return copy_box(rows, end(asked.dstArray, asked.dstPtr, asked.dstPos),
                  end(asked.srcArray, asked.srcPtr, asked.srcPos), box);
}

inline cudaError_t copy_between_peers(const Transfer& rows, const cudaMemcpy3DPeerParms& asked) {
  if (const cudaError_t error = check_device(asked.srcDevice | asked.dstDevice)) return error;
  return copy_in_3d(rows, {asked.srcArray, asked.srcPos, asked.srcPtr, asked.dstArray, asked.dstPos,
                           asked.dstPtr, asked.extent, cudaMemcpyDeviceToDevice});
}

/// For the older copies, which run on from one row into the next. Null if there is no array.
inline char* place_in_array(cudaArray_const_t array, std::size_t x, std::size_t y) {
  return array == nullptr ? nullptr : array->texels.at(x, y, 0);
}

}  // namespace speedlab::worker

// NOLINTBEGIN(misc-definitions-in-headers, readability-identifier-naming): the names are CUDA's.
cudaError_t cudaMemcpy3D(const cudaMemcpy3DParms* parameters) {
  using namespace speedlab::worker;
  return copy_in_3d({"cudaMemcpy3D", nullptr, nullptr, 0}, *parameters);
}

cudaError_t cudaMemcpy3DAsync(const cudaMemcpy3DParms* parameters, cudaStream_t stream) {
  using namespace speedlab::worker;
  return copy_in_3d(in_stream({"cudaMemcpy3DAsync", nullptr, nullptr, 0}, stream), *parameters);
}

cudaError_t cudaMemcpy3DPeer(const cudaMemcpy3DPeerParms* parameters) {
  using namespace speedlab::worker;
  return copy_between_peers({"cudaMemcpy3DPeer", nullptr, nullptr, 0}, *parameters);
}

cudaError_t cudaMemcpy3DPeerAsync(const cudaMemcpy3DPeerParms* parameters, cudaStream_t stream) {
  using namespace speedlab::worker;
  return copy_between_peers(in_stream({"cudaMemcpy3DPeerAsync", nullptr, nullptr, 0}, stream),
                            *parameters);
}

cudaError_t cudaMemcpy2DToArray(cudaArray_t to, std::size_t x, std::size_t y, const void* from,
                                std::size_t pitch, std::size_t width, std::size_t height,
                                cudaMemcpyKind kind) {
  using namespace speedlab::worker;
  const cudaExtent box{width, height, 1};
  return copy_box({"cudaMemcpy2DToArray", nullptr, nullptr, 0, kind},
                  box_in_array(to, {x, y, 0}, box), box_in_rows(from, pitch), box);
}

cudaError_t cudaMemcpy2DToArrayAsync(cudaArray_t to, std::size_t x, std::size_t y, const void* from,
                                     std::size_t pitch, std::size_t width, std::size_t height,
                                     cudaMemcpyKind kind, cudaStream_t stream) {
  using namespace speedlab::worker;
  const cudaExtent box{width, height, 1};
  return copy_box(in_stream({"cudaMemcpy2DToArrayAsync", nullptr, nullptr, 0, kind}, stream),
                  box_in_array(to, {x, y, 0}, box), box_in_rows(from, pitch), box);
}

cudaError_t cudaMemcpy2DFromArray(void* to, std::size_t pitch, cudaArray_const_t from,
                                  std::size_t x, std::size_t y, std::size_t width,
                                  std::size_t height, cudaMemcpyKind kind) {
  using namespace speedlab::worker;
  const cudaExtent box{width, height, 1};
  return copy_box({"cudaMemcpy2DFromArray", nullptr, nullptr, 0, kind}, box_in_rows(to, pitch),
                  box_in_array(from, {x, y, 0}, box), box);
}

cudaError_t cudaMemcpy2DFromArrayAsync(void* to, std::size_t pitch, cudaArray_const_t from,
                                       std::size_t x, std::size_t y, std::size_t width,
                                       std::size_t height, cudaMemcpyKind kind,
                                       cudaStream_t stream) {
  using namespace speedlab::worker;
  const cudaExtent box{width, height, 1};
  return copy_box(in_stream({"cudaMemcpy2DFromArrayAsync", nullptr, nullptr, 0, kind}, stream),
                  box_in_rows(to, pitch), box_in_array(from, {x, y, 0}, box), box);
}

cudaError_t cudaMemcpy2DArrayToArray(cudaArray_t to, std::size_t to_x, std::size_t to_y,
                                     cudaArray_const_t from, std::size_t from_x, std::size_t from_y,
                                     std::size_t width, std::size_t height, cudaMemcpyKind kind) {
  using namespace speedlab::worker;
  const cudaExtent box{width, height, 1};
  return copy_box({"cudaMemcpy2DArrayToArray", nullptr, nullptr, 0, kind},
                  box_in_array(to, {to_x, to_y, 0}, box),
                  box_in_array(from, {from_x, from_y, 0}, box), box);
}

cudaError_t cudaMemcpyToArray(cudaArray_t to, std::size_t x, std::size_t y, const void* from,
                              std::size_t bytes, cudaMemcpyKind kind) {
  using namespace speedlab::worker;
  return copy({"cudaMemcpyToArray", place_in_array(to, x, y), from, bytes, kind});
}

cudaError_t cudaMemcpyToArrayAsync(cudaArray_t to, std::size_t x, std::size_t y, const void* from,
                                   std::size_t bytes, cudaMemcpyKind kind, cudaStream_t stream) {
  using namespace speedlab::worker;
  return copy(
      in_stream({"cudaMemcpyToArrayAsync", place_in_array(to, x, y), from, bytes, kind}, stream));
}

cudaError_t cudaMemcpyFromArray(void* to, cudaArray_const_t from, std::size_t x, std::size_t y,
                                std::size_t bytes, cudaMemcpyKind kind) {
  using namespace speedlab::worker;
  return copy({"cudaMemcpyFromArray", to, place_in_array(from, x, y), bytes, kind});
}

cudaError_t cudaMemcpyFromArrayAsync(void* to, cudaArray_const_t from, std::size_t x, std::size_t y,
                                     std::size_t bytes, cudaMemcpyKind kind, cudaStream_t stream) {
  using namespace speedlab::worker;
  return copy(
      in_stream({"cudaMemcpyFromArrayAsync", to, place_in_array(from, x, y), bytes, kind}, stream));
}

cudaError_t cudaMemcpyArrayToArray(cudaArray_t to, std::size_t to_x, std::size_t to_y,
                                   cudaArray_const_t from, std::size_t from_x, std::size_t from_y,
                                   std::size_t bytes, cudaMemcpyKind kind) {
  using namespace speedlab::worker;
  return copy({"cudaMemcpyArrayToArray", place_in_array(to, to_x, to_y),
               place_in_array(from, from_x, from_y), bytes, kind});
}
// NOLINTEND(misc-definitions-in-headers, readability-identifier-naming)
