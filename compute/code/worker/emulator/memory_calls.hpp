// The host's calls that allocate, copy and fill.
#pragma once

#include "compute/code/worker/emulator/emulator.hpp"

namespace speedlab::worker {

inline __thread cudaError_t last_error = cudaSuccess;

// NOLINTBEGIN(misc-definitions-in-headers): only the worker includes this.
cudaError_t fail_with(cudaError_t error) { return last_error = error; }

inline cudaError_t refuse_call(const Observation& note, cudaError_t error) {
  emulator->reporter.send_once(note);
  emulator->reporter.has_lost_work = true;
  return fail_with(error);
}

/// The time that this takes is the GPU's, and no sign of a loop without end on the host.
template <class Work>
void move_memory(const Work& work) {
  emulator->grids.time.is_moving_memory = true;
  work();
  emulator->grids.time.is_moving_memory = false;
}

inline Region& new_array(Space space, std::size_t bytes) {
  Region& region = emulator->allocations.allocate(space, bytes);
  region.born = emulator->launches;
  // Pinned memory is the host's, whose unset values are not the checker's business.
  if (space == Space::pinned) {
    region.set = {0, region.array.bytes};
  } else {
    move_memory([&] { fill_with(region.data(), region.array.bytes, unset_word); });
  }
  return region;
}

cudaError_t allocate(void** pointer, Space space, std::size_t bytes) {
  constexpr std::size_t beyond_any_gpu = std::size_t{300} << 30;
  const Turn gpu;
  if (pointer == nullptr) return fail_with(cudaErrorInvalidValue);
  if (bytes > beyond_any_gpu) {
    Observation note = with_access(host_note(Event::huge_allocation), nullptr, 0, bytes);
    note.is_harmless = 1;  // A program may be trying how much it can have.
    gpu->reporter.send_once(note);
    return fail_with(cudaErrorMemoryAllocation);
  }
  void* data = bytes == 0 ? nullptr : new_array(space, bytes).data();
  // The pointer itself may lie in the GPU's memory.
  const auto address = reinterpret_cast<Address>(pointer);
  if (Region* home = gpu->allocations.find(address))
    gpu->host.on_access(*home, address, sizeof data, true, 0);
  *pointer = data;
  return cudaSuccess;
}

cudaError_t release(void* pointer, bool is_pinned, const char* call,
                    const cudaStream_t* in_stream) {
  if (pointer == nullptr) return cudaSuccess;
  const Turn gpu;
  if (in_stream == nullptr) gpu->streams.wait_for_all();
  const auto address = reinterpret_cast<Address>(pointer);
  Region* region = gpu->allocations.find(address);
  if (region == nullptr || region->is_freed || address != region->begin ||
      (region->array.space == Space::pinned) != is_pinned) {
    Observation note = with_access(host_note(Event::bad_free, call), region, address, 0);
    note.numbers[0] = region != nullptr && region->is_freed ? 1 : 0;
    // CUDA refuses the call, and nothing is freed or harmed.
    note.is_harmless = 1;
    gpu->reporter.send_once(note);
    return fail_with(cudaErrorInvalidValue);
  }
  gpu->host.forget(address, static_cast<std::size_t>(region->array.bytes));
  gpu->allocations.release(*region);
  return cudaSuccess;
}

/// The target or the source of a copy.
struct CopyEnd {
  enum class Side { host, device, either };

  Address address;
  std::size_t pitch;
  std::size_t bytes;  ///< From its first to its last.
  bool is_target;
  Region* region;

  static std::size_t pitch_of(const Transfer& transfer, bool target) {
    if (transfer.height == 1) return transfer.width;
    return target ? transfer.to_pitch : transfer.from_pitch;
  }

  CopyEnd(const Transfer& transfer, bool target)
      : address(reinterpret_cast<Address>(target ? transfer.to : transfer.from)),
        pitch(pitch_of(transfer, target)),
        bytes(pitch * (transfer.height - 1) + transfer.width),
        is_target(target),
        region(emulator->region_at(address)) {}

  [[nodiscard]] bool is_on_host() const {
    return region == nullptr || region->array.space == Space::pinned;
  }

  [[nodiscard]] Rows rows(const Transfer& transfer) const {
    const std::int64_t first = region->offset_of(address);
    return {first, first + static_cast<std::int64_t>(bytes),
            static_cast<std::int64_t>(transfer.width), static_cast<std::int64_t>(pitch)};
  }

