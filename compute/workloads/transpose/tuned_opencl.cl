// Large tiles, moved in 16-byte accesses. Work-groups that run together go down the input, and so
// along the output's rows, which memory likes better than the reverse. The host defines the macros,
// and pads the rows to whole tiles. `pitch` counts fours of cells.

#define FOURS (SIDE / 4)
#define ROWS_PER_TURN (GROUP / FOURS)
#define TURNS (SIDE / ROWS_PER_TURN)

__attribute__((reqd_work_group_size(GROUP, 1, 1)))
kernel void flip_tiles(global const float4* restrict in, global float4* restrict out, long pitch) {
  local float tile[SIDE][SIDE + 1];
  const int four = get_local_id(0) % FOURS;
  const int x = 4 * four;
  const int y = get_local_id(0) / FOURS;
  const long down = get_global_id(0) / GROUP;
  const long across = get_global_id(1);
  in += (down * SIDE + y) * pitch + across * FOURS + four;
  out += (across * SIDE + y) * pitch + down * FOURS + four;

  float4 loaded[TURNS];
#pragma unroll
  for (int turn = 0; turn < TURNS; ++turn) loaded[turn] = in[turn * ROWS_PER_TURN * pitch];
#pragma unroll
  for (int turn = 0; turn < TURNS; ++turn)
    vstore4(loaded[turn], 0, &tile[y + turn * ROWS_PER_TURN][x]);
  barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
  for (int turn = 0; turn < TURNS; ++turn) {
    const int column = y + turn * ROWS_PER_TURN;
    out[turn * ROWS_PER_TURN * pitch] =
        (float4)(tile[x][column], tile[x + 1][column], tile[x + 2][column], tile[x + 3][column]);
  }
}
