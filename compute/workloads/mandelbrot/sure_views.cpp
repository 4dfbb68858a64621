// In the usual view, hardly a pixel that escapes late is sure, and none that lands on the circle.
// So code that gives up early, or stops at |z|² = 4, would pass there.

#include "compute/workloads/mandelbrot/sure_views.hpp"

#include <fmt/format.h>

namespace speedlab::mandelbrot {
namespace {

constexpr int view_limit = 1000;

/// `drift` is what each step's rounding may add to x, where x is near a half.
int steps_in_double(double real, double imaginary, double drift) {
  double x = 0;
  double y = 0;
  int steps = 0;
  for (; steps < view_limit && x * x + y * y <= 4; ++steps) {
    const double next = x * x - y * y + real + drift * (0.5 + 2 * x * x);
    y = 2 * x * y + imaginary;
    x = next;
  }
  return steps;
}

/// On the real axis beyond a quarter, more drift never delays an escape, so the two ends bound it.
JudgeMaker within_drift(double drift, const char* advice) {
  return [=](const Solved& solved) -> Judge {
    return [=](const std::stop_token&) -> Judgement {
      const std::vector<Argument>& given = solved.given;
      const Index columns = given[2].integer;
      for (Index cell = 0; cell < given[1].integer * columns; ++cell) {
        const Index row = cell / columns;
        const double real = given[3].real + static_cast<double>(cell % columns) * given[5].real;
        const double imaginary = given[4].real + static_cast<double>(row) * given[5].real;
        const int least = steps_in_double(real, imaginary, drift);
        const int most = steps_in_double(real, imaginary, -drift);
        const int got = static_cast<const int*>(solved.results[0])[cell];
        if (got >= least && got <= most) continue;
        return {false, "", "",
                fmt::format(
                    "For c = {:.8g} + {:g}i it got {} steps, wanted {}. {}", real, imaginary, got,
                    least == most ? std::to_string(least) : fmt::format("{} to {}", least, most),
                    advice)};
      }
      return {true, "", "", ""};
    };
  };
}

}  // namespace

std::vector<Case> sure_views() {
  const Options options{{"limit", std::to_string(view_limit)}};
  // Whole numbers are never rounded. From c = ¼ + ε, z creeps past a half for about π/√ε steps:
  // here from over 1,000 down to 500.
  return {{.input = {5, options},
           .units = Range{0, 5},
           .values = {{"left", -2}, {"top", -2}, {"step", 1}},
           .make_judge = within_drift(0, "A pixel goes on while |z|² ≤ 4, so also at exactly 4.")},
          {.input = {256, options},
           .units = Range{0, 1},
           .values = {{"left", 0.25 + 0x1p-17}, {"top", 0}, {"step", 0x1p-23}},
           .make_judge =
               within_drift(0x1p-23, "Follow each pixel until it escapes, or up to the limit.")}};
}

}  // namespace speedlab::mandelbrot