  /// Whether it is where the call says, and is large enough.
  [[nodiscard]] bool is_usable(Side side, const char* call) const {
    const bool is_misplaced = region == nullptr ? side == Side::device || address == 0
                                                : side == Side::host && !region->is_for_host_too();
    const std::size_t room = region == nullptr ? emulator->host_blocks.room_at(address) : 0;
    if (!is_misplaced && (region == nullptr ? bytes <= room : region->holds(address, bytes)))
      return true;
    Event event = Event::bad_copy;
    if (!is_misplaced)
      event = region == nullptr ? Event::out_of_bounds : stray_event(region, address);
    Observation note =
        with_access(host_note(event, call), region, region != nullptr ? address : 0, bytes);
    if (region == nullptr) note.array.bytes = static_cast<std::int64_t>(room);
    note.actor.act = is_target ? Act::write : Act::read;
    refuse_call(note, cudaErrorInvalidValue);
    return false;
  }

  [[nodiscard]] Extent extent() const {
    return {region->offset_of(address), region->offset_of(address + bytes)};
  }

  /// New values rest on what their source rests on.
  void note_written(Doubts doubts) const {
    region->set.add(extent());
    region->overwrite(extent(), doubts);
  }
};

/// Whether the host waits, by "API synchronization behavior" in the runtime's manual.
inline bool host_waits_for(const Transfer& transfer, const CopyEnd& to, const CopyEnd& from) {
  if (transfer.is_async) return to.region == nullptr || (to.is_on_host() && from.is_on_host());
  const auto is_device = [](const CopyEnd& end) {
    return end.region != nullptr && !end.region->is_for_host_too();
  };
  return !is_device(to) || !is_device(from);
}

/// Gives whether the copy can be spared, since it is long and a count has left gaps in the data.
inline bool count_copy(const Transfer& transfer, const CopyEnd& to, const CopyEnd& from) {
  constexpr std::size_t short_copy = std::size_t{64} << 10;
  WorkCount& work = emulator->checks.work;
  if (!work.is_on || (to.is_on_host() && from.is_on_host())) return false;
  Route route = to.region != nullptr && from.region != nullptr ? Route::pinned : Route::pageable;
  if (!to.is_on_host() && !from.is_on_host()) route = Route::on_device;
  const std::size_t bytes = transfer.width * transfer.height;
  work.copies.on_copy(route, bytes);
  // The first copies may bring in what later kernels read.
  constexpr std::uint64_t early_launches = 8;
  return work.has_gap && bytes > short_copy && emulator->launches > early_launches;
}

CopyEnd::Side side_of(const Transfer& transfer, int device_bit) {
  if (transfer.kind == cudaMemcpyDefault) return CopyEnd::Side::either;
  return (transfer.kind & device_bit) != 0 ? CopyEnd::Side::device : CopyEnd::Side::host;
}

cudaError_t copy(const Transfer& transfer) {
  if (transfer.width == 0 || transfer.height == 0) return cudaSuccess;
  const Turn gpu;
  if (!gpu->streams.exists(transfer.stream)) return fail_with(cudaErrorInvalidResourceHandle);
  const CopyEnd to(transfer, true);
  const CopyEnd from(transfer, false);
  if (to.pitch < transfer.width || from.pitch < transfer.width)
    return fail_with(cudaErrorInvalidPitchValue);
  if (!to.is_usable(side_of(transfer, 1), transfer.call) ||
      !from.is_usable(side_of(transfer, 2), transfer.call))
    return last_error;
  if (count_copy(transfer, to, from)) return cudaSuccess;

  const Queued work = gpu->streams.queue(transfer.stream);
  const auto is_silent = [&] {
    return transfer.height == 1 && std::memcmp(transfer.to, transfer.from, transfer.width) == 0;
  };
  for (const CopyEnd* end : {&from, &to}) {
    if (end->region == nullptr) continue;
    gpu->checks.streams.on_copy(*end->region, end->rows(transfer), end->is_target, work,
                                transfer.call, is_silent);
  }
  if (host_waits_for(transfer, to, from)) gpu->streams.wait_for(work.after);
  if (to.is_on_host() && !from.is_on_host()) {
    gpu->host.on_copy_to_host(*from.region, from.region->offset_of(from.address), to.address,
                              transfer.height == 1 ? to.bytes : transfer.width);
  }
  if (!to.is_on_host())
    to.note_written(from.region != nullptr ? from.region->doubts_in(from.extent()) : 0);
  move_memory([&] {
    for (std::size_t row = 0; row < transfer.height; ++row) {
      std::memmove(static_cast<char*>(transfer.to) + row * to.pitch,
                   static_cast<const char*>(transfer.from) + row * from.pitch, transfer.width);
    }
  });
  return cudaSuccess;
}

cudaError_t fill(const Transfer& transfer, int byte) {
  if (transfer.width == 0 || transfer.height == 0) return cudaSuccess;
  const Turn gpu;
  if (!gpu->streams.exists(transfer.stream)) return fail_with(cudaErrorInvalidResourceHandle);
  const CopyEnd to(transfer, true);
  if (to.pitch < transfer.width) return fail_with(cudaErrorInvalidPitchValue);
  if (!to.is_usable(CopyEnd::Side::device, transfer.call)) return last_error;
  const Queued work = gpu->streams.queue(transfer.stream);
  gpu->checks.streams.on_copy(*to.region, to.rows(transfer), true, work, transfer.call, [&] {
    return holds_only(static_cast<char*>(transfer.to), to.bytes, static_cast<std::uint8_t>(byte));
  });
  if (!transfer.is_async && to.region->is_for_host_too()) gpu->streams.wait_for(work.after);
  to.note_written(0);
  for (std::size_t row = 0; row < transfer.height; ++row)
    std::memset(static_cast<char*>(transfer.to) + row * to.pitch, byte, transfer.width);
  return cudaSuccess;
}

Stretch find_symbol(const void* symbol, const char* call) {
  const Turn gpu;
  const auto [region, address] = gpu->variables.meant_by(reinterpret_cast<Address>(symbol), false);
  if (region != nullptr && address == region->begin)
    return {region->data(), static_cast<std::size_t>(region->array.bytes), region->array.space};
  refuse_call(host_note(Event::bad_symbol, call), cudaErrorInvalidSymbol);
  return {nullptr, 0, Space::none};
}

Stretch find_allocation(const void* pointer) {
  const Turn gpu;
  const Region* region = gpu->region_at(reinterpret_cast<Address>(pointer));
  if (region == nullptr || !region->holds(reinterpret_cast<Address>(pointer), 1))
    return {nullptr, 0, Space::none};
  return {region->data(), static_cast<std::size_t>(region->array.bytes), region->array.space};
}

}  // namespace speedlab::worker

