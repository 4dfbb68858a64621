// Rank 0 is the master: it gives the next stretch of numbers to the
// worker that asks first. All workers then end together, but the master
// counts nothing, so it pays only with many ranks.
#include <mpi.h>

#include <algorithm>

template <class Number>
bool has_divisor(Number candidate) {
  for (Number divisor = 2; divisor * divisor <= candidate; ++divisor) {
    if (candidate % divisor == 0) return true;
  }
  return false;
}

bool is_prime(long long candidate) {
  if (candidate >= 1LL << 31) return !has_divisor(candidate);
  // Division is faster in 32 bits.
  return candidate >= 2 && !has_divisor<unsigned>(candidate);
}

long long count_primes(long long first, long long last) {
  long long found = 0;
  for (long long candidate = first; candidate < last; ++candidate) {
    if (is_prime(candidate)) ++found;
  }
  return found;
}

// A stretch that begins at or after `last` tells a worker to stop.
void deal_out(long long first, long long last, long long stretch,
              int workers) {
  for (long long begin = first; workers > 0; begin += stretch) {
    MPI_Status asked;
    MPI_Recv(nullptr, 0, MPI_INT, MPI_ANY_SOURCE, 0, MPI_COMM_WORLD,
             &asked);
    MPI_Send(&begin, 1, MPI_LONG_LONG, asked.MPI_SOURCE, 0,
             MPI_COMM_WORLD);
    if (begin >= last) --workers;
  }
}

long long work(long long last, long long stretch) {
  long long found = 0;
  while (true) {
    long long begin = 0;
    MPI_Send(nullptr, 0, MPI_INT, 0, 0, MPI_COMM_WORLD);
    MPI_Recv(&begin, 1, MPI_LONG_LONG, 0, 0, MPI_COMM_WORLD,
             MPI_STATUS_IGNORE);
    if (begin >= last) return found;
    found += count_primes(begin, std::min(begin + stretch, last));
  }
}

void solve(long long first, long long last, long long* count) {
  int rank = 0;
  int ranks = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  // With 32 stretches for each rank, the last one is soon done.
  const long long stretch = (last - first) / (32 * ranks) + 1;
  long long found = 0;
  if (ranks == 1) {
    found = count_primes(first, last);
  } else if (rank == 0) {
    deal_out(first, last, stretch, ranks - 1);
  } else {
    found = work(last, stretch);
  }
  MPI_Reduce(&found, count, 1, MPI_LONG_LONG, MPI_SUM, 0,
             MPI_COMM_WORLD);
}
