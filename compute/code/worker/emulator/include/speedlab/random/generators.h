// cuRAND's generators for kernels. Each gives the real one's bits, and has a state of its size.
#pragma once

#include "jumps.h"

namespace speedlab_random {

/// Normal numbers come in pairs, of which the second is kept for the next call.
/// It is packed to fit the real Philox state's 64 bytes.
struct __attribute__((packed, aligned(4))) SpareNormals {
  int has_float;
  int has_double;
  float spare_float;
  double spare_double;
};

}  // namespace speedlab_random

struct alignas(8) curandStateXORWOW {
  unsigned d;
  unsigned v[5];
  speedlab_random::SpareNormals normals;
};
using curandStateXORWOW_t = curandStateXORWOW;
using curandState_t = curandStateXORWOW;
using curandState = curandStateXORWOW;

struct alignas(8) curandStateMRG32k3a {
  unsigned words[6];  ///< Three for each recurrence.
  speedlab_random::SpareNormals normals;
};
using curandStateMRG32k3a_t = curandStateMRG32k3a;

struct alignas(16) curandStatePhilox4_32_10 {
  unsigned long long block;  ///< The low half of the counter. A block is four numbers.
  unsigned long long subsequence;
  unsigned numbers[4];
  unsigned key[2];
  unsigned used;  ///< How many of `numbers` have been given out.
  speedlab_random::SpareNormals normals;
};
using curandStatePhilox4_32_10_t = curandStatePhilox4_32_10;

#pragma clang force_cuda_host_device begin
namespace speedlab_random {

constexpr unsigned xorwow_increment = 362437;

/// Works on a copy, so that the checker sees the state read and written.
template <int Size, class Jump>
void jump_words(unsigned (&words)[Size], Jump jump) {
  unsigned copy[Size];
  for (int i = 0; i < Size; ++i) copy[i] = words[i];
  jump(copy);
  for (int i = 0; i < Size; ++i) words[i] = copy[i];
}
inline void jump_state(curandStateXORWOW* state, unsigned long long count, int shift) {
  jump_words(state->v, [=](unsigned* words) { speedlab_jump_xorshift(words, count, shift); });
}
inline void jump_state(curandStateMRG32k3a* state, unsigned long long count, int shift) {
  jump_words(state->words,
             [=](unsigned* words) { speedlab_jump_recurrences(words, count, shift); });
}

inline unsigned step_recurrence(Recurrence rule, unsigned* words) {
  const unsigned next = weighted_sum(rule.weights, words, rule.modulus);
  words[0] = words[1];
  words[1] = words[2];
  return words[2] = next;
}

/// Gives a whole number from 1 to the first modulus.
inline double next_mrg(curandStateMRG32k3a* state) {
  const double first = step_recurrence(first_recurrence, state->words);
  const double second = step_recurrence(second_recurrence, state->words + 3);
  return first > second ? first - second : first - second + first_recurrence.modulus;
}

/// Moves the counter on, and makes its four numbers by the ten rounds of Salmon and others' Philox.
inline void move_philox(curandStatePhilox4_32_10* state, unsigned long long blocks) {
  const unsigned long long block = state->block += blocks;
  if (block < blocks) ++state->subsequence;
  const unsigned long long subsequence = state->subsequence;
  unsigned a = block;
  unsigned b = block >> 32;
  unsigned c = subsequence;
  unsigned d = subsequence >> 32;
  unsigned low_key = state->key[0];
  unsigned high_key = state->key[1];
  for (int round = 0; round < 10; ++round, low_key += 0x9E3779B9, high_key += 0xBB67AE85) {
    const std::uint64_t left = 0xD2511F53ULL * a;
    const std::uint64_t right = 0xCD9E8D57ULL * c;
    a = right >> 32 ^ b ^ low_key;
    b = right;
    c = left >> 32 ^ d ^ high_key;
    d = left;
  }
  state->numbers[0] = a, state->numbers[1] = b, state->numbers[2] = c, state->numbers[3] = d;
}

}  // namespace speedlab_random

