#include "compute/workloads/sort/key_pictures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

namespace speedlab::sort {
namespace {

constexpr Index picture_side = Picture::usual_side;

std::vector<unsigned> evenly_spaced(std::span<const unsigned> keys, Index most) {
  const Index count = std::min(most, std::ssize(keys));
  std::vector<unsigned> some(count);
  for (Index i = 0; i < count; ++i) some[i] = keys[i * std::ssize(keys) / count];
  return some;
}

/// Adds `rows` of pixels below those that the picture has.
void add_bars(const std::vector<unsigned>& keys, const std::vector<bool>& are_wrong, Index rows,
              Picture& picture) {
  constexpr double darkest = 70;  // The smallest key must stand out from the background.
  for (Index row = 0; row < rows; ++row) {
    for (Index column = 0; column < picture_side; ++column) {
      const Index bar = column * std::ssize(keys) / picture_side;
      const double share = keys[bar] / 0x1p32;
      const bool is_in_bar =
          static_cast<double>(rows - row) <= 1 + share * static_cast<double>(rows - 4);
      const double shade =
          are_wrong[bar] ? Picture::wrong : darkest + share * (Picture::wrong - 1 - darkest);
      picture.pixels.push_back(is_in_bar ? static_cast<std::uint8_t>(shade) : 0);
    }
  }
}

}  // namespace

Picture picture_of_merges(std::span<const unsigned> keys) {
  std::vector<unsigned> some = evenly_spaced(keys, 32);
  const Index count = std::ssize(some);
  Picture picture{
      Picture::Kind::heat,
      fmt::format("How merge sort would order {} of the keys, a round in each row", count),
      picture_side};
  const Index rounds = static_cast<Index>(std::bit_width(some.size() - 1)) + 1;
  for (Index round = 0; round < rounds; ++round) {
    for (Index first = 0; first < count; first += Index{1} << round)
      std::sort(some.begin() + first, some.begin() + std::min(count, first + (Index{1} << round)));
    add_bars(some, std::vector<bool>(some.size()), picture_side / rounds, picture);
  }
  return picture;
}

Picture picture_of_keys(std::span<const unsigned> keys,
                        const std::function<bool(Index)>& is_wrong) {
  const std::vector<unsigned> some = evenly_spaced(keys, picture_side);
  std::vector<bool> are_wrong(some.size());
  for (Index i = 0; is_wrong && i < std::ssize(keys); ++i) {
    if (is_wrong(i)) are_wrong[i * std::ssize(some) / std::ssize(keys)] = true;
  }
  Picture picture{Picture::Kind::heat, "The keys as this code left them", picture_side};
  add_bars(some, are_wrong, picture_side, picture);
  return picture;
}

}  // namespace speedlab::sort
