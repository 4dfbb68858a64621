// The sieve's inner loops. How often each turns depends on the prime alone, never on where its
// multiples fall, so the processor predicts their branches.
// Highway compiles this file once for each instruction set, and picks one at run time. The scalar
// loops gain too: they get one-instruction shifts and bit counts.
#include "compute/workloads/prime_count/cross_off.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "compute/workloads/prime_count/cross_off.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace speedlab::prime_count::HWY_NAMESPACE {

using namespace hwy::HWY_NAMESPACE;
using Bytes = CappedTag<std::uint8_t, pattern_reach / 8>;

static_assert(std::endian::native == std::endian::little, "Bytes and words number bits alike.");

/// Their 12 KB leave most of the L1 cache to the sieve.
constexpr std::size_t patterns_per_pass = 16;

/// Eight vectors of the sieve stay in registers while the patterns are ORed into them.
HWY_INLINE void stamp_pass(std::span<std::uint8_t> sieve, std::span<const Pattern> patterns,
                           bool overwrite) {
  const Bytes lanes;
  const auto width = static_cast<std::uint32_t>(Lanes(lanes));
  std::uint32_t phases[patterns_per_pass];
  std::uint32_t steps[patterns_per_pass];
  for (std::size_t index = 0; index < patterns.size(); ++index) {
    phases[index] = patterns[index].phase;
    steps[index] = 8 * width % patterns[index].prime;
  }

  for (std::size_t start = 0; start < sieve.size(); start += std::size_t{8} * width) {
    std::uint8_t* const bytes = sieve.data() + start;
    Vec<Bytes> held[8];
    for (std::size_t v = 0; v < 8; ++v) {
      held[v] = overwrite ? Zero(lanes) : Load(lanes, bytes + v * width);
    }
    for (std::size_t index = 0; index < patterns.size(); ++index) {
      const std::uint8_t* const source = patterns[index].bytes + phases[index];
      for (std::size_t v = 0; v < 8; ++v) held[v] = Or(held[v], LoadU(lanes, source + v * width));
      const std::uint32_t phase = phases[index] + steps[index];
      phases[index] = std::min(phase, phase - patterns[index].prime);  // Modulo the prime.
    }
    for (std::size_t v = 0; v < 8; ++v) Store(held[v], lanes, bytes + v * width);
  }
}

void stamp(std::span<std::uint8_t> sieve, std::span<const Pattern> patterns) {
  std::size_t done = 0;
  do {
    const std::size_t count = std::min(patterns_per_pass, patterns.size() - done);
    stamp_pass(sieve, patterns.subspan(done, count), done == 0);
    done += count;
  } while (done < patterns.size());
}

/// Every p bytes hold eight multiples, one in each bit position: one instruction for each.
void dense(std::span<std::uint8_t> sieve, std::span<const std::uint32_t> primes,
           FirstBytes* firsts) {
  std::uint8_t* const end = sieve.data() + sieve.size();
  for (const std::uint32_t prime : primes) {
    FirstBytes& first = *firsts++;
    std::size_t offsets[8];
    for (int bit = 0; bit < 8; ++bit) offsets[bit] = first[bit];
    std::uint8_t* period = sieve.data();
    for (; period < end; period += prime) {
      for (int bit = 0; bit < 8; ++bit) period[offsets[bit]] |= static_cast<std::uint8_t>(1 << bit);
    }
    // The last period ran past the end by less than a prime: add that, modulo the prime.
    const CappedTag<std::uint16_t, 8> lanes;
    const auto overrun = Set(lanes, static_cast<std::uint16_t>(period - end));
    const auto modulus = Set(lanes, static_cast<std::uint16_t>(prime));
    for (std::size_t bit = 0; bit < 8; bit += Lanes(lanes)) {
      const auto next = Add(LoadU(lanes, &first[bit]), overrun);
      StoreU(Min(next, Sub(next, modulus)), lanes, &first[bit]);
    }
  }
}

