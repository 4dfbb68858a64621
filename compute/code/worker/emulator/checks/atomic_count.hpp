// How often atomics meet on one address: in a warp, in a block, and in a whole launch.
#pragma once

#include <unordered_set>

#include "compute/code/worker/emulator/checks/work_ledger.hpp"

namespace speedlab::worker {

class AtomicCount {
 public:
  void on_block() { addresses_.clear(); }

  /// Gives the request's turns. Memory updates a sector's or a pass's different words at once, but
  /// each word only once in a turn.
  int on_request(const Request& request, bool is_shared, CountedSite& site, SiteCounts& counts) {
    Address cells[warp_lanes];
    int count = 0;
    for_lanes(request.lanes, [&](int lane) { cells[count++] = request.warp[lane].cell; });
    std::sort(cells, cells + count);
    int turns = 0;
    int most_alike = 0;
    for (int first = 0, last = 0; first < count; first = last) {
      const Address sector = cells[first] / sector_bytes;
      int deepest = 0;
      for (int alike = 0; last < count && cells[last] / sector_bytes == sector; ++last) {
        alike = last > first && cells[last] == cells[last - 1] ? alike + 1 : 1;
        deepest = std::max(deepest, alike);
        if (alike == 1 && addresses_.insert(cells[last]).second) ++counts.fresh;
      }
      if (!is_shared) add_to_spot(cells[first], deepest, request.block.number, site);
      turns += deepest;
      most_alike = std::max(most_alike, deepest);
    }
    const RequestCost measure(request);
    const int least = is_shared ? measure.passes() : measure.stretches(5);
    if (is_shared) turns = least + most_alike - 1;
    counts.cost += turns;
    counts.least += least;
    counts.uniform += most_alike == count ? 1 : 0;
    return turns;
  }

  /// What several of the watched blocks share, the others are taken to share too.
  void after_launch(std::int64_t watched_blocks, std::int64_t blocks) {
    const double times = static_cast<double>(blocks) / static_cast<double>(watched_blocks);
    double most = 0;
    CountedSite* hottest = nullptr;
    for (const auto& [address, spot] : spots_) {
      const bool is_common = spot.blocks >= std::min<std::int64_t>(3, watched_blocks);
      const double turns = spot.turns * (is_common ? times : 1);
      if (turns <= most) continue;
      most = turns;
      hottest = spot.site;
    }
    if (hottest != nullptr) hottest->hottest = most;
    spots_.clear();
  }

 private:
  /// On an H100, a histogram's 1 KiB of bins takes its atomics as if in two queues.
  static constexpr Address spot_bytes = 512;

  struct Spot {
    double turns = 0;
    int blocks = 0;
    std::int64_t last_block = -1;
    CountedSite* site = nullptr;
  };

  void add_to_spot(Address cell, int turns, std::int64_t block, CountedSite& site) {
    Spot& spot = spots_[cell / spot_bytes];
    spot.turns += turns;
    spot.blocks += std::exchange(spot.last_block, block) != block ? 1 : 0;
    spot.site = &site;
  }

  std::unordered_set<Address> addresses_;  ///< That the block has updated.
  std::map<Address, Spot> spots_;
};

}  // namespace speedlab::worker
