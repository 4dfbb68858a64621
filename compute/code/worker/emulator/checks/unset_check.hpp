// Reads of memory that nothing has set. New memory holds a pattern, so writes need not be seen.
// Such a read is a fault once what it may have spoilt reaches the host, and until then a doubt.
#pragma once

#include "compute/code/worker/emulator/checks/ordering.hpp"

namespace speedlab::worker {

using Doubts = std::uint32_t;  ///< A bit for each read that is held.

class UnsetCheck {
 public:
  UnsetCheck(CheckContext& context, const Ordering& ordering)
      : context_(context), ordering_(ordering) {}

  static void on_block(const Block& block) { block.launch->kernel->fill_shared(unset_word); }

  /// `block` is the one whose shared memory it may be.
  [[nodiscard]] bool is_unset(const Region& region, std::int64_t offset, std::int64_t bytes,
                              const Block* block = nullptr) const {
    if (region.set.meets({offset, offset + 1}) ||
        !holds_pattern(region.data() + offset, offset, bytes, region.pattern)) {
      return false;
    }
    const auto is_write = [&](Record record) {
      return record.serial != 0 && context_.sites[record.site].act != Act::read &&
             (!region.is_shared() || ordering_.is_of(*block, record));
    };
    const auto was_written = [&](const Cell& cell, std::int64_t) {
      return is_write(cell.write) || is_write(cell.latest);
    };
    if (context_.shadow.find(region, offset, offset + bytes, was_written)) return false;
    // After writes that were not seen, a few bytes may hold the pattern by chance.
    const bool was_all_seen =
        context_.shadow.generation() == generation_ &&
        (region.is_shared() || (region.born >= last_unwatched_ && !region.is_for_host_too() &&
                                (block == nullptr || !block->launch->has_unwatched)));
    const std::int64_t sure = region.pattern == unset_word ? 4 : 16;
    const std::int64_t first = offset / sure * sure;
    return was_all_seen || (first + sure <= region.array.bytes &&
                            holds_pattern(region.data() + first, first, sure, region.pattern));
  }

  void before(const Access& access) {
    Region& region = access.region;
    const Extent cells{access.offset, access.offset + access.bytes};
    const bool is_store =
        access.site.act == Act::write || (access.site.touch == Touch::atomic &&
                                          access.thread.atomic == speedlab_cuda::Atomic::store);
    if (!region.is_shared()) {
      if (!region.is_read && region.written.is_empty()) used_.push_back(&region);
      if (access.site.act != Act::read) region.written.add(cells);
      region.is_read = region.is_read || !is_store;
    }
    if (is_store) return;
    doubts_ |= region.doubts_in(cells);
    if (context_.reporter.has_lost_work ||
        !is_unset(region, access.offset, access.bytes, &access.request.block)) {
      return;
    }
    access.launch().is_unsteady = true;
    auto held = std::find_if(held_.begin(), held_.end(),
                             [&](const Held& one) { return one.site == access.request.site; });
    if (held == held_.end() && held_.size() == most_held) return;
    if (held == held_.end())
      held = held_.insert(held, {access.request.site, access.note(Event::unset, context_.places)});
    doubts_ |= Doubts{1} << (held - held_.begin());
  }

  /// The arrays that the running launch's watched threads have used.
  [[nodiscard]] const std::vector<Region*>& used() const { return used_; }

  /// What the launch wrote rests on all that it read.
  void after_launch(const Launch& launch) {
    for (Region* region : used_) {
      if (!region->written.is_empty()) region->overwrite(region->written, doubts_);
      region->written = {};
      region->is_read = false;
    }
    if (launch.kernel->code.prints) convict(doubts_);
    if (launch.has_unwatched || context_.shadow.generation() != generation_)
      last_unwatched_ = launch.number;
    generation_ = context_.shadow.generation();
    used_.clear();
    doubts_ = 0;
  }

  /// These have reached the answer. A race may explain a read, and is then the finding.
  void convict(Doubts doubts) {
    for_lanes(doubts & ~told_, [&](int bit) {
      if (!context_.sites[held_[bit].site].has_race) send_note(held_[bit].note);
    });
    told_ |= doubts;
  }

  /// At the end, the others are warnings.
  void send() {
    for (std::size_t bit = 0; bit < held_.size(); ++bit) {
      if (((told_ | warned_) >> bit & 1) != 0 || context_.sites[held_[bit].site].has_race) continue;
      Observation note = held_[bit].note;
      note.is_harmless = 1;
      send_note(note);
      warned_ |= Doubts{1} << bit;
    }
  }

 private:
  static constexpr std::size_t most_held = 32;

  struct Held {
    Place site;
    Observation note;
  };

  CheckContext& context_;
  const Ordering& ordering_;
  std::vector<Held> held_;
  Doubts told_ = 0;
  Doubts warned_ = 0;
  Doubts doubts_ = 0;  ///< Of the launch that is running, like the next.
  std::vector<Region*> used_;
  std::uint64_t last_unwatched_ = 0;  ///< The latest launch whose writes are not all known.
  std::uint64_t generation_ = 1;
};

}  // namespace speedlab::worker
