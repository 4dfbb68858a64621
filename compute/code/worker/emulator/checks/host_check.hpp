// What the host does with the GPU's memory, and with what it has copied from there.
#pragma once

#include "compute/code/worker/emulator/checks/checks.hpp"

namespace speedlab::worker {

class HostCheck {
 public:
  HostCheck(Checks& checks, const AddressMap& map) : checks_(checks), map_(map) {}

  /// A quick test, for an access to managed or pinned memory that can be no fault.
  [[nodiscard]] bool is_plain(const Region& region, Address address, std::size_t bytes,
                              bool writes) const {
    const auto* data = reinterpret_cast<const char*>(address);  // NOLINT(*-int-to-ptr)
    return region.is_for_host_too() && region.holds(address, bytes) &&
           checks_.context.streams.is_idle() && region.doubts == 0 &&
           (writes || !holds_pattern(data, region.offset_of(address), 1, region.pattern));
  }

  void on_access(Region& region, Address address, std::size_t bytes, bool writes,
                 Address instruction) {
    const auto report = [&](Event event) {
      if (!checks_.context.reporter.is_news(event, instruction, 1)) return;
      Observation note = with_access(host_note(event), &region, address, bytes);
      note.actor.act = writes ? Act::write : Act::read;
      send_note(note);
    };
    const std::int64_t offset = region.offset_of(address);
    const auto length = static_cast<std::int64_t>(bytes);
    if (!region.is_for_host_too() || !region.holds(address, bytes)) {
      report(region.is_for_host_too() ? stray_event(&region, address) : Event::device_pointer);
      if (!region.is_near(address, bytes)) give_up(Cause::checker_stop, 0);
      return;
    }
    if (!checks_.context.streams.is_idle())
      checks_.streams.on_host_access(region, offset, length, writes, instruction);
    // Once the host writes over a doubtful value, it is taken to set them all anew.
    if (const Doubts doubts = region.doubts_in({offset, offset + length})) {
      if (!writes) checks_.unset.convict(doubts);
      region.overwrite(region.doubtful, 0);
    }
    if (writes || checks_.context.reporter.has_lost_work) return;
    // A read of the whole array, as by a copy, does no harm yet.
    if (bytes <= 16 && checks_.unset.is_unset(region, offset, length)) report(Event::unset);
  }

  /// Copying unset or doubtful values back does no harm until the host reads them.
  void on_copy_to_host(const Region& from, std::int64_t offset, Address target, std::size_t bytes) {
    forget(target, bytes);
    if (checks_.context.reporter.has_lost_work) return;
    const std::int64_t last = offset + static_cast<std::int64_t>(bytes);
    bool has_unset = false;
    if (!from.set.covers({offset, last})) {
      for (std::int64_t at = (offset + 3) / 4 * 4; at + 4 <= last && !has_unset; at += 4) {
        has_unset = std::memcmp(from.data() + at, &from.pattern, 4) == 0 &&
                    checks_.unset.is_unset(from, at, 4);
      }
    }
    const Doubts doubts = from.doubts_in({offset, last});
    if (!has_unset && doubts == 0) return;
    if (copies_.size() == most_copies) forget(copies_.front().begin, 1);
    Observation note = with_access(host_note(Event::unset_copy), &from, from.begin + offset, bytes);
    note.numbers[0] =
        holds_pattern(from.data() + offset, offset, last - offset, from.pattern) ? 1 : 0;
    // Pinned and registered memory is marked for good.
    const bool marks = !map_.is_marked(target);
    copies_.push_back({target, bytes, marks, doubts, has_unset, from.pattern, note});
    has_copies = true;
    if (marks) map_.open(target, bytes);
    if (marks) map_.mark(target, bytes);
  }

  /// Of a long read, all counts only if it `is_used`, as by saving it, and is not just copied.
  void on_read_of_copy(Address address, std::size_t bytes, bool is_used) {
    for (Copy& copy : copies_) {
      if (address - copy.begin >= copy.bytes) continue;
      checks_.unset.convict(copy.doubts);
      if (copy.has_unset) {
        const std::optional<Address> word = unset_word_in(copy, address, is_used ? bytes : 1);
        if (!word) return;
        copy.note.other.stack = present_stack();
        copy.note.offset += static_cast<std::int64_t>(std::max(*word, address) - copy.begin);
        copy.note.width = bytes <= 16 ? static_cast<std::int64_t>(bytes) : 1;
        checks_.context.reporter.send_once(copy.note);
      }
      forget(address, 1);
      return;
    }
  }

  void forget(Address address, std::size_t bytes) {
    const auto overlaps = [&](const Copy& copy) {
      return address < copy.begin + copy.bytes && copy.begin < address + bytes;
    };
    for (const Copy& copy : copies_) {
      if (copy.has_marks && overlaps(copy)) map_.mark(copy.begin, copy.bytes, false);
    }
    copies_.erase(std::remove_if(copies_.begin(), copies_.end(), overlaps), copies_.end());
    has_copies = !copies_.empty();
  }

  std::atomic<bool> has_copies = false;

 private:
  static constexpr std::size_t most_copies = 8;

  struct Copy {
    Address begin;
    std::size_t bytes;
    bool has_marks;
    Doubts doubts;
    bool has_unset;
    std::uint32_t pattern;
    Observation note;
  };

  static std::optional<Address> unset_word_in(const Copy& copy, Address address,
                                              std::size_t bytes) {
    const Address end = copy.begin + copy.bytes;
    const Address phase = (address - copy.begin + copy.note.offset) % 4;
    for (Address word = address - phase; word < address + bytes && word + 4 <= end; word += 4) {
      const auto* data = reinterpret_cast<const char*>(word);  // NOLINT(*-int-to-ptr)
      if (word >= copy.begin && holds_pattern(data, 0, 4, copy.pattern)) return word;
    }
    return std::nullopt;
  }

  Checks& checks_;
  const AddressMap& map_;
  std::vector<Copy> copies_;
};

}  // namespace speedlab::worker
