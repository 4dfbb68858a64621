// Highway compiles this file once for each instruction set, and picks one at run time.

#include "compute/workloads/sort/slot_sort.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <span>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "compute/workloads/sort/slot_sort.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace speedlab::sort::HWY_NAMESPACE {

#if HWY_TARGET == HWY_SCALAR
bool sort_by_slots(const unsigned* /*keys*/, Index /*count*/, int /*bits*/, unsigned* /*sorted*/,
                   Slots& /*slots*/) {
  return false;
}
#else

using namespace hwy::HWY_NAMESPACE;

using RowTag = CappedTag<std::uint16_t, 32>;
using Row = Vec<RowTag>;
constexpr std::size_t row_slots = MaxLanes(RowTag());
constexpr std::size_t block = 8;  // The 16-bit lanes that are shuffled among themselves.

/// Batcher's odd-even merge sort, as the pairs of rows to put in order.
constexpr auto network = [] {
  std::array<std::array<int, 2>, 191> pairs{};
  std::size_t count = 0;
  for (int run = 1; run < Slots::depth; run *= 2) {
    for (int gap = run; gap > 0; gap /= 2) {
      for (int low = gap % run; low + gap < Slots::depth; ++low) {
        if ((low - gap % run) % (2 * gap) < gap && low / (2 * run) == (low + gap) / (2 * run))
          pairs.at(count++) = {low, low + gap};
      }
    }
  }
  return pairs;
}();

HWY_INLINE void order(Row& low, Row& high) {
  const Row least = Min(low, high);
  high = Max(low, high);
  low = least;
}

template <std::size_t... Pairs>
HWY_INLINE void sort_columns(Row* rows, std::index_sequence<Pairs...> /*pairs*/) {
  (order(rows[network[Pairs][0]], rows[network[Pairs][1]]), ...);
}

/// Three perfect shuffles turn each block of 8 × 8 keys on its side.
HWY_INLINE void turn_blocks(Row* rows) {
#pragma GCC unroll 3
  for (int round = 0; round < 3; ++round) {
    Row mixed[block];
#pragma GCC unroll 4
    for (std::size_t row = 0; row < block / 2; ++row) {
      mixed[2 * row] = InterleaveLower(RowTag(), rows[row], rows[row + block / 2]);
      mixed[2 * row + 1] = InterleaveUpper(RowTag(), rows[row], rows[row + block / 2]);
    }
#pragma GCC unroll 8
    for (std::size_t row = 0; row < block; ++row) rows[row] = mixed[row];
  }
}

/// Sorts and empties one vector of slots. A slot's keys are then in blocks of `turned`.
HWY_INLINE void sort_slots_at(std::uint16_t* table, std::uint16_t* turned) {
  Row rows[Slots::depth];
#pragma GCC unroll 32
  for (std::size_t row = 0; row < Slots::depth; ++row) {
    rows[row] = LoadU(RowTag(), table + row * Slots::pitch);
    StoreU(Set(RowTag(), Slots::empty), RowTag(), table + row * Slots::pitch);
  }
  sort_columns(rows, std::make_index_sequence<network.size()>());
#pragma GCC unroll 4
  for (std::size_t first = 0; first < Slots::depth; first += block) turn_blocks(rows + first);
#pragma GCC unroll 32
  for (std::size_t row = 0; row < Slots::depth; ++row)
    Store(rows[row], RowTag(), turned + row * row_slots);
}

/// Writes all of the slot's depth. The next slot's keys overwrite what was empty.
HWY_INLINE void write_slot(const std::uint16_t* turned, std::size_t slot, unsigned high,
                           unsigned* HWY_RESTRICT sorted) {
  const CappedTag<unsigned, block> wide;
  const Rebind<std::uint16_t, decltype(wide)> narrow;
  const std::uint16_t* own = turned + slot % block * row_slots + slot / block * block;
#pragma GCC unroll 8
  for (std::size_t key = 0; key < Slots::depth; key += MaxLanes(wide)) {
    const auto low = LoadU(narrow, own + key / block * block * row_slots + key % block);
    StoreU(Or(PromoteTo(wide, low), Set(wide, high)), wide, sorted + key);
  }
}

/// Gives how many keys found their slot full, or more than `spilled` holds.
HWY_INLINE std::size_t drop_keys(const unsigned* HWY_RESTRICT keys, Index count, int shift,
                                 unsigned mask, Slots& slots, std::span<unsigned> spilled) {
  std::uint16_t* HWY_RESTRICT table = slots.table.data();
  std::uint8_t* HWY_RESTRICT filled = slots.filled.data();
  std::size_t spills = 0;
  for (Index first = 0; first < count; first += 16) {
    __builtin_prefetch(keys + first + 512);
#pragma GCC unroll 4
    for (const unsigned key : std::span(keys + first, std::min<Index>(16, count - first))) {
      const std::size_t slot = key >> shift & mask;
      const std::size_t row = filled[slot]++;
      if (HWY_LIKELY(row < Slots::depth)) {
        table[row * Slots::pitch + slot] = static_cast<std::uint16_t>(key);
      } else if (spills == spilled.size()) {
        return spills + 1;
      } else {
        spilled[spills++] = key;
      }
    }
  }
  return spills;
}

bool sort_by_slots(const unsigned* keys, Index count, int bits, unsigned* sorted, Slots& slots) {
  constexpr Index most_on_average = 18;  // Then one slot in a thousand overflows.
  const int slot_bits =
      std::max(5, static_cast<int>(std::bit_width<std::uint64_t>(count / most_on_average)));
  const int shift = bits - slot_bits;
  if (slot_bits > Slots::most_bits || shift < 0 || shift > 16) return false;
  const unsigned used = 1U << slot_bits;
  std::fill_n(slots.filled.begin(), used, 0);
  std::array<unsigned, 128> spilled;  // NOLINT(cppcoreguidelines-pro-type-member-init)
  const std::size_t spills = drop_keys(keys, count, shift, used - 1, slots, spilled);
  if (spills > spilled.size()) {
    for (std::size_t row = 0; row < Slots::depth; ++row)
      std::fill_n(&slots.table[row * Slots::pitch], used, Slots::empty);
    return false;
  }
  std::sort(spilled.begin(), spilled.begin() + spills);

  const unsigned shared = keys[0] >> shift & ~(used - 1);
  const unsigned* next_spilled = spilled.data();
  HWY_ALIGN std::uint16_t turned[Slots::depth * row_slots];
  for (unsigned first = 0; first < used; first += row_slots) {
    sort_slots_at(&slots.table[first], turned);
    for (unsigned slot = 0; slot < row_slots; ++slot) {
      write_slot(turned, slot, (shared | (first + slot)) << shift, sorted);
      const int own = slots.filled[first + slot];
      if (HWY_UNLIKELY(own > Slots::depth)) {
        std::copy_n(next_spilled, own - Slots::depth, sorted + Slots::depth);
        next_spilled += own - Slots::depth;
        std::sort(sorted, sorted + own);
      }
      sorted += own;
    }
  }
  return true;
}
#endif

}  // namespace speedlab::sort::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace speedlab::sort {

HWY_EXPORT(sort_by_slots);

bool sort_in_slots(const unsigned* keys, Index count, int bits, unsigned* sorted, Slots& slots) {
  return HWY_DYNAMIC_DISPATCH(sort_by_slots)(keys, count, bits, sorted, slots);
}

}  // namespace speedlab::sort
#endif
