// The sieve of Eratosthenes, laid out as in gpu_segment.cuh. A work-group sieves the numbers
// WHEEL * k + residue for a stretch of k, with a bit for each in local memory. Bit i lies in bank
// i mod 32, so any 32 multiples of a prime in a row fall into 32 different banks. Two small
// kernels first list the primes to sieve with. The host defines the macros.

#define BANKS 32
#define BITS_PER_ROW (32 * BANKS)

// These hit most words, so it is quicker to lay down their pattern than their multiples.
#define PATTERNS 13
#define FIRST_WITHOUT_PATTERN 17  // The place of 67 among the odd primes.
constant uint pattern_primes[PATTERNS] = {13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59, 61};
// The inverse of WHEEL * BANKS, modulo each.
constant uint pattern_inverses[PATTERNS] = {7, 13, 2, 11, 28, 2, 6, 27, 29, 17, 7, 42, 5};

// OpenCL 1.2 has atomics for 32 bits only, so the total is two halves.
void add_to(global long* total, long amount) {
  global uint* halves = (global uint*)total;
  const uint low = amount;
  const uint carry = atomic_add(&halves[0], low) + low < low;
  const uint high = (amount >> 32) + carry;
  if (high != 0) atomic_add(&halves[1], high);
}

// Item i tries 2i + 1 by division. There are only about as many as the root of n.
kernel void test_small(uint odds, global uchar* is_prime, global uint* found_by_group) {
  local uint found;
  const uint i = get_global_id(0);
  if (get_local_id(0) == 0) found = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  const uint candidate = 2 * i + 1;
  uint divisor = 3;
  while (divisor * divisor <= candidate && candidate % divisor != 0) divisor += 2;
  is_prime[i] = i > 0 && i < odds && divisor * divisor > candidate;
  if (is_prime[i]) atomic_inc(&found);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (get_local_id(0) == 0) found_by_group[i / GROUP] = found;
}

// Lists those primes in order, each with the inverse of WHEEL modulo itself, and counts them.
// `ends` gets how many are small enough for a team of items, and how many there are in all.
kernel void list_small(long n, uint odds, global const uchar* is_prime,
                       global const uint* found_by_group, global uint2* primes, global uint* ends,
                       global long* count) {
  const uint i = get_global_id(0);
  if (i >= odds) return;
  uint place = 0;
  for (uint group = 0; group < i / GROUP; ++group) place += found_by_group[group];
  for (uint other = i / GROUP * GROUP; other < i; ++other) place += is_prime[other];
  if (is_prime[i]) {
    const uint prime = 2 * i + 1;
    // Modulo 2,310 the 60th power of any prime over 11 is 1, so the 59th is its inverse.
    uint inverse = 1;
#pragma unroll 1  // NVIDIA's compiler never finishes with so long a chain of remainders.
    for (int power = 0; power < 59; ++power) inverse = inverse * (prime % WHEEL) % WHEEL;
    primes[place++] = (uint2)(prime, ((ulong)prime * (WHEEL - inverse) + 1) / WHEEL);
  }
  if (i == min(odds - 1, (uint)LARGEST_TEAM_PRIME / 2)) ends[0] = place;
  if (i < odds - 1) return;
  ends[1] = place;
  add_to(count, place + (n >= 2));  // The list lacks 2.
}

// Sets bit 32 * depth + bank of the segment.
void mark(local uint* words, uint bank, uint depth) {
  atomic_or(words + depth / 32 * BANKS + bank, 1U << depth % 32);
}

// The words that one item fills lie in one bank, GROUP bits deeper each time.
void lay_patterns(local uint* words, uint used, long first_k, uint residue) {
  const uint own = get_local_id(0);
  const uint first_bit = own / BANKS * BITS_PER_ROW + own % BANKS;
  uint shifts[PATTERNS];
#pragma unroll
  for (int which = 0; which < PATTERNS; ++which) {
    const uint prime = pattern_primes[which];
    const uint k = ((ulong)first_k + first_bit) % prime;
    shifts[which] = (prime - (k * WHEEL + residue) % prime) * pattern_inverses[which] % prime;
  }
  for (uint word = own; word < used; word += GROUP) {
    uint marks = 0;
#pragma unroll
    for (int which = 0; which < PATTERNS; ++which) {
      const uint prime = pattern_primes[which];
      const uint comb = 1 | (prime < 32 ? 1U << prime : 0) | (prime < 16 ? 1U << 2 * prime : 0);
      marks |= shifts[which] < 32 ? comb << shifts[which] : 0;
      const uint next = shifts[which] - GROUP % prime;
      shifts[which] = min(next, next + prime);  // Unsigned, so this subtracts modulo the prime.
    }
    words[word] = marks;
  }
}

