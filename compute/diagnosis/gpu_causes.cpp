#include "compute/diagnosis/gpu_causes.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "compute/analysis/check_words.hpp"
#include "compute/base/quantities.hpp"
#include "compute/code/check/cuda_tokens.hpp"

namespace speedlab {
namespace {

/// The part of all the counted work that a cure must spare.
constexpr double least_gpu_weight = 0.15;

std::string whole_count_of(double count, std::string_view noun) {
  return count_of(std::llround(count), noun);
}

/// Puts the cause at one line into words.
class GpuCauseWords {
 public:
  GpuCauseWords(const GpuWork& work, const GpuCard& card, const CodeFile& file, Bottleneck& cause)
      : work_(work), card_(card), file_(file), cause_(cause) {
    for (const GpuLaunches& launches : work.launches) {
      for (const GpuSite& site : launches.sites) {
        if (blame_for(cause.kind, site, launches) == cause.place)
          blamed_.emplace_back(&site, &launches);
      }
    }
    std::ranges::stable_sort(blamed_, std::greater(), [](const Blamed& one) {
      return one.first->counts.cost - one.first->counts.least;
    });
  }

  void write() {
    if (cause_.kind == BottleneckKind::few_threads) {
      on_few_threads();
    } else if (cause_.kind == BottleneckKind::copies) {
      on_copies();
    } else if (cause_.kind == BottleneckKind::divergence) {
      on_divergence();
    } else if (cause_.kind == BottleneckKind::atomic_contention) {
      on_atomics(*blamed_.front().first, *blamed_.front().second);
    } else {
      const LineCost& cost = blamed_.front().first->cost;
      cause_.evidence = cost_sentence(cost);
      cause_.advice = cost_advice(cost);
      cause_.warp = cost.example;
    }
  }

 private:
  using Blamed = std::pair<const GpuSite*, const GpuLaunches*>;

  [[nodiscard]] bool is_at_loop() const {
    const auto header = file_.headers.find(cause_.place.header);
    const Tokens tokens(header == file_.headers.end() ? file_.source : header->second);
    for (std::ptrdiff_t at = 0; at < tokens.size(); ++at) {
      const std::string& word = tokens[at].text;
      if (tokens[at].line == cause_.place.line &&
          (word == "for" || word == "while" || word == "break"))
        return true;
    }
    return false;
  }

  void on_divergence() {
    worker::SiteCounts sum;
    for (const auto& [site, launches] : blamed_)
      sum.add(site->counts, site->counts.operations / site->counts.runs);
    const double lanes = sum.lanes / std::max(sum.runs, 1.0);
    cause_.evidence = fmt::format(
        "A warp diverges here. The code that depends on this line runs with only {} of its 32 "
        "lanes on average, and the others wait.",
        rounded_count(lanes));
    if (is_at_loop()) {
      cause_.advice =
          "A warp stays in a loop until its last lane leaves. Give neighbouring threads items that "
          "take about as long as each other.";
    } else if (lanes < 1.5) {
      cause_.advice =
          "Share this part among the threads, so that each takes one item. A sum can be shared as "
          "a tree, or with shuffles.";
    } else {
      cause_.advice =
          "A warp runs each side of a branch that any of its lanes takes. Number the threads so "
          "that neighbours take the same side, as in t < half rather than t % step == 0.";
    }
  }

