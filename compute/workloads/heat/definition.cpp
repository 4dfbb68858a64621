#include "compute/workloads/definition.hpp"

#include <fmt/format.h>

#include <cmath>

#include "compute/workloads/common/judging.hpp"
#include "compute/workloads/heat/tuned.hpp"

namespace speedlab::heat {

namespace {

constexpr double coldest = 20;
constexpr double hottest = 100;

/// A step rounds three sums, which errs by at most 2.25 × 2⁻²⁴ of the hottest cell, and a mean
/// never makes an earlier error larger. Two computations err, and the hottest cell is at most five
/// times the root mean square: 1.35 × 10⁻⁶ for each step.
constexpr double tolerance_per_step = 1.5e-6;

/// Works the plate out once, when it is first needed.
class PlateJudge {
 public:
  explicit PlateJudge(const Solved& solved)
      : start_(static_cast<const float*>(solved.given[0].address)),
        got_(static_cast<const float*>(solved.results[0])),
        n_(solved.given[2].integer),
        steps_(solved.given[3].integer) {}

  Judgement operator()(const std::stop_token& cancel) {
    if (wanted_.empty()) wanted_ = simulate(cancel);
    double squares = 0;
    double answer = 0;
    double expected = 0;
    for (Index cell = 0; cell < n_ * n_; ++cell) {
      squares += static_cast<double>(wanted_[cell]) * wanted_[cell];
      answer += got_[cell];
      expected += wanted_[cell];
    }
    const auto cells = static_cast<double>(n_ * n_);
    const double typical = std::sqrt(squares / cells);
    const double tolerance = tolerance_per_step * static_cast<double>(steps_);
    const auto is_wrong = [&](Index cell) {
      return !(std::abs(got_[cell] - wanted_[cell]) <=
               tolerance * std::max<double>(wanted_[cell], typical));
    };
    WrongCells wrong("plate", n_);
    check_in_parallel(n_ * n_, 1, cancel, [&](Range stretch) {
      for (Index cell = stretch.begin; cell < stretch.end; ++cell) {
        if (is_wrong(cell)) wrong.add(cell, got_[cell], wanted_[cell]);
      }
    });
    Judgement judgement = wrong.judgement(fmt::format("{:.2f}", answer / cells),
                                          fmt::format("{:.2f}", expected / cells));
    judgement.pictures = {
        picture("At the start", start_, nullptr),
        picture("At the end", got_, judgement.correct ? nullptr : std::function(is_wrong))};
    return judgement;
  }

 private:
  [[nodiscard]] std::vector<float> simulate(const std::stop_token& cancel) const {
    std::vector<float> now(start_, start_ + n_ * n_);
    std::vector<float> then = now;
    for (Index step = 0; step < steps_; ++step, now.swap(then)) {
      check_in_parallel(std::max<Index>(n_ - 2, 0), n_, cancel, [&](Range rows) {
        for (Index row = rows.begin; row < rows.end; ++row) {
          const float* north = &now[row * n_];
          const float* middle = north + n_;
          const float* south = middle + n_;
          float* mean = &then[(row + 1) * n_];
          for (Index x = 1; x < n_ - 1; ++x)
            mean[x] = 0.25F * ((middle[x - 1] + north[x]) + (south[x] + middle[x + 1]));
        }
      });
    }
    return now;
  }

  [[nodiscard]] Picture picture(const char* title, const float* cells,
                                const std::function<bool(Index)>& is_wrong) const {
    Picture drawn = picture_of(
        Picture::Kind::heat, n_, n_,
        [&](Index cell) { return (cells[cell] - coldest) / (hottest - coldest); }, is_wrong);
    drawn.title = fmt::format("{}: dark is {}°, bright {}°", title, coldest, hottest);
    return drawn;
  }

  const float* start_;
  const float* got_;
  Index n_;
  Index steps_;
  std::vector<float> wanted_;
};

/// After many steps a small plate has settled, and one step more or less would not show.
Input with_few_steps(Input input, std::mt19937_64& random) {
  input.options["steps"] = std::to_string(1 + random() % 6);
  return input;
}

}  // namespace

Plate::Plate(const Problem& problem)
    : n(problem.input().size),
      steps(std::stoll(problem.input().options.at("steps"))),
      cells(problem.out<float>("plate")),
      spare(problem.out<float>("spare")) {}

WorkloadDefinition define() {
  const Effort effort{Formula("4*n*n*steps"), Formula("8*n*n*steps")};
  Parameter spare = within(coldest, hottest, buffer<float>("spare", Role::inout, "n*n"));
  spare.is_spare = true;
  return {
      .workload =
          {.id = "heat",
           .title = "Heat",
           .description = "Heat spreads over a plate, step by step",
           .answer_title = "Mean degrees",
           .size = {Shape::square, 1024, 32'768, {128, 256, 1024, 4096, 8192}},
           .parameters = {within(coldest, hottest, buffer<float>("plate", Role::inout, "n*n")),
                          spare, value<int>("n", "n"), value<int>("steps", "steps", Cut::count)},
           .options = {{"steps", "Steps", "1 to 100,000", "96", {}, std::nullopt, {1, 100'000}}},
           .levels = {{textbook_level, "Textbook", "two arrays, which take turns", effort},
                      {"one-region", "One region", "the threads start once", effort},
                      {"copying", "Copying", "to the host and back at every step"},
                      {"overlap", "Overlap", "MPI's halos travel while the ranks compute", effort},
                      tuned_with_pinning("several steps in one pass through memory",
                                         Effort{Formula("2*n*n*steps"), Formula("0.66*n*n*steps"),
                                                Formula("8*n*n")}),
                      mistake_level("in-place", "In place", "one array for old and new values")},
           .portions = Portions::even_counts,
           .draws = true,
           .check_bytes_per_item = 8},
      .fill = "fill.cpp",
      .make_call_judge = [](const Solved& solved) { return PlateJudge(solved); },
      .vary_options = with_few_steps,
      .bugs = {{"in_place_serial.cpp",
                {"float* next = plate;", "float* next = step % 2 == 0 ? spare : plate;"}},
               {"in_place_cuda.cu", {"(plate, plate, n)", "(old, next, n)"}}},
      .opencl_hosts = {{textbook_level, launch_steps}, {"copying", launch_steps_with_copies}},
  };
}

}  // namespace speedlab::heat