// A team of 32 items marks one prime's multiples. Each item stays in one bank.
void mark_as_team(local uint* words, uint bits, uint prime, uint first) {
  const uint bit = first + get_local_id(0) % BANKS * prime;
  const uint bank = bit % BANKS;
  const uint end = (bits + BANKS - 1) / BANKS;
  uint depth = bit / BANKS;
#pragma unroll 1
  for (; depth + 3 * prime < end; depth += 4 * prime) {
#pragma unroll
    for (uint step = 0; step < 4; ++step) mark(words, bank, depth + step * prime);
  }
#pragma unroll
  for (uint step = 0; step < 3; ++step) {
    if (depth + step * prime < end) mark(words, bank, depth + step * prime);
  }
}

// A large prime has too few multiples here for a team. A float has the quotient to within a few.
void mark_alone(local uint* words, uint bits, int prime, long position) {
  int ahead = (uint)((float)position / prime + 1) * prime - (uint)position;
  while (ahead < 0) ahead += prime;
  while (ahead >= prime) ahead -= prime;
#pragma unroll 1
  for (uint bit = ahead; bit < bits; bit += prime) mark(words, bit % BANKS, bit / BANKS);
}

uint count_unmarked(local const uint* words, uint used, uint bits) {
  const uint bank = get_local_id(0) % BANKS;
  const int depths = (bits + BANKS - 1 - bank) / BANKS;
  uint found = 0;
  for (uint word = get_local_id(0); word < used; word += GROUP) {
    const int in_use = max(0, depths - (int)(word - bank));
    found += popcount(~(words[word] | (in_use < 32 ? ~0U << in_use : 0)));
  }
  return found;
}

// The first dimension has a group for each odd residue, and the second counts the segments.
__attribute__((reqd_work_group_size(GROUP, 1, 1)))
kernel void sieve_segment(long n, long start_k, uint segment_bits, global const uint2* primes,
                          global const uint* ends, global long* count) {
  local uint words[MOST_ROWS * BANKS];
  local ushort firsts[MOST_TEAM_PRIMES];
  local uint found;
  const uint own = get_local_id(0);
  const uint residue = (uint)get_global_id(0) / GROUP * 2 + 1;
  const bool has_primes =
      residue % 3 != 0 && residue % 5 != 0 && residue % 7 != 0 && residue % 11 != 0;
  const long first_k = start_k + (long)get_global_id(1) * segment_bits;
  const long end_k = min(first_k + segment_bits, (n - residue + WHEEL) / WHEEL);
  // A group without work does not return, since PoCL 3 miscompiles a return before a barrier.
  const uint bits = has_primes && end_k > first_k ? end_k - first_k : 0;
  const uint used = (bits + BITS_PER_ROW - 1) / BITS_PER_ROW * BANKS;
  const uint team_end = bits > 0 ? ends[0] : 0;
  const uint all_end = bits > 0 ? ends[1] : 0;

  if (own == 0) found = 0;
  if (bits > 0) lay_patterns(words, used, first_k, residue);
  for (uint place = FIRST_WITHOUT_PATTERN + own; place < team_end; place += GROUP) {
    const uint2 prime = primes[place];
    const uint past = (ulong)(first_k + residue * prime.y) % prime.x;
    firsts[place] = past == 0 ? 0 : prime.x - past;
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  for (uint place = FIRST_WITHOUT_PATTERN + own / BANKS; place < team_end; place += GROUP / BANKS)
    mark_as_team(words, bits, primes[place].x, firsts[place]);
  const uint root = (uint)sqrt((float)(end_k * WHEEL)) + 4;
  for (uint place = team_end + own; place < all_end; place += GROUP) {
    const uint2 prime = primes[place];
    if (prime.x > root) break;
    mark_alone(words, bits, prime.x, first_k + (long)residue * prime.y);
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  if (bits > 0) atomic_add(&found, count_unmarked(words, used, bits));
  barrier(CLK_LOCAL_MEM_FENCE);
  if (own == 0 && found > 0) add_to(count, found);
}