HWY_INLINE void set_bit(std::uint8_t* sieve, std::uint32_t bit) {
  std::uint8_t* const place = sieve + std::size_t{bit / 32} * 4;
  std::uint32_t word = 0;
  std::memcpy(&word, place, sizeof word);
  word |= 1U << (bit % 32);
  std::memcpy(place, &word, sizeof word);
}

/// A prime has ⌊bits / p⌋ multiples here for certain, and perhaps one more. A branch on that one
/// would be a coin toss, so it is always set: in the overrun, if it lies outside.
template <int Abreast>
HWY_INLINE void cross_off_alike(std::uint8_t* sieve, std::uint32_t bits, std::uint32_t certain,
                                const std::uint32_t* primes, std::uint32_t* first_bits) {
  std::uint32_t prime[Abreast];
  std::uint32_t bit[Abreast];
  for (int i = 0; i < Abreast; ++i) {
    prime[i] = primes[i];
    bit[i] = first_bits[i];
  }
  for (std::uint32_t turn = 0; turn < certain; ++turn) {
    for (int i = 0; i < Abreast; ++i) {
      set_bit(sieve, bit[i]);
      bit[i] += prime[i];
    }
  }
  for (int i = 0; i < Abreast; ++i) {
    // Spread over the overrun's first words, so that one miss need not wait for the last.
    set_bit(sieve, std::min(bit[i], bits + bit[i] % 1024));
    first_bits[i] = std::min(bit[i] - bits, bit[i] - bits + prime[i]);
  }
}

/// Neighbouring primes have equally many certain multiples, so several can share one loop.
void sparse(std::span<std::uint8_t> sieve, std::span<const std::uint32_t> primes,
            std::uint32_t* first_bits) {
  constexpr int abreast = 4;  // As many as x86's registers hold.
  const auto bits = static_cast<std::uint32_t>(8 * sieve.size());
  for (std::size_t index = 0; index < primes.size();) {
    const std::uint32_t certain = bits / primes[index];
    const std::uint32_t largest_alike = certain == 0 ? UINT32_MAX : bits / certain;
    const auto alike = [&](std::size_t at) {
      return at < primes.size() && primes[at] <= largest_alike;
    };
    for (; alike(index + abreast - 1); index += abreast) {
      cross_off_alike<abreast>(sieve.data(), bits, certain, &primes[index], first_bits + index);
    }
    for (; alike(index); ++index) {
      cross_off_alike<1>(sieve.data(), bits, certain, &primes[index], first_bits + index);
    }
  }
}

Index survivors(const std::uint8_t* sieve, Index bits) {
  const auto word_at = [sieve](Index index) {
    std::uint64_t word = 0;
    std::memcpy(&word, sieve + 8 * index, sizeof word);
    return word;
  };
  const Index words = bits / 64;
  std::size_t crossed_off = hwy::PopCount(word_at(words) & ((1ULL << (bits % 64)) - 1));
#pragma GCC unroll 4
  for (Index index = 0; index < words; ++index) crossed_off += hwy::PopCount(word_at(index));
  return bits - static_cast<Index>(crossed_off);
}

}  // namespace speedlab::prime_count::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace speedlab::prime_count {

HWY_EXPORT(stamp);
HWY_EXPORT(dense);
HWY_EXPORT(sparse);
HWY_EXPORT(survivors);

void stamp_patterns(std::span<std::uint8_t> sieve, std::span<const Pattern> patterns) {
  HWY_DYNAMIC_DISPATCH(stamp)(sieve, patterns);
}

void cross_off_dense(std::span<std::uint8_t> sieve, std::span<const std::uint32_t> primes,
                     FirstBytes* firsts) {
  HWY_DYNAMIC_DISPATCH(dense)(sieve, primes, firsts);
}

void cross_off_sparse(std::span<std::uint8_t> sieve, std::span<const std::uint32_t> primes,
                      std::uint32_t* first_bits) {
  HWY_DYNAMIC_DISPATCH(sparse)(sieve, primes, first_bits);
}

Index count_survivors(const std::uint8_t* sieve, Index bits) {
  return HWY_DYNAMIC_DISPATCH(survivors)(sieve, bits);
}

}  // namespace speedlab::prime_count
#endif
