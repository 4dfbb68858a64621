// What `solve` itself copies, and the managed memory that its host code draws back from the GPU.
#pragma once

#include <unordered_set>

#include "compute/code/worker/emulator/checks/access.hpp"

namespace speedlab::worker {

class CopyCount {
 public:
  void on_copy(Route route, std::size_t bytes) { add(route, 1, bytes); }

  /// A page that the host has touched stays there until a kernel wants it.
  void on_managed_access(const Region& array, Address address, std::size_t bytes) {
    constexpr Address page_bytes = 4096;
    address -= array.begin % page_bytes;  // On a GPU, the array would begin a page.
    std::size_t moved = 0;
    const bool is_first = host_pages_.empty();
    for (Address page = address / page_bytes; page <= (address + bytes - 1) / page_bytes; ++page)
      moved += host_pages_.insert(page).second ? page_bytes : 0;
    if (moved > 0) add(Route::managed, is_first ? 1 : 0, moved);
  }

  void on_launch() { host_pages_.clear(); }

  void send() {
    for (const auto& [key, note] : std::exchange(notes_, {})) send_note(note);
  }

 private:
  void add(Route route, int calls, std::size_t bytes) {
    const Stack stack = present_stack();
    Observation& note = notes_[{hash_of(stack), route}];
    note.event = Event::copies;
    note.actor.stack = stack;
    note.numbers[0] += calls;
    note.numbers[1] += static_cast<std::int64_t>(bytes);
    note.numbers[2] = static_cast<std::int64_t>(route);
  }

  std::map<std::pair<Address, Route>, Observation> notes_;
  std::unordered_set<Address> host_pages_;
};

}  // namespace speedlab::worker
