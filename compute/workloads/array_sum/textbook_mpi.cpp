// Only rank 0 has the values. It deals out equal blocks, each rank adds
// up its own, and a reduction brings the totals together. To send a
// value takes longer than to add it, so more ranks cannot win here.
#include <mpi.h>

#include <vector>

void solve(const int* values, long long n, long long* sum) {
  int rank = 0;
  int ranks = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  const int share = n / ranks;
  std::vector<int> mine(share);
  MPI_Scatter(values, share, MPI_INT, mine.data(), share, MPI_INT, 0,
              MPI_COMM_WORLD);

  long long total = 0;
  for (int value : mine) total += value;
  // Rank 0 also takes the few values that are left over.
  for (long long i = n - n % ranks; rank == 0 && i < n; ++i) {
    total += values[i];
  }

  MPI_Reduce(&total, sum, 1, MPI_LONG_LONG, MPI_SUM, 0, MPI_COMM_WORLD);
}
