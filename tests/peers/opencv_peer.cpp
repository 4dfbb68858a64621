// OpenCV threads its blur, but not calcHist or transpose, so here each thread hands those a part.
#include <opencv2/core.hpp>
#include <opencv2/imgproc.hpp>

#include "compute/backends/cpu/cpu.hpp"
#include "compute/workloads/blur/tuned.hpp"
#include "compute/workloads/histogram/tuned.hpp"
#include "compute/workloads/transpose/tuned.hpp"
#include "tests/peers/contest.hpp"

namespace speedlab::peers {
namespace {

template <class T>
cv::Mat square_mat(const T* cells, Index n) {
  return {static_cast<int>(n), static_cast<int>(n), cv::DataType<T>::type, const_cast<T*>(cells)};
}

/// Its counts are floats, which are exact for a part of this size. The size must be a multiple.
void count_with_opencv(histogram::Tally& tally, Cpu& cpu) {
  constexpr Index side = 4096;
  unsigned* bins = tally.bins;
  std::fill_n(bins, 256, 0);
#pragma omp parallel for num_threads(cpu.threads()) reduction(+ : bins[ : 256])
  for (Index first = 0; first < tally.n; first += side * side) {
    cv::Mat counts;
    cv::calcHist(std::vector{square_mat(tally.bytes + first, side)}, {0}, cv::noArray(), counts,
                 {256}, {0, 256});
    for (int bin = 0; bin < 256; ++bin) bins[bin] += static_cast<unsigned>(counts.at<float>(bin));
  }
}

void flip_with_opencv(transpose::Flip& flip, Cpu& cpu) {
  const int parts = cpu.threads();
  const auto n = static_cast<int>(flip.n);
#pragma omp parallel for num_threads(parts)
  for (int part = 0; part < parts; ++part) {
    const cv::Range band(n * part / parts, n * (part + 1) / parts);
    cv::transpose(square_mat(flip.in, n).colRange(band), square_mat(flip.out, n).rowRange(band));
  }
}

Execution blur_with_opencv(blur::Photo& photo, Cpu& cpu) {
  cv::setNumThreads(cpu.threads());
  return [&photo] {
    cv::GaussianBlur(square_mat(photo.in, photo.n), square_mat(photo.out, photo.n), {5, 5}, 0, 0,
                     cv::BORDER_REPLICATE);
  };
}

}  // namespace

void add_opencv(std::vector<Contest>& contests) {
  const std::string name = "OpenCV " CV_VERSION;
  add_cpu_contests(contests, "histogram", {1 << 30, {{"data", "even"}}}, name, count_with_opencv,
                   count_with_opencv);
  add_cpu_contests(contests, "transpose", large_square, name, flip_with_opencv, flip_with_opencv);
  add_cpu_contests(contests, "blur", large_square, name, blur_with_opencv, blur_with_opencv);
}

}  // namespace speedlab::peers
