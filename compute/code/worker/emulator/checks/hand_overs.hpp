// Work is handed over when a thread fences and then writes a flag, and another reads that flag.
#pragma once

#include <unordered_map>

#include "compute/code/worker/emulator/shadow.hpp"

namespace speedlab::worker {

using Moment = std::uint32_t;  ///< Counts the writes of flags.

/// The flags that a thread has read, or knows of through others, and when.
class Heard {
 public:
  [[nodiscard]] bool is_empty() const { return latest_ == 0; }

  [[nodiscard]] bool has(Address flag, Moment moment) const {
    return all_before_ > moment || std::any_of(flags_, flags_ + kept, [&](const Entry& entry) {
             return entry.flag == flag && entry.moment > moment;
           });
  }

  /// Beyond a few flags, the oldest is taken to stand for all that were written before it.
  void add(Address flag, Moment moment) {
    latest_ = std::max(latest_, moment);
    Entry* entry = std::find_if(flags_, flags_ + kept, [&](Entry one) { return one.flag == flag; });
    if (entry == flags_ + kept) {
      entry = std::min_element(flags_, flags_ + kept,
                               [](Entry one, Entry other) { return one.moment < other.moment; });
      add_all_before(entry->moment);
      *entry = {flag, 0};
    }
    entry->moment = std::max(entry->moment, moment);
  }

  void add_all_before(Moment moment) {
    all_before_ = std::max(all_before_, moment);
    latest_ = std::max(latest_, moment);
  }

  void join(const Heard& other) {
    add_all_before(other.all_before_);
    for (const Entry& entry : other.flags_) {
      if (entry.moment > 0) add(entry.flag, entry.moment);
    }
  }

 private:
  static constexpr int kept = 4;

  struct Entry {
    Address flag;
    Moment moment;
  };

  Entry flags_[kept]{};
  Moment all_before_ = 0;
  Moment latest_ = 0;
};

class HandOvers {
 public:
  /// A thread's serial number, or for a whole block its first thread's, with this bit.
  static constexpr std::uint32_t whole_block = 1U << 31;

  struct Offer {
    Tick before;  ///< The owner's accesses before this are offered.
    Moment moment;
    Address flag;
    bool is_for_all;  ///< Or only for the owner's block.
  };

  void clear() {
    if (!carried_.empty()) *this = {};
  }

  [[nodiscard]] Moment now() const { return now_; }

  /// What the writer of a flag has heard goes with that flag.
  void write(Address flag, const Heard& heard) {
    ++now_;
    carried_[flag].join(heard);
  }

  void offer(std::uint32_t owner, Tick before, Address flag, bool is_for_all) {
    if (before == 0) return;
    std::vector<Offer>& offers = offers_[owner];
    const auto is_same = [&](const Offer& one) {
      return one.before == before && one.flag == flag && one.is_for_all == is_for_all;
    };
    if (std::none_of(offers.end() - std::min<std::ptrdiff_t>(offers.size(), 2), offers.end(),
                     is_same))
      offers.push_back({before, now_, flag, is_for_all});
  }

  void read(Address flag, Heard& heard) const {
    if (carried_.empty()) return;
    const auto found = carried_.find(flag);
    if (found == carried_.end()) return;
    heard.join(found->second);
    heard.add(flag, now_ + 1);
  }

  /// A fence for the whole device passes on what its thread has been offered within its block.
  void widen(std::uint32_t owner, const Heard& heard) {
    const auto found = offers_.find(owner);
    if (found == offers_.end()) return;
    for (auto one = found->second.rbegin(); one != found->second.rend() && !one->is_for_all; ++one)
      one->is_for_all = heard.has(one->flag, one->moment);
  }

  [[nodiscard]] bool has_reached(std::uint32_t owner, Tick tick, const Heard& heard,
                                 bool is_same_block) const {
    constexpr std::size_t looked_at = 16;
    const auto found = offers_.find(owner);
    if (found == offers_.end()) return false;
    std::size_t seen = 0;
    for (auto one = found->second.rbegin(); one != found->second.rend(); ++one) {
      if (one->before <= tick || (!one->is_for_all && !is_same_block)) continue;
      // Of so many offers, the thread is taken to have met one.
      if (heard.has(one->flag, one->moment) || ++seen > looked_at) return true;
    }
    return false;
  }

 private:
  Moment now_ = 0;
  std::unordered_map<Address, Heard> carried_;
  std::unordered_map<std::uint32_t, std::vector<Offer>> offers_;
};

}  // namespace speedlab::worker
