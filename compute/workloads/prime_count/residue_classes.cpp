#include "compute/workloads/prime_count/residue_classes.hpp"

#include <algorithm>
#include <array>

#include "compute/workloads/prime_count/sieving_primes.hpp"

namespace speedlab::prime_count {
namespace {

constexpr std::array wheel_primes{2, 3, 5, 7, 11, 13};

/// Each class must find every prime's first multiple anew. Measured, that outweighs what a larger
/// wheel saves once a class has fewer than about this many times √n bits.
constexpr Index shortest_class = 16;

/// For each residue, the x with residue·x ≡ −1 modulo the wheel, or 0 if they share a factor.
/// Built up a prime at a time: of the solutions for a smaller wheel, one serves the next too.
std::vector<std::uint32_t> negated_inverses(std::uint32_t wheel) {
  std::vector<std::uint32_t> table{0, 1};
  for (std::size_t next = 1; table.size() < wheel; ++next) {
    const auto smaller = static_cast<std::uint32_t>(table.size());
    const std::uint32_t prime = wheel_primes[next];
    std::vector<std::uint32_t> larger(std::size_t{smaller} * prime);
    for (std::uint32_t residue = 1; residue < larger.size(); residue += 2) {
      std::uint32_t x = table[residue % smaller];
      if (x == 0 || residue % prime == 0) continue;
      while ((residue * x + 1) % prime != 0) x += smaller;
      larger[residue] = x;
    }
    table = std::move(larger);
  }
  return table;
}

}  // namespace

Index wheel_for(Index n) {
  Index wheel = 1;
  for (const Index prime : wheel_primes) {
    if (wheel > 1 && wheel * prime * shortest_class > integer_root(n)) break;
    wheel *= prime;
  }
  return wheel;
}

ResidueClasses::ResidueClasses(Index n)
    : n_(n),
      wheel_(wheel_for(n)),
      root_(std::max(integer_root(n), std::min<Index>(n, 2))),  // Every wheel leaves out 2.
      primes_(sieving_primes(root_)) {
  primes_below_ = std::ssize(primes_);
  const auto wheel = static_cast<std::uint32_t>(wheel_);
  const std::vector<std::uint32_t> table = negated_inverses(wheel);
  for (std::uint32_t residue = 1; residue < wheel; ++residue) {
    if (table[residue] != 0) residues_.push_back(residue);
  }

  const auto beyond_wheel = [&](std::uint32_t prime) { return wheel % prime != 0; };
  primes_.erase(primes_.begin(), std::ranges::find_if(primes_, beyond_wheel));
  inverses_.reserve(primes_.size());
  for (const std::uint32_t prime : primes_) {
    // prime·x + 1 is a multiple of the wheel, and is 1 modulo the prime.
    const Index x = table[prime % wheel];
    inverses_.push_back(static_cast<std::uint32_t>((prime * x + 1) / wheel_));
  }
}

Stretch ResidueClasses::operator[](Index index) const {
  const Index residue = residues_[index];
  const auto members_up_to = [&](Index limit) { return (limit + wheel_ - residue) / wheel_; };
  return {residue, members_up_to(root_), members_up_to(n_) - members_up_to(root_)};
}

Index ResidueClasses::primes_up_to(Index limit) const {
  return std::ranges::upper_bound(primes_, limit) - primes_.begin();
}

Index ResidueClasses::primes_needed(const Stretch& stretch) const {
  return primes_up_to(integer_root(wheel_ * (stretch.first + stretch.bits)));
}

}  // namespace speedlab::prime_count
