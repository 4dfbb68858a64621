// Counts all the work of one call of `solve`, for an explanation. Such a run looks for no races.
#pragma once

#include "compute/code/worker/emulator/checks/atomic_count.hpp"
#include "compute/code/worker/emulator/checks/copy_count.hpp"
#include "compute/code/worker/emulator/checks/lane_count.hpp"

namespace speedlab::worker {

class WorkCount {
 public:
  explicit WorkCount(CheckContext& context) : context_(context) {}

  void on_launch(const Launch& launch) {
    if (!is_on) return;
    const int doublings = 63 - __builtin_clzll(static_cast<std::uint64_t>(launch.blocks()));
    const Key key{launch.kernel, hash_of(launch.from), doublings, launch.block_threads()};
    ledger_ = &ledgers_.try_emplace(key, launch).first->second;
    if (has_gap) ledger_->counts().follows_gap = 1;
    watched_blocks_ = 0;
    copies.on_launch();
  }

  void after_launch(const Launch& launch) {
    if (!is_on) return;
    for (BlockWork& block : blocks_) end_block(block);
    if (watched_blocks_ > 0) atomics_.after_launch(watched_blocks_, launch.blocks());
    ledger_->add_launch(launch);
  }

  void on_block(const Block& block) {
    if (!is_on) return;
    blocks_.resize(std::max(blocks_.size(), block.slot + 1));
    end_block(blocks_[block.slot]);
    if (watched_blocks_++ == 0) ledger_->close_sample();
    blocks_[block.slot] = {true, stratum_of(block)};
    lanes_.on_block(block);
    atomics_.on_block();
    footprint_.clear();
  }

  void on_unwatched() {
    if (is_on) ledger_->counts().is_cut_short = 1;
  }

  void on_barrier(const Block& block) {
    if (!is_on) return;
    ++blocks_[block.slot].barriers;
    lanes_.on_barrier_or_end(stratum_of(block));
  }

  /// `first` and its company run some instructions of one line.
  void on_stretch(const Block& block, const Thread& first, int operations) {
    const Place place = place_of(first, context_.places);
    CountedSite& site = ledger_->site(place, false);
    lanes_.follow(first.rank / warp_lanes, first.company, place);
    lanes_.count(first.rank / warp_lanes, first.company, site, stratum_of(block));
    site.seen[stratum_of(block)].operations += operations;
    blocks_[block.slot].work += operations;
  }

  void on_request(const Request& request, const Thread& first) {
    const bool is_atomic = first.touch == Touch::atomic;
    if (!is_on || (!is_atomic && !first.is_counted) || first.region == nullptr ||
        first.region->array.space == Space::constant) {
      return;
    }
    const bool is_shared = first.region->is_shared();
    CountedSite& site = ledger_->site(request.site, is_shared);
    SiteCounts& counts = site.seen[stratum_of(request.block)];
    lanes_.count(first.rank / warp_lanes, request.lanes, site, stratum_of(request.block));
    const int cost = is_atomic ? atomics_.on_request(request, is_shared, site, counts)
                               : count_traffic(request, first, counts);
    site.offer_example(request, first, cost, context_.places);
  }

  /// A GPU can join a warp's additions of 1 into one.
  void on_increment(const Block& block, const Thread& thread) {
    if (thread.region != nullptr)
      ++ledger_->site(thread.site, thread.region->is_shared()).seen[stratum_of(block)].increments;
  }

  /// Of the launch that is running.
  [[nodiscard]] LaunchLedger& ledger() const { return *ledger_; }

  void send() {
    int room = 2000;  // Speedlab keeps only so many notes.
    for (auto& [key, ledger] : ledgers_) ledger.send(context_.places, room);
    ledgers_.clear();
    copies.send();
  }

  bool is_on = false;
  bool is_sampling = false;  ///< A long launch may run only the blocks that are watched.
  bool has_gap = false;      ///< One has, so what the arrays hold is no longer the answer.
  CopyCount copies;

 private:
  using Key = std::tuple<const Kernel*, Address, int, int>;

  struct BlockWork {
    bool is_running = false;
    Stratum stratum = first_block;
    double work = 0;
    int barriers = 0;
  };

  int count_traffic(const Request& request, const Thread& first, SiteCounts& counts) {
    const RequestCost measure(request);
    const bool is_shared = first.region->is_shared();
    const auto [cost, least] = measure.cost_and_least(is_shared);
    counts.cost += cost;
    counts.least += least;
    if (is_shared) return cost;
    counts.bytes += measure.stretches(0) * static_cast<int>(request.width);
    counts.lines += cost == 1 ? 1 : measure.stretches(7);
    const bool reads = first.act() == Act::read;
    int fresh = 0;
    Address last = 0;
    for_lanes(request.lanes, [&](int lane) {
      const Address sector = request.warp[lane].cell / sector_bytes;
      if (std::exchange(last, sector) != sector && footprint_.is_fresh(sector, reads)) ++fresh;
    });
    counts.fresh += fresh;
    counts.misses += reads && fresh > 0 ? 1 : 0;
    return cost;
  }

  void end_block(BlockWork& block) {
    if (!std::exchange(block.is_running, false)) return;
    lanes_.on_barrier_or_end(block.stratum);
    ledger_->add_block(block.stratum, block.work, block.barriers);
  }

  CheckContext& context_;
  std::map<Key, LaunchLedger> ledgers_;
  LaunchLedger* ledger_ = nullptr;
  LaneCount lanes_;
  AtomicCount atomics_;
  Footprint footprint_;
  std::int64_t watched_blocks_ = 0;  ///< Of the launch.
  std::vector<BlockWork> blocks_;    ///< By their slots.
};

}  // namespace speedlab::worker
