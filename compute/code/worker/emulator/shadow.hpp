// What is remembered of the words that watched threads have touched, and of those threads.
#pragma once

#include "compute/code/worker/emulator/threads.hpp"

namespace speedlab::worker {

using Tick = std::uint32_t;  ///< A block's clock moves on at each barrier and fence.

/// One access, as later ones are compared with it.
struct Record {
  static constexpr std::uint32_t most_serial = (1 << 26) - 1;
  static constexpr Tick most_tick = (1 << 20) - 1;

  std::uint64_t serial : 26;  ///< Each watched thread has one, from 1. With 0 there was no access.
  std::uint64_t tick : 20;
  std::uint64_t site : 16;
  std::uint64_t is_silent : 1;  ///< It wrote what the cell held already.
  std::uint64_t is_flag : 1;    ///< A volatile write that tells others of finished work.
};

/// A word's last write that was not atomic, and two of the other accesses since.
struct Cell {
  Record write;
  Record latest;
  Record farthest;
};

struct WatchedThreads {
  std::uint32_t first_serial;
  std::uint32_t launch;  ///< In the shadow's list.
  std::int64_t block;
  Tick grid_barrier = 0;      ///< Its latest.
  bool is_cut_short = false;  ///< Its later fences were not seen.
};

/// Cells come in granules, as they are needed. When those run out, all is forgotten.
class Shadow {
 public:
  /// The cells of up to one granule's bytes.
  struct Cells {
    Cell* first;
    Cell* last;
    [[nodiscard]] Cell* begin() const { return first; }
    [[nodiscard]] Cell* end() const { return last; }
  };

  static constexpr std::int64_t granule_bytes = 128;

  /// Calls `visit` with the cell of each word, or of each byte once a narrower access has come.
  template <class Visit>
  void touch(Region& region, std::int64_t offset, std::int64_t bytes, const Visit& visit) {
    const bool is_narrow = ((offset | bytes) & 3) != 0;
    for (const std::int64_t end = offset + bytes; offset < end;) {
      const std::int64_t stop = std::min(end, (offset / granule_bytes + 1) * granule_bytes);
      for (Cell& cell : cells_in(granule_for(region, offset, is_narrow), offset, stop)) visit(cell);
      offset = stop;
    }
  }

  /// Likewise with the offset, for those cells that there are, until `visit` gives true.
  template <class Visit>
  [[nodiscard]] bool find(const Region& region, std::int64_t offset, std::int64_t end,
                          const Visit& visit) const {
    if (region.granules == nullptr || region.generation != generation_) return false;
    while (offset < end) {
      const std::int64_t stop = std::min(end, (offset / granule_bytes + 1) * granule_bytes);
      const Address granule = region.granules[offset / granule_bytes];
      for (const Cell& cell : granule != 0 ? cells_in(granule, offset, stop) : Cells{}) {
        if (visit(cell, offset)) return true;
        offset += (granule & has_byte_cells) != 0 ? 1 : 4;
      }
      offset = stop;
    }
    return false;
  }

  void begin_launch(const Launch& launch) {
    constexpr std::size_t most_blocks = 400'000;
    const bool is_full = next_serial_ > Record::most_serial / 2 || blocks_.size() > most_blocks ||
                         launches_.size() > most_blocks / 4;
    if (is_full || (used_ > pool_bytes / 2 && !launch.work.has_rivals)) forget_cells();
    if (is_full) {
      blocks_.clear();
      launches_.clear();
      next_serial_ = 1;
    }
    launch_serial_ = next_serial_;
  }

  /// Gives its place in the list.
  std::size_t add_block(const Block& block) {
    if (next_serial_ == launch_serial_) launches_.push_back(*block.launch);
    blocks_.push_back(
        {next_serial_, static_cast<std::uint32_t>(launches_.size() - 1), block.number});
    next_serial_ += static_cast<std::uint32_t>(block.threads.size());
    return blocks_.size() - 1;
  }

  [[nodiscard]] WatchedThreads& block_at(std::size_t index) { return blocks_[index]; }

  [[nodiscard]] const WatchedThreads& block_of(Record record) const {
    const auto is_later = [](std::uint64_t serial, const WatchedThreads& block) {
      return serial < block.first_serial;
    };
    return *(std::upper_bound(blocks_.begin(), blocks_.end(), record.serial, is_later) - 1);
  }

  [[nodiscard]] const LaunchFacts& launch_of(Record record) const {
    return launches_[block_of(record).launch];
  }

  [[nodiscard]] bool is_of_this_launch(Record record) const {
    return record.serial >= launch_serial_;
  }

  /// It grows whenever cells are forgotten.
  [[nodiscard]] std::uint64_t generation() const { return generation_; }

 private:
  static constexpr std::size_t pool_bytes = std::size_t{192} << 20;
  static constexpr Address has_byte_cells = 1;

  static Cells cells_in(Address granule, std::int64_t offset, std::int64_t stop) {
    const int shift = (granule & has_byte_cells) != 0 ? 0 : 2;
    auto* cells = reinterpret_cast<Cell*>(granule & ~has_byte_cells);  // NOLINT(*-int-to-ptr)
    return {cells + ((offset % granule_bytes) >> shift),
            cells + (((stop - 1) % granule_bytes) >> shift) + 1};
  }

  void forget_cells() {
    ++generation_;
    used_ = 0;
  }

  Address granule_for(Region& region, std::int64_t offset, bool is_narrow) {
    if (region.granules != nullptr && region.generation == generation_) {
      const Address granule = region.granules[offset / granule_bytes];
      if (granule != 0 && (!is_narrow || (granule & has_byte_cells) != 0)) return granule;
    }
    return new_granule(region, offset, is_narrow);
  }

  [[gnu::noinline]] Address new_granule(Region& region, std::int64_t offset, bool is_narrow) {
    const std::size_t count = is_narrow ? granule_bytes : granule_bytes / 4;
    if (used_ + count * sizeof(Cell) > pool_bytes) forget_cells();
    if (region.granules == nullptr || region.generation != generation_) {
      region.forget_shadow();
      region.generation = generation_;
      region.granules = static_cast<Address*>(std::calloc(
          static_cast<std::size_t>(region.array.bytes / granule_bytes) + 1, sizeof(Address)));
      if (region.granules == nullptr) stop_for_size();
    }
    Address& granule = region.granules[offset / granule_bytes];
    const auto* words = reinterpret_cast<const Cell*>(granule);  // NOLINT(*-int-to-ptr)
    auto* cells = reinterpret_cast<Cell*>(pool_ + used_);
    used_ += count * sizeof(Cell);
    for (std::size_t index = 0; index < count; ++index)
      cells[index] = words != nullptr ? words[index / 4] : Cell{};
    return granule = reinterpret_cast<Address>(cells) | (is_narrow ? has_byte_cells : 0);
  }

  char* pool_ = static_cast<char*>(map_zeros(pool_bytes));
  std::size_t used_ = 0;
  std::uint64_t generation_ = 1;
  std::uint32_t next_serial_ = 1;
  std::uint32_t launch_serial_ = 1;
  std::vector<WatchedThreads> blocks_;
  std::vector<LaunchFacts> launches_;
};

}  // namespace speedlab::worker
