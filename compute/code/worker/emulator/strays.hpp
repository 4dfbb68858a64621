// The stray accesses of blocks that are not watched. Cores meet them in any order, so each place's
// is kept from the lowest block that has one, and sent when the launch has ended.
#pragma once

#include <map>

#include "compute/code/worker/emulator/fibres.hpp"

namespace speedlab::worker {

class Strays {
 public:
  explicit Strays(Reporter& reporter) : reporter_(reporter) {}

  /// `describe` adds to the note of the thread that is running.
  template <class Describe>
  void add(Event event, Address instruction, const Describe& describe) {
    const Block& block = *core.block;
    const std::scoped_lock lock(mutex_);
    const auto known = first_.find(instruction);
    if (known != first_.end() && known->second.first <= block.number) return;
    first_[instruction] = {block.number,
                           describe(block.note(event, *core.running, present_stack()))};
  }

  void send() {
    const std::scoped_lock lock(mutex_);
    for (const auto& [instruction, found] : first_) {
      if (reporter_.is_news(found.second.event, instruction)) send_note(found.second);
    }
    first_.clear();
  }

 private:
  Reporter& reporter_;
  std::recursive_mutex mutex_;
  std::map<Address, std::pair<std::int64_t, Observation>> first_;
};

}  // namespace speedlab::worker
