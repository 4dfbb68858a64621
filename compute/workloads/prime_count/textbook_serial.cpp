// Trial division: try 2, 3, 4… up to the square root. Most candidates fall at once; nearly all the
// time goes to the primes, which must survive every division.
#include "compute/cpu/cpu.hpp"
#include "compute/workloads/prime_count/prime_count.hpp"

namespace speedlab::prime_count {

static bool is_prime(Index candidate) {
  for (Index divisor = 2; divisor * divisor <= candidate; ++divisor) {
    if (candidate % divisor == 0) return false;
  }
  return candidate >= 2;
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
