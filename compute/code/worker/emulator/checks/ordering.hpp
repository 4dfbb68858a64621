// Which accesses CUDA promises to keep in order: by barriers, by fences and flags, and by streams.
#pragma once

#include <array>

#include "compute/code/worker/emulator/checks/access.hpp"
#include "compute/code/worker/emulator/checks/hand_overs.hpp"

namespace speedlab::worker {

/// How far away the thread of an unordered access is.
enum class Gap { ordered, same_warp, same_block, other_block, other_stream };

class Ordering {
 public:
  explicit Ordering(Shadow& shadow) : shadow_(shadow) {}

  void on_launch() { hand_overs_.clear(); }

  void on_block(const Block& block) {
    blocks_.resize(std::max(blocks_.size(), block.slot + 1));
    BlockOrder& order = blocks_[block.slot];
    order.entry = shadow_.add_block(block);
    order.first_serial = shadow_.block_at(order.entry).first_serial;
    order.clock = order.barrier = 0;
    order.has_narrow_offers = false;
    order.threads.assign(block.threads.size(), {});
    order.warps.resize(block.warps.size());
    for (WarpOrder& warp : order.warps) warp.has_synced = false;
  }

  void on_unwatched(const Block& block) {
    shadow_.block_at(blocks_[block.slot].entry).is_cut_short = true;
  }

  void on_barrier(const Block& block) {
    BlockOrder& order = blocks_[block.slot];
    order.barrier = order.next_tick();
    const ThreadOrder all = joined(order.threads.data(), block.threads.size(), ~Lanes{0});
    for (ThreadOrder& thread : order.threads) {
      thread.has_work = true;
      thread.take(all, {order.barrier, order.barrier});
    }
  }

  void on_grid_barrier(const Block& block) {
    shadow_.block_at(blocks_[block.slot].entry).grid_barrier = blocks_[block.slot].barrier;
  }

  /// Any collective passes on what its lanes have heard. Only __syncwarp() orders their accesses.
  void on_collective(const Block& block, std::size_t warp_number, Lanes lanes, bool orders) {
    BlockOrder& order = blocks_[block.slot];
    ThreadOrder* first = &order.threads[warp_number * warp_lanes];
    const ThreadOrder all = joined(first, warp_lanes, lanes);
    const Tick now = orders ? order.next_tick() : 0;
    for_lanes(lanes, [&](int lane) {
      first[lane].heard = all.heard;
      if (orders) first[lane].take(all, {now, order.barrier});
    });
    if (!orders) return;
    WarpOrder& warp = order.warps[warp_number];
    if (!std::exchange(warp.has_synced, true)) warp.synced = {};
    std::array<Tick, warp_lanes> known{};
    for_lanes(lanes, [&](int lane) {
      for (int other = 0; other < warp_lanes; ++other)
        known[other] = std::max(known[other], warp.synced[lane][other]);
    });
    for_lanes(lanes, [&](int lane) { known[lane] = now; });
    for_lanes(lanes, [&](int lane) { warp.synced[lane] = known; });
  }

  void on_fence(const Block& block, const Thread& thread, speedlab_cuda::Scope scope) {
    BlockOrder& order = blocks_[block.slot];
    ThreadOrder& own = order.threads[thread.rank];
    own.for_block = {order.next_tick(), order.barrier};
    own.has_fenced_work = own.has_work;
    if (scope == speedlab_cuda::Scope::block) return;
    own.for_all = own.for_block;
    if (!order.has_narrow_offers || own.heard.is_empty()) return;
    hand_overs_.widen(order.first_serial | HandOvers::whole_block, own.heard);
    for (std::uint32_t rank = 0; rank < order.threads.size(); ++rank)
      hand_overs_.widen(order.first_serial + rank, own.heard);
  }

  /// Before the access is compared with others.
  Record on_access(const Access& access) {
    BlockOrder& order = blocks_[access.request.block.slot];
    ThreadOrder& own = order.threads[access.thread.rank];
    const Touch touch = access.site.touch;
    const bool is_flag = touch == Touch::volatile_write && own.has_fenced_work;
    if (touch != Touch::read && touch != Touch::write) pass_flag(access, order, own);
    own.has_work = own.has_work || (access.site.act == Act::write && !is_flag);
    if (access.site.act != Act::read && !is_flag) own.has_fenced_work = false;
    return {(order.first_serial + access.thread.rank) & Record::most_serial,
            order.clock & Record::most_tick, access.request.site & 0xFFFFU, 0, is_flag ? 1U : 0U};
  }

  [[nodiscard]] bool is_of(const Block& block, Record record) const {
    return record.serial - blocks_[block.slot].first_serial < block.threads.size();
  }

  [[nodiscard]] Gap gap_to(Record record, const Access& access) const {
    if (record.serial == 0) return Gap::ordered;
    const Block& block = access.request.block;
    const BlockOrder& order = blocks_[block.slot];
    if (!is_of(block, record)) return gap_between_blocks(record, access, order);
    const int rank = static_cast<int>(record.serial - order.first_serial);
    const Thread& thread = access.thread;
    if (record.tick < order.barrier || rank == thread.rank || order.clock == Record::most_tick ||
        was_handed_over(record, order.first_serial, order.threads[thread.rank].heard, true)) {
      return Gap::ordered;
    }
    if (rank / warp_lanes != thread.rank / warp_lanes) return Gap::same_block;
    const WarpOrder& warp = order.warps[rank / warp_lanes];
    const bool is_synced =
        warp.has_synced && warp.synced[thread.lane()][rank % warp_lanes] > record.tick;
    return is_synced ? Gap::ordered : Gap::same_warp;
  }

