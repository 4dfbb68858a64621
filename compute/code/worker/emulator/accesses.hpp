// Judges each access of a kernel to global or shared memory, just before it is made.
#pragma once

#include <initializer_list>

#include "compute/code/worker/emulator/host_memory.hpp"
#include "compute/code/worker/emulator/ordering.hpp"
#include "compute/code/worker/emulator/sites.hpp"

namespace speedlab::worker {

/// A read of unset memory waits for the end of the launch, since a race may explain it.
class UnsetReads {
 public:
  void add(std::uint32_t site, const Request& request, const Thread& thread) {
    if (count_ == most || !is_news(Event::unset, site)) return;
    all_[count_++] = {site, request.drawn(note_of(Event::unset, thread), thread)};
  }

  void send() {
    for (int index = 0; index < count_; ++index) {
      if (!sites[all_[index].site].has_race) send_note(all_[index].note);
    }
    count_ = 0;
  }

 private:
  static constexpr int most = 32;

  struct Entry {
    std::uint32_t site = 0;
    Observation note;
  };

  Entry all_[most];
  int count_ = 0;
};

inline UnsetReads unset_reads;

class Access {
 public:
  Access(const Request& request, Thread& thread, std::uint32_t site)
      : request_(request), thread_(thread), region_(thread.region), site_(site) {}

  /// False if it cannot be made, and so ends the thread.
  bool begin() {
    if (region_ == nullptr) return refuse(is_mapped() ? Event::host_pointer : Event::wild_pointer);
    if (region_->is_freed) return refuse(Event::freed);
    if (!region_->holds(thread_.cell, thread_.bytes)) {
      refuse(Event::out_of_bounds);
      // Only an allocation has spare room for a stray write.
      const bool harms =
          act_of(thread_.touch) != Act::read && allocations.find(thread_.cell) == nullptr;
      return !harms && region_->is_near(thread_.cell, thread_.bytes) && is_mapped();
    }
    if ((thread_.cell & (thread_.width - 1)) != 0) return refuse(Event::misaligned);
    const bool writes = act_of(thread_.touch) != Act::read;
    if (region_->array.space == Space::constant) return !writes || refuse(Event::constant_write);
    if (region_->is_for_host_too()) note_busy(*region_, thread_.cell, thread_.bytes, writes);
    if (region_->is_shared() && region_->block_serial != grid.block_serial) {
      region_->block_serial = grid.block_serial;
      std::memset(region_->data(), unset_byte, region_->array.bytes);
    }
    compare();
    return true;
  }

  /// Two threads may store the same value: all of a block its result, or any thread a flag.
  void end() {
    if (rival_gap_ == Gap::ordered) return;
    const std::uint64_t after = value();
    const bool is_flag = after <= 1 || after == ~std::uint64_t{0} >> (64 - 8 * thread_bytes_);
    if (after == before_ && (rival_gap_ != Gap::other_block || is_flag)) return;
    sites[site_].has_race = true;
    if (is_news(Event::race, site_, rival_.site)) send_note(held_race);
  }

 private:
  [[nodiscard]] bool is_mapped() const {
    unsigned char resident = 0;
    const Address page = thread_.cell & -static_cast<Address>(getpagesize());
    return mincore(reinterpret_cast<void*>(page), 1, &resident) == 0;  // NOLINT(*-int-to-ptr)
  }

  [[nodiscard]] std::uint64_t value() const {
    std::uint64_t bits = 0;
    std::memcpy(&bits, data_, thread_bytes_);
    return bits;
  }

  bool refuse(Event event) {
    if (!is_news(event, site_)) return false;
    const Observation note = note_of(event, thread_);
    send_note(region_ != nullptr ? request_.drawn(note, thread_)
                                 : with_access(note, nullptr, thread_.cell, thread_.bytes));
    return false;
  }

