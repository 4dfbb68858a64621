// Two accesses to one cell race if one writes, nothing orders them, and they are not both atomic.
#pragma once

#include "compute/code/worker/emulator/checks/ordering.hpp"

namespace speedlab::worker {

class RaceCheck {
 public:
  RaceCheck(CheckContext& context, Ordering& ordering) : context_(context), ordering_(ordering) {}

  /// Whether a write changes its cell is known only afterwards.
  void before(const Access& access) {
    own_ = ordering_.on_access(access);
    if (access.site.act == Act::write) before_ = digest_of(access);
  }

  void after(const Access& access) {
    const bool writes = access.site.act == Act::write;
    own_.is_silent = writes && digest_of(access) == before_ ? 1 : 0;
    context_.shadow.touch(access.region, access.offset, access.bytes, [&](Cell& cell) {
      const Gap to_write = ordering_.gap_to(cell.write, access);
      has_other_writer_ = to_write != Gap::ordered;
      if (follows_all_atomics(access, cell)) cell.farthest = {};
      const Gap latest = compare(access, cell.latest);
      const Gap farthest = compare(access, cell.farthest);
      if (has_other_writer_) judge(access, cell.write, to_write);
      if (!writes || own_.is_flag != 0) {
        if (latest > farthest) cell.farthest = cell.latest;
        cell.latest = own_;
      } else if (own_.is_silent == 0 || cell.write.is_silent != 0 || !has_other_writer_) {
        const bool keeps_change = cell.write.serial == own_.serial && cell.write.tick == own_.tick;
        if (own_.is_silent == 0 || !keeps_change) cell.write = own_;
      }
    });
    if (access.launch().work.has_rivals) compare_with_copies(access);
  }

 private:
  static std::uint64_t digest_of(const Access& access) {
    if (access.bytes > 8)
      return std::hash<std::string_view>()({access.data(), static_cast<std::size_t>(access.bytes)});
    std::uint64_t bits = 0;
    if (access.bytes == 4) {
      std::memcpy(&bits, access.data(), 4);  // The usual size, without a call.
    } else {
      std::memcpy(&bits, access.data(), static_cast<std::size_t>(access.bytes));
    }
    return bits;
  }

  /// The atomics on one cell come in one order, so who comes after the last comes after them all.
  /// That is how the last block may reset the counter that made it the last.
  [[nodiscard]] bool follows_all_atomics(const Access& access, const Cell& cell) const {
    const auto is_atomic = [&](Record record) {
      return context_.sites[record.site].act == Act::atomic;
    };
    return access.site.touch != Touch::atomic && is_atomic(cell.latest) &&
           is_atomic(cell.farthest) && ordering_.is_of(access.request.block, cell.latest) &&
           ordering_.gap_to(cell.latest, access) == Gap::ordered;
  }

  Gap compare(const Access& access, Record other) {
    const Gap gap = ordering_.gap_to(other, access);
    if (gap != Gap::ordered &&
        (access.site.act != Act::read || context_.sites[other.site].act != Act::read)) {
      judge(access, other, gap);
    }
    return gap;
  }

  /// Whether it may meet an atomic.
  [[nodiscard]] bool is_strong(Record record) const {
    const Site& site = context_.sites[record.site];
    return site.touch == Touch::atomic || site.touch == Touch::poll ||
           site.touch == Touch::volatile_read || site.is_peek || record.is_flag != 0;
  }

  /// Volatile accesses order nothing, but they are how a flag is passed.
  [[nodiscard]] bool may_meet(Record one, Record other) const {
    const Site& first = context_.sites[one.site];
    const Site& second = context_.sites[other.site];
    const bool is_look =
        first.touch == Touch::poll || (first.touch == Touch::atomic && first.act == Act::read);
    if (is_look && second.touch == Touch::volatile_write) return true;
    return is_strong(one) && is_strong(other);
  }

  [[gnu::noinline]] void judge(const Access& access, Record other, Gap gap) {
    Site& theirs = context_.sites[other.site];
    const auto is_narrow = [&](const Site& site) {
      return gap >= Gap::other_block && site.scope == speedlab_cuda::Scope::block;
    };
    const bool is_allowed = may_meet(own_, other) || may_meet(other, own_);
    if (is_allowed && !is_narrow(access.site) && !is_narrow(theirs)) return;
    const bool both_write = access.site.act == Act::write && theirs.act == Act::write;
    // All of a block may store its result, and any thread a flag.
    if (both_write && own_.is_silent != 0 && (gap < Gap::other_block || is_flag_value(access)))
      return;
    // Threads that all read and write a cell lose updates, even if these data happen to hide that.
    const bool is_update =
        access.site.act == Act::atomic || theirs.act == Act::atomic ||
        (access.site.act == Act::write && theirs.act == Act::read && has_other_writer_);
    const Record& writer = access.site.act == Act::write ? own_ : other;
    const bool is_harmless = writer.is_silent != 0 && !access.region.is_shared() && !is_update;
    Event event = gap == Gap::other_stream ? Event::stream_race : Event::race;
    if (is_allowed) event = Event::narrow_scope;
    if (!is_harmless) {
      context_.sites[own_.site].has_race = theirs.has_race = true;
      access.launch().is_unsteady = true;
    }
    const auto key = std::tuple(event, own_.site + 0U, other.site + 0U, is_harmless);
    if (std::exchange(last_, key) == key ||
        !context_.reporter.is_news(event, own_.site, other.site, is_harmless)) {
      return;
    }
    Observation note = access.note(event, context_.places);
    note.other = context_.actor_of(other);
    note.numbers[0] = access.thread.has_waited ? 1 : 0;
    note.is_harmless = is_harmless ? 1 : 0;
    send_note(note);
  }

  [[nodiscard]] bool is_flag_value(const Access& access) const {
    return access.bytes <= 8 &&
           (before_ <= 1 || before_ == ~std::uint64_t{0} >> (64 - 8 * access.bytes));
  }

  void compare_with_copies(const Access& access) {
    const bool writes = access.site.act != Act::read;
    for (const Moving& copy : access.region.moving) {
      if (copy.is_launch || (!writes && !copy.writes) || !copy.rows.holds(access.offset) ||
          access.launch().work.after.covers(copy.ticket)) {
        continue;
      }
      const bool is_harmless = writes ? own_.is_silent != 0 : copy.is_silent;
      if (!context_.reporter.is_news(Event::stream_race, own_.site, 0, is_harmless)) continue;
      Observation note = access.note(Event::stream_race, context_.places);
      note.other = {copy.from, copy.writes ? Act::write : Act::read, 0, {}, {}, 0};
      note.is_harmless = is_harmless ? 1 : 0;
      send_note(note);
    }
  }

  CheckContext& context_;
  Ordering& ordering_;
  Record own_{};
  std::uint64_t before_ = 0;
  bool has_other_writer_ = false;
  std::tuple<Event, unsigned, unsigned, bool> last_{};  ///< The race that was met last.
};

}  // namespace speedlab::worker
