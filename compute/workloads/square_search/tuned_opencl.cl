// Each work-item walks down a column of candidates, so that starting items costs almost nothing,
// and tests them in 32 bits. sheet.hpp has the idea, and the host defines the macros.

// Whether any of a round's candidates, from `i` down, has a square with the target's low bits.
bool passes_filter(uint i, uint target) {
  const uint top = i * i - target;
  const uint step = i * (2 * ROW_LENGTH);
  uint smallest = UINT_MAX;
#pragma unroll
  for (uint row = 0; row < ROWS_PER_ROUND; ++row) smallest = min(smallest, top + row * step);
  return smallest == 0;
}

// A square has two roots at most, so the count's low half is enough.
kernel void search_columns(long n, long target, global uint* count) {
  const uint item = get_global_id(0);
  const long top =
      -n + (long)(item / ROW_LENGTH) * ROUNDS * ROWS_PER_ROUND * ROW_LENGTH + item % ROW_LENGTH;
  // The filter may run past n: the exact test knows the range.
  for (int round = 0; round < ROUNDS; ++round) {
    const long start = top + round * ROWS_PER_ROUND * ROW_LENGTH;
    if (!passes_filter(start, target)) continue;
    for (long i = start; i < min(n, start + ROWS_PER_ROUND * ROW_LENGTH); i += ROW_LENGTH) {
      if (i * i == target) atomic_inc(count);
    }
  }
}
