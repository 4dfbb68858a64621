#include "compute/backends/opencl/driver/cl_memory.hpp"

#include <algorithm>

#include "compute/backends/problem.hpp"

namespace speedlab {

ClMemory::ClMemory(const ClDevice& device, const ClSteps& steps)
    : queue_(device.context(), device.handle()) {
  for (const ClArray& wanted : steps.arrays) {
    const auto size = static_cast<std::size_t>(wanted.bytes);
    const bool is_pinned = wanted.is_pinned && size > 0;
    Array& array = arrays_.emplace_back(
        Array{wanted.role, {}, AlignedArray<std::byte>(is_pinned ? 0 : wanted.bytes)});
    void* address = array.pageable.data();
    if (is_pinned) {
      // OpenCL has no call that pins, but drivers pin what they allocate for the host.
      array.pinned = cl::Buffer(device.context(), CL_MEM_ALLOC_HOST_PTR, size);
      address = queue_.enqueueMapBuffer(array.pinned, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, size);
    }
    array.bytes = {static_cast<std::byte*>(address), size};
  }
  for (const Index bytes : steps.buffers)
    buffers_.emplace_back(device.context(), CL_MEM_READ_WRITE, bytes);
}

ClMemory::~ClMemory() {
  // The C calls, which throw nothing: there is nobody left to tell.
  for (const Array& array : arrays_) {
    if (array.pinned() == nullptr) continue;
    clEnqueueUnmapMemObject(queue_(), array.pinned(), array.bytes.data(), 0, nullptr, nullptr);
  }
  clFinish(queue_());
}

void ClMemory::keep_starts() {
  for (Array& array : arrays_) {
    if (array.role == Role::inout) array.start.assign(array.bytes.begin(), array.bytes.end());
  }
}

void ClMemory::reset() {
  for (const Array& array : arrays_) {
    if (array.role == Role::out) std::ranges::fill(array.bytes, std::byte{poison_byte});
    std::ranges::copy(array.start, array.bytes.begin());
  }
  // The inputs too: a variant that forgot to copy them must not find the last run's.
  fill_buffers(poison_byte);
}

void ClMemory::zero_sums() {
  for (const Array& array : arrays_) {
    if (array.role == Role::sum) std::ranges::fill(array.bytes, std::byte{});
  }
}

void ClMemory::fill_buffers(unsigned char byte) {
  for (const cl::Buffer& buffer : buffers_) {
    // Some drivers start a work-item for each copy of the pattern, and count them in 32 bits.
    constexpr std::size_t most_at_once = std::size_t{256} << 20;
    const std::size_t size = buffer.getInfo<CL_MEM_SIZE>();
    const std::size_t words = size / 4 * 4;
    for (std::size_t first = 0; first < words; first += most_at_once) {
      queue_.enqueueFillBuffer(buffer, cl_uint{byte * 0x01010101U}, first,
                               std::min(most_at_once, words - first));
    }
    if (words < size) queue_.enqueueFillBuffer(buffer, byte, words, size - words);
  }
  queue_.finish();
}

}  // namespace speedlab
