// Hardly a pixel that escapes after 150 steps is sure, so code that stops there would pass pixel by
// pixel. But rounding only shuffles the late escapes, and leaves about as many. So a right answer's
// latest comes before all of the check's 48 latest with a chance of about 2⁻²⁴, even where they are
// 24 mirrored pairs.
#include "compute/workloads/mandelbrot/fractal_judge.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "compute/base/quantities.hpp"
#include "compute/workloads/common/judging.hpp"
#include "compute/workloads/mandelbrot/sure_counts.hpp"

namespace speedlab::mandelbrot {

constexpr std::size_t late_escapes = 48;

FractalJudge::FractalJudge(const Solved& solved)
    : given_(solved.given),
      got_(static_cast<const int*>(solved.results[0])),
      rows_(given_[1].integer),
      columns_(given_[2].integer),
      limit_(static_cast<int>(given_[6].integer)) {}

Judgement FractalJudge::operator()(const std::stop_token& cancel) {
  if (sure_.empty()) find_sure(cancel);
  WrongCells wrong("counts", columns_);
  std::mutex mutex;
  Index answer = 0;
  Index expected = 0;
  int last_escape = 0;
  check_in_parallel(rows_ * columns_, 1, cancel, [&](Range cells) {
    Index own = 0;
    Index right = 0;
    int last = 0;
    for (Index cell = cells.begin; cell < cells.end; ++cell) {
      if (is_wrong(cell)) wrong.add(cell, got_[cell], std::max(sure_[cell], -sure_[cell] - 1));
      own += sure_[cell] >= 0 ? got_[cell] : 0;
      right += std::max(sure_[cell], 0);
      last = std::max(last, got_[cell] < limit_ ? got_[cell] : 0);
    }
    const std::scoped_lock lock(mutex);
    answer += own;
    expected += right;
    last_escape = std::max(last_escape, last);
  });
  Judgement judgement =
      wrong.judgement(std::to_string(answer), std::to_string(expected),
                      sure_[wrong.first()] < 0 ? std::optional<Index>(limit_) : std::nullopt);
  if (!judgement.correct) {
    judgement.pictures = {picture([&](Index cell) { return is_wrong(cell); })};
  } else if (latest_.size() == late_escapes && last_escape < latest_.back().count) {
    judgement.correct = false;
    judgement.detail = fmt::format(
        "No pixel escapes after step {}, though about {} should from step {} on. Follow each pixel "
        "until it escapes, or up to the limit.",
        group_digits(last_escape), late_escapes, group_digits(latest_.back().count));
    judgement.pictures = {picture([&](Index cell) {
      return sure_[cell] < 0 && std::ranges::count(latest_, cell, &Escape::cell) > 0;
    })};
  } else {
    judgement.pictures = {picture(nullptr)};
  }
  return judgement;
}

void FractalJudge::find_sure(const std::stop_token& cancel) {
  std::vector<int> sure(rows_ * columns_);
  std::vector<Escape> latest;
  std::mutex mutex;
  const auto real = [&](std::size_t index) { return static_cast<float>(given_[index].real); };
  check_in_parallel(rows_, columns_ * divide_up(limit_, 64), cancel, [&](Range rows) {
    std::vector<int> own(columns_);
    for (Index row = rows.begin; row < rows.end; ++row) {
      const Index first = row * columns_;
      find_sure_counts(&sure[first], own.data(), columns_, real(3), real(5),
                       real(4) + static_cast<float>(row) * real(5), limit_);
      const std::scoped_lock lock(mutex);
      for (Index column = 0; column < columns_; ++column) {
        if (sure[first + column] < 0 && own[column] < limit_)
          latest.push_back({own[column], first + column});
      }
      std::ranges::sort(latest, std::greater());
      latest.resize(std::min(latest.size(), late_escapes));
    }
  });
  sure_ = std::move(sure);
  latest_ = std::move(latest);
}

bool FractalJudge::is_wrong(Index cell) const {
  return sure_[cell] >= 0 ? got_[cell] != sure_[cell]
                          : got_[cell] < -sure_[cell] - 1 || got_[cell] > limit_;
}

Picture FractalJudge::picture(const std::function<bool(Index cell)>& is_marked) const {
  const auto shade = [&](Index cell) {
    return got_[cell] == limit_ ? 0
                                : 0.02 + std::log1p(got_[cell]) / std::log1p(std::min(limit_, 200));
  };
  Picture drawn = picture_of(Picture::Kind::fractal, rows_, columns_, shade, is_marked);
  drawn.title = "Black pixels take every step";
  return drawn;
}

}  // namespace speedlab::mandelbrot
