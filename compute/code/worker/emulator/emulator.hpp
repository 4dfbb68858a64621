// The emulated GPU, with all its parts.
#pragma once

#include "compute/code/worker/emulator/allocations.hpp"
#include "compute/code/worker/emulator/checks/host_check.hpp"
#include "compute/code/worker/emulator/device_heap.hpp"
#include "compute/code/worker/emulator/grid_run.hpp"
#include "compute/code/worker/emulator/host_blocks.hpp"
#include "compute/code/worker/emulator/strays.hpp"

namespace speedlab::worker {

struct Emulator {
  Emulator(double seconds, double patience, std::size_t most_bytes)
      : allocations(most_bytes, host_map), grids{checks, places, TimeLimit(seconds, patience)} {}

  Reporter reporter;
  Places places;
  Streams streams;
  AddressMap host_map{host_map_address};
  Allocations allocations;
  Variables variables{host_map};
  Kernels kernels;
  HostBlocks host_blocks;
  DeviceHeap heap{allocations};
  Checks checks{{reporter, places, streams}};
  HostCheck host{checks, host_map};
  Strays strays{reporter};
  GridTools grids;

  std::recursive_mutex mutex;  ///< The host's threads take turns in CUDA's calls.
  std::uint64_t launches = 0;
  std::int64_t blocks = 0;  ///< Of the kernels that can be watched.
  bool has_given_times = false;
  std::size_t digest = 0;

  /// For a trial, after each launch. What a kernel prints cannot be compared, and so differs.
  void add_to_digest(const Launch& launch) {
    std::size_t sum = launch.kernel->code.prints ? *grids.trial_word : 0;
    const auto add = [&](const Region& region) {
      sum += std::hash<std::string_view>()(
          {region.data(), static_cast<std::size_t>(region.array.bytes)});
    };
    for (const Region* region : allocations.live()) add(*region);
    for (const Region& region : variables.all()) add(region);
    digest = digest * 31 + sum;
  }

  [[nodiscard]] Region* region_at(Address address) {
    Region* allocated = allocations.find(address);
    return allocated != nullptr ? allocated : variables.find(address, false);
  }

  /// What is sent once a call of `solve`, or the program, has ended.
  void send_totals() {
    checks.unset.send();
    checks.trail.send();
    checks.costs.send();
    checks.work.send();
    Observation note;
    note.event = Event::coverage;
    note.numbers[0] = static_cast<std::int64_t>(launches);
    note.numbers[1] = blocks;
    note.numbers[2] = grids.watched_blocks;
    note.numbers[3] = has_given_times ? 1 : 0;
    note.numbers[4] = static_cast<std::int64_t>(digest);
    send_note(note);
  }
};

/// It is made before the program's globals, and never destroyed, since theirs may call CUDA.
inline Emulator* emulator = nullptr;

/// Held by each call from the host.
class Turn {
 public:
  Turn() : lock_(emulator->mutex) { ++depth_in_emulator; }
  Turn(const Turn&) = delete;
  Turn& operator=(const Turn&) = delete;
  ~Turn() { --depth_in_emulator; }

  Emulator* operator->() const { return emulator; }

 private:
  std::scoped_lock<std::recursive_mutex> lock_;
};

}  // namespace speedlab::worker
