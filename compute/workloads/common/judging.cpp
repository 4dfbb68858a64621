#include "compute/workloads/common/judging.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <thread>

#include "compute/base/errors.hpp"
#include "compute/base/quantities.hpp"

namespace speedlab {

void check_in_parallel(Index items, Index steps_per_item, const std::stop_token& cancel,
                       const std::function<void(Range)>& work) {
  constexpr Index steps_per_turn = Index{1} << 20;
  const Index stretch = divide_up(steps_per_turn, steps_per_item);
  std::atomic<Index> next = 0;
  const auto take_turns = [&] {
    for (Index first = 0; !cancel.stop_requested() && (first = next.fetch_add(stretch)) < items;)
      work({first, std::min(first + stretch, items)});
  };
  {
    static const Index cores = std::thread::hardware_concurrency();
    std::vector<std::jthread> others;
    while (std::ssize(others) + 1 < std::min(cores, items / stretch))
      others.emplace_back(take_turns);
    take_turns();
  }
  throw_if_cancelled(cancel);
}

void WrongCells::keep_if_first(Index position, double got, double wanted) {
  const std::scoped_lock lock(mutex_);
  if (position >= first_) return;
  first_ = position;
  got_ = got;
  wanted_ = wanted;
}

Judgement WrongCells::judgement(const std::string& answer, const std::string& expected,
                                std::optional<Index> most) const {
  if (count_ == 0) return {true, answer, answer, ""};
  const auto spelled = [](double value) {
    const bool is_whole = std::abs(value) < 1e15 && value == std::round(value);
    return is_whole ? group_digits(static_cast<Index>(value)) : fmt::format("{:.7g}", value);
  };
  const std::string cell =
      columns_ == 0 ? fmt::format("{}[{}]", array_, first())
                    : fmt::format("{}[{}][{}]", array_, first() / columns_, first() % columns_);
  Judgement judgement{
      false, answer, expected,
      fmt::format(
          "{} {} wrong. {} holds {} instead of {}.", count_of(count_, "cell"),
          count_ == 1 ? "is" : "are", count_ == 1 ? cell : "The first, " + cell + ",",
          spelled(got_),
          spelled(wanted_) + (most ? " to " + group_digits(*most) + ", as rounding decides" : ""))};
  if (columns_ > 0)
    judgement.wrong_cell = {first() / columns_, first() % columns_, static_cast<Index>(wanted_)};
  return judgement;
}

Picture picture_of(Picture::Kind kind, Index rows, Index columns,
                   const std::function<double(Index cell)>& shade,
                   const std::function<bool(Index cell)>& is_wrong) {
  const Index height = std::min(rows, Picture::usual_side);
  const Index width = std::min(columns, Picture::usual_side);
  Picture picture{kind, "", static_cast<int>(width)};
  for (Index y = 0; y < height; ++y) {
    for (Index x = 0; x < width; ++x) {
      const double own = shade(y * rows / height * columns + x * columns / width);
      picture.pixels.push_back(static_cast<std::uint8_t>(
          std::lround((own > 0 ? std::min(own, 1.0) : 0) * (Picture::wrong - 1))));
    }
  }
  for (Index row = 0; is_wrong && row < rows; ++row) {
    for (Index column = 0; column < columns; ++column) {
      if (is_wrong(row * columns + column))
        picture.pixels[row * height / rows * width + column * width / columns] = Picture::wrong;
    }
  }
  return picture;
}

}  // namespace speedlab
