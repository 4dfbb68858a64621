// Each rank passes its block on round a ring. MPI_Sendrecv sends and
// receives in one call, so no rank waits for a receive that comes only
// after a send.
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

  const int next = (rank + 1) % ranks;
  const int previous = (rank + ranks - 1) % ranks;
  std::vector<int> passed(share);
  MPI_Sendrecv(mine.data(), share, MPI_INT, next, 0, passed.data(),
               share, MPI_INT, previous, 0, MPI_COMM_WORLD,
               MPI_STATUS_IGNORE);

  long long total = 0;
  for (int value : passed) total += value;
  // Rank 0 also takes the few values that are left over.
  for (long long i = n - n % ranks; rank == 0 && i < n; ++i) {
    total += values[i];
  }

  MPI_Reduce(&total, sum, 1, MPI_LONG_LONG, MPI_SUM, 0, MPI_COMM_WORLD);
}
