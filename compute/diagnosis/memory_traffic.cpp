#include "compute/diagnosis/memory_traffic.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "compute/base/quantities.hpp"

namespace speedlab {
namespace {

constexpr Index line_bytes = MemoryWalk::cache_line;

// Rough costs in cycles, for a core that overlaps many misses. They only order the causes.
constexpr double access_cost = 1.5;
constexpr double l1_miss_cost = 3;
constexpr double l2_miss_cost = 15;

double wasted_cycles(const AccessStream& stream) {
  const double unused = 1 - stream.bytes_used_per_line() / line_bytes;
  if (unused < 0.5) return 0;
  // Even the best order fetches each line once.
  const double needed = stream.accesses * stream.example.width / line_bytes;
  return unused * (std::max(0.0, stream.l1_misses - stream.conflicts - needed) * l1_miss_cost +
                   std::max(0.0, stream.l2_misses - needed) * l2_miss_cost);
}

MemoryWalk empty_walk(const worker::AccessSite& site, const Workload& workload) {
  const bool is_parameter = site.parameter >= 0 && site.parameter < std::ssize(workload.parameters);
  return {is_parameter ? workload.parameters[site.parameter].name : "", site.writes != 0,
          static_cast<int>(std::clamp<std::uint32_t>(site.width, 1, line_bytes))};
}

MemoryWalk walk_of(const worker::AccessSite& site, const Workload& workload) {
  MemoryWalk walk = empty_walk(site, workload);
  const std::uint64_t origin = site.walk[0] / line_bytes * line_bytes;
  for (std::size_t step = 0; step < std::min(std::size(site.walk), site.simulated); ++step) {
    walk.steps.push_back({static_cast<Index>(site.walk[step] - origin),
                          (site.missed_steps >> step & 1) != 0, site.thread});
  }
  return walk;
}

/// The distance between most of its steps, if they have one.
std::optional<Index> stride_of(const MemoryWalk& walk) {
  std::map<Index, std::size_t> distances;
  for (std::size_t step = 1; step < walk.steps.size(); ++step) {
    const Index distance = std::abs(walk.steps[step].offset - walk.steps[step - 1].offset);
    if (2 * ++distances[distance] > walk.steps.size()) return distance;
  }
  return std::nullopt;
}

/// Such a walk is that of a short loop, as over a stencil's rows, which the optimiser unrolls.
bool turns_back_often(const MemoryWalk& walk) {
  int forward = 0;
  int back = 0;
  for (std::size_t step = 1; step < walk.steps.size(); ++step)
    ++(walk.steps[step].offset < walk.steps[step - 1].offset ? back : forward);
  return std::min(forward, back) > 1;
}

Bottleneck on_wasted_lines(const AccessStream& stream, double weight, const Workload& workload) {
  const MemoryWalk walk = walk_of(stream.example, workload);
  const std::optional<Index> stride = stride_of(walk);
  const std::string subject = fmt::format(
      "Its {}{}", walk.writes ? "writes" : "reads",
      walk.array.empty() ? "" : fmt::format(" {} “{}”", walk.writes ? "to" : "of", walk.array));
  // The walk is a sample, whose stride is named only if it accounts for the bytes that are used.
  const double used = stream.bytes_used_per_line();
  const double by_stride =
      1.0 * walk.width * line_bytes /
      static_cast<double>(std::clamp<Index>(stride.value_or(1), 1, line_bytes));
  const bool fits = stride && *stride > walk.width && std::abs(used - by_stride) < 0.3 * by_stride;
  const std::string path =
      fits ? fmt::format("lie {} bytes apart", group_digits(*stride)) : "are spread over memory";
  return {.kind = BottleneckKind::cache_misses,
          .place = stream.place,
          .weight = weight,
          .evidence = fmt::format(
              "{} {}, so it uses {:.0f} of the 64 bytes of each cache line that it fetches. In a "
              "simulation, {} of them miss the L1 cache and {} the L2.",
              subject, path, used, format_percent(stream.l1_misses / stream.accesses),
              format_percent(stream.l2_misses / stream.accesses)),
          .advice =
              "Order the loops so that the innermost one walks along neighbouring cells. "
              "Where no order does, work in tiles or blocks that fit the cache.",
          .walk = walk};
}

const LoopStudy* loop_holding(const SourceLine& place, const std::vector<LoopStudy>& loops) {
  const auto loop =
      std::ranges::find_if(loops, [&](const LoopStudy& one) { return one.lines.contains(place); });
  return loop == loops.end() ? nullptr : &*loop;
}

}  // namespace

std::set<SourceLine> lines_around(const SourceLine& place, const std::vector<LoopStudy>& loops) {
  const LoopStudy* loop = loop_holding(place, loops);
  return loop != nullptr ? loop->lines : std::set{place};
}

double work_at(const std::set<SourceLine>& lines, const TimeProfile& profile) {
  double share = 0;
  for (const auto& [place, line] : profile.lines)
    share += lines.contains(place) ? line.share - line.waiting : 0;
  return share;
}

std::vector<AccessStream> streams_of(std::span<const worker::AccessSite> sites,
                                     const ProgramImage& image) {
  std::map<std::tuple<SourceLine, int, bool>, AccessStream> streams;
  for (const worker::AccessSite& site : sites) {
    const std::uint64_t call = site.address - 1;
    const auto found = image.innermost({&call, 1});
    if (!found || site.simulated == 0 || site.accesses < site.simulated) continue;
    const SourceLine place{found->place.header, found->place.line};
    AccessStream& stream =
        streams
            .try_emplace({place, site.parameter, site.writes != 0}, AccessStream{place, site, site})
            .first->second;
    const auto scaled = [&](std::uint64_t count) {
      return static_cast<double>(count) * static_cast<double>(site.accesses) /
             static_cast<double>(site.simulated);
    };
    if (site.l1_misses > stream.example.l1_misses) stream.example = site;
    if (site.shared > stream.sharing.shared) stream.sharing = site;
    stream.accesses += scaled(site.simulated);
    stream.l1_misses += scaled(site.l1_misses);
    stream.conflicts += scaled(site.conflicts);
    stream.l2_misses += scaled(site.l2_misses);
    stream.evicted += scaled(site.evicted);
    stream.used_bytes += scaled(site.used_bytes);
    stream.shared += scaled(site.shared);
  }
  std::vector<AccessStream> all;
  all.reserve(streams.size());
  for (const auto& [key, stream] : streams) all.push_back(stream);
  return all;
}

void add_miss_rates(const std::vector<AccessStream>& streams, std::vector<LineProfile>& lines) {
  for (LineProfile& line : lines) {
    double accesses = 0;
    double misses = 0;
    for (const AccessStream& stream : streams) {
      if (stream.place != line.place) continue;
      accesses += stream.accesses;
      misses += stream.l1_misses;
    }
    // A few accesses only show that the cache began empty.
    if (accesses >= 1000) line.miss_rate = misses / accesses;
  }
}

void mark_striding_loops(const std::vector<AccessStream>& streams, std::vector<LoopStudy>& loops) {
  for (LoopStudy& loop : loops) {
    double all = 0;
    double striding = 0;
    for (const AccessStream& stream : streams) {
      if (!loop.lines.contains(stream.place)) continue;
      const MemoryWalk walk = walk_of(stream.example, {});
      all += stream.accesses;
      if (stride_of(walk) > (walk.writes ? walk.width : line_bytes - 1) && !turns_back_often(walk))
        striding += stream.accesses;
    }
    if (loop.obstacle != nullptr && striding > 0.2 * all) loop.obstacle = &long_strides;
  }
}

std::vector<Bottleneck> cache_causes(const std::vector<AccessStream>& streams,
                                     const TimeProfile& profile,
                                     const std::vector<LoopStudy>& loops,
                                     const Workload& workload) {
  std::map<std::set<SourceLine>, std::vector<const AccessStream*>> by_loop;
  for (const AccessStream& stream : streams) {
    const LoopStudy* loop = loop_holding(stream.place, loops);
    // The probe's build walks as the source does, which such a loop does not.
    if (loop == nullptr || !loop->is_interchanged)
      by_loop[lines_around(stream.place, loops)].push_back(&stream);
  }
  std::vector<Bottleneck> causes;
  for (const auto& [lines, own] : by_loop) {
    double wasted = 0;
    double needed = 0;
    for (const AccessStream* stream : own) {
      wasted += wasted_cycles(*stream);
      needed += stream->accesses * access_cost;
    }
    const AccessStream* worst =
        std::ranges::max(own, {}, [](const AccessStream* one) { return wasted_cycles(*one); });
    if (wasted > 0) {
      causes.push_back(
          on_wasted_lines(*worst, work_at(lines, profile) * wasted / (wasted + needed), workload));
    }
  }
  return causes;
}

std::string on_conflict_misses(const std::vector<AccessStream>& streams, const TimeProfile& profile,
                               const std::vector<LoopStudy>& loops) {
  for (const AccessStream& stream : streams) {
    if (stream.conflicts < 0.5 * stream.accesses || stream.l2_misses > 0.5 * stream.accesses ||
        work_at(lines_around(stream.place, loops), profile) < 0.3)
      continue;
    return fmt::format(
        "Line {} has conflict misses: its data would fit the L1 cache, but at this size its rows "
        "fall "
        "into a few of the cache's sets. A smaller tile, or a copy of the tile, can avoid that.",
        stream.place.line);
  }
  return "";
}

std::optional<Bottleneck> suspected_false_sharing(const std::vector<AccessStream>& streams,
                                                  const TimeProfile& profile,
                                                  const std::vector<LoopStudy>& loops,
                                                  const Workload& workload) {
  std::optional<Bottleneck> worst;
  for (const AccessStream& stream : streams) {
    const LoopStudy* loop = loop_holding(stream.place, loops);
    const double share = work_at(lines_around(stream.place, loops), profile);
    // The optimised loop may keep in a register what the probe's build stores.
    if (stream.shared < std::max(1000.0, 0.1 * stream.accesses) ||
        (loop != nullptr && !loop->stores) || (worst && worst->weight >= share))
      continue;
    const worker::AccessSite& site = stream.sharing;
    const auto own = static_cast<Index>(site.shared_address % line_bytes);
    const auto other = static_cast<Index>(site.neighbour_address % line_bytes);
    MemoryWalk walk = empty_walk(site, workload);
    walk.steps = {{own, false, site.thread}, {other, false, site.neighbour}};
    std::ranges::sort(walk.steps, {}, &MemoryWalk::Step::thread);
    worst = {.kind = BottleneckKind::false_sharing,
             .place = stream.place,
             .weight = share,
             .evidence = fmt::format(
                 "Threads {} and {} write to different cells of one 64-byte cache line{}, at its "
                 "bytes {} and {}, so the line moves to and fro between their cores.",
                 walk.steps[0].thread, walk.steps[1].thread,
                 walk.array.empty() ? "" : " of “" + walk.array + "”", walk.steps[0].offset,
                 walk.steps[1].offset),
             .advice =
                 "Let each thread work on local variables, or on a long run of neighbouring "
                 "cells, or keep the threads' cells 64 bytes apart.",
             .walk = walk};
  }
  return worst;
}

}  // namespace speedlab