void speedlab_cuda::refuse(const char* what) {
  using namespace speedlab::worker;
  stop_with(host_note(Event::unsupported, what));
}

// NOLINTBEGIN(readability-identifier-naming): the names are CUDA's.
extern "C" {
using namespace speedlab::worker;

cudaError_t cudaPeekAtLastError() { return last_error; }
cudaError_t cudaGetLastError() { return std::exchange(last_error, cudaSuccess); }

/// The same on every machine, since programs choose their sizes by it. They may allocate more.
cudaError_t cudaMemGetInfo(std::size_t* free, std::size_t* total) {
  *total = std::size_t{2} << 30;
  *free = *total - std::min(Turn()->allocations.live_bytes(), *total / 16 * 15);
  return cudaSuccess;
}

cudaError_t cudaHostRegister(void* pointer, std::size_t bytes, unsigned) {
  const Turn gpu;
  if (pointer == nullptr || bytes == 0) return fail_with(cudaErrorInvalidValue);
  if (gpu->region_at(reinterpret_cast<Address>(pointer)) != nullptr)
    return fail_with(cudaErrorHostMemoryAlreadyRegistered);
  gpu->variables.add_registered(pointer, bytes);
  return cudaSuccess;
}

cudaError_t cudaHostUnregister(void* pointer) {
  const Turn gpu;
  Region* region = gpu->variables.find(reinterpret_cast<Address>(pointer), false);
  if (region == nullptr || region->array.space != Space::pinned)
    return fail_with(cudaErrorHostMemoryNotRegistered);
  gpu->streams.wait_for_all();
  gpu->variables.remove(*region);
  return cudaSuccess;
}
}
// NOLINTEND(readability-identifier-naming)
// NOLINTEND(misc-definitions-in-headers)
