// What a warp's request costs at each place in the code.
#pragma once

#include <memory>

#include "compute/code/worker/emulator/checks/access.hpp"

namespace speedlab::worker {

class RequestCost {
 public:
  explicit RequestCost(const Request& request) : request_(request) {}

  /// How many stretches of 2^shift bytes hold what they ask for.
  [[nodiscard]] int stretches(int shift) const {
    Address seen[warp_lanes];
    Address highest = 0;
    int count = 0;
    for_lanes(request_.lanes, [&](int lane) {
      const Address stretch = request_.warp[lane].cell >> shift;
      int known = stretch > highest ? 0 : count;
      while (known > 0 && seen[known - 1] != stretch) --known;
      if (known == 0) seen[count++] = stretch;
      highest = std::max(highest, stretch);
    });
    return count;
  }

  /// Shared memory serves 32 words in a pass, one from each bank. So wider items go by half or
  /// quarter warps. Two of those share a pass if neighbouring lanes share items, and no bank
  /// clashes.
  [[nodiscard]] int passes() const {
    const Lanes lanes = request_.lanes;
    if (request_.width <= 4) return ways(lanes);
    const bool is_paired = shares_with(1) || shares_with(2);
    const int part = warp_lanes * 4 / static_cast<int>(request_.width);
    int sum = 0;
    for (int lane = 0; lane < warp_lanes; lane += 2 * part) {
      const Lanes low = lanes & ((Lanes{1} << part) - 1) << lane;
      const Lanes high = lanes & ((Lanes{1} << part) - 1) << (lane + part);
      sum += is_paired && ways(low | high) == 1 ? 1 : ways(low) + ways(high);
    }
    return sum;
  }

  /// Its passes or sectors, and the least that its bytes need.
  [[nodiscard]] std::pair<int, int> cost_and_least(bool is_shared) const {
    const int cost = is_shared ? passes() : stretches(5);
    const int served = is_shared ? 128 : sector_bytes;
    const int bytes = cost == 1 ? 1 : stretches(0) * static_cast<int>(request_.width);
    return {cost, (bytes + served - 1) / served};
  }

 private:
  [[nodiscard]] bool shares_with(int distance) const {
    bool shares = true;
    for_lanes(request_.lanes, [&](int lane) {
      const int other = lane ^ distance;
      if ((request_.lanes >> other & 1) != 0 &&
          request_.warp[other].cell != request_.warp[lane].cell)
        shares = false;
    });
    return shares;
  }

  /// The most different words that these lanes want from one bank.
  [[nodiscard]] int ways(Lanes some) const {
    Address words[warp_lanes][warp_lanes];
    std::uint8_t depths[warp_lanes]{};
    int deepest = 0;
    for_lanes(some, [&](int lane) {
      const Address word = request_.warp[lane].cell / 4;
      const Address bank = word % warp_lanes;
      int known = depths[bank];
      while (known > 0 && words[bank][known - 1] != word) --known;
      if (known == 0) words[bank][depths[bank]++] = word;
      deepest = std::max<int>(deepest, depths[bank]);
    });
    return deepest;
  }

  const Request& request_;
};

class CostCount {
 public:
  explicit CostCount(CheckContext& context) : context_(context) {}

  /// Atomics and constants have rules of their own, and are not counted.
  void on_request(const Request& request, const Thread& first) {
    if (!is_counting || !first.is_counted || first.region == nullptr ||
        first.touch == Touch::atomic || first.region->array.space == Space::constant) {
      return;
    }
    const bool is_shared = first.region->is_shared();
    const auto [cost, least] = RequestCost(request).cost_and_least(is_shared);
    Sums& sums = sums_[2 * request.site + (is_shared ? 1 : 0)];
    ++sums.requests;
    sums.cost += cost;
    sums.least += least;
    // Of two as costly, the fuller warp makes the better picture.
    const int weight = cost * 64 + __builtin_popcount(request.lanes);
    if (weight <= sums.worst) return;
    sums.worst = weight;
    sums.example = std::make_unique<Observation>(request.note(Event::cost, first, context_.places));
    sums.example->numbers[3] = cost;
  }

  void send() {
    constexpr int most = 2000;  // Speedlab keeps only so many notes.
    int sent = 0;
    for (Sums& sums : sums_) {
      if (sums.requests == 0 || sums.example == nullptr || ++sent > most) continue;
      sums.example->numbers[0] = std::exchange(sums.requests, 0);
      sums.example->numbers[1] = std::exchange(sums.cost, 0);
      sums.example->numbers[2] = std::exchange(sums.least, 0);
      sums.worst = 0;
      send_note(*sums.example);
    }
  }

  bool is_counting = false;

 private:
  struct Sums {
    std::int64_t requests = 0;
    std::int64_t cost = 0;
    std::int64_t least = 0;
    int worst = 0;
    std::unique_ptr<Observation> example;
  };

  CheckContext& context_;
  std::vector<Sums> sums_ = std::vector<Sums>(2 * Places::most);  ///< Global and shared in turn.
};

}  // namespace speedlab::worker
