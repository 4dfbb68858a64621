// Each rank counts in an equal block of numbers, and only the counts
// travel. But large numbers take more divisions, so the last rank works
// while the others wait.
#include <mpi.h>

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

void solve(long long first, long long last, long long* count) {
  int rank = 0;
  int ranks = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  const long long begin = first + (last - first) * rank / ranks;
  const long long end = first + (last - first) * (rank + 1) / ranks;
  const long long found = count_primes(begin, end);
  MPI_Reduce(&found, count, 1, MPI_LONG_LONG, MPI_SUM, 0,
             MPI_COMM_WORLD);
}
