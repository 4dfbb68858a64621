// The sieve of Eratosthenes: cross out the multiples of each prime up to √n, and count what is
// left. There is no division, and no traffic to the GPU's main memory: each block sieves a segment
// that fills its multiprocessor's shared memory. gpu_segment.cuh has the layout.
#include <algorithm>
#include <numeric>
#include <vector>

#include "compute/backends/cuda/gpu.hpp"
#include "compute/workloads/prime_count/gpu_segment.cuh"
#include "compute/workloads/prime_count/sieving_primes.hpp"
#include "compute/workloads/prime_count/tuned.hpp"

namespace speedlab::prime_count {

constexpr unsigned residue_count = 480;
constexpr unsigned warps_per_block = threads_per_block / warp_size;

/// Past this, a prime has too few multiples in a segment to repay a warp's turn (measured).
constexpr unsigned largest_warp_prime = 8192;

struct Sieve {
  Index n;
  Index first_k;  ///< The numbers below wheel · first_k are left to the host.
  unsigned segment_bits;
  const unsigned* residues;
  const SievingPrime* primes;
  unsigned warp_primes;  ///< How many of the primes get a warp each.
  unsigned all_primes;
};

static __global__ void __launch_bounds__(threads_per_block)
    sieve_segment(Sieve sieve, Index first_block, Count* count) {
  extern __shared__ unsigned shared_words[];
  const Index block = first_block + blockIdx.x;
  const unsigned residue = sieve.residues[block % residue_count];
  const Index first_k = sieve.first_k + block / residue_count * sieve.segment_bits;
  const Index end_k = min(first_k + sieve.segment_bits, (sieve.n - residue + wheel) / wheel);
  if (end_k <= first_k) return;
  const Segment segment{shared_words, static_cast<unsigned>(end_k - first_k), first_k, residue};
  const unsigned words = (segment.bits + bits_per_row - 1) / bits_per_row * warp_size;

  lay_patterns<13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59, 61>(segment, words);
  __syncthreads();

  // The threads of a warp find the starts of 32 primes at once, and then mark each together.
  const unsigned lane = threadIdx.x % warp_size;
  for (unsigned base = threadIdx.x / warp_size; base < sieve.warp_primes;
       base += threads_per_block) {
    const SievingPrime own =
        sieve.primes[min(base + lane * warps_per_block, sieve.warp_primes - 1)];
    const unsigned first = segment.first_multiple(own);
    const unsigned turns = min(warp_size, (sieve.warp_primes - 1 - base) / warps_per_block + 1);
    for (unsigned turn = 0; turn < turns; ++turn) {
      mark_as_warp(segment, __shfl_sync(whole_warp, own.prime, turn),
                   __shfl_sync(whole_warp, first, turn));
    }
  }
  const auto root = static_cast<unsigned>(sqrtf(static_cast<float>(end_k * wheel))) + 2;
  for (unsigned index = sieve.warp_primes + threadIdx.x; index < sieve.all_primes;
       index += threads_per_block) {
    const SievingPrime own = sieve.primes[index];
    if (own.prime > root) break;
    mark_as_thread(segment, own);
  }
  __syncthreads();

  unsigned found = count_unmarked(segment, words);
  for (unsigned distance = warp_size / 2; distance > 0; distance /= 2) {
    found += __shfl_down_sync(whole_warp, found, distance);
  }
  if (lane == 0) atomicAdd(count, Count{found});
}

/// The residues that share no factor with the wheel, and for each residue r the t with r·t ≡ −1.
struct WheelTables {
  std::vector<unsigned> residues;
  std::vector<unsigned> negated_inverse = std::vector<unsigned>(wheel);

  WheelTables() {
    for (unsigned residue = 1; residue < wheel; ++residue) {
      if (std::gcd(residue, wheel) == 1) residues.push_back(residue);
    }
    for (const unsigned residue : residues) {
      for (const unsigned other : residues) {
        if (residue * other % wheel == wheel - 1) negated_inverse[residue] = other;
      }
    }
  }

  [[nodiscard]] SievingPrime with_inverse(unsigned prime) const {
    return {prime,
            static_cast<unsigned>((Index{prime} * negated_inverse[prime % wheel] + 1) / wheel)};
  }
};

Execution tuned_cuda(Primes& primes, Gpu& gpu) {
  gpu.require_capability(sieve_segment, 75);
  const Index most_rows =
      static_cast<Index>(gpu.device().sharedMemPerBlockOptin) * 8 / bits_per_row;
  const auto shared_bytes = static_cast<std::size_t>(most_rows * bits_per_row / 8);
  const dim3 block = gpu.own_block(sieve_segment, threads_per_block, shared_bytes);
  const WheelTables tables;
  auto* residues = gpu.allocate<unsigned>(residue_count);
  auto* on_device = gpu.allocate<SievingPrime>(integer_root(primes.n) / 2 + 1);
  auto* count = gpu.allocate<Count>(1);

  return [=, &primes, &gpu] {
    // The host finds the sieving primes, and so has counted all primes up to a little past √n.
    const Index root = integer_root(primes.n);
    const Index first_k = root / wheel + 1;
    const std::vector<unsigned> small = sieving_primes(std::min(primes.n, first_k * wheel));
    const Count small_count = small.size();

    const Index ks = std::max<Index>(1, primes.n / wheel + 1 - first_k);
    const Index segments = divide_up(ks, most_rows * bits_per_row);
    const auto bits = static_cast<unsigned>(round_up(divide_up(ks, segments), bits_per_row));
    std::vector<SievingPrime> sieving;
    sieving.reserve(small.size());
    unsigned warp_primes = 0;

    for (const unsigned prime : small) {
      if (prime < first_prime_without_pattern || prime > root) continue;
      sieving.push_back(tables.with_inverse(prime));
      if (prime <= largest_warp_prime) ++warp_primes;
    }

    gpu.copy_in(count, &small_count, 1);
    gpu.copy_in(residues, tables.residues.data(), residue_count);
    gpu.copy_in(on_device, sieving.data(), std::ssize(sieving));
    const Sieve sieve{primes.n,
                      first_k,
                      bits,
                      residues,
                      on_device,
                      warp_primes,
                      static_cast<unsigned>(sieving.size())};
    gpu.for_items(segments * residue_count * threads_per_block, [&](Slice slice) {
      sieve_segment<<<slice.blocks, block, shared_bytes>>>(sieve, slice.first / threads_per_block,
                                                           count);
    });
    gpu.copy_out(&primes.count, count, 1);
  };
}

}  // namespace speedlab::prime_count
