#include "compute/diagnosis/gpu_weights.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "compute/analysis/check_words.hpp"

namespace speedlab {
namespace {

// Weights are in cycles of one multiprocessor. Those with a workload's name are fitted to its
// recording on an H100, and the rest are round figures of the right order.
namespace cycles {
constexpr double operation = 0.11;      // Four schedulers; nvcc drops some of the source's.
constexpr double cached_sector = 1.3;   // Between the two caches.
constexpr double distant_sector = 2.4;  // transpose, tuned.
constexpr double partial_sector = 3.3;  // transpose, textbook.
constexpr double atomic_turn = 2.5;     // At different addresses.
constexpr double block_start = 135;     // matrix-add in blocks of 4×4, and square-search.
// For these a warp waits, while others may run.
constexpr double operation_wait = 3;
constexpr double hit_wait = 10;
constexpr double miss_wait = 250;
// These hold up all the multiprocessors.
constexpr double queued_turn = 1.25;  // array-sum, textbook.
constexpr double launch = 4000;       // heat, textbook.
constexpr double copy_call = 15'000;
constexpr double pageable_byte = 0.18;  // heat, copying.
constexpr double pinned_byte = 0.04;    // matrix-add, pinned.
constexpr double managed_byte = 0.5;    // There and back.
}  // namespace cycles

constexpr double ample_warps = 48;      ///< On one multiprocessor, like the next.
constexpr double resident_blocks = 24;  ///< 16 to 32, by the architecture.
constexpr double usual_block = 256;
constexpr double full_warp = worker::warp_lanes;

/// The parts of a GPU that work side by side.
enum GpuPipe {
  issuing,
  first_cache,
  second_cache,
  main_memory,
  one_queue,
  waiting,
  starting,
  pipes
};
using PipeLoads = std::array<double, pipes>;

/// Where a warp's lanes all add 1, the hardware or nvcc makes one addition of them.
double turns_of(const GpuSite& site) {
  const worker::SiteCounts& counts = site.counts;
  const bool only_counts = counts.increments >= 0.99 * counts.lanes;
  const bool is_joined = only_counts && (site.is_shared() || counts.uniform >= 0.99 * counts.runs);
  return is_joined ? counts.least : counts.cost;
}

/// Whether a block updates each address several times, where once would do.
bool repeats_addresses(const GpuSite& site) { return turns_of(site) > 2 * site.counts.fresh; }

bool is_contended(const GpuSite& site, const GpuLaunches& launches) {
  if (site.is_shared()) return turns_of(site) > 3 * site.counts.least;
  double reads = 0;
  for (const GpuSite& other : launches.sites) {
    if (other.is_access() && !other.is_shared() && other.act == worker::Act::read)
      reads += other.counts.lanes;
  }
  // One atomic for a block is fine, and so is one for a thread that has gathered many items.
  const double lanes = site.counts.lanes;
  return repeats_addresses(site) || (lanes >= launches.threads() / 4 && reads <= 8 * lanes);
}

GpuSite cured_site(GpuSite site, BottleneckKind kind) {
  worker::SiteCounts& counts = site.counts;
  if (kind == BottleneckKind::divergence) {
    const double kept = counts.packed / counts.runs;
    counts.runs *= kept;
    counts.operations *= kept;
    counts.misses *= kept;
    counts.lines = std::max(counts.lines * kept, counts.cost / 4);
    if (site.is_shared() && !site.is_atomic()) counts.cost *= kept;
  } else if (kind == BottleneckKind::atomic_contention) {
    const double turns = turns_of(site);
    const double left = site.is_shared() ? counts.least : std::min(counts.fresh, turns);
    counts.hottest *= (repeats_addresses(site) ? left : turns / full_warp) / counts.cost;
    counts.cost = counts.least = left;
  } else {
    counts.cost = counts.least;
    counts.lines = std::max(counts.runs, counts.least / 4);
    counts.fresh = std::min(counts.fresh, counts.least);
    site.distant_sectors = std::min(site.distant_sectors, counts.least);
  }
  return site;
}

PipeLoads loads_of(const GpuSite& site, const GpuCard& card) {
  const worker::SiteCounts& counts = site.counts;
  PipeLoads loads{};
  loads[issuing] = cycles::operation * counts.operations;
  loads[waiting] = cycles::operation_wait * counts.operations;
  if (!site.is_access()) return loads;
  loads[main_memory] = cycles::distant_sector * site.distant_sectors;
  if (site.is_shared()) {
    // Shared memory has no adder for 64 bits, so such an atomic tries until it succeeds.
    const double per_turn = site.cost.example.width > 4 ? 8 : 2;
    loads[first_cache] = site.is_atomic() ? per_turn * turns_of(site) : counts.cost;
  } else if (site.is_atomic()) {
    const double turns = turns_of(site);
    loads[first_cache] = turns;
    loads[second_cache] = cycles::atomic_turn * turns;
    loads[one_queue] =
        cycles::queued_turn * counts.hottest * turns / counts.cost * card.multiprocessors;
  } else {
    loads[first_cache] = counts.lines;
    loads[second_cache] = site.act == worker::Act::read
                              ? cycles::cached_sector * counts.fresh
                              : cycles::cached_sector * counts.least +
                                    cycles::partial_sector * (counts.cost - counts.least);
  }
  if (site.space == worker::Space::pinned) {
    loads[one_queue] +=
        cycles::pinned_byte * worker::sector_bytes * counts.fresh * card.multiprocessors;
  }
  loads[waiting] =
      cycles::hit_wait * counts.runs + cycles::miss_wait * counts.misses + 2 * loads[first_cache];
  return loads;
}

/// What the shape of a launch does to each pipe's load.
PipeLoads crowding_of(const GpuLaunches& launches, const GpuCard& card, bool is_cured) {
  const double threads = launches.counts.block_threads;
  if (is_cured) {
    const double fill = std::min(threads / full_warp, 1.0);
    return {fill, fill, fill, 1, 1, fill / ample_warps, std::min(threads / usual_block, 1.0)};
  }
  const double blocks = working_blocks(launches);
  const double used = std::min<double>(blocks, card.multiprocessors);
  const double spread = card.multiprocessors / used;
  const double warps = std::min(
      std::min(blocks / used, resident_blocks) * std::ceil(threads / full_warp), ample_warps);
  // One multiprocessor can draw more than its even share from the second cache.
  return {spread, spread, std::max(0.4 * spread, 1.0), 1, 1, spread / warps, 1};
}

bool is_remedied(const std::optional<GpuRemedy>& remedy, const std::optional<SourceLine>& blamed) {
  return remedy && blamed && remedy->place.value_or(*blamed) == *blamed;
}

/// Tells `add` of each line's part.
template <class Add>
void weigh_launches(const GpuLaunches& launches, const GpuCard& card,
                    const std::optional<GpuRemedy>& remedy, const Add& add) {
  const bool is_idle = leaves_gpu_idle(launches, card);
  const bool is_filled = is_remedied(remedy, launches.place) &&
                         remedy->kind == BottleneckKind::few_threads &&
                         (is_idle || has_small_blocks(launches));
  std::vector<std::pair<SourceLine, PipeLoads>> parts{{launches.place, {}}};
  parts[0].second[starting] = cycles::block_start * launches.counts.blocks;
  for (const GpuSite& site : launches.sites) {
    const bool is_cured = remedy && is_remedied(remedy, blame_for(remedy->kind, site, launches));
    parts.emplace_back(site.place, is_cured ? loads_of(cured_site(site, remedy->kind), card)
                                            : loads_of(site, card));
  }
  const PipeLoads crowding = crowding_of(launches, card, is_filled);
  PipeLoads all{};
  for (auto& [place, loads] : parts) {
    std::ranges::transform(loads, crowding, loads.begin(), std::multiplies());
    std::ranges::transform(all, loads, all.begin(), std::plus());
  }
  // The pipes overlap, but not wholly, so the weight lies between the greatest load and their sum.
  const double overlapped = std::sqrt(std::inner_product(all.begin(), all.end(), all.begin(), 0.0));
  for (const auto& [place, loads] : parts)
    add(place, std::inner_product(loads.begin(), loads.end(), all.begin(), 0.0) / overlapped);

  double count = launches.counts.launches;
  if (is_filled && is_idle && are_many(launches))
    count = std::clamp(launches.threads() / card.threads(), 1.0, count);
  add(launches.place, cycles::launch * count * card.multiprocessors);
}

double weight_of_copies(const GpuCopies& copies, const GpuCard& card) {
  using worker::Route;
  if (copies.route == Route::on_device) {
    return cycles::launch * copies.calls * card.multiprocessors +
           2 * cycles::distant_sector * copies.bytes / worker::sector_bytes;
  }
  double per_byte = copies.route == Route::pinned ? cycles::pinned_byte : cycles::pageable_byte;
  if (copies.route == Route::managed) per_byte = cycles::managed_byte;
  return (cycles::copy_call * copies.calls + per_byte * copies.bytes) * card.multiprocessors;
}

template <class Add>
void weigh_work(const GpuWork& work, const GpuCard& card, const std::optional<GpuRemedy>& remedy,
                const Add& add) {
  for (const GpuLaunches& launches : work.launches) weigh_launches(launches, card, remedy, add);
  const bool spares_copies =
      remedy && remedy->kind == BottleneckKind::copies && has_needless_copies(work);
  for (const GpuCopies& copies : work.copies) {
    if (!spares_copies || !is_remedied(remedy, copies.place))
      add(copies.place, weight_of_copies(copies, card));
  }
}

}  // namespace

std::optional<SourceLine> blame_for(BottleneckKind kind, const GpuSite& site,
                                    const GpuLaunches& launches) {
  const bool is_slow_access = site.is_access() && !site.is_atomic() && is_slow(site.cost);
  bool shows = false;
  if (kind == BottleneckKind::uncoalesced) shows = is_slow_access && !site.is_shared();
  if (kind == BottleneckKind::bank_conflict) shows = is_slow_access && site.is_shared();
  if (kind == BottleneckKind::atomic_contention)
    shows = site.is_atomic() && is_contended(site, launches);
  if (kind == BottleneckKind::divergence && site.counts.packed < 0.8 * site.counts.runs)
    return site.parting;
  return shows ? std::optional(site.place) : std::nullopt;
}

double working_blocks(const GpuLaunches& launches) {
  const worker::LaunchCounts& counts = launches.counts;
  const bool are_most_idle = counts.busy_blocks > 0 && counts.busy_blocks < counts.blocks / 16;
  return std::max((are_most_idle ? counts.busy_blocks : counts.blocks) / counts.launches, 1.0);
}

// A kernel without sites is a library's, whose stand-in here has another shape than the real one.

bool leaves_gpu_idle(const GpuLaunches& launches, const GpuCard& card) {
  // A grid of several blocks may grow with the problem.
  const double counted = working_blocks(launches);
  const double blocks = counted > 1 ? counted * launches.growth : counted;
  return !launches.sites.empty() && (blocks < card.multiprocessors ||
                                     blocks * launches.counts.block_threads < card.threads() / 3);
}

bool has_small_blocks(const GpuLaunches& launches) {
  return !launches.sites.empty() && launches.counts.block_threads < usual_block / 2;
}

bool are_many(const GpuLaunches& launches) {
  constexpr double many = 16;
  return launches.counts.launches > many;
}

bool has_needless_copies(const GpuWork& work) {
  double calls = 0;
  double bytes = 0;
  for (const GpuCopies& copies : work.copies) {
    calls += copies.calls;
    bytes += copies.route == worker::Route::on_device ? 0 : copies.bytes;
  }
  return calls > 4 || bytes > 65'536;
}

std::map<SourceLine, double> weights_by_line(const GpuWork& work, const GpuCard& card) {
  std::map<SourceLine, double> lines;
  weigh_work(work, card, std::nullopt,
             [&](const SourceLine& place, double weight) { lines[place] += weight; });
  return lines;
}

double weight_of(const GpuWork& work, const GpuCard& card, const std::optional<GpuRemedy>& remedy) {
  double sum = 0;
  weigh_work(work, card, remedy, [&](const SourceLine&, double weight) { sum += weight; });
  return sum;
}

}  // namespace speedlab
