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
           (writes || bytes < 4 || !holds_only(data, 4, region.poison));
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
    // The host is taken to set an array anew, once it writes to it.
    if (!writes) checks_.unset.convict(region.doubts);
    region.doubts = 0;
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
    if (offset < from.first_set || last > from.last_set) {
      for (std::int64_t at = offset; at + 4 <= last && !has_unset; at += 4) {
        has_unset = static_cast<std::uint8_t>(from.data()[at]) == from.poison &&
                    checks_.unset.is_unset(from, at, 4);
      }
    }
    if (!has_unset && from.doubts == 0) return;
    if (copies_.size() == most_copies) forget(copies_.front().begin, 1);
    const bool is_all_unset = holds_only(from.data() + offset, bytes, from.poison);
    // Pinned and registered memory is marked for good.
    const bool marks = !map_.is_marked(target);
    copies_.push_back(
        {target, bytes, marks, from.doubts, has_unset, is_all_unset, from.poison,
         with_access(host_note(Event::unset_copy), &from, from.begin + offset, bytes)});
    has_copies = true;
    if (marks) map_.open(target, bytes);
    if (marks) map_.mark(target, bytes);
  }

  void on_read_of_copy(Address address, std::size_t bytes) {
    for (Copy& copy : copies_) {
      if (address - copy.begin >= copy.bytes) continue;
      checks_.unset.convict(copy.doubts);
      const auto* data = reinterpret_cast<const char*>(address);  // NOLINT(*-int-to-ptr)
      if (copy.has_unset && ((bytes < 4 && !copy.is_all_unset) ||
                             !holds_only(data, std::min<std::size_t>(bytes, 16), copy.poison))) {
        return;
      }
      copy.note.numbers[0] = copy.is_all_unset ? 1 : 0;
      copy.note.other.stack = present_stack();
      copy.note.offset += static_cast<std::int64_t>(address - copy.begin);
      copy.note.width = static_cast<std::int64_t>(std::min<std::size_t>(bytes, 16));
      if (copy.has_unset) checks_.context.reporter.send_once(copy.note);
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
    bool is_all_unset;
    std::uint8_t poison;
    Observation note;
  };

  Checks& checks_;
  const AddressMap& map_;
  std::vector<Copy> copies_;
};

}  // namespace speedlab::worker
