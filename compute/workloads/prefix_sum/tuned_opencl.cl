// OpenCL does not promise that one work-group can wait for another, so this takes two passes where
// CUDA takes one. The first adds up each tile. The host has those totals scanned in the same way,
// and the second pass scans each tile from the total before it. The host defines the macros, and
// pads the arrays to whole tiles, of FOURS fours for each work-item.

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

// It goes backwards, so that the second pass finds its first tiles in the cache.
__attribute__((reqd_work_group_size(GROUP, 1, 1)))
kernel void add_tiles(global const uint4* restrict values, long tiles,
                      global uint* restrict totals) {
  local uint lines[2][GROUP];
  const int t = get_local_id(0);
  const long tile = tiles - 1 - get_global_id(0) / GROUP;
  uint4 sums = 0;
#pragma unroll
  for (int four = 0; four < FOURS; ++four) sums += values[(tile * FOURS + four) * GROUP + t];
  const uint own = sums.x + sums.y + sums.z + sums.w;
  const uint before = sum_before(own, lines);
  if (t == GROUP - 1) totals[tile] = before + own;
}

__attribute__((reqd_work_group_size(GROUP, 1, 1)))
kernel void scan_tiles(global const uint4* restrict values,
                       global const uint* restrict scanned_totals, global uint4* restrict sums) {
  local uint lines[2][GROUP];
  local uint of_fours[GROUP * FOURS + GROUP];  // A gap after each item's keeps the banks apart.
  const int t = get_local_id(0);
  const long tile = get_global_id(0) / GROUP;
  const long first = tile * FOURS * GROUP + t;
  uint4 own[FOURS];
#pragma unroll
  for (int four = 0; four < FOURS; ++four) own[four] = values[first + four * GROUP];
  const uint before_tile = tile > 0 ? scanned_totals[tile - 1] : 0;
#pragma unroll
  for (int four = 0; four < FOURS; ++four) {
    own[four].y += own[four].x;
    own[four].z += own[four].y;
    own[four].w += own[four].z;
    of_fours[four * GROUP + t + (four * GROUP + t) / FOURS] = own[four].w;
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  // Memory wants neighbouring items to take neighbouring fours, but a scan wants a run for each.
  local uint* run = of_fours + t * (FOURS + 1);
  uint total = 0;
#pragma unroll
  for (int four = 0; four < FOURS; ++four) total += run[four];
  uint carried = before_tile + sum_before(total, lines);
#pragma unroll
  for (int four = 0; four < FOURS; ++four) {
    const uint next = carried + run[four];
    run[four] = carried;
    carried = next;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
  for (int four = 0; four < FOURS; ++four)
    sums[first + four * GROUP] =
        own[four] + of_fours[four * GROUP + t + (four * GROUP + t) / FOURS];
}
