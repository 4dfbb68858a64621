// Neighbouring work-items have columns of local bins, each in a bank of its own. So their counts
// take one pass, whatever the data, and the memory is the limit. The host defines the macros.

#define BINS 256

void count_word(uint word, local uint* column) {
#pragma unroll
  for (int byte = 0; byte < 4; ++byte) atomic_inc(column + COLUMNS * (word >> 8 * byte & 0xFF));
}

// A work-group takes `turns` turns, in each of which an item counts LOADS times 16 bytes.
__attribute__((reqd_work_group_size(GROUP, 1, 1)))
kernel void count_bytes(global const uint4* restrict bytes, long n, int turns, global uint* bins) {
  local uint columns[BINS * COLUMNS];
  const int t = get_local_id(0);
  for (int cell = t; cell < BINS * COLUMNS; cell += GROUP) columns[cell] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);

  local uint* column = columns + t % COLUMNS;
  long first = (get_global_id(0) - t) * LOADS * turns;
  const long end = min(n, 16 * (first + (long)turns * LOADS * GROUP));
  for (; 16 * (first + LOADS * GROUP) <= end; first += LOADS * GROUP) {
    uint4 loaded[LOADS];
#pragma unroll
    for (int load = 0; load < LOADS; ++load) loaded[load] = bytes[first + load * GROUP + t];
#pragma unroll
    for (int load = 0; load < LOADS; ++load) {
      count_word(loaded[load].x, column);
      count_word(loaded[load].y, column);
      count_word(loaded[load].z, column);
      count_word(loaded[load].w, column);
    }
  }
  for (long rest = 16 * first + t; rest < end; rest += GROUP)
    atomic_inc(column + COLUMNS * ((global const uchar*)bytes)[rest]);
  barrier(CLK_LOCAL_MEM_FENCE);

  for (int bin = t; bin < BINS; bin += GROUP) {
    uint sum = 0;
    for (int other = 0; other < COLUMNS; ++other)
      sum += columns[bin * COLUMNS + (other + bin) % COLUMNS];
    atomic_add(bins + bin, sum);
  }
}
