// A plain sieve of Eratosthenes over the odd numbers. It goes no further than 3.2 million.
#include "compute/workloads/prime_count/sieving_primes.hpp"

#include <cmath>

namespace speedlab::prime_count {

Index integer_root(Index n) {
  auto root = static_cast<Index>(std::sqrt(static_cast<double>(n)));
  while (root * root > n) --root;
  while ((root + 1) * (root + 1) <= n) ++root;
  return root;
}

std::vector<std::uint32_t> sieving_primes(Index limit) {
  if (limit < 2) return {};
  const auto odds = static_cast<std::size_t>(limit + 1) / 2;
  std::vector<std::uint8_t> flags(odds, 1);
  std::uint8_t* const is_prime = flags.data();  // Position i stands for 2i + 1.
  std::size_t count = 1;
  for (std::size_t prime = 3; prime * prime / 2 < odds; prime += 2) {
    if (is_prime[prime / 2] == 0) continue;
    for (std::size_t multiple = prime * prime / 2; multiple < odds; multiple += prime) {
      is_prime[multiple] = 0;
    }
  }
  for (std::size_t position = 1; position < odds; ++position) count += is_prime[position];

  // Every number is written, and only a prime is kept: a branch here could not be predicted.
  std::vector<std::uint32_t> primes(count + 1, 2);
  count = 1;
  for (std::size_t position = 1; position < odds; ++position) {
    primes[count] = static_cast<std::uint32_t>(2 * position + 1);
    count += is_prime[position];
  }
  primes.pop_back();
  return primes;
}

}  // namespace speedlab::prime_count
