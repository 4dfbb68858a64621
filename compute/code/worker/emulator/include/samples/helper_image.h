// Stands in for the header of this name in NVIDIA's samples.
// It compares results and images.
#pragma once

#include <exception.h>
#include <helper_string.h>

#include <algorithm>
#include <cassert>
#include <cmath>
#include <cstdint>

#include "speedlab_image_files.h"

#ifndef MIN
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#endif
#ifndef MAX
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#endif

/// `threshold` is the share of the values that may differ by more than the tolerance.
template <class T, class Tolerance>
bool compareData(const T* expected, const T* values, unsigned count, Tolerance tolerance,
                 float threshold) {
  unsigned wrong = 0;
  for (unsigned i = 0; i < count; ++i) {
    const float difference = static_cast<float>(expected[i]) - static_cast<float>(values[i]);
    wrong += std::fabs(difference) <= tolerance ? 0 : 1;
  }
  return wrong == 0 || static_cast<float>(wrong) < static_cast<float>(count) * threshold;
}

/// Here the tolerance is at least a thousandth, and a difference must be below it.
template <class T, class Tolerance>
bool compareDataAsFloatThreshold(const T* expected, const T* values, unsigned count,
                                 Tolerance tolerance, float threshold) {
  const float limit = std::max(static_cast<float>(tolerance), 1e-3F);
  return compareData(expected, values, count, std::nextafter(limit, 0.0F), threshold);
}

/// Compares the length of the error's vector with that of the expected one.
inline bool sdkCompareL2fe(const float* expected, const float* values, unsigned count,
                           float tolerance) {
  double error = 0;
  double size = 0;
  for (unsigned i = 0; i < count; ++i) {
    error += (expected[i] - values[i]) * (expected[i] - values[i]);
    size += expected[i] * expected[i];
  }
  return std::sqrt(error) < tolerance * std::sqrt(size);
}

inline bool sdkComparePPM(const char* path, const char* expected_path, float tolerance,
                          float threshold, bool /*verbose*/) {
  const speedlab_samples::Image image = speedlab_samples::read_image(path);
  const speedlab_samples::Image expected = speedlab_samples::read_image(expected_path);
  return image.channels != 0 && image.bytes.size() == expected.bytes.size() &&
         compareData(expected.bytes.data(), image.bytes.data(),
                     static_cast<unsigned>(image.bytes.size()), tolerance, threshold);
}

inline bool sdkComparePGM(const char* path, const char* expected_path, float tolerance,
                          float threshold, bool verbose) {
  return sdkComparePPM(path, expected_path, tolerance, threshold, verbose);
}
