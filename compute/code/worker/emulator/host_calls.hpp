// The calls of CUDA's runtime that allocate, copy and launch.
#pragma once

#include "compute/code/worker/emulator/hooks.hpp"
#include "compute/code/worker/emulator/include/speedlab_host.h"

namespace speedlab::worker {

inline cudaError_t last_error = cudaSuccess;
inline std::size_t allowed_shared = std::size_t{48} << 10;

inline cudaError_t refuse_call(const Observation& note, cudaError_t error) {
  send_host_note(note);
  grid.has_lost_work = true;
  return last_error = error;
}

inline cudaError_t allocate(void** pointer, Space space, std::size_t bytes) {
  refuse_in_kernel("cudaMalloc in a kernel");
  if (is_rehearsal) bytes = 1;
  Region* region = bytes == 0 ? nullptr : &allocations.allocate(space, bytes);
  // Pinned memory is the host's, which is often filled by calls that are not seen, such as fread.
  if (region != nullptr && space == Space::pinned) region->note_set(region->begin, bytes);
  *pointer = region == nullptr ? nullptr : region->data();
  return cudaSuccess;
}

inline cudaError_t release(void* pointer, bool is_pinned, const char* call) {
  if (pointer == nullptr) return cudaSuccess;
  ++waits;
  const auto address = reinterpret_cast<Address>(pointer);
  Region* region = allocations.find(address);
  if (region == nullptr || region->is_freed || address != region->begin ||
      (region->array.space == Space::pinned) != is_pinned) {
    Observation note = with_access(host_note(Event::bad_free, call), region, address, 0);
    note.numbers[0] = region != nullptr && region->is_freed ? 1 : 0;
    send_host_note(note);
    return last_error = cudaErrorInvalidValue;
  }
  allocations.release(*region);
  return cudaSuccess;
}

enum class Side { host, device, either };

/// Whether one end of a copy is where the call says, and is large enough.
inline bool is_usable(const void* pointer, std::size_t bytes, Side side, bool is_target,
                      const char* call) {
  const auto address = reinterpret_cast<Address>(pointer);
  const Region* region = region_at(address, false);
  const bool is_misplaced = region == nullptr ? side == Side::device || pointer == nullptr
                                              : side == Side::host && !region->is_for_host_too();
  if (!is_misplaced && region == nullptr && host_blocks.room_at(address) < bytes) {
    Observation note = with_access(host_note(Event::out_of_bounds, call), nullptr, 0, bytes);
    note.array.bytes = static_cast<std::int64_t>(host_blocks.room_at(address));
    note.actor.act = is_target ? Act::write : Act::read;
    refuse_call(note, cudaErrorInvalidValue);
    return false;
  }
  if (!is_misplaced && (region == nullptr || region->holds(address, bytes))) return true;
  Event event = Event::bad_copy;
  if (!is_misplaced) event = region->is_freed ? Event::freed : Event::out_of_bounds;
  Observation note = with_access(host_note(event, call), region, address, bytes);
  note.actor.act = is_target ? Act::write : Act::read;
  refuse_call(note, cudaErrorInvalidValue);
  return false;
}

inline cudaError_t copy(void* to, const void* from, std::size_t bytes, cudaMemcpyKind kind,
                        bool waits_for_gpu) {
  refuse_in_kernel("cudaMemcpy in a kernel");
  if (bytes == 0 || is_rehearsal) return cudaSuccess;
  const auto side = [&](int device_bit) {
    if (kind == cudaMemcpyDefault) return Side::either;
    return (kind & device_bit) != 0 ? Side::device : Side::host;
  };
  if (!is_usable(to, bytes, side(1), true, "cudaMemcpy") ||
      !is_usable(from, bytes, side(2), false, "cudaMemcpy")) {
    return last_error;
  }
  const auto target_address = reinterpret_cast<Address>(to);
  const auto source_address = reinterpret_cast<Address>(from);
  Region* target = region_at(target_address, false);
  Region* source = region_at(source_address, false);
  // A copy to pageable memory always waits.
  if (waits_for_gpu || target == nullptr) {
    ++waits;
  } else {
    if (target->is_for_host_too()) note_busy(*target, target_address, bytes, true);
    if (source != nullptr && source->is_for_host_too())
      note_busy(*source, source_address, bytes, false);
  }
  if (target != nullptr) target->note_set(target_address, bytes);
  if (source != nullptr && (target == nullptr || target->array.space == Space::pinned))
    unset_copies.add(*source, source_address, target_address, bytes);
  std::memmove(to, from, bytes);
  return cudaSuccess;
}

/// Null for a launch that CUDA takes.
inline const char* broken_limit(const speedlab_cuda::Shape& shape) {
  const dim3& block = shape.block;
  const dim3& size = shape.grid;
  if (block.x == 0 || block.y == 0 || block.z == 0) return "empty block";
  if (size.x == 0 || size.y == 0 || size.z == 0) return "empty grid";
  if (1.0 * block.x * block.y * block.z > most_threads || block.z > 64) return "block";
  if (size.x > 0x7FFFFFFF || size.y > 65'535 || size.z > 65'535) return "grid";
  return shape.shared_bytes > allowed_shared ? "shared" : nullptr;
}

inline Observation launch_note(Event event, const speedlab_cuda::Shape& shape, const char* limit) {
  Observation note = host_note(event, limit);
  const std::int64_t numbers[]{shape.grid.x,
                               shape.grid.y,
                               shape.grid.z,
                               shape.block.x,
                               shape.block.y,
                               shape.block.z,
                               static_cast<std::int64_t>(shape.shared_bytes)};
  std::memcpy(note.numbers, numbers, sizeof numbers);
  return note;
}

inline void run_blocks() {
  const dim3& size = grid.size;
  for (blockIdx[2] = 0; blockIdx[2] < size.z; ++blockIdx[2]) {
    for (blockIdx[1] = 0; blockIdx[1] < size.y; ++blockIdx[1]) {
      for (blockIdx[0] = 0; blockIdx[0] < size.x; ++blockIdx[0]) {
        if (grid.block_serial >= (1U << 28) - most_threads) stop_for_size();
        BlockRun().run();
        grid.block_serial += grid.block_threads;
      }
    }
  }
}

}  // namespace speedlab::worker

