// Counts one thread's accesses by their place in the code, and plays them to its model caches.
#pragma once

#include "compute/code/worker/cache_model.hpp"
#include "compute/code/worker/probe.hpp"

namespace speedlab::worker {

/// Who has written which bytes of a cache line, at one place in the code. All threads share these
/// without a lock, since a lost update only loses a count.
class LineWriters {
 public:
  static void note(AccessSite& site, std::uint64_t address, std::uint64_t bytes) {
    const std::uint64_t line = address / CacheModel::line_bytes;
    const std::uint64_t key = line + std::uint64_t{site.address} * 0x9E3779B1;
    volatile Entry& entry = entries[key % entry_count];
    if (entry.key != key) {
      entry.key = key;
      entry.bytes[0] = 0;
      entry.bytes[1] = 0;
      entry.thread[0] = site.thread;
    }
    const int own = entry.thread[0] == site.thread ? 0 : 1;
    if (own == 1 && entry.bytes[1] == 0) entry.thread[1] = site.thread;
    const bool is_new = entry.thread[own] == site.thread && (entry.bytes[own] & bytes) != bytes;
    if (is_new) entry.bytes[own] = entry.bytes[own] | bytes;
    const std::uint64_t others = entry.bytes[1 - own];
    if (others == 0 || (others & (bytes | entry.bytes[own])) != 0) return;
    ++site.shared;
    site.shared_address = address;
    site.neighbour_address = line * CacheModel::line_bytes + __builtin_ctzll(others);
    site.neighbour = entry.thread[1 - own];
  }

 private:
  struct Entry {
    std::uint64_t key;
    std::uint64_t bytes[2];
    std::int16_t thread[2];
  };
  /// Threads that share lines all along an array may drift 32 MiB apart, and still meet here.
  static constexpr std::size_t entry_count = std::size_t{1} << 19;
  static inline Entry entries[entry_count];
};

class AccessCounts {
 public:
  static constexpr int most_sites = 2048;

  void start(int thread) {
    thread_ = thread;
    if (sites_ != nullptr) return;
    // A first level has as many sets as a page has lines.
    first_level_.allocate(probe_setting("SPEEDLAB_L1_BYTES"), page_lines);
    without_sets_.allocate(probe_setting("SPEEDLAB_L1_BYTES"), page_lines);
    const long second = probe_setting("SPEEDLAB_L2_BYTES");
    second_level_.allocate(second, 1L << (63 - __builtin_clzl(second / 64 / 8 + 1)));
    sites_ = static_cast<AccessSite*>(std::calloc(most_sites, sizeof(AccessSite)));
  }

  void count(std::uint32_t code, std::uint64_t address, std::uint32_t width, bool writes) {
    AccessSite* site = &sites_[code / 4 % most_sites];
    if (site->address != code) site = claim(code, width, writes);
    if (site == nullptr) return;
    // Most of a long loop runs fast, so that later ones are reached.
    if (site->accesses++ / burst % 8 == 0) simulate(*site, address);
  }

  /// `most_sites` of them, of which the unused have no address. Null before the first start.
  [[nodiscard]] const AccessSite* sites() const { return sites_; }

 private:
  /// So many accesses that a cache which has missed those before soon catches up.
  static constexpr std::uint64_t burst = std::uint64_t{1} << 20;
  static constexpr std::uint64_t warm_walk = 100'003;
  static constexpr long page_lines = 4096 / CacheModel::line_bytes;

  [[gnu::noinline]] AccessSite* claim(std::uint32_t code, std::uint32_t width, bool writes) {
    for (std::uint32_t step = 0; step < 16; ++step) {
      AccessSite& site = sites_[(code / 4 + step) % most_sites];
      if (site.address == 0) {
        site.address = code;
        site.thread = static_cast<std::int16_t>(thread_);
        site.width = width;
        site.writes = writes ? 1 : 0;
      }
      if (site.address == code) return &site;
    }
    return nullptr;
  }

  [[gnu::noinline]] void simulate(AccessSite& site, std::uint64_t address) {
    const std::uint64_t bytes = (site.width < 64 ? (std::uint64_t{1} << site.width) - 1 : ~0ULL)
                                << address % CacheModel::line_bytes;
    const bool misses = !hits(site, address / CacheModel::line_bytes, bytes);
    const std::uint64_t step =
        site.simulated % burst - (site.simulated < warm_walk ? 0 : warm_walk);
    if (step < AccessSite::steps) note_step(site, step, address, misses);
    ++site.simulated;
    if (site.writes != 0 && setup.threads > 1) LineWriters::note(site, address, bytes);
  }

  /// A hash that spreads numbers at any stride about evenly.
  static std::uint64_t scattered(std::uint64_t number) {
    number *= 0x9E3779B97F4A7C15;
    return (number ^ number >> 29) * 0x9E3779B97F4A7C15 >> 40;
  }

  bool hits(AccessSite& site, std::uint64_t number, std::uint64_t bytes) {
    CacheModel::Line* line = nullptr;
    CacheModel::Line evicted{};
    const bool has_room = without_sets_.find(number, scattered(number), line, evicted);
    const bool is_there = first_level_.find(number, number, line, evicted);
    line->used_bytes |= bytes;
    if (is_there) return true;
    line->fetcher = &site;
    ++site.l1_misses;
    if (has_room) ++site.conflicts;
    if (auto* fetcher = static_cast<AccessSite*>(evicted.fetcher)) {
      ++fetcher->evicted;
      fetcher->used_bytes += __builtin_popcountll(evicted.used_bytes);
    }
    // The second level goes by physical addresses, whose pages lie anywhere.
    const std::uint64_t frame = scattered(number / page_lines);
    if (!second_level_.find(number, frame * page_lines + number % page_lines, line, evicted))
      ++site.l2_misses;
    return false;
  }

  static void note_step(AccessSite& site, std::uint64_t step, std::uint64_t address, bool misses) {
    site.walk[step] = address;
    site.missed_steps = (site.missed_steps & ~(1U << step)) | (misses ? 1U << step : 0);
    site.parameter = -1;
    for (int index = 0; index < buffers.count; ++index) {
      const Buffer& buffer = buffers.all[index];
      const std::uint64_t offset = address - reinterpret_cast<std::uintptr_t>(buffer.data);
      if (buffer.data != nullptr && offset < static_cast<std::uint64_t>(buffer.layout.bytes))
        site.parameter = static_cast<std::int16_t>(index);
    }
  }

  AccessSite* sites_ = nullptr;
  CacheModel first_level_;
  CacheModel without_sets_;  ///< Nearly: it scatters the lines over its sets.
  CacheModel second_level_;
  int thread_ = 0;
};

}  // namespace speedlab::worker
