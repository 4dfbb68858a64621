// Judges what the host does with the GPU's memory, and with what it has copied from there.
#pragma once

#include "compute/code/worker/emulator/variables.hpp"

namespace speedlab::worker {

/// Counts the calls that wait for the GPU. Any of them is taken to wait for all streams.
inline std::uint64_t waits = 1;

/// The GPU's work on managed or pinned memory, which a real one would not have finished yet.
inline void note_busy(Region& region, Address address, std::size_t bytes, bool writes) {
  const auto first = static_cast<std::int64_t>(address - region.begin);
  const auto last = first + static_cast<std::int64_t>(bytes);
  const bool is_first = region.busy_since_wait != waits || (writes && !region.gpu_writes);
  if (is_first) {
    region.busy_since_wait = waits;
    region.gpu_writes = writes;
    region.busy_from = grid.is_running ? grid.launched_at : host_stack();
  } else if (writes != region.gpu_writes) {
    return;
  }
  if (is_first || first < region.first_busy) region.first_busy = first;
  if (is_first || last > region.last_busy) region.last_busy = last;
}

/// Copying unset memory back does no harm until the host reads it.
class UnsetCopies {
 public:
  void add(const Region& from, Address source, Address target, std::size_t bytes) {
    forget(target, bytes);
    const auto first = static_cast<std::int64_t>(source - from.begin);
    const auto last = first + static_cast<std::int64_t>(bytes);
    if (grid.has_lost_work || (first >= from.first_set && last <= from.last_set)) return;
    std::int64_t words = 0;
    std::int64_t unset = 0;
    for (std::int64_t at = first; at + 4 <= last; at += 4, ++words)
      unset += from.is_unset(at, 4) ? 1 : 0;
    if (unset == 0) return;
    const Observation note = with_access(host_note(Event::unset_copy), &from, source, bytes);
    if (unset == words) {
      send_host_note(note);
      return;
    }
    if (count_ < most) all_[count_++] = {target, bytes, note};
  }

  void forget(Address address, std::size_t bytes) {
    for (int index = count_ - 1; index >= 0; --index) {
      const Copy& copy = all_[index];
      if (address < copy.begin + copy.bytes && copy.begin < address + bytes)
        all_[index] = all_[--count_];
    }
  }

  void check_read(Address address, std::size_t bytes) {
    for (int index = 0; index < count_ && bytes >= 4; ++index) {
      Copy& copy = all_[index];
      const auto* data = reinterpret_cast<const char*>(address);  // NOLINT(*-int-to-ptr)
      if (address - copy.begin >= copy.bytes || !holds_only(data, bytes, unset_byte)) continue;
      copy.note.other.stack = host_stack();
      copy.note.offset += static_cast<std::int64_t>(address - copy.begin);
      copy.note.width = static_cast<std::int64_t>(bytes);
      send_host_note(copy.note);
      forget(address, 1);
      return;
    }
  }

  [[nodiscard]] bool is_empty() const { return count_ == 0; }

 private:
  static constexpr int most = 8;

  struct Copy {
    Address begin = 0;
    std::size_t bytes = 0;
    Observation note;
  };

  Copy all_[most];
  int count_ = 0;
};

inline UnsetCopies unset_copies;

[[gnu::noinline]] inline void judge_host_access(Region& region, Address address, std::size_t bytes,
                                                bool writes, Address instruction) {
  const auto offset = static_cast<std::int64_t>(address - region.begin);
  const auto fault = [&](Event event) {
    if (!is_news(event, 1, instruction)) return;
    Observation note = with_access(host_note(event), &region, address, bytes);
    note.actor.act = writes ? Act::write : Act::read;
    if (event == Event::unsynchronised) note.other.stack = region.busy_from;
    send_note(note);
  };
  if (!region.is_for_host_too() || !region.holds(address, bytes)) {
    Event event = region.is_freed ? Event::freed : Event::out_of_bounds;
    if (!region.is_for_host_too()) event = Event::device_pointer;
    fault(event);
    if (!region.is_near(address, bytes)) give_up(Cause::checker_stop, 0);
    if (writes && region.holds(address, bytes)) region.note_set(address, bytes);
    return;
  }
  if (region.busy_since_wait == waits && (writes || region.gpu_writes) &&
      offset >= region.first_busy && offset < region.last_busy) {
    fault(Event::unsynchronised);
  }
  if (writes) {
    region.note_set(address, bytes);
  } else if (!grid.has_lost_work && bytes >= 4 && region.is_unset(offset, bytes)) {
    fault(Event::unset);
  }
}

inline void host_access(Address address, std::size_t bytes, bool writes, Address instruction) {
  Region* region = allocations.find(address);
  if (region == nullptr && variables.may_be_on_device(address))
    region = variables.find(address, false);
  if (!writes && !unset_copies.is_empty()) unset_copies.check_read(address, bytes);
  if (region != nullptr) judge_host_access(*region, address, bytes, writes, instruction);
}

}  // namespace speedlab::worker
