// A core stores one count a cycle, so long inputs are counted two bytes at a time, in a table of
// pairs. But a count cannot start until the last one in its bin is stored. So where pairs repeat,
// neighbouring bytes go to different tables.
#pragma once

#include <algorithm>
#include <cstring>
#include <vector>

#include "compute/model/machine.hpp"
#include "compute/workloads/histogram/tuned.hpp"

namespace speedlab::histogram {

class SpreadBins {
 public:
  static constexpr Index stretch_bytes = 65'536;

  /// For a thread that will count about this many bytes. Pairs pay only if most of their table
  /// stays in the L1 cache.
  SpreadBins(Index bytes, const Caches& caches)
      : pairs_(bytes >= 1 << 20 && caches.level1 >= 48 << 10 ? 1 << 16 : 0) {}

  void count(const Tally& tally, Range stretches) {
    for (Index stretch = stretches.begin; stretch < stretches.end; ++stretch) {
      const Index first = stretch * stretch_bytes;
      if (pairs_.empty() || first + stretch_bytes > tally.n || has_repeats(tally.bytes + first)) {
        count_singly(tally, first, std::min(first + stretch_bytes, tally.n));
      } else {
        count_pairs(tally.bytes + first);
      }
    }
  }

  void add_to(unsigned* bins) const {
    for (const auto& table : counts_) {
      for (int bin = 0; bin < Tally::values; ++bin) bins[bin] += table[bin];
    }
    for (Index high = 0; high < std::ssize(pairs_) / Tally::values; ++high) {
      unsigned of_high = 0;
      for (Index low = 0; low < Tally::values; ++low) {
        bins[low] += pairs_[high * Tally::values + low];
        of_high += pairs_[high * Tally::values + low];
      }
      bins[high] += of_high;
    }
  }

 private:
  static constexpr int tables = 16;

  /// Whether a quarter of the first pairs equal the one before.
  static bool has_repeats(const unsigned char* bytes) {
    constexpr Index sample = 128;
    Index repeats = 0;
    for (Index at = 0; at < 2 * sample; at += 2)
      repeats += std::memcmp(bytes + at, bytes + at + 2, 2) == 0 ? 1 : 0;
    return repeats > sample / 4;
  }

  /// A pair's count is a byte, which keeps the table small. It carries into the first bins.
  void count_pairs(const unsigned char* bytes) {
    unsigned char* pairs = pairs_.data();
    for (Index line = 0; line < stretch_bytes; line += 64) {
      __builtin_prefetch(bytes + line + 1024);
#pragma GCC unroll 32
      for (Index at = 0; at < 64; at += 2) {
        unsigned short pair = 0;
        std::memcpy(&pair, bytes + line + at, sizeof pair);
        if (++pairs[pair] == 0) [[unlikely]] {
          counts_[0][pair >> 8] += 256;
          counts_[0][pair & 0xFF] += 256;
        }
      }
    }
  }

  void count_singly(const Tally& tally, Index at, Index last) {
    for (; at + tables <= last; at += tables) {
      __builtin_prefetch(tally.bytes + at + 1024);
#pragma GCC unroll 4
      for (int first = 0; first < tables; first += 4) {
        unsigned word = 0;
        std::memcpy(&word, tally.bytes + at + first, sizeof word);
#pragma GCC unroll 4
        for (int byte = 0; byte < 4; ++byte) ++counts_[first + byte][word >> 8 * byte & 0xFF];
      }
    }
    for (; at < last; ++at) ++counts_[0][tally.bytes[at]];
  }

  std::vector<unsigned char> pairs_;
  /// The padding keeps one bin's copies from lying 4 KiB apart, where a core takes them for one.
  unsigned counts_[tables][Tally::values + 16]{};
};

}  // namespace speedlab::histogram