 private:
  /// What a fence has made ready to hand over: the accesses before these ticks.
  struct Fenced {
    Tick own = 0;
    Tick of_block = 0;
  };

  struct ThreadOrder {
    Heard heard;
    Fenced for_block;
    Fenced for_all;
    bool has_work = false;  ///< It has written, or has waited for others who may have.
    bool has_fenced_work = false;

    /// Threads that meet share their fences, so that any of them may write the flag.
    void take(const ThreadOrder& all, const Fenced& now) {
      if (!all.heard.is_empty()) heard = all.heard;
      if (all.for_block.own > 0) for_block = now;
      if (all.for_all.own > 0) for_all = now;
      has_fenced_work = has_fenced_work || all.has_fenced_work;
    }
  };

  struct WarpOrder {
    bool has_synced = false;
    /// What the second lane did before this, the first sees.
    std::array<std::array<Tick, warp_lanes>, warp_lanes> synced{};
  };

  struct BlockOrder {
    std::size_t entry = 0;  ///< In the shadow's list.
    std::uint32_t first_serial = 0;
    Tick clock = 0;
    Tick barrier = 0;  ///< The latest.
    bool has_narrow_offers = false;
    std::vector<ThreadOrder> threads;
    std::vector<WarpOrder> warps;

    Tick next_tick() { return clock = std::min(clock + 1, Record::most_tick); }
  };

  static ThreadOrder joined(const ThreadOrder* first, std::size_t count, Lanes lanes) {
    ThreadOrder all;
    for (std::size_t index = 0; index < count; ++index) {
      if ((lanes >> index % warp_lanes & 1) == 0) continue;
      const ThreadOrder& one = first[index];
      if (!one.heard.is_empty()) all.heard.join(one.heard);
      all.for_block.own = std::max(all.for_block.own, one.for_block.own);
      all.for_all.own = std::max(all.for_all.own, one.for_all.own);
      all.has_fenced_work = all.has_fenced_work || one.has_fenced_work;
    }
    return all;
  }

  /// For an atomic or a volatile access. CUDA's own examples have no fence after they read a flag,
  /// so none is asked for.
  void pass_flag(const Access& access, BlockOrder& order, ThreadOrder& own) {
    const Address flag = access.region.begin + access.offset;
    if (access.site.act != Act::write) {
      hand_overs_.read(flag, own.heard);
      // A block that was not watched may have passed any flag on.
      if (access.launch().has_unwatched) own.heard.add_all_before(hand_overs_.now() + 1);
    }
    if (access.site.act == Act::read || own.for_block.own == 0) return;
    hand_overs_.write(flag, own.heard);
    const bool is_wide = access.site.scope == speedlab_cuda::Scope::device;
    if (is_wide) offer(order, access.thread, own.for_all, flag, true);
    if (is_wide && own.for_all.own == own.for_block.own) return;
    offer(order, access.thread, own.for_block, flag, false);
    order.has_narrow_offers = true;
  }

  void offer(const BlockOrder& order, const Thread& thread, const Fenced& fenced, Address flag,
             bool is_for_all) {
    const std::uint32_t serial = order.first_serial + thread.rank;
    hand_overs_.offer(serial, fenced.own, flag, is_for_all);
    hand_overs_.offer(order.first_serial | HandOvers::whole_block, fenced.of_block, flag,
                      is_for_all);
    const WarpOrder& warp = order.warps[thread.rank / warp_lanes];
    for (int lane = 0; warp.has_synced && lane < warp_lanes; ++lane) {
      hand_overs_.offer(serial - thread.lane() + lane,
                        std::min(warp.synced[thread.lane()][lane], fenced.own), flag, is_for_all);
    }
  }

  [[nodiscard]] bool was_handed_over(Record record, std::uint32_t first_serial, const Heard& heard,
                                     bool is_same_block) const {
    return !heard.is_empty() &&
           (hand_overs_.has_reached(record.serial, record.tick, heard, is_same_block) ||
            hand_overs_.has_reached(first_serial | HandOvers::whole_block, record.tick, heard,
                                    is_same_block));
  }

  [[nodiscard]] Gap gap_between_blocks(Record record, const Access& access,
                                       const BlockOrder& order) const {
    if (access.region.is_shared()) return Gap::ordered;  // That block had an array of its own.
    const Launch& launch = access.launch();
    if (!shadow_.is_of_this_launch(record)) {
      const bool is_done =
          !launch.work.has_rivals || launch.work.after.covers(shadow_.launch_of(record).ticket);
      return is_done ? Gap::ordered : Gap::other_stream;
    }
    if (!launch.kernel->code.shows_order) return Gap::other_block;
    const WatchedThreads& other = shadow_.block_of(record);
    const bool is_ordered =
        other.is_cut_short || record.tick < other.grid_barrier ||
        was_handed_over(record, other.first_serial, order.threads[access.thread.rank].heard, false);
    return is_ordered ? Gap::ordered : Gap::other_block;
  }

  Shadow& shadow_;
  HandOvers hand_overs_;
  std::vector<BlockOrder> blocks_;  ///< By slot.
};

}  // namespace speedlab::worker
