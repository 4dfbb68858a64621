// How many lanes take part at each place, and at which branch the others were left behind.
#pragma once

#include "compute/code/worker/emulator/checks/work_ledger.hpp"

namespace speedlab::worker {

class LaneCount {
 public:
  void on_block(const Block& block) {
    full_warp_ = std::min(block.launch->block_threads(), warp_lanes);
    for (WarpPath& path : paths_) {
      path.lanes = 0;
      path.partings.clear();
    }
  }

  /// Fewer lanes than at the warp's last stretch have come here, if that one ended in a branch.
  void follow(int warp, Lanes lanes, Place place) {
    WarpPath& path = paths_[warp];
    std::vector<Parting>& partings = path.partings;
    while (!partings.empty() && !is_part_of(lanes, partings.back().lanes)) partings.pop_back();
    // A loop loses its lanes one after another, at the same branch.
    if (is_part_of(lanes, path.lanes) && (partings.empty() || partings.back().place != path.place))
      partings.push_back({path.lanes, path.place});
    path.lanes = lanes;
    path.place = place;
  }

  void count(int warp, Lanes lanes, CountedSite& site, Stratum stratum) {
    const int active = __builtin_popcount(lanes);
    ++site.seen[stratum].runs;
    site.seen[stratum].lanes += active;
    if (site.recent_lanes == 0) recent_.push_back(&site);
    site.recent_lanes += active;
    if (active < full_warp_) vote(site, worst_parting(paths_[warp], active), full_warp_ - active);
  }

  /// Lanes could be packed together only between two barriers. So the last steps of a tree, at
  /// which a block has work for less than a warp, count as packed.
  void on_barrier_or_end(Stratum stratum) {
    for (CountedSite* site : recent_) {
      const int warps = (std::exchange(site->recent_lanes, 0) + full_warp_ - 1) / full_warp_;
      site->seen[stratum].packed += warps;
    }
    recent_.clear();
  }

 private:
  struct Parting {
    Lanes lanes;  ///< That came to the branch.
    Place place;
  };

  struct WarpPath {
    Lanes lanes = 0;  ///< At its last stretch, like the next.
    Place place = 0;
    std::vector<Parting> partings;  ///< After which it has not met again, the outermost first.
  };

  static bool is_part_of(Lanes some, Lanes all) { return some != all && (some & ~all) == 0; }

  /// The one that lost the most lanes.
  static Place worst_parting(const WarpPath& path, int active) {
    Place worst = 0;
    int most_lost = 0;
    for (auto parting = path.partings.rbegin(); parting != path.partings.rend(); ++parting) {
      const int before = __builtin_popcount(parting->lanes);
      if (before - active > most_lost) worst = parting->place;
      most_lost = std::max(most_lost, before - active);
      active = before;
    }
    return worst;
  }

  /// Boyer and Moore's vote, which finds a majority without a table.
  static void vote(CountedSite& site, Place parting, int votes) {
    site.parting_votes += site.parting == parting ? votes : -votes;
    if (site.parting_votes >= 0) return;
    site.parting = parting;
    site.parting_votes = -site.parting_votes;
  }

  int full_warp_ = warp_lanes;  ///< A block of fewer threads has a fault of its own.
  WarpPath paths_[speedlab_cuda::most_block_threads / warp_lanes];
  std::vector<CountedSite*> recent_;
};

}  // namespace speedlab::worker