// NOLINTBEGIN(misc-definitions-in-headers, readability-identifier-naming): the names are CUDA's.
void speedlab_cuda::allow_shared(int bytes) {
  const auto asked = static_cast<std::size_t>(bytes);
  if (asked > allowed_shared && asked <= most_shared) allowed_shared = asked;
}

void speedlab_cuda::run_grid(const Shape& shape, void (*thread)(const void*), const void* closure,
                             std::size_t closure_bytes) {
  refuse_in_kernel("a launch from a kernel");
  if (const char* limit = broken_limit(shape)) {
    Observation note = launch_note(Event::launch, shape, limit);
    note.width = is_rehearsal ? 1 : 0;
    refuse_call(note, cudaErrorInvalidConfiguration);
    return;
  }
  // A loop that waits for a kernel's result would never end.
  if (static int rehearsed = 0; is_rehearsal && ++rehearsed == 1000)
    give_up(Cause::checker_stop, 0);
  if (is_rehearsal) return;
  if (is_news(Event::launched, 0)) send_note(launch_note(Event::launched, shape, ""));
  grid.size = gridDim = shape.grid;
  grid.block_size = blockDim = shape.block;
  grid.block_threads = static_cast<int>(blockDim.x * blockDim.y * blockDim.z);
  grid.launch_serial = grid.block_serial;
  grid.launched_at = host_stack();
  grid.closure = reinterpret_cast<Address>(closure);
  grid.closure_bytes = closure_bytes;
  thread_body = thread;
  Region& dynamic = variables.dynamic_shared();
  dynamic.forget_cells();
  dynamic.array.bytes = static_cast<std::int64_t>(shape.shared_bytes);
  dynamic.array.allocation = grid.launched_at;

  grid.is_running = true;
  run_blocks();
  grid.is_running = false;
  unset_reads.send();
  if (variables.shared_bytes_since(grid.launch_serial) > allowed_shared) {
    Observation note = launch_note(Event::launch, shape, "shared");
    note.numbers[6] = static_cast<std::int64_t>(variables.shared_bytes_since(grid.launch_serial));
    send_host_note(note);
  }
}

cudaError_t cudaMalloc(void** pointer, std::size_t bytes) {
  return speedlab::worker::allocate(pointer, speedlab::worker::Space::global, bytes);
}

cudaError_t cudaMallocManaged(void** pointer, std::size_t bytes, unsigned) {
  return speedlab::worker::allocate(pointer, speedlab::worker::Space::managed, bytes);
}

cudaError_t cudaMallocHost(void** pointer, std::size_t bytes, unsigned) {
  return speedlab::worker::allocate(pointer, speedlab::worker::Space::pinned, bytes);
}

