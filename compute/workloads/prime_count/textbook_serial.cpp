// Trial division: try 2, 3, 4… up to the square root. Most candidates fall at once; nearly all the
// time goes to the primes, which must survive every division.
#include "compute/backends/cpu/cpu.hpp"
#include "compute/workloads/prime_count/prime_count.hpp"

namespace speedlab::prime_count {

template <class Number>
static bool has_divisor(Number candidate) {
  for (Number divisor = 2; divisor * divisor <= candidate; ++divisor) {
    if (candidate % divisor == 0) return true;
  }
  return false;
}

static bool is_prime(Index candidate) {
  if (candidate > INT32_MAX) return !has_divisor(candidate);
  return candidate >= 2 && !has_divisor(static_cast<unsigned>(candidate));  // Divides faster.
}

void textbook_serial(Primes& primes, Cpu& cpu) {
  const Pieces pieces = cpu.split(primes.n + 1);
  Count count = 0;

  for (int index = 0; index < pieces.count(); ++index) {
    Piece piece = pieces[index];
    for (Index candidate = piece.begin; candidate < piece.end && piece.go_on(); ++candidate) {
      if (is_prime(candidate)) ++count;
    }
  }
  primes.count = count;
}

}  // namespace speedlab::prime_count
