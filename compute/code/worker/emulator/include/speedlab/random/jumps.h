// Jumps far ahead in cuRAND's linear generators. A step is a matrix, so a jump of n steps is the
// product of the matrices for n's set bits.
//
// A million threads may each jump, so kernels call the host's code here, whose tables are built
// once and whose accesses the checker does not watch.
#pragma once

#include <cuda_runtime.h>
#include <cstdint>

// The host's code is compiled with ThreadSanitizer's calls, through which the checker watches it.
#pragma clang attribute push(__attribute__((no_sanitize("thread"))), apply_to = function)
#pragma clang force_cuda_host_device begin
namespace speedlab_random {

/// The linear part of Marsaglia's xorwow.
inline void step_xorshift(unsigned (&words)[5]) {
  const unsigned oldest = words[0] ^ words[0] >> 2;
  const unsigned newest = words[4];
  for (int i = 0; i < 4; ++i) words[i] = words[i + 1];
  words[4] = newest ^ newest << 4 ^ oldest ^ oldest << 1;
}

/// One of the two recurrences of L'Ecuyer's MRG32k3a. The weights are for the oldest word first.
struct Recurrence {
  std::uint64_t modulus;
  std::uint64_t weights[3];
};
constexpr Recurrence first_recurrence{4294967087, {4294967087 - 810728, 1403580, 0}};
constexpr Recurrence second_recurrence{4294944443, {4294944443 - 1370589, 0, 527612}};

inline unsigned weighted_sum(const std::uint64_t (&weights)[3], const unsigned* words,
                             std::uint64_t modulus) {
  std::uint64_t sum = 0;
  for (int i = 0; i < 3; ++i) sum += weights[i] * words[i] % modulus;
  return sum % modulus;
}

}  // namespace speedlab_random
#pragma clang force_cuda_host_device end

// Each moves `words` on by count × 2^shift steps.
#ifdef __CUDA_ARCH__
extern "C" __host__ __device__ void speedlab_jump_xorshift(unsigned* words,
                                                           unsigned long long count, int shift);
extern "C" __host__ __device__ void speedlab_jump_recurrences(unsigned* words,
                                                              unsigned long long count, int shift);
#else
namespace speedlab_random {

/// A matrix over 160 bits. It holds the image of every value of each 4 bits, so that applying it
/// takes 40 look-ups.
struct XorshiftJump {
  using Bits = unsigned __attribute__((vector_size(32), aligned(4)));
  Bits images[40][16];

  template <class Move>
  void learn(Move move) {
    for (int bit = 0; bit < 160; ++bit) {
      unsigned words[5] = {};
      words[bit / 32] = 1U << bit % 32;
      move(words);
      Bits* const row = images[bit / 4];
      const int value = 1 << bit % 4;
      row[0] = Bits{};
      for (int lower = 0; lower < value; ++lower)
        row[value + lower] = row[lower] ^ Bits { words[0], words[1], words[2], words[3], words[4] };
    }
  }
  void be_one_step() { learn(step_xorshift); }
  void be_twice(const XorshiftJump& half) {
    learn([&](unsigned* words) { half.apply(words), half.apply(words); });
  }
  void apply(unsigned* words) const {
    Bits sum{};
    for (int word = 0; word < 5; ++word)
      for (int digit = 0; digit < 8; ++digit)
        sum ^= images[word * 8 + digit][words[word] >> 4 * digit & 15];
    __builtin_memcpy(words, &sum, 5 * sizeof(unsigned));
  }
};

template <const Recurrence& Rule>
struct RecurrenceJump {
  std::uint64_t rows[3][3];

  void be_one_step() {
    *this = {{{0, 1, 0}, {0, 0, 1}, {Rule.weights[0], Rule.weights[1], Rule.weights[2]}}};
  }
  void be_twice(const RecurrenceJump& half) {
    for (int column = 0; column < 3; ++column) {
      unsigned words[3];
      for (int row = 0; row < 3; ++row) words[row] = half.rows[row][column];
      half.apply(words);
      for (int row = 0; row < 3; ++row) rows[row][column] = words[row];
    }
  }
  void apply(unsigned* words) const {
    const unsigned old[3] = {words[0], words[1], words[2]};
    for (int row = 0; row < 3; ++row) words[row] = weighted_sum(rows[row], old, Rule.modulus);
  }
};

template <class Jump, int LargestShift>
void jump(unsigned* words, unsigned long long count, int shift) {
  if (count == 0) return;
  static Jump powers[LargestShift + 64];
  [[maybe_unused]] static const bool are_made = [] {
    powers[0].be_one_step();
    for (int power = 1; power < LargestShift + 64; ++power)
      powers[power].be_twice(powers[power - 1]);
    return true;
  }();
  for (; count != 0; count &= count - 1) powers[shift + __builtin_ctzll(count)].apply(words);
}

}  // namespace speedlab_random

extern "C" [[gnu::used]] inline void speedlab_jump_xorshift(unsigned* words,
                                                            unsigned long long count, int shift) {
  speedlab_random::jump<speedlab_random::XorshiftJump, 67>(words, count, shift);
}

extern "C" [[gnu::used]] inline void speedlab_jump_recurrences(unsigned* words,
                                                               unsigned long long count,
                                                               int shift) {
  using namespace speedlab_random;
  jump<RecurrenceJump<first_recurrence>, 127>(words, count, shift);
  jump<RecurrenceJump<second_recurrence>, 127>(words + 3, count, shift);
}
#endif
#pragma clang attribute pop
