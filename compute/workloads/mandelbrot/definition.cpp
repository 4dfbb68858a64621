#include "compute/workloads/definition.hpp"

#include "compute/workloads/mandelbrot/fractal_judge.hpp"
#include "compute/workloads/mandelbrot/sure_views.hpp"
#include "compute/workloads/mandelbrot/tuned.hpp"

namespace speedlab::mandelbrot {

namespace {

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

WorkloadDefinition define() {
  return {
      .workload = {.id = "mandelbrot",
                   .title = "Mandelbrot",
                   .description = "How soon does z ← z² + c escape?",
                   .answer_title = "Sum of steps",
                   .size = {Shape::square, 1024, 32'768, {256, 1024, 2048, 8192}},
                   .parameters = {buffer<int>("counts", Role::out, "n*n", Cut::along),
                                  value<int>("rows", "n", Cut::count), value<int>("columns", "n"),
                                  value<float>("left", "-2"),
                                  value<float>("top", "-1.5", Cut::origin),
                                  value<float>("step", "3.0/n"), value<int>("limit", "limit")},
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
                              {"workers", "Workers", "a master rank deals out rows on demand"},
                              tuned_with_pinning("many steps for each test of escape")},
                   .draws = true,
                   .check_bytes_per_item = 4},
      .make_call_judge = [](const Solved& solved) { return FractalJudge(solved); },
      .vary_options = with_other_limit,
      .own_cases = sure_views(),
      .share_that_may_differ = 0.01,
  };
}

}  // namespace speedlab::mandelbrot
