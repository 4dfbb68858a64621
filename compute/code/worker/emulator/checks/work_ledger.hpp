// Keeps what the watched blocks of each kernel did, and scales it to all of its blocks.
#pragma once

#include <unordered_map>

#include "compute/code/worker/emulator/checks/cost_count.hpp"

namespace speedlab::worker {

/// The first block often has work of its own, so it stands only for other first blocks.
enum Stratum { first_block, other_blocks, strata };

inline Stratum stratum_of(const Block& block) {
  return block.number == 0 ? first_block : other_blocks;
}

struct CountedSite {
  SiteCounts seen[strata];  ///< In the latest launch that was watched.
  SiteCounts total;
  double hottest = 0;  ///< Of that launch.

  int recent_lanes = 0;  ///< Since the block's last barrier.
  Place parting = 0;     ///< The branch that is most to blame for its idle lanes.
  double parting_votes = 0;

  int worst = 0;
  std::unique_ptr<Observation> example;  ///< An access's costliest request.

  /// Of two as costly, the fuller warp makes the better picture.
  void offer_example(const Request& request, const Thread& first, int cost, const Places& places) {
    const int weight = cost * 64 + __builtin_popcount(request.lanes);
    if (weight <= worst) return;
    worst = weight;
    example = std::make_unique<Observation>(request.note(Event::work, first, places));
    example->numbers[3] = cost;
  }
};

class LaunchLedger {
 public:
  explicit LaunchLedger(const Launch& launch) {
    note_.event = Event::launches;
    note_.actor.stack = launch.from;
    std::strncpy(note_.array.symbol, launch.kernel->code.name, sizeof note_.array.symbol - 1);
    counts().block_threads = launch.block_threads();
    counts().dynamic_shared = static_cast<std::int32_t>(launch.kernel->shared[0].array.bytes);
  }

  LaunchCounts& counts() { return note_.launched; }

  CountedSite& site(Place place, bool is_shared) { return sites_[2 * place + (is_shared ? 1 : 0)]; }

  void add_block(Stratum stratum, double work, int barriers) {
    Sample& sample = samples_[stratum];
    ++sample.watched;
    sample.work += work;
    sample.squared_work += work * work;
    sample.barriers += barriers;
    ++counts().watched_blocks;
  }

  /// A launch that is not watched is taken to be like the last one that was.
  void add_launch(const Launch& launch) {
    const auto blocks = static_cast<double>(launch.blocks());
    ++counts().launches;
    counts().blocks += blocks;
    ++samples_[first_block].stands_for;
    samples_[other_blocks].stands_for += blocks - 1;
  }

  /// Adds the sample to the totals, to make way for another.
  void close_sample() {
    Sample& first = samples_[first_block];
    Sample& others = samples_[other_blocks];
    if (first.watched == 0) return;
    const double launches = first.stands_for;
    if (others.watched == 0) first.stands_for += others.stands_for;
    double work = 0;
    double squared_work = 0;
    for (const Stratum stratum : {first_block, other_blocks}) {
      const Sample sample = std::exchange(samples_[stratum], {});
      const double times = sample.stands_for / std::max(sample.watched, 1.0);
      work += times * sample.work;
      squared_work += times * sample.squared_work;
      counts().barriers += times * sample.barriers;
      for (auto& [key, one] : sites_) one.total.add(std::exchange(one.seen[stratum], {}), times);
    }
    for (auto& [key, one] : sites_) one.total.hottest += launches * std::exchange(one.hottest, 0);
    counts().busy_blocks += work * work / std::max(squared_work, 1.0);
  }

  /// The launches come first, and then up to `room` of their sites.
  void send(const Places& places, int& room) {
    close_sample();
    send_note(note_);
    for (const auto& [key, one] : sites_) {
      if (--room < 0) return;
      Observation note = one.example != nullptr ? *one.example : Observation();
      note.event = Event::work;
      note.actor.stack = places.stack_of(key / 2);
      note.other.stack = places.stack_of(one.parting);
      note.site = one.total;
      send_note(note);
    }
  }

  std::int64_t block_steps = 0;  ///< On average, in its latest sample.

 private:
  struct Sample {
    double watched = 0;
    double stands_for = 0;
    double work = 0;
    double squared_work = 0;
    double barriers = 0;
  };

  Observation note_;
  Sample samples_[strata];
  std::unordered_map<Place, CountedSite> sites_;  ///< Global and shared in turn.
};

/// Whether a block has lately read, or written, a sector. Like a cache, it forgets where two
/// collide.
class Footprint {
 public:
  void clear() { ++generation_; }

  bool is_fresh(Address sector, bool reads) {
    if (entries_.empty()) entries_.resize(slots);
    const Address key = 2 * sector + (reads ? 1 : 0);
    Entry& entry = entries_[key * 0x9E3779B97F4A7C15U >> 48];
    const bool is_known = entry.key == key && entry.generation == generation_;
    entry = {key, generation_};
    return !is_known;
  }

 private:
  static constexpr std::size_t slots = 1 << 16;

  struct Entry {
    Address key;
    std::uint64_t generation;
  };

  std::vector<Entry> entries_;
  std::uint64_t generation_ = 1;
};

}  // namespace speedlab::worker
