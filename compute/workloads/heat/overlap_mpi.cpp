// Only a block's first and last rows need the halos. So each rank sets
// its messages going, computes the rows between while they travel, and
// only then waits for them.
#include <mpi.h>

#include <algorithm>
#include <vector>

// Row 0 of a block and the row after its last are the halos.
void update_row(const float* old, float* next, long row, int n) {
  for (long i = row * n + 1; i < row * n + n - 1; ++i) {
    next[i] = (old[i - n] + old[i + n] + old[i - 1] + old[i + 1]) / 4;
  }
}

void solve(float* plate, float* /*spare*/, int n, int steps) {
  int rank = 0;
  int ranks = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);

  // Each rank's cells. The last ranks may have fewer, or none.
  const int each = (n + ranks - 1) / ranks;
  std::vector<int> cells(ranks);
  std::vector<int> starts(ranks);
  for (int other = 0; other < ranks; ++other) {
    starts[other] = std::min(other * each, n) * n;
    cells[other] = std::min(each * n, n * n - starts[other]);
  }
  const int rows = cells[rank] / n;
  const bool has_above = rank > 0 && rows > 0;
  const bool has_below = starts[rank] + cells[rank] < n * n;
  const int above = has_above ? rank - 1 : MPI_PROC_NULL;
  const int below = has_below ? rank + 1 : MPI_PROC_NULL;
  // The plate's own first and last rows never change.
  const int top = has_above ? 1 : 2;
  const int bottom = has_below ? rows : rows - 1;

  std::vector<float> old(cells[rank] + 2 * n);
  MPI_Scatterv(plate, cells.data(), starts.data(), MPI_FLOAT, &old[n],
               cells[rank], MPI_FLOAT, 0, MPI_COMM_WORLD);
  std::vector<float> next = old;
  for (int step = 0; step < steps && rows > 0; ++step) {
    MPI_Request halos[4];
    MPI_Irecv(old.data(), n, MPI_FLOAT, above, 0, MPI_COMM_WORLD,
              &halos[0]);
    MPI_Irecv(&old[(rows + 1) * n], n, MPI_FLOAT, below, 0,
              MPI_COMM_WORLD, &halos[1]);
    MPI_Isend(&old[n], n, MPI_FLOAT, above, 0, MPI_COMM_WORLD,
              &halos[2]);
    MPI_Isend(&old[rows * n], n, MPI_FLOAT, below, 0, MPI_COMM_WORLD,
              &halos[3]);
    for (int row = 2; row < rows; ++row) {
      update_row(old.data(), next.data(), row, n);
    }
    MPI_Waitall(4, halos, MPI_STATUSES_IGNORE);
    for (const int row : {1, rows}) {
      if (row < top || row > bottom) continue;
      update_row(old.data(), next.data(), row, n);
    }
    old.swap(next);
  }
  MPI_Gatherv(&old[n], cells[rank], MPI_FLOAT, plate, cells.data(),
              starts.data(), MPI_FLOAT, 0, MPI_COMM_WORLD);
}