  void on_atomics(const GpuSite& site, const GpuLaunches& launches) {
    const worker::SiteCounts& counts = site.counts;
    const double addresses = counts.fresh / launches.counts.blocks;
    const WarpAccess& warp = site.cost.example;
    cause_.evidence = fmt::format(
        "Atomics that meet on one address take turns. This line makes {}{} on “{}”: each block "
        "sends {} to {}.",
        launches.counts.watched_blocks < launches.counts.blocks ? "an estimated " : "",
        rounded_count(counts.lanes), warp.array,
        rounded_count(counts.lanes / launches.counts.blocks),
        addresses < 1.5 ? "a single address" : rounded_count(std::round(addresses)) + " addresses");
    const bool has_private_copy = std::ranges::any_of(
        launches.sites, [](const GpuSite& one) { return one.is_atomic() && one.is_shared(); });
    constexpr double few_addresses = 8;
    if (site.is_shared()) {
      cause_.advice =
          "Add in a register first, join a warp's sums with __shfl_down_sync, and let one lane "
          "make the atomic.";
    } else if (counts.fresh * 8 > counts.lanes * 7 && has_private_copy) {
      cause_.advice =
          "Give each block many more items, with a loop, so that far fewer blocks add their copies "
          "to the global one.";
    } else if (addresses <= few_addresses) {
      cause_.advice =
          "Add up within each block first, in shared memory or with shuffles, and make one atomic "
          "for each block.";
    } else if (counts.hottest * 64 < counts.cost) {
      cause_.advice = "Let one thread gather each result in a register, and write it once.";
    } else {
      cause_.advice =
          "Give each block many items and a private copy in shared memory, and add that to the "
          "global one at the end.";
    }
    if (counts.cost > 1.5 * counts.least) cause_.warp = warp;
  }

  void on_few_threads() {
    const auto spared = [&](const GpuLaunches& one) {
      const GpuWork alone{work_.size, {one}};
      return weight_of(alone, card_) - weight_of(alone, card_, {{cause_.kind, cause_.place}});
    };
    const GpuLaunches& worst = *std::ranges::max_element(work_.launches, {}, spared);
    const int threads = worst.counts.block_threads;
    const double blocks = worst.counts.blocks / worst.counts.launches;
    if (!leaves_gpu_idle(worst, card_)) {
      cause_.evidence = fmt::format(
          "Each of the {} has only {}. {}", whole_count_of(blocks, "block"),
          count_of(threads, "thread"),
          threads < worker::warp_lanes
              ? fmt::format("A warp has 32 lanes, so {} of them never work.",
                            worker::warp_lanes - threads)
              : "A multiprocessor holds only 16 to 32 blocks, and each takes a while to start.");
      cause_.advice = "Launch fewer blocks, of 128 to 512 threads each.";
      return;
    }
    cause_.evidence = fmt::format(
        "{} {} in {}{}. {} has {} multiprocessors, and holds {} threads at once.",
        worst.counts.launches > 1
            ? fmt::format("Each of these {} launches has", rounded_count(worst.counts.launches))
            : "It launches",
        whole_count_of(blocks * threads, "thread"), whole_count_of(blocks, "block"),
        working_blocks(worst) < blocks ? ", of which only a few have work" : "", card_.title,
        card_.multiprocessors, rounded_count(card_.threads()));
    if (are_many(worst)) {
      cause_.advice =
          "If the launches do not depend on each other, make one large grid of them all.";
    } else if (blocks * threads >= card_.threads() / 3 && working_blocks(worst) >= blocks) {
      cause_.advice =
          "A block runs on one multiprocessor, so launch more blocks, of 128 or 256 threads.";
    } else {
      cause_.advice =
          "Share the work among far more threads, by giving each a smaller part, such as one item.";
    }
  }

  void on_copies() {
    using worker::Route;
    const auto is_here = [&](const GpuCopies& one) { return one.place == cause_.place; };
    GpuCopies here{cause_.place, std::ranges::find_if(work_.copies, is_here)->route};
    for (const GpuCopies& copies : work_.copies) {
      if (!is_here(copies)) continue;
      here.calls += copies.calls;
      here.bytes += copies.bytes;
    }
    const std::string bytes = format_bytes(std::llround(here.bytes));
    const std::string calls = whole_count_of(here.calls, "call");
    if (here.route == Route::managed) {
      cause_.evidence = fmt::format(
          "The host touches managed memory here, which draws {} of pages across the bus.", bytes);
      cause_.advice = "Do this step in a kernel too, so that the pages stay on the GPU.";
    } else if (here.route == Route::on_device) {
      cause_.evidence = fmt::format("This line copies {} within the GPU, in {}.", bytes, calls);
      cause_.advice = "Swap the two pointers, or let the kernel write where the data is wanted.";
    } else {
      cause_.evidence =
          fmt::format("This line copies {} between the host and the GPU, in {}.", bytes, calls);
      cause_.advice =
          "The bus is far slower than the GPU's memory, and each copy waits for it. Keep the data "
          "on the GPU from the first kernel to the last.";
    }
  }

