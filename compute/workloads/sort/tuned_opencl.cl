// A radix sort, from the lowest digit up, with 4 bits in each pass. A work-group owns a run of
// tiles. One kernel counts each group's digits, which tells all where their keys go, so no group
// waits for another. The second orders each tile in local memory, so that neighbouring items write
// neighbouring keys. The host defines the macros.

#define DIGITS 16
#define TILE (GROUP * KEYS)
#define PADDED(place) ((place) + (place) / 32)  // Keeps the items' runs in different banks.

uint digit_of(uint key, int shift) { return key >> shift & (DIGITS - 1); }

__attribute__((reqd_work_group_size(GROUP, 1, 1)))
kernel void count_digits(global const uint* restrict keys, uint n, uint share, int shift,
                         global uint* restrict counts) {
  local uint own[DIGITS][GROUP];
  const uint t = get_local_id(0);
  const uint group = get_global_id(0) / GROUP;
  for (int digit = 0; digit < DIGITS; ++digit) own[digit][t] = 0;
  const uint end = min(n, (group + 1) * share);
#pragma unroll 8
  for (uint i = group * share + t; i < end; i += GROUP) ++own[digit_of(keys[i], shift)][t];
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint digit = t; digit < DIGITS; digit += GROUP) {
    uint sum = 0;
    for (uint other = 0; other < GROUP; ++other) sum += own[digit][(other + t) % GROUP];
    counts[group * DIGITS + digit] = sum;
  }
}

// The sum of what the items before this one give.
uint sum_before(uint own, local uint (*lines)[GROUP]) {
  const int t = get_local_id(0);
  uint sum = own;
  int line = 0;
#pragma unroll
  for (int step = 1; step < GROUP; step *= 4, line ^= 1) {
    lines[line][t] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
    for (int back = step; back < 4 * step; back += step)
      sum += t >= back ? lines[line][t - back] : 0;
  }
  return sum - own;
}

// A key goes after all those with a lower digit, and after earlier groups' with the same digit.
void find_first_places(global const uint* counts, uint n, uint share, local uint* next) {
  const uint t = get_local_id(0);
  const uint group = get_global_id(0) / GROUP;
  if (t < DIGITS) next[t] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  uint all = 0;
  uint earlier = 0;
  for (uint other = t / DIGITS; other * share < n; other += GROUP / DIGITS) {
    all += counts[other * DIGITS + t % DIGITS];
    earlier += other < group ? counts[other * DIGITS + t % DIGITS] : 0;
  }
  for (uint digit = t % DIGITS; digit < DIGITS; ++digit)
    atomic_add(&next[digit], digit == t % DIGITS ? earlier : all);
}

__attribute__((reqd_work_group_size(GROUP, 1, 1)))
kernel void move_keys(global const uint* restrict from, uint n, uint share, int shift,
                      global const uint* restrict counts, global uint* restrict to) {
  local uint tile[PADDED(TILE)];
  local ushort ranks[PADDED(DIGITS * GROUP)];  // By digit, and then by item.
  local uint lines[2][GROUP];
  local uint next[DIGITS];  // Where this group's next key with each digit goes.
  const uint t = get_local_id(0);
  const uint group = get_global_id(0) / GROUP;

  find_first_places(counts, n, share, next);

  const uint end = min(n, (group + 1) * share);
  for (uint first = group * share; first < end; first += TILE) {
    // Beyond the end stands the largest key, which stays last and is not written.
    for (uint i = t; i < TILE; i += GROUP)
      tile[PADDED(i)] = first + i < end ? from[first + i] : ~0U;
    for (uint digit = 0; digit < DIGITS; ++digit) ranks[PADDED(digit * GROUP + t)] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    uint keys[KEYS];
#pragma unroll
    for (uint key = 0; key < KEYS; ++key) {
      keys[key] = tile[PADDED(t * KEYS + key)];
      ++ranks[PADDED(digit_of(keys[key], shift) * GROUP + t)];
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    uint total = 0;
    for (uint i = t * DIGITS; i < (t + 1) * DIGITS; ++i) total += ranks[PADDED(i)];
    uint rank = sum_before(total, lines);
    for (uint i = t * DIGITS; i < (t + 1) * DIGITS; ++i) {
      const uint count = ranks[PADDED(i)];
      ranks[PADDED(i)] = rank;
      rank += count;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    // Item 0 has each digit's first place, until its own keys move that on.
    const uint start = ranks[PADDED(t % DIGITS * GROUP)];
    const uint stop = t + 1 < DIGITS ? ranks[PADDED((t + 1) * GROUP)] : TILE;
    if (t < DIGITS) next[t] -= start;
    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
    for (uint key = 0; key < KEYS; ++key) {
      const uint place = ranks[PADDED(digit_of(keys[key], shift) * GROUP + t)]++;
      tile[PADDED(place)] = keys[key];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = t; i < TILE && first + i < end; i += GROUP) {
      const uint key = tile[PADDED(i)];
      to[next[digit_of(key, shift)] + i] = key;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (t < DIGITS) next[t] += stop;
  }
}
