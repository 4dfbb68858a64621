// Each rank gets an equal band of rows, and rank 0 gathers them. The
// black pixels lie in the middle bands, so the other ranks wait.
#include <mpi.h>

#include <vector>

int steps_of(float cx, float cy, int limit) {
  float x = 0;
  float y = 0;
  int count = 0;
  for (; count < limit && x * x + y * y <= 4; ++count) {
    const float next_x = x * x - y * y + cx;
    y = 2 * x * y + cy;
    x = next_x;
  }
  return count;
}

void solve(int* counts, int rows, int columns, float left, float top,
           float step, int limit) {
  int rank = 0;
  int ranks = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);

  // Each rank's cells: how many, and where they start.
  std::vector<int> cells(ranks);
  std::vector<int> starts(ranks);
  for (long other = 0; other < ranks; ++other) {
    starts[other] = rows * other / ranks * columns;
    cells[other] = rows * (other + 1) / ranks * columns - starts[other];
  }

  std::vector<int> band(cells[rank]);
  const long first_row = long{rows} * rank / ranks;
  for (long row = 0; row * columns < cells[rank]; ++row) {
    for (long column = 0; column < columns; ++column) {
      band[row * columns + column] = steps_of(
          left + column * step, top + (first_row + row) * step, limit);
    }
  }
  MPI_Gatherv(band.data(), cells[rank], MPI_INT, counts, cells.data(),
              starts.data(), MPI_INT, 0, MPI_COMM_WORLD);
}
