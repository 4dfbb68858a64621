// Whether an access lies in an array that a kernel may use in that way.
#pragma once

#include "compute/code/worker/emulator/checks/access.hpp"

namespace speedlab::worker {

inline bool is_mapped(Address address) {
  unsigned char resident = 0;
  const Address page = address & -static_cast<Address>(getpagesize());
  return mincore(reinterpret_cast<void*>(page), 1, &resident) == 0;  // NOLINT(*-int-to-ptr)
}

/// For an address that the region, which may be null, does not hold.
inline Event stray_event(const Region* region, Address address) {
  if (region == nullptr) return is_mapped(address) ? Event::host_pointer : Event::wild_pointer;
  return region->is_freed ? Event::freed : Event::out_of_bounds;
}

class BoundsCheck {
 public:
  enum class Outcome { inside, harmless_stray, ends_thread };

  explicit BoundsCheck(CheckContext& context) : context_(context) {}

  Outcome on_access(const Request& request, const Thread& thread) {
    const Region* region = thread.region;
    const bool writes = thread.act() != Act::read;
    if (region == nullptr || !region->holds(thread.cell, thread.bytes)) {
      report(stray_event(region, thread.cell), request, thread);
      // A variable has no spare room for a stray write.
      const bool has_room = region != nullptr && region->is_near(thread.cell, thread.bytes) &&
                            (!writes || region->reach >= shared_reach) && is_mapped(thread.cell);
      return has_room ? Outcome::harmless_stray : Outcome::ends_thread;
    }
    if ((thread.cell & (thread.width - 1)) != 0) return report(Event::misaligned, request, thread);
    if (writes && region->array.space == Space::constant)
      return report(Event::constant_write, request, thread);
    return Outcome::inside;
  }

 private:
  Outcome report(Event event, const Request& request, const Thread& thread) {
    if (context_.reporter.is_news(event, request.site))
      send_note(request.note(event, thread, context_.places));
    return Outcome::ends_thread;
  }

  CheckContext& context_;
};

}  // namespace speedlab::worker
