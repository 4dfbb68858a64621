// What each check is given, and what it is told of an access.
#pragma once

#include "compute/code/worker/emulator/shadow.hpp"

namespace speedlab::worker {

/// What is the same for every access at one place in the code.
struct Site {
  Touch touch = Touch::read;
  Act act = Act::read;
  speedlab_cuda::Scope scope = speedlab_cuda::Scope::device;
  bool is_peek = false;  ///< It looks at a cell that it goes on to update with an atomic.
  bool has_race = false;
};

struct CheckContext {
  Reporter& reporter;
  Places& places;
  Streams& streams;
  Shadow shadow{};
  std::vector<Site> sites = std::vector<Site>(Places::most);

  [[nodiscard]] Actor actor_of(Record record) const {
    const WatchedThreads& block = shadow.block_of(record);
    return shadow.launch_of(record).actor(block.block,
                                          static_cast<int>(record.serial - block.first_serial),
                                          places.stack_of(record.site), sites[record.site].act);
  }
};

inline Place place_of(const Thread& thread, Places& places) {
  return places.within(thread.caller, thread.address);
}

/// What some lanes of a warp ask for at once.
struct Request {
  Block& block;
  Lanes lanes;
  Place site;
  std::uint32_t width;
  struct {
    Address cell;
    const Region* region;
  } warp[warp_lanes];

  Request(Block& its_block, const Thread* first, Lanes some, Place place)
      : block(its_block), lanes(some), site(place), width(first[__builtin_ctz(some)].width) {
    for_lanes(lanes, [&](int lane) { warp[lane] = {first[lane].cell, first[lane].region}; });
  }

  /// About one lane's access, with the lanes that touch the same array.
  [[nodiscard]] Observation note(Event event, const Thread& thread, const Places& places) const {
    const auto& own = warp[thread.lane()];
    Observation note =
        with_access(block.note(event, thread, places.stack_of(site)), own.region, own.cell, width);
    for_lanes(own.region != nullptr ? lanes : 0, [&](int lane) {
      if (warp[lane].region != own.region) return;
      note.lanes |= Lanes{1} << lane;
      note.offsets[lane] = own.region->offset_of(warp[lane].cell);
    });
    return note;
  }
};

/// One lane's part of a request, within its array's bounds.
struct Access {
  const Request& request;
  const Thread& thread;  ///< Once the access is made, only its rank still applies.
  Region& region;
  std::int64_t offset;
  std::int64_t bytes;
  const Site& site;

  [[nodiscard]] Launch& launch() const { return *request.block.launch; }
  [[nodiscard]] const char* data() const { return region.data() + offset; }

  [[nodiscard]] Observation note(Event event, const Places& places) const {
    Observation note = request.note(event, thread, places);
    note.actor.act = site.act;
    return note;
  }
};

}  // namespace speedlab::worker