inline unsigned curand(curandStateXORWOW* state) {
  speedlab_random::step_xorshift(state->v);
  return state->v[4] + (state->d += speedlab_random::xorwow_increment);
}
inline void skipahead(unsigned long long count, curandStateXORWOW* state) {
  speedlab_random::jump_state(state, count, 0);
  state->d += speedlab_random::xorwow_increment * static_cast<unsigned>(count);
}
inline void skipahead_sequence(unsigned long long count, curandStateXORWOW* state) {
  speedlab_random::jump_state(state, count, 67);
}
inline void curand_init(unsigned long long seed, unsigned long long subsequence,
                        unsigned long long offset, curandStateXORWOW* state) {
  const unsigned low = (static_cast<unsigned>(seed) ^ 0xAAD26B49) * 1099087573U;
  const unsigned high = (static_cast<unsigned>(seed >> 32) ^ 0xF7DCEFDD) * 2591861531U;
  curandStateXORWOW start{
      6615241 + low + high,
      {123456789 + low, 362436069 ^ low, 521288629 + high, 88675123 ^ high, 5783321 + low},
      {}};
  skipahead_sequence(subsequence, &start);
  skipahead(offset, &start);
  *state = start;
}

inline unsigned curand(curandStateMRG32k3a* state) {
  constexpr double stretch_to_32_bits = 1.000000048662;
  return speedlab_random::next_mrg(state) * stretch_to_32_bits;
}
inline void skipahead(unsigned long long count, curandStateMRG32k3a* state) {
  speedlab_random::jump_state(state, count, 0);
}
inline void skipahead_subsequence(unsigned long long count, curandStateMRG32k3a* state) {
  speedlab_random::jump_state(state, count, 76);
}
inline void skipahead_sequence(unsigned long long count, curandStateMRG32k3a* state) {
  speedlab_random::jump_state(state, count, 127);
}
inline void curand_init(unsigned long long seed, unsigned long long subsequence,
                        unsigned long long offset, curandStateMRG32k3a* state) {
  using namespace speedlab_random;
  const std::uint64_t halves[2] = {(seed & 0xFFFFFFFF) ^ 0x55555555, seed >> 32 ^ 0xAAAAAAAA};
  curandStateMRG32k3a start{};
  for (int i = 0; i < 6; ++i) {
    const std::uint64_t modulus = i < 3 ? +first_recurrence.modulus : +second_recurrence.modulus;
    start.words[i] = 12345 * (seed == 0 ? 1 : halves[i % 2]) % modulus;
  }
  skipahead_subsequence(subsequence, &start);
  skipahead(offset, &start);
  *state = start;
}

inline unsigned curand(curandStatePhilox4_32_10* state) {
  const unsigned number = state->numbers[state->used];
  state->used = (state->used + 1) % 4;
  if (state->used == 0) speedlab_random::move_philox(state, 1);
  return number;
}
inline uint4 curand4(curandStatePhilox4_32_10* state) {
  return {curand(state), curand(state), curand(state), curand(state)};
}
inline void skipahead(unsigned long long count, curandStatePhilox4_32_10* state) {
  const unsigned used = state->used + count % 4;
  state->used = used % 4;
  speedlab_random::move_philox(state, count / 4 + used / 4);
}
inline void skipahead_sequence(unsigned long long count, curandStatePhilox4_32_10* state) {
  state->subsequence += count;
  speedlab_random::move_philox(state, 0);
}
inline void curand_init(unsigned long long seed, unsigned long long subsequence,
                        unsigned long long offset, curandStatePhilox4_32_10* state) {
  curandStatePhilox4_32_10 start{
      0, subsequence, {}, {static_cast<unsigned>(seed), static_cast<unsigned>(seed >> 32)}, 0, {}};
  skipahead(offset, &start);
  *state = start;
}
#pragma clang force_cuda_host_device end
