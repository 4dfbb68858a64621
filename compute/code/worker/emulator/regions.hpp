// The memory that a kernel may use: allocations, and the program's device and shared variables.
#pragma once

#include <sys/mman.h>

#include "compute/code/worker/emulator/extremes.hpp"
#include "compute/code/worker/emulator/reporting.hpp"

namespace speedlab::worker {

/// One access, as later ones are compared with it.
struct Record {
  enum Kind : std::uint8_t { none, plain, atomic, volatile_read };

  std::uint64_t serial : 28;
  std::uint64_t tick : 21;
  std::uint64_t site : 13;
  std::uint64_t kind : 2;
};

/// What is remembered of a word: its last plain write, and two of the other accesses.
struct Cell {
  Record write;
  Record latest;
  Record farthest;
};

constexpr std::uint8_t unset_byte = 0xA5;

/// With the data themselves and the host's copy, this stays under 500 MiB.
constexpr std::size_t most_cell_bytes = std::size_t{320} << 20;
inline std::size_t all_cell_bytes = 0;

[[noreturn]] inline void stop_for_size() { stop_with(own_note(Event::too_large)); }

inline void* map_zeros(std::size_t bytes, int access = PROT_READ | PROT_WRITE) {
  void* memory = mmap(nullptr, bytes, access, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory == MAP_FAILED) stop_for_size();
  return memory;
}

struct Region {
  Array array;
  Address begin;
  Address reach;  ///< How far outside it an access harms nothing.
  bool is_freed;
  std::uint8_t poison;
  /// Outside these offsets, the host has set nothing.
  std::int64_t first_set;
  std::int64_t last_set;
  Cell* cells;
  int cell_shift;              ///< 2 for a cell to each word, until a narrower access comes.
  std::uint32_t block_serial;  ///< Of the block whose shared memory it is.
  /// The host must wait for the GPU before it touches these bytes, unless it has since.
  std::uint64_t busy_since_wait;
  std::int64_t first_busy;
  std::int64_t last_busy;
  bool gpu_writes;
  Stack busy_from;

  // NOLINTNEXTLINE(*-int-to-ptr)
  [[nodiscard]] char* data() const { return reinterpret_cast<char*>(begin); }
  [[nodiscard]] bool is_shared() const { return array.space == Space::shared; }
  [[nodiscard]] bool is_for_host_too() const {
    return array.space == Space::managed || array.space == Space::pinned;
  }
  [[nodiscard]] bool holds(Address address, std::size_t bytes) const {
    const auto size = static_cast<std::size_t>(array.bytes);
    return !is_freed && address - begin <= size && bytes <= size - (address - begin);
  }
  [[nodiscard]] bool is_near(Address address, std::size_t bytes) const {
    return !is_freed && address + reach >= begin && address + bytes <= begin + array.bytes + reach;
  }

  void note_set(Address address, std::size_t bytes) {
    const auto first = static_cast<std::int64_t>(address - begin);
    const auto last = first + static_cast<std::int64_t>(bytes);
    if (first < first_set || last_set == 0) first_set = first;
    raise_to(last_set, last);
  }

  /// The value counts too, since the compiler hides a few writes, such as a call's of its result.
  [[nodiscard]] bool is_unset(std::int64_t offset, std::size_t bytes) const {
    if (offset >= first_set && offset < last_set) return false;
    if (!holds_only(data() + offset, bytes, poison)) return false;
    if (cells == nullptr) return true;
    const Cell& cell = cells[offset >> cell_shift];
    const auto is_write = [&](Record record, Record::Kind kind) {
      return record.kind == kind && (!is_shared() || record.serial >= grid.block_serial);
    };
    return !is_write(cell.write, Record::plain) && !is_write(cell.latest, Record::atomic);
  }

  void forget_cells() {
    if (cells == nullptr) return;
    munmap(cells, cell_bytes(cell_shift));
    all_cell_bytes -= cell_bytes(cell_shift);
    cells = nullptr;
  }

  void need_cells(int shift) {
    if (cells != nullptr && cell_shift <= shift) return;
    all_cell_bytes += cell_bytes(shift);
    if (all_cell_bytes > most_cell_bytes) stop_for_size();
    auto* finer = static_cast<Cell*>(map_zeros(cell_bytes(shift)));
    for (std::int64_t index = 0; cells != nullptr && index <= array.bytes >> shift; ++index) {
      const Cell& cell = cells[index >> (cell_shift - shift)];
      if (cell.write.kind != Record::none || cell.latest.kind != Record::none) finer[index] = cell;
    }
    forget_cells();
    cells = finer;
    cell_shift = shift;
  }

 private:
  [[nodiscard]] std::size_t cell_bytes(int shift) const {
    return ((array.bytes >> shift) + 1) * sizeof(Cell);
  }
};

/// Each allocation lies in the middle of a slot of its own, so an address names its array, and even
/// a wild index seldom lands in another.
class Allocations {
 public:
  [[nodiscard]] Region* find(Address address) {
    const Address slot = (address - base_) >> slot_shift;
    return slot < used_ ? &all_[slot] : nullptr;
  }

  Region& allocate(Space space, std::size_t bytes) {
    if (base_ == 0) base_ = reinterpret_cast<Address>(map_zeros(slots << slot_shift, PROT_NONE));
    live_bytes_ += bytes;
    if (bytes > most_bytes || live_bytes_ > most_bytes) stop_for_size();
    // A freed slot is used again as late as can be.
    for (std::size_t tries = 0; used_ == slots && !all_[next_].is_freed;
         next_ = (next_ + 1) % slots) {
      if (++tries == slots) stop_for_size();
    }
    Region& region = all_[next_] = {};
    region.array = {space, -1, static_cast<std::int64_t>(bytes), host_stack(), {}};
    region.begin = base_ + (next_ << slot_shift) + (Address{1} << (slot_shift - 1));
    region.reach = reach;
    region.poison = unset_byte;
    if (mprotect(region.data() - reach, bytes + 2 * reach, PROT_READ | PROT_WRITE) != 0)
      stop_for_size();
    std::memset(region.data(), unset_byte, bytes);
    if (used_ < slots) ++used_;
    next_ = (next_ + 1) % slots;
    return region;
  }

  void release(Region& region) {
    region.forget_cells();
    region.is_freed = true;
    live_bytes_ -= region.array.bytes;
    // NOLINTNEXTLINE(bugprone-unused-return-value): if it fails, the pages only stay in use.
    static_cast<void>(mmap(region.data() - reach, region.array.bytes + 2 * reach, PROT_NONE,
                           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED, -1, 0));
  }

 private:
  static constexpr std::size_t slots = 4096;
  static constexpr int slot_shift = 30;
  static constexpr std::size_t reach = std::size_t{64} << 10;
  static constexpr std::size_t most_bytes = std::size_t{256} << 20;

  Address base_;
  std::size_t used_;
  std::size_t next_;
  std::size_t live_bytes_;
  Region all_[slots];
};

inline Allocations allocations;

/// Describes an access to a region.
inline Observation with_access(Observation note, const Region* region, Address address,
                               std::size_t bytes) {
  if (region != nullptr) note.array = region->array;
  note.offset = static_cast<std::int64_t>(address - (region != nullptr ? region->begin : 0));
  note.width = static_cast<std::int64_t>(bytes);
  return note;
}

}  // namespace speedlab::worker