  /// In global memory, volatile is how a flag is passed, unless it is added to.
  [[nodiscard]] Record::Kind kind() const {
    if (thread_.touch == Touch::atomic) return Record::atomic;
    if (region_->is_shared()) return Record::plain;
    if (thread_.touch == Touch::volatile_read) return Record::volatile_read;
    const bool is_flag = thread_.touch == Touch::volatile_write && !thread_.has_just_read;
    return is_flag ? Record::atomic : Record::plain;
  }

  void compare() {
    const auto offset = static_cast<std::int64_t>(thread_.cell - region_->begin);
    const bool is_store =
        act_of(thread_.touch) == Act::write ||
        (thread_.touch == Touch::atomic && thread_.atomic == speedlab_cuda::Atomic::store);
    if (!is_store && !grid.has_lost_work && region_->is_unset(offset, thread_.bytes))
      unset_reads.add(site_, request_, thread_);

    region_->need_cells(((offset | thread_.bytes) & 3) == 0 ? 2 : 0);
    const Record own{(grid.block_serial + thread_.rank) & 0xFFFFFFFU, grid.clock & 0x1FFFFFU,
                     site_ & 0x1FFFU, kind() & 3U};
    Cell* cell = region_->cells + (offset >> region_->cell_shift);
    for (const Cell* last = cell + (thread_.bytes >> region_->cell_shift); cell < last; ++cell) {
      if (is_store && own.kind == Record::plain) {
        compare_write(*cell, own);
      } else {
        compare_other(*cell, own);
      }
    }
    if (own.kind != Record::plain) thread_.acquired = grid.clock + 1;
  }

  void compare_write(Cell& cell, Record own) {
    const Gap gap = gap_to(cell.write, thread_);
    const Record before = cell.write;
    cell.write = own;
    for (const Record other : {cell.latest, cell.farthest}) {
      if (gap_to(other, thread_) != Gap::ordered) {
        report(other, act_in(other));
        return;
      }
    }
    if (gap == Gap::ordered) return;
    // Whether it changes the cell is known only afterwards.
    rival_ = before;
    rival_gap_ = gap;
    data_ = region_->data() + (thread_.cell - region_->begin);
    thread_bytes_ = thread_.bytes < 8 ? thread_.bytes : 8;
    before_ = value();
    held_race = race_note(before, Act::write);
  }

  void compare_other(Cell& cell, Record own) {
    if (gap_to(cell.write, thread_) != Gap::ordered) report(cell.write, Act::write);
    const Gap gaps[]{gap_to(cell.latest, thread_), gap_to(cell.farthest, thread_)};
    if (gaps[0] != Gap::ordered && clash(own, cell.latest))
      report(cell.latest, act_in(cell.latest));
    if (gaps[1] != Gap::ordered && clash(own, cell.farthest))
      report(cell.farthest, act_in(cell.farthest));
    if (gaps[0] > gaps[1]) cell.farthest = cell.latest;
    cell.latest = own;
  }

  static Act act_in(Record other) { return other.kind == Record::atomic ? Act::atomic : Act::read; }

  static bool clash(Record one, Record other) {
    if (one.kind == Record::plain) return other.kind == Record::atomic && !sites[one.site].is_peek;
    return one.kind == Record::atomic && other.kind == Record::plain && !sites[other.site].is_peek;
  }

  [[nodiscard]] Observation race_note(Record other, Act act) const {
    Observation note = request_.drawn(note_of(Event::race, thread_), thread_);
    note.other = actor_of(other.serial, sites[other.site].place, act);
    return note;
  }

  void report(Record other, Act act) {
    sites[site_].has_race = sites[other.site].has_race = true;
    if (is_news(Event::race, site_, other.site)) send_note(race_note(other, act));
  }

  const Request& request_;
  Thread& thread_;
  Region* region_;
  std::uint32_t site_;

  Record rival_{};
  Gap rival_gap_ = Gap::ordered;
  const char* data_ = nullptr;
  std::uint32_t thread_bytes_ = 0;
  std::uint64_t before_ = 0;
  static inline Observation held_race;
};

}  // namespace speedlab::worker
