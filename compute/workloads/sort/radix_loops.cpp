// Highway compiles this file once for each instruction set, and picks one at run time.

#include "compute/workloads/sort/radix_loops.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "compute/workloads/sort/radix_loops.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>  // Must come before highway.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace speedlab::sort::HWY_NAMESPACE {

using namespace hwy::HWY_NAMESPACE;

constexpr unsigned line = Workspace::line_keys;
constexpr Index ahead = 512;  // Keys, by which reading asks for memory beforehand.

/// Past the cache, so that the line need not be fetched first.
HWY_INLINE void stream_line(const unsigned* from, unsigned* to) {
  const CappedTag<unsigned, line> lanes;
  for (std::size_t lane = 0; lane < line; lane += Lanes(lanes))
    Stream(LoadU(lanes, from + lane), lanes, to + lane);
}

/// Hands `take` each key and its place in its line.
template <class Take>
HWY_INLINE void for_each_key(const unsigned* HWY_RESTRICT keys, Index count, const Take& take) {
  Index at = 0;
  for (; at + line <= count; at += line) {
    __builtin_prefetch(keys + at + ahead);
#pragma GCC unroll 16
    for (unsigned key = 0; key < line; ++key) take(keys[at + key], key);
  }
  for (; at < count; ++at) take(keys[at], 0);
}

unsigned count_some(const unsigned* keys, Index count, unsigned sample, Digit digit,
                    Workspace& workspace) {
  // With two tables, a run of equal digits waits only half as long for its own counter.
  unsigned* const tables[]{workspace.next.data(), workspace.counts[0].data()};
  std::fill_n(tables[1], digit.values(), 0);
  unsigned differing = 0;
  for_each_key(keys, count, [&](unsigned key, unsigned place) HWY_ATTR {
    differing |= key ^ sample;
    ++tables[place % 2][digit.of(key)];
  });
  for (unsigned value = 0; value < digit.values(); ++value) tables[0][value] += tables[1][value];
  return differing;
}

/// The keys of a digit's line that are this thread's, up to the place `end`.
void copy_own_keys(const Workspace& workspace, unsigned value, unsigned end, unsigned* to) {
  const unsigned first = std::max((end - 1) / line * line, workspace.start[value]);
  for (unsigned place = first; place < end; ++place)
    to[place] = workspace.lines.data()[value * line + place % line];
}

void deal_some(const unsigned* keys, Index count, Digit digit, unsigned* to, Workspace& workspace) {
  unsigned* HWY_RESTRICT lines = workspace.lines.data();
  unsigned* HWY_RESTRICT next = workspace.next.data();
  for_each_key(keys, count, [&](unsigned key, unsigned /*place*/) HWY_ATTR {
    const unsigned value = digit.of(key);
    const unsigned place = next[value]++;
    unsigned* own = lines + std::size_t{value} * line;
    own[place % line] = key;
    if (HWY_LIKELY(place % line != line - 1)) return;
    if (place + 1 - line >= workspace.start[value]) {
      stream_line(own, to + place + 1 - line);
    } else {
      copy_own_keys(workspace, value, place + 1, to);
    }
  });
  hwy::FlushStream();
}

void deal_rest(Digit digit, unsigned* to, Workspace& workspace) {
  for (unsigned value = 0; value < digit.values(); ++value) {
    if (workspace.next[value] % line != 0)
      copy_own_keys(workspace, value, workspace.next[value], to);
  }
}

/// From the lowest digit up. Gives where the sorted keys are.
template <int Passes>
const unsigned* sort_by_digits(unsigned* keys, Index count, int bits, Workspace& workspace) {
  const int width = (bits + Passes - 1) / Passes;
  const unsigned mask = (1U << width) - 1;
  auto& counts = workspace.counts;
  for (int pass = 0; pass < Passes; ++pass) std::fill_n(counts[pass].begin(), mask + 1, 0);
  for_each_key(keys, count, [&](unsigned key, unsigned /*place*/) HWY_ATTR {
    for (int pass = 0; pass < Passes; ++pass, key >>= width) ++counts[pass][key & mask];
  });
  unsigned* other = workspace.keys.data();
  for (int pass = 0; pass < Passes; ++pass, std::swap(keys, other)) {
    unsigned* HWY_RESTRICT next = counts[pass].data();
    unsigned* HWY_RESTRICT to = other;
    std::exclusive_scan(next, next + mask + 1, next, 0U);
    for_each_key(keys, count, [=](unsigned key, unsigned /*place*/) HWY_ATTR {
      to[next[key >> pass * width & mask]++] = key;
    });
  }
  return keys;
}

void sort_bucket(unsigned* keys, Index count, int bits, unsigned* sorted, Workspace& workspace) {
  constexpr Index fewest_for_tables = 200;
  const unsigned* from = keys;
  if (count < fewest_for_tables) {
    std::sort(keys, keys + count);
  } else if (sort_in_slots(keys, count, bits, workspace.keys.data(), workspace.slots)) {
    from = workspace.keys.data();
  } else {
    from = bits <= 22 ? sort_by_digits<2>(keys, count, bits, workspace)
                      : sort_by_digits<3>(keys, count, bits, workspace);
  }
  if (from == sorted) return;
  const auto past_line = static_cast<Index>(reinterpret_cast<std::uintptr_t>(sorted) / 4 % line);
  Index at = keys == sorted ? count : std::min(count, (line - past_line) % line);
  std::copy_n(from, at, sorted);
  for (; at + line <= count; at += line) stream_line(from + at, sorted + at);
  std::copy(from + at, from + count, sorted + at);
  hwy::FlushStream();
}

}  // namespace speedlab::sort::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace speedlab::sort {

HWY_EXPORT(count_some);
HWY_EXPORT(deal_some);
HWY_EXPORT(deal_rest);
HWY_EXPORT(sort_bucket);

unsigned count_digits(const unsigned* keys, Index count, unsigned sample, Digit digit,
                      Workspace& workspace) {
  return HWY_DYNAMIC_DISPATCH(count_some)(keys, count, sample, digit, workspace);
}

void deal_keys(const unsigned* keys, Index count, Digit digit, unsigned* to, Workspace& workspace) {
  HWY_DYNAMIC_DISPATCH(deal_some)(keys, count, digit, to, workspace);
}

void deal_last_keys(Digit digit, unsigned* to, Workspace& workspace) {
  HWY_DYNAMIC_DISPATCH(deal_rest)(digit, to, workspace);
}

void sort_in_cache(unsigned* keys, Index count, int bits, unsigned* sorted, Workspace& workspace) {
  HWY_DYNAMIC_DISPATCH(sort_bucket)(keys, count, bits, sorted, workspace);
}

}  // namespace speedlab::sort
#endif