  const GpuWork& work_;
  const GpuCard& card_;
  const CodeFile& file_;
  Bottleneck& cause_;
  std::vector<Blamed> blamed_;  ///< The most wasteful first.
};

std::set<SourceLine> suspect_lines(BottleneckKind kind, const GpuWork& work) {
  std::set<SourceLine> lines;
  for (const GpuLaunches& launches : work.launches) {
    if (kind == BottleneckKind::few_threads) lines.insert(launches.place);
    for (const GpuSite& site : launches.sites) {
      if (const auto blamed = blame_for(kind, site, launches)) lines.insert(*blamed);
    }
  }
  for (const GpuCopies& copies : work.copies) {
    if (kind == BottleneckKind::copies) lines.insert(copies.place);
  }
  return lines;
}

/// Puts the cause at the line whose cure spares the most, and gives those that come near it.
std::vector<int> place_gpu_cause(Bottleneck& cause, const GpuWork& work, const GpuCard& card) {
  const double whole = weight_of(work, card);
  std::map<SourceLine, double> spared;
  for (const SourceLine& place : suspect_lines(cause.kind, work))
    spared[place] = whole - weight_of(work, card, {{cause.kind, place}});
  const auto [worst, most] =
      *std::ranges::max_element(spared, {}, [](const auto& line) { return line.second; });
  cause.place = worst;
  std::vector<int> others;
  for (const auto& [place, weight] : spared) {
    if (place != worst && place.header == worst.header && place.line > 0 && weight > most / 3)
      others.push_back(place.line);
  }
  return others;
}

}  // namespace

std::string rounded_count(double count) {
  return count < 100 ? fmt::format("{}", std::round(10 * count) / 10)
                     : group_digits(Index{std::llround(count)});
}

std::vector<Bottleneck> gpu_causes(const GpuWork& work, const GpuCard& card, const CodeFile& file) {
  using enum BottleneckKind;
  const double whole = weight_of(work, card);
  std::vector<Bottleneck> causes;
  for (const BottleneckKind kind :
       {uncoalesced, bank_conflict, divergence, atomic_contention, few_threads, copies}) {
    const double weight = 1 - weight_of(work, card, {{kind}}) / whole;
    if (!std::isfinite(weight) || weight < least_gpu_weight) continue;
    Bottleneck& cause = causes.emplace_back(Bottleneck{.kind = kind, .weight = weight});
    const std::vector<int> others = place_gpu_cause(cause, work, card);
    GpuCauseWords(work, card, file, cause).write();
    if (!others.empty()) {
      cause.evidence += fmt::format(
          " {} {} the same trouble.", others.size() > 1 ? "Lines" : "Line",
          fmt::format("{} {}", fmt::join(others, ", "), others.size() > 1 ? "have" : "has"));
    }
  }
  return causes;
}

std::optional<Bottleneck> harness_copies(const Measurement& measured) {
  if (!measured.kernel_time || !measured.copy_time || *measured.copy_time <= *measured.kernel_time)
    return std::nullopt;
  const double share = *measured.copy_time / (*measured.copy_time + *measured.kernel_time);
  // It comes after every cause that the file itself can cure.
  return Bottleneck{
      .kind = BottleneckKind::copies,
      .weight = share * least_gpu_weight,
      .evidence = fmt::format("Copying the inputs to the GPU and the answer back takes {}, which "
                              "is {} of the time. Your solve takes {}.",
                              format_duration(*measured.copy_time), format_percent(share),
                              format_duration(*measured.kernel_time)),
      .advice =
          "Speedlab makes these copies, and no change to this file shortens them, so compare "
          "attempts by their kernels. A real program would keep its data on the GPU for many "
          "kernels."};
}

}  // namespace speedlab
