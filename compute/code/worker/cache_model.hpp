// One core's data cache, as a model: lines of 64 bytes in sets, each of which forgets the line that
// was used longest ago. It has no prefetcher.
#pragma once

#include <cstdint>
#include <cstdlib>

namespace speedlab::worker {

class CacheModel {
 public:
  static constexpr int line_bytes = 64;

  struct Line {
    std::uint64_t number;      ///< Its address over `line_bytes`.
    std::uint64_t used_bytes;  ///< A bit for each.
    void* fetcher;
  };

  /// `sets` is a power of two.
  void allocate(long bytes, long sets) {
    sets_ = sets;
    ways_ = bytes / line_bytes / sets > 1 ? bytes / line_bytes / sets : 1;
    lines_ = static_cast<Line*>(std::calloc(sets_ * ways_, sizeof(Line)));
  }

  /// Makes room for the line if it is missing, and then gives false and the line that had to go.
  /// `index` chooses the set.
  bool find(std::uint64_t number, std::uint64_t index, Line*& line, Line& evicted) {
    line = lines_ + (index & (sets_ - 1)) * ways_;
    if (line->number == number) return true;
    Line moved = *line;
    for (long way = 1; way < ways_; ++way) {
      const Line older = line[way];
      line[way] = moved;
      moved = older;
      if (moved.number != number) continue;
      *line = moved;
      return true;
    }
    evicted = moved;
    *line = {number, 0, nullptr};
    return false;
  }

 private:
  Line* lines_ = nullptr;
  long sets_ = 1;
  long ways_ = 1;
};

}  // namespace speedlab::worker
