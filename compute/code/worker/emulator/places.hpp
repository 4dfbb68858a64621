// Places in the checked code: an instruction, with the calls that led to it.
#pragma once

#include <execinfo.h>

#include "compute/code/worker/observations.hpp"

namespace speedlab::worker {

using Address = std::uintptr_t;
using Place = std::uint32_t;  ///< 0 is the root, outside all calls.

class Places {
 public:
  /// The same number for the same two. A full table gives `caller` back.
  Place within(Place caller, Address address) {
    for (std::size_t at = (address * 31 + std::size_t{caller} * 40'503) % slots;;
         at = (at + 1) % slots) {
      const Place found = table_[at];
      if (found != 0 && all_[found].address == address && all_[found].caller == caller)
        return found;
      if (found != 0) continue;
      if (count_ + 1 == most) return caller;
      all_[++count_] = {address, caller, all_[caller].depth + 1};
      return table_[at] = count_;
    }
  }

  [[nodiscard]] Place caller_of(Place place) const { return all_[place].caller; }
  [[nodiscard]] Address address_of(Place place) const { return all_[place].address; }
  [[nodiscard]] int depth_of(Place place) const { return all_[place].depth; }

  /// Unoptimised code lies in the order of its source, so this is the order of the lines.
  [[nodiscard]] bool is_before(Place one, Place other) const {
    while (depth_of(one) > depth_of(other)) one = caller_of(one);
    while (depth_of(other) > depth_of(one)) other = caller_of(other);
    while (caller_of(one) != caller_of(other)) {
      one = caller_of(one);
      other = caller_of(other);
    }
    return address_of(one) < address_of(other);
  }

  [[nodiscard]] Stack stack_of(Place place) const {
    Stack stack{};
    for (int depth = 0; depth < most_frames && place != 0; place = caller_of(place))
      stack.frames[depth++] = address_of(place) - 1;  // A return address is past its call.
    return stack;
  }

  static constexpr std::size_t most = 1 << 16;

 private:
  static constexpr std::size_t slots = 2 * most;

  struct Entry {
    Address address;
    Place caller;
    int depth;
  };

  Entry all_[most]{};
  Place table_[slots]{};
  Place count_ = 0;
};

inline Address hash_of(const Stack& stack) {
  Address hash = 0;
  for (const std::uint64_t frame : stack.frames) hash = hash * 31 + frame;
  return hash;
}

/// The calls of the host and of fast blocks are not followed, but looked up when they are needed.
[[gnu::noinline]] inline Stack present_stack() {
  void* frames[most_frames + 1];
  const int depth = backtrace(frames, most_frames + 1);
  Stack stack{};
  for (int index = 1; index < depth; ++index)
    stack.frames[index - 1] = reinterpret_cast<Address>(frames[index]) - 1;
  return stack;
}

}  // namespace speedlab::worker
