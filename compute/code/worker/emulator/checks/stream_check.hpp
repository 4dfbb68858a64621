// Whether the host, or a copy, touches memory that work in a stream may still be using.
#pragma once

#include <optional>

#include "compute/code/worker/emulator/checks/access.hpp"

namespace speedlab::worker {

class StreamCheck {
 public:
  explicit StreamCheck(CheckContext& context) : context_(context) {}

  void on_host_access(const Region& region, std::int64_t offset, std::int64_t bytes, bool writes,
                      Address instruction) {
    const std::optional<Rival> rival =
        rival_of(region, {offset, offset + bytes, bytes, bytes}, writes, context_.streams.host());
    if (!rival || !context_.reporter.is_news(Event::unsynchronised, instruction, 1,
                                             !writes && rival->is_silent)) {
      return;
    }
    Observation note = note_on(Event::unsynchronised, region, *rival, writes);
    note.width = bytes;
    note.offset = offset;
    note.other.stack = rival->began_at;
    note.is_harmless = !writes && rival->is_silent ? 1 : 0;
    send_note(note);
  }

  /// The first and the last block are watched, so the others are taken to write between theirs.
  static void after_launch(const Launch& launch, const std::vector<Region*>& used) {
    for (Region* region : used) {
      const auto [first, last] = region->written;
      if (!launch.has_unwatched || !region->is_for_host_too() || first == last) continue;
      if (region->moving.size() == most_kept) region->moving.erase(region->moving.begin());
      region->moving.push_back(
          {launch.ticket, {first, last, 1, 1}, true, false, launch.from, true});
    }
  }

  /// One end of a copy, or a fill. `is_silent` says whether it writes what is there already.
  template <class Test>
  void on_copy(Region& region, const Rows& rows, bool writes, const Queued& work, const char* call,
               const Test& is_silent) {
    std::vector<Moving>& moving = region.moving;
    const std::optional<Rival> rival =
        work.has_rivals ? rival_of(region, rows, writes, work.after) : std::nullopt;
    const bool changes_nothing = writes && is_silent();
    if (rival) {
      Observation note = with_text(note_on(Event::stream_race, region, *rival, writes), call);
      note.is_harmless = changes_nothing || (!writes && rival->is_silent) ? 1 : 0;
      context_.reporter.send_once(note);
    }
    const auto is_done = [&](const Moving& one) {
      return context_.streams.host().covers(one.ticket);
    };
    moving.erase(std::remove_if(moving.begin(), moving.end(), is_done), moving.end());
    if (moving.size() == most_kept) moving.erase(moving.begin());
    moving.push_back({work.ticket, rows, writes, changes_nothing, present_stack()});
  }

 private:
  static constexpr std::size_t most_kept = 256;

  struct Rival {
    Actor actor;
    Stack began_at;
    std::int64_t offset;
    bool is_silent;
  };

  [[nodiscard]] std::optional<Rival> rival_of(const Region& region, const Rows& rows, bool writes,
                                              const StreamClock& after) const {
    for (const Moving& copy : region.moving) {
      const std::int64_t first = std::max(rows.first, copy.rows.first);
      if (copy.is_launch && &after != &context_.streams.host()) continue;
      if ((writes || copy.writes) && !after.covers(copy.ticket) && rows.holds(first) &&
          copy.rows.holds(first)) {
        return Rival{{copy.from, copy.writes ? Act::write : Act::read, 0, {}, {}, 0},
                     copy.from,
                     first,
                     copy.is_silent};
      }
    }
    return thread_in_way(region, rows, writes, after);
  }

  [[nodiscard]] std::optional<Rival> thread_in_way(const Region& region, const Rows& rows,
                                                   bool writes, const StreamClock& after) const {
    std::optional<Rival> rival;
    std::uint64_t done = 0;  // The serial number of a thread that is known to be.
    std::ignore = context_.shadow.find(
        region, rows.first, rows.last, [&](const Cell& cell, std::int64_t offset) {
          for (const Record record : {cell.write, cell.latest, cell.farthest}) {
            if (record.serial == 0 || record.serial == done ||
                (!writes && context_.sites[record.site].act == Act::read)) {
              continue;
            }
            const LaunchFacts& launch = context_.shadow.launch_of(record);
            if (after.covers(launch.ticket)) done = record.serial;
            if (done == record.serial || !rows.holds(offset)) continue;
            rival = {context_.actor_of(record), launch.from, offset, record.is_silent != 0};
            if (!rival->is_silent) return true;
          }
          return false;
        });
    return rival;
  }

  static Observation note_on(Event event, const Region& region, const Rival& rival, bool writes) {
    Observation note = with_access(host_note(event), &region, region.begin + rival.offset, 1);
    note.actor.act = writes ? Act::write : Act::read;
    note.other = rival.actor;
    return note;
  }

  CheckContext& context_;
};

}  // namespace speedlab::worker
