// Each rank sorts an equal block. Then pairs of ranks merge, and pairs
// of those, until rank 0 has all. Half of the ranks drop out at each
// level, and the last merge is serial.
#include <mpi.h>

#include <algorithm>
#include <vector>

void sort(unsigned* keys, unsigned* spare, long long n) {
  if (n < 2) return;
  const long long half = n / 2;
  sort(keys, spare, half);
  sort(keys + half, spare + half, n - half);
  std::merge(keys, keys + half, keys + half, keys + n, spare);
  std::copy(spare, spare + n, keys);
}

void solve(unsigned* keys, unsigned* /*spare*/, long long n) {
  int rank = 0;
  int ranks = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  const auto start_of = [&](int other) {
    return n * std::min(other, ranks) / ranks;
  };
  std::vector<int> counts(ranks);
  std::vector<int> starts(ranks);
  for (int other = 0; other < ranks; ++other) {
    starts[other] = start_of(other);
    counts[other] = start_of(other + 1) - start_of(other);
  }

  std::vector<unsigned> mine(counts[rank]);
  MPI_Scatterv(keys, counts.data(), starts.data(), MPI_UNSIGNED,
               mine.data(), counts[rank], MPI_UNSIGNED, 0,
               MPI_COMM_WORLD);
  std::vector<unsigned> merged(mine.size());
  sort(mine.data(), merged.data(), counts[rank]);

  for (int gap = 1; gap < ranks; gap *= 2) {
    if (rank % (2 * gap) != 0) {
      MPI_Send(mine.data(), mine.size(), MPI_UNSIGNED, rank - gap, 0,
               MPI_COMM_WORLD);
      return;
    }
    if (rank + gap >= ranks) continue;
    std::vector<unsigned> theirs(start_of(rank + 2 * gap) -
                                 start_of(rank + gap));
    MPI_Recv(theirs.data(), theirs.size(), MPI_UNSIGNED, rank + gap, 0,
             MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    merged.resize(mine.size() + theirs.size());
    std::merge(mine.begin(), mine.end(), theirs.begin(), theirs.end(),
               merged.begin());
    mine.swap(merged);
  }
  std::copy(mine.begin(), mine.end(), keys);
}
