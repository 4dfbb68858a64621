// Only numbers that share no factor with a wheel such as 2·3·5·7·11 = 2,310 can be larger primes:
// 480 residue classes of the 2,310. The CPU sieves one class at a time, as a plain array in which
// bit k stands for residue + wheel·k. A prime p's multiples are then simply every p-th bit, so a
// large wheel takes no more code than a small one.
#pragma once

#include <cstdint>
#include <vector>

#include "compute/base/range.hpp"

namespace speedlab::prime_count {

/// The wheel that sieves 1…n fastest.
Index wheel_for(Index n);

/// Evenly spaced numbers of one class, a bit for each.
struct Stretch {
  Index residue;
  Index first;  ///< Bit 0 stands for residue + wheel·first.
  Index bits;
};

/// What every thread needs to know of 1…n. The sieve covers the numbers above the sieving primes,
/// so it need not take care that a prime does not cross off itself.
class ResidueClasses {
 public:
  explicit ResidueClasses(Index n);

  [[nodiscard]] Index count() const { return std::ssize(residues_); }
  [[nodiscard]] Stretch operator[](Index index) const;

  /// The primes that lie below the classes' first numbers.
  [[nodiscard]] Index primes_below() const { return primes_below_; }

  /// The sieving primes, ascending, without those of the wheel.
  [[nodiscard]] const std::vector<std::uint32_t>& primes() const { return primes_; }

  /// How many of primes() are at most `limit`.
  [[nodiscard]] Index primes_up_to(Index limit) const;

  /// How many of primes() it takes to cross off every composite number in the stretch.
  [[nodiscard]] Index primes_needed(const Stretch& stretch) const;

  /// The stretch's first bit that stands for a multiple of primes()[index].
  [[nodiscard]] std::uint32_t first_multiple(Index index, const Stretch& stretch) const {
    const Index prime = primes_[index];
    // Below 2⁵², a quotient of doubles truncates exactly, and is quicker than one of integers.
    const Index past = stretch.residue * inverses_[index] + stretch.first + prime - 1;
    const auto turns = static_cast<Index>(static_cast<double>(past) / static_cast<double>(prime));
    return static_cast<std::uint32_t>(prime - 1 - (past - turns * prime));
  }

 private:
  Index n_;
  Index wheel_;
  Index root_;
  Index primes_below_;
  std::vector<std::uint32_t> residues_;
  std::vector<std::uint32_t> primes_;
  std::vector<std::uint32_t> inverses_;  // Of the wheel, modulo each prime.
};

}  // namespace speedlab::prime_count
