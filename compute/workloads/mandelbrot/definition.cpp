#include "compute/workloads/definition.hpp"

#include <cmath>

#include "compute/workloads/common/checking.hpp"
#include "compute/workloads/mandelbrot/sure_counts.hpp"
#include "compute/workloads/mandelbrot/tuned.hpp"

namespace speedlab::mandelbrot {

namespace {

/// Finds the sure counts once, when they are first needed.
class FractalCheck {
 public:
  explicit FractalCheck(const Solved& solved)
      : given_(solved.given),
        got_(static_cast<const int*>(solved.results[0])),
        rows_(given_[1].integer),
        columns_(given_[2].integer),
        limit_(static_cast<int>(given_[6].integer)) {}

  Verdict operator()(const std::stop_token& cancel) {
    if (sure_.empty()) sure_ = find_sure(cancel);
    const auto is_wrong = [&](Index cell) {
      return sure_[cell] >= 0 ? got_[cell] != sure_[cell]
                              : got_[cell] < -sure_[cell] - 1 || got_[cell] > limit_;
    };
    WrongCells wrong("counts", columns_);
    std::atomic<Index> answer = 0;
    std::atomic<Index> expected = 0;
    check_in_parallel(rows_ * columns_, 1, cancel, [&](Range cells) {
      Index own = 0;
      Index right = 0;
      for (Index cell = cells.begin; cell < cells.end; ++cell) {
        if (is_wrong(cell)) wrong.add(cell, got_[cell], std::max(sure_[cell], -sure_[cell] - 1));
        own += sure_[cell] >= 0 ? got_[cell] : 0;
        right += std::max(sure_[cell], 0);
      }
      answer += own;
      expected += right;
    });
    Verdict verdict =
        wrong.verdict(std::to_string(answer), std::to_string(expected),
                      sure_[wrong.first()] < 0 ? std::optional<Index>(limit_) : std::nullopt);
    const auto shade = [&](Index cell) {
      return got_[cell] == limit_
                 ? 0
                 : 0.02 + std::log1p(got_[cell]) / std::log1p(std::min(limit_, 200));
    };
    verdict.pictures = {picture_of(Picture::Kind::fractal, rows_, columns_, shade,
                                   verdict.correct ? nullptr : std::function(is_wrong))};
    verdict.pictures.front().title = "Black pixels take every step";
    return verdict;
  }

 private:
  [[nodiscard]] std::vector<int> find_sure(const std::stop_token& cancel) const {
    std::vector<int> sure(rows_ * columns_);
    const auto real = [&](std::size_t index) { return static_cast<float>(given_[index].real); };
    check_in_parallel(rows_, columns_ * divide_up(limit_, 64), cancel, [&](Range rows) {
      for (Index row = rows.begin; row < rows.end; ++row) {
        find_sure_counts(&sure[row * columns_], columns_, real(3), real(5),
                         real(4) + static_cast<float>(row) * real(5), limit_);
      }
    });
    return sure;
  }

  std::vector<Argument> given_;
  const int* got_;
  Index rows_;
  Index columns_;
  int limit_;
  std::vector<int> sure_;
};

/// Within 0.5%, which changes every black pixel and hardly the cost.
Input with_other_limit(Input input, std::mt19937_64& random) {
  const Index limit = std::stoll(input.options.at("limit"));
  const auto less = static_cast<Index>(random() % static_cast<std::uint64_t>(limit / 200 + 2));
  input.options["limit"] = std::to_string(std::max<Index>(limit - less, 1));
  return input;
}

}  // namespace

Fractal::Fractal(const Problem& problem)
    : n(problem.input().size),
      step(static_cast<float>(3 / static_cast<double>(n))),
      limit(std::stoi(problem.input().options.at("limit"))),
      counts(problem.out<int>("counts")) {}

Definition define() {
  return {
      .workload = {.id = "mandelbrot",
                   .title = "Mandelbrot",
                   .description = "How soon does z ← z² + c escape?",
                   .answer_title = "Sure steps",
                   .size = {Shape::square, 1024, 32'768, {256, 1024, 2048, 8192}},
                   .parameters = {buffer<int>("counts", Role::out, "n*n", Cut::along),
                                  value<int>("rows", "n", Cut::count), value<int>("columns", "n"),
                                  value<float>("left", "-2"),
                                  value<float>("top", "-1.5", Cut::origin),
                                  value<float>("step", "3/n"), value<int>("limit", "limit")},
                   .options = {{"limit",
                                "Limit",
                                "The most steps, 1 to 100,000",
                                "1000",
                                {},
                                std::nullopt,
                                {1, 100'000}}},
                   .levels = {{textbook_level, "Textbook",
                               "one pixel at a time, in equal bands of rows"},
                              {"dynamic", "Dynamic", "a row for whichever thread is free"},
                              {"simd", "SIMD", "16 pixels at once, with omp simd"},
                              {"diverging", "Diverging", "a warp's pixels lie far apart"},
                              {tuned_level, "Tuned", "many steps for each test of escape"}},
                   .draws = true,
                   .check_bytes_per_item = 4},
      .judge = [](const Solved& solved) { return FractalCheck(solved); },
      .vary_options = with_other_limit,
      .share_that_may_differ = 0.01,
  };
}

}  // namespace speedlab::mandelbrot
