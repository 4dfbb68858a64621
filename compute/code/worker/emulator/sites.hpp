// The places at which kernels touch memory, and what a warp's request costs at each.
#pragma once

#include "compute/code/worker/emulator/extremes.hpp"
#include "compute/code/worker/emulator/regions.hpp"

namespace speedlab::worker {

/// What some lanes of a warp ask for at once.
struct Request {
  Lanes lanes;
  std::uint32_t width;
  struct {
    Address cell;
    const Region* region;
  } warp[warp_lanes];

  Request(const Thread* first, Lanes some) : lanes(some), width(first[__builtin_ctz(some)].width) {
    for_lanes(lanes, [&](int lane) { warp[lane] = {first[lane].cell, first[lane].region}; });
  }

  /// Adds the lanes that touch the same array as `thread` does.
  [[nodiscard]] Observation drawn(Observation note, const Thread& thread) const {
    note = with_access(note, thread.region, thread.cell, thread.width);
    for_lanes(lanes, [&](int lane) {
      if (warp[lane].region != thread.region) return;
      note.lanes |= Lanes{1} << lane;
      note.offsets[lane] = static_cast<std::int64_t>(warp[lane].cell - thread.region->begin);
    });
    return note;
  }

  /// How many stretches of 2^shift bytes hold what they ask for.
  [[nodiscard]] int stretches(int shift) const {
    Address seen[warp_lanes];
    Address highest = 0;
    int count = 0;
    for_lanes(lanes, [&](int lane) {
      const Address stretch = warp[lane].cell >> shift;
      int known = stretch > highest ? 0 : count;
      while (known > 0 && seen[known - 1] != stretch) --known;
      if (known == 0) seen[count++] = stretch;
      raise_to(highest, stretch);
    });
    return count;
  }

  /// Shared memory serves 32 words in a pass, one from each bank. So wider items go by half or
  /// quarter warps. Two of those share a pass if neighbouring lanes share items, and no bank
  /// clashes.
  [[nodiscard]] int passes() const {
    if (width <= 4) return ways(lanes);
    const bool is_paired = shares_with(1) || shares_with(2);
    const int part = warp_lanes * 4 / static_cast<int>(width);
    int sum = 0;
    for (int lane = 0; lane < warp_lanes; lane += 2 * part) {
      const Lanes low = lanes & ((Lanes{1} << part) - 1) << lane;
      const Lanes high = lanes & ((Lanes{1} << part) - 1) << (lane + part);
      sum += is_paired && ways(low | high) == 1 ? 1 : ways(low) + ways(high);
    }
    return sum;
  }

 private:
  [[nodiscard]] bool shares_with(int distance) const {
    bool shares = true;
    for_lanes(lanes, [&](int lane) {
      const int other = lane ^ distance;
      if ((lanes >> other & 1) != 0 && warp[other].cell != warp[lane].cell) shares = false;
    });
    return shares;
  }

  /// The most different words that these lanes want from one bank.
  [[nodiscard]] int ways(Lanes some) const {
    Address words[warp_lanes][warp_lanes];
    std::uint8_t depths[warp_lanes]{};
    int deepest = 0;
    for_lanes(some, [&](int lane) {
      const Address word = warp[lane].cell / 4;
      const Address bank = word % warp_lanes;
      int known = depths[bank];
      while (known > 0 && words[bank][known - 1] != word) --known;
      if (known == 0) words[bank][depths[bank]++] = word;
      raise_to(deepest, depths[bank]);
    });
    return deepest;
  }
};

struct Site {
  struct Cost {
    std::int64_t requests;
    std::int64_t sum;
    std::int64_t least;
    int worst;
    Observation* example;
  };

  Place place;
  bool is_peek;  ///< It looks at a cell that it goes on to update with an atomic.
  bool has_race;
  Cost costs[2];  ///< In global and in shared memory.
};

class Sites {
 public:
  std::uint32_t number_of(Place place) {
    if (numbers_[place] == 0) {
      if (count_ + 1 == most) stop_for_size();
      numbers_[place] = ++count_;
      all_[count_].place = place;
    }
    return numbers_[place];
  }

  Site& operator[](std::uint32_t number) { return all_[number]; }

  /// Atomics and constants have rules of their own, and are not counted.
  void count(std::uint32_t number, const Request& request, const Thread& first) {
    if (!is_counting || first.touch == Touch::atomic ||
        first.region->array.space == Space::constant)
      return;
    const bool is_shared = first.region->is_shared();
    const int cost = is_shared ? request.passes() : request.stretches(5);
    const int served = is_shared ? 128 : 32;
    const int bytes = cost == 1 ? 1 : request.stretches(0) * static_cast<int>(first.width);
    Site::Cost& costs = all_[number].costs[is_shared ? 1 : 0];
    ++costs.requests;
    costs.sum += cost;
    costs.least += (bytes + served - 1) / served;
    // Of two as costly, the fuller warp makes the better picture.
    const int weight = cost * 64 + __builtin_popcount(request.lanes);
    if (weight <= costs.worst) return;
    costs.worst = weight;
    if (costs.example == nullptr)
      costs.example = static_cast<Observation*>(map_zeros(sizeof(Observation)));
    *costs.example = request.drawn(note_of(Event::cost, first), first);
    costs.example->numbers[3] = cost;
  }

  void send_costs() {
    for (std::uint32_t number = 1; number <= count_; ++number) {
      for (Site::Cost& costs : all_[number].costs) {
        if (costs.requests == 0) continue;
        Observation note = *costs.example;
        note.numbers[0] = costs.requests;
        note.numbers[1] = costs.sum;
        note.numbers[2] = costs.least;
        send_note(note);
        costs = {0, 0, 0, 0, costs.example};
      }
    }
  }

  bool is_counting;

 private:
  static constexpr std::uint32_t most = 1 << 13;  // What a Record has room for.

  std::uint32_t numbers_[Places::most];
  Site all_[most];
  std::uint32_t count_;
};

inline Sites sites;

}  // namespace speedlab::worker
