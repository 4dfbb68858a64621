// The textbook's two collectives, written out as sends and receives.
// Rank 0 talks to each of the others in turn, where a collective may
// use a tree, in which many pairs talk at once.
#include <mpi.h>

#include <algorithm>
#include <vector>

void solve(const int* values, long long n, long long* sum) {
  int rank = 0;
  int ranks = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  const int share = n / ranks;
  std::vector<int> mine(share);
  if (rank == 0) {
    for (long other = 1; other < ranks; ++other) {
      MPI_Send(values + other * share, share, MPI_INT, other, 0,
               MPI_COMM_WORLD);
    }
    std::copy_n(values, share, mine.data());
  } else {
    MPI_Recv(mine.data(), share, MPI_INT, 0, 0, MPI_COMM_WORLD,
             MPI_STATUS_IGNORE);
  }

  long long total = 0;
  for (int value : mine) total += value;
  // Rank 0 also takes the few values that are left over.
  for (long long i = n - n % ranks; rank == 0 && i < n; ++i) {
    total += values[i];
  }

  if (rank > 0) {
    MPI_Send(&total, 1, MPI_LONG_LONG, 0, 0, MPI_COMM_WORLD);
    return;
  }
  *sum = total;
  for (int other = 1; other < ranks; ++other) {
    MPI_Recv(&total, 1, MPI_LONG_LONG, other, 0, MPI_COMM_WORLD,
             MPI_STATUS_IGNORE);
    *sum += total;
  }
}