cudaError_t cudaMallocPitch(void** pointer, std::size_t* pitch, std::size_t width,
                            std::size_t height) {
  *pitch = (width + 511) / 512 * 512;
  return cudaMalloc(pointer, *pitch * height);
}

cudaError_t cudaFree(void* pointer) {
  return speedlab::worker::release(pointer, false, "cudaFree");
}

cudaError_t cudaFreeHost(void* pointer) {
  return speedlab::worker::release(pointer, true, "cudaFreeHost");
}

cudaError_t cudaMemcpy(void* to, const void* from, std::size_t bytes, cudaMemcpyKind kind) {
  return speedlab::worker::copy(to, from, bytes, kind, true);
}

cudaError_t cudaMemcpyAsync(void* to, const void* from, std::size_t bytes, cudaMemcpyKind kind,
                            cudaStream_t) {
  return speedlab::worker::copy(to, from, bytes, kind, false);
}

cudaError_t cudaMemcpy2D(void* to, std::size_t to_pitch, const void* from, std::size_t from_pitch,
                         std::size_t width, std::size_t height, cudaMemcpyKind kind) {
  cudaError_t error = cudaSuccess;
  for (std::size_t row = 0; row < height && error == cudaSuccess; ++row) {
    error = cudaMemcpy(static_cast<char*>(to) + row * to_pitch,
                       static_cast<const char*>(from) + row * from_pitch, width, kind);
  }
  return error;
}

cudaError_t cudaMemset(void* to, int byte, std::size_t bytes) {
  using namespace speedlab::worker;
  if (bytes == 0 || is_rehearsal) return cudaSuccess;
  if (!is_usable(to, bytes, Side::device, true, "cudaMemset")) return last_error;
  const auto address = reinterpret_cast<Address>(to);
  region_at(address, false)->note_set(address, bytes);
  std::memset(to, byte, bytes);
  return cudaSuccess;
}

cudaError_t cudaDeviceSynchronize() {
  ++speedlab::worker::waits;
  return cudaSuccess;
}

cudaError_t cudaPeekAtLastError() { return speedlab::worker::last_error; }

cudaError_t cudaGetLastError() {
  const cudaError_t error = cudaPeekAtLastError();
  speedlab::worker::last_error = cudaSuccess;
  return error;
}

const char* cudaGetErrorName(cudaError_t error) {
  if (error == cudaErrorInvalidValue) return "cudaErrorInvalidValue";
  if (error == cudaErrorInvalidConfiguration) return "cudaErrorInvalidConfiguration";
  if (error == cudaErrorInvalidDevice) return "cudaErrorInvalidDevice";
  return error == cudaSuccess ? "cudaSuccess" : "cudaErrorUnknown";
}

const char* cudaGetErrorString(cudaError_t error) {
  if (error == cudaErrorInvalidValue) return "invalid argument";
  if (error == cudaErrorInvalidConfiguration) return "invalid configuration argument";
  if (error == cudaErrorInvalidDevice) return "invalid device ordinal";
  return error == cudaSuccess ? "no error" : "unknown error";
}

cudaError_t cudaSetDevice(int device) {
  return device == 0 ? cudaSuccess : speedlab::worker::last_error = cudaErrorInvalidDevice;
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device) {
  const cudaDeviceProp own;
  const struct {
    cudaDeviceAttr attribute;
    int value;
  } known[]{{cudaDevAttrMaxThreadsPerBlock, own.maxThreadsPerBlock},
            {cudaDevAttrMaxBlockDimX, own.maxThreadsDim[0]},
            {cudaDevAttrMaxGridDimX, own.maxGridSize[0]},
            {cudaDevAttrMaxSharedMemoryPerBlock, static_cast<int>(own.sharedMemPerBlock)},
            {cudaDevAttrMaxSharedMemoryPerBlockOptin, static_cast<int>(own.sharedMemPerBlockOptin)},
            {cudaDevAttrWarpSize, own.warpSize},
            {cudaDevAttrMultiProcessorCount, own.multiProcessorCount},
            {cudaDevAttrMaxThreadsPerMultiProcessor, own.maxThreadsPerMultiProcessor},
            {cudaDevAttrComputeCapabilityMajor, own.major},
            {cudaDevAttrComputeCapabilityMinor, own.minor},
            {cudaDevAttrManagedMemory, own.managedMemory},
            {cudaDevAttrConcurrentManagedAccess, own.concurrentManagedAccess}};
  for (const auto& entry : known) {
    if (entry.attribute == attribute) *value = entry.value;
  }
  return cudaSetDevice(device);
}
// NOLINTEND(misc-definitions-in-headers, readability-identifier-naming)
