#include "compute/workloads/sort/radix_sorter.hpp"

#include <omp.h>

#include <bit>
#include "compute/platform/system.hpp"

namespace speedlab::sort {
namespace {

/// Calls `work` with each thread's number among `threads`, and that thread's share of `places`.
template <class Work>
void in_shares(const Cpu& cpu, Range places, int threads, const Work& work) {
  const auto take = [&](int share) {
    const Busy busy = cpu.busy();
    work(share, Range{places.begin + places.size() * share / threads,
                      places.begin + places.size() * (share + 1) / threads});
  };
  if (threads == 1) {
    take(0);
    return;
  }
#pragma omp parallel for num_threads(threads) schedule(static)
  for (int share = 0; share < threads; ++share) take(share);
}

/// Short enough for Cancel to wait for.
template <class Work>
void in_stretches(const Cpu& cpu, Range places, const Work& work) {
  constexpr Index stretch = Index{1} << 20;
  for (Index first = places.begin; first < places.end && !cpu.stopped(); first += stretch)
    work(Range{first, std::min(first + stretch, places.end)});
}

}  // namespace

RadixSorter::RadixSorter(const Keys& keys, const Cpu& cpu, int threads)
    : keys_(keys),
      cpu_(cpu),
      spare_(keys.n),
      workspaces_(std::clamp<Index>(keys.n / 8192, 1, threads)) {
  // Dealing writes to thousands of places at once, and so to more small pages than a core knows.
  prefer_huge_pages(std::as_writable_bytes(std::span(spare_.data(), keys.n)));
  in_stretches(cpu, {0, keys.n},
               [&](Range some) { std::fill_n(spare_.data() + some.begin, some.size(), 0); });
}

void RadixSorter::sort() {
  cpu_.progress().expect(keys_.n);
  const Bucket all{{0, keys_.n}, 32, false};
  const auto threads = static_cast<int>(workspaces_.size());
  threads == 1 ? sort_alone(all, 0) : sort_large(all, 0, threads);
}

void RadixSorter::sort_alone(const Bucket& bucket, int thread) {
  if (cpu_.stopped()) return;
  if (bucket.places.size() > Workspace::most_keys) {
    sort_large(bucket, thread, 1);
    return;
  }
  const Busy busy = cpu_.busy();
  sort_in_cache(array(bucket.is_in_spare) + bucket.places.begin, bucket.places.size(), bucket.bits,
                keys_.keys + bucket.places.begin, workspaces_[thread]);
  cpu_.progress().lane(thread).add(static_cast<double>(bucket.places.size()));
}

void RadixSorter::sort_large(Bucket bucket, int first, int threads) {
  // Many threads share the memory, which likes fewer streams.
  const Index keys_each = Workspace::usual_keys * (threads > 4 ? 2 : 1);
  const Index buckets = std::max(bucket.places.size() / keys_each, Index{8} * threads);
  const auto highest_digit = [&](int bits) {
    const int width = std::min(
        {static_cast<int>(std::bit_width<std::uint64_t>(buckets - 1)), Digit::most_bits, bits});
    return Digit{bits - width, width};
  };
  Digit digit = highest_digit(bucket.bits);
  const auto bits = static_cast<int>(std::bit_width(count(bucket, digit, first, threads)));
  if (bits == 0) {
    const unsigned key = array(bucket.is_in_spare)[bucket.places.begin];
    if (!bucket.is_in_spare || cpu_.stopped()) return;
    in_shares(cpu_, bucket.places, threads, [&](int /*share*/, Range own) {
      std::fill(keys_.keys + own.begin, keys_.keys + own.end, key);
    });
    return;
  }
  if (bits < bucket.bits) count(bucket, digit = highest_digit(bits), first, threads);

  std::vector<Bucket> smaller = deal(bucket, digit, first, threads);
  if (threads == 1) {
    for (const Bucket& one : smaller) sort_alone(one, first);
    return;
  }
  // One that would keep its thread long after the others have ended gets them all.
  const Index most_alone = std::max(Workspace::most_keys, keys_.n / (Index{4} * threads));
  const auto is_for_all = [&](const Bucket& one) { return one.places.size() > most_alone; };
  for (const Bucket& one : smaller) {
    if (is_for_all(one)) sort_large(one, first, threads);
  }
  std::erase_if(smaller, is_for_all);
#pragma omp parallel for num_threads(threads) schedule(dynamic)
  for (const Bucket& one : smaller) sort_alone(one, omp_get_thread_num());
}

unsigned RadixSorter::count(const Bucket& bucket, Digit digit, int first, int threads) {
  const unsigned* from = array(bucket.is_in_spare);
  std::atomic<unsigned> differing = 0;
  in_shares(cpu_, bucket.places, threads, [&](int share, Range own) {
    Workspace& workspace = workspaces_[first + share];
    std::fill_n(workspace.next.begin(), digit.values(), 0);
    in_stretches(cpu_, own, [&](Range stretch) {
      differing |= count_digits(from + stretch.begin, stretch.size(), from[bucket.places.begin],
                                digit, workspace);
    });
  });
  return differing;
}

std::vector<RadixSorter::Bucket> RadixSorter::deal(const Bucket& bucket, Digit digit, int first,
                                                   int threads) {
  std::vector<Bucket> smaller;
  auto place = static_cast<unsigned>(bucket.places.begin);
  for (unsigned value = 0; value < digit.values(); ++value) {
    const Index begin = place;
    for (int thread = first; thread < first + threads; ++thread) {
      Workspace& workspace = workspaces_[thread];
      workspace.start[value] = place;
      place += std::exchange(workspace.next[value], place);
    }
    if (place > begin) smaller.push_back({{begin, place}, digit.shift, !bucket.is_in_spare});
  }
  const unsigned* from = array(bucket.is_in_spare);
  unsigned* to = array(!bucket.is_in_spare);
  in_shares(cpu_, bucket.places, threads, [&](int share, Range own) {
    Workspace& workspace = workspaces_[first + share];
    in_stretches(cpu_, own, [&](Range stretch) {
      deal_keys(from + stretch.begin, stretch.size(), digit, to, workspace);
    });
    deal_last_keys(digit, to, workspace);
  });
  return smaller;
}

}  // namespace speedlab::sort
