#include "compute/workloads/definition.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "compute/workloads/blur/tuned.hpp"
#include "compute/workloads/common/judging.hpp"

namespace speedlab::blur {

/// One row by the definition, with all 25 weights, from copies of five rows with their edges.
static std::vector<unsigned short> blurred_row(const Photo& photo, Index row) {
  constexpr std::array<unsigned short, 5> binomial{1, 4, 6, 4, 1};
  const Index n = photo.n;
  std::vector<unsigned short> sums(n, 128);
  std::vector<unsigned char> padded(n + 4);
  for (Index down = 0; down < 5; ++down) {
    const unsigned char* source = photo.in + std::clamp<Index>(row + down - 2, 0, n - 1) * n;
    std::copy_n(source, n, padded.begin() + 2);
    padded[0] = padded[1] = source[0];
    padded[n + 2] = padded[n + 3] = source[n - 1];
    for (Index across = 0; across < 5; ++across) {
      const auto weight = static_cast<unsigned short>(binomial.at(down) * binomial.at(across));
      for (Index x = 0; x < n; ++x)
        sums[x] += static_cast<unsigned short>(weight * padded[x + across]);
    }
  }
  for (unsigned short& sum : sums) sum /= 256;
  return sums;
}

/// Pixel for pixel, since shrinking would hide the blur: all of a small picture, or else the part
/// that holds this cell.
static std::vector<Picture> before_and_after(const Photo& photo, Index cell) {
  const Index n = photo.n;
  const Index side = n <= Picture::largest_side ? n : Picture::usual_side;
  const Index top = std::min(cell / n / side * side, n - side);
  const Index left = std::min(cell % n / side * side, n - side);
  const std::string part = side == n ? "" : fmt::format(", from row {} and column {}", top, left);
  Picture before{Picture::Kind::grey, "Before" + part, static_cast<int>(side)};
  Picture after{Picture::Kind::grey, "After", static_cast<int>(side)};
  const auto shade = [](int pixel) {
    return static_cast<std::uint8_t>(std::min(pixel, Picture::wrong - 1));
  };
  for (Index row = top; row < top + side; ++row) {
    const std::vector<unsigned short> wanted = blurred_row(photo, row);
    for (Index x = left; x < left + side; ++x) {
      const int own = photo.out[row * n + x];
      before.pixels.push_back(shade(photo.in[row * n + x]));
      after.pixels.push_back(own == wanted[x] ? shade(own) : Picture::wrong);
    }
  }
  return {before, after};
}

static Judgement check_pixels(const Photo& photo, const std::stop_token& cancel) {
  WrongCells wrong("out", photo.n);
  std::atomic<Index> answer = 0;
  std::atomic<Index> expected = 0;
  check_in_parallel(photo.n, 4 * photo.n, cancel, [&](Range rows) {
    for (Index row = rows.begin; row < rows.end; ++row) {
      const std::vector<unsigned short> wanted = blurred_row(photo, row);
      const unsigned char* own = photo.out + row * photo.n;
      answer += std::reduce(own, own + photo.n, 0);
      expected += std::reduce(wanted.begin(), wanted.end(), 0);
      for (Index x = 0; x < photo.n; ++x) {
        if (own[x] != wanted[x]) wrong.add(row * photo.n + x, own[x], wanted[x]);
      }
    }
  });
  Judgement judgement = wrong.judgement(std::to_string(answer), std::to_string(expected));
  judgement.pictures = before_and_after(photo, wrong.first());
  return judgement;
}

Photo::Photo(const Problem& problem)
    : n(problem.input().size),
      in(problem.in<unsigned char>("in")),
      out(problem.out<unsigned char>("out")) {}

WorkloadDefinition define() {
  const auto effort = [](const char* operations) {
    return Effort{Formula(operations), Formula("2*n*n")};
  };
  return {
      .workload =
          {.id = "blur",
           .title = "Blur",
           .description = "A weighted mean of 5 × 5 grey pixels",
           .answer_title = "Sum of pixels",
           .size = {Shape::square, 2048, 32'768, {256, 1024, 2048, 4096, 16'384}},
           .parameters = {within(0, 255, buffer<unsigned char>("in", Role::in, "n*n", Cut::along)),
                          buffer<unsigned char>("out", Role::out, "n*n", Cut::along),
                          value<int>("rows", "n", Cut::count), value<int>("columns", "n")},
           .levels = {{textbook_level, "Textbook", "25 products for each pixel", effort("50*n*n")},
                      {"two-passes", "Two passes", "down, and then across", effort("10*n*n")},
                      {"constant", "Constant", "the weights in constant memory", effort("50*n*n")},
                      {"tiled", "Tiled", "a shared tile with its halo", effort("50*n*n")},
                      // Two 16-bit sums share an operation.
                      tuned_with_pinning("two passes in registers", effort("5*n*n")),
                      mistake_level("no-halo", "No halo", "a tile ignores its neighbours")},
           .portions = Portions::none,
           .draws = true,
           .takes_image = true},
      .fill = "fill.cpp",
      .make_judge =
          [](const Problem& problem) { return std::bind_front(check_pixels, Photo(problem)); },
      .bugs = {{"no_halo_cuda.cu",
                {"min(max(i - 2, 0), side - 1)", "min(max(top + i - 2, 0), rows - 1)", "tiled"}},
               {"no_halo_opencl.cl",
                {"clamp(i - 2, 0, SIDE - 1)", "clamp(top + i - 2, 0, rows - 1)", "tiled"}}},
  };
}

}  // namespace speedlab::blur
