// A mistake: a work-group loads only its own pixels, and repeats those
// at its edge as if the picture ended there. The seams show.

#define SIDE 16

constant int weights[5][5] = {{1, 4, 6, 4, 1},
                              {4, 16, 24, 16, 4},
                              {6, 24, 36, 24, 6},
                              {4, 16, 24, 16, 4},
                              {1, 4, 6, 4, 1}};

__attribute__((reqd_work_group_size(16, 16, 1)))
kernel void solve(global const uchar* in, global uchar* out, int rows,
                  int columns) {
  local uchar tile[SIDE + 4][SIDE + 4];
  const int row = get_global_id(1);
  const int column = get_global_id(0);
  const int top = row - get_local_id(1);
  const int left = column - get_local_id(0);
  for (int i = row - top; i < SIDE + 4; i += SIDE) {
    for (int j = column - left; j < SIDE + 4; j += SIDE) {
      const int y = min(top + clamp(i - 2, 0, SIDE - 1), rows - 1);
      const int x = min(left + clamp(j - 2, 0, SIDE - 1), columns - 1);
      tile[i][j] = in[y * columns + x];
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  if (row >= rows || column >= columns) return;
  int sum = 128;
  for (int i = 0; i < 5; ++i) {
    for (int j = 0; j < 5; ++j) {
      sum += weights[i][j] * tile[row - top + i][column - left + j];
    }
  }
  out[row * columns + column] = sum / 256;
}
