// The helpers that a course hands out. The programs beside it are right or faulty by their names.
// In a faulty one, FAULT marks the planted line and its kind, and WITH a race's other line.
#pragma once

#include <cuda_runtime.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <vector>

#define CUDA_CHECK(call)                                            \
  do {                                                              \
    const cudaError_t error = (call);                               \
    if (error != cudaSuccess) {                                     \
      printf("line %d: %s\n", __LINE__, cudaGetErrorString(error)); \
      exit(1);                                                      \
    }                                                               \
  } while (0)

/// 1 to 13, in no simple order.
template <class T>
std::vector<T> numbers(int n) {
  std::vector<T> values(n);
  for (int i = 0; i < n; ++i) values[i] = static_cast<T>(1 + (i * 7 + i / 5) % 13);
  return values;
}

template <class T>
T total(const std::vector<T>& values) {
  T sum = 0;
  for (const T value : values) sum += value;
  return sum;
}

template <class T>
T* to_device(const std::vector<T>& values) {
  T* d_data = nullptr;
  CUDA_CHECK(cudaMalloc(&d_data, values.size() * sizeof(T)));
  CUDA_CHECK(cudaMemcpy(d_data, values.data(), values.size() * sizeof(T), cudaMemcpyHostToDevice));
  return d_data;
}

template <class T>
T* zeros(int n) {
  return to_device(std::vector<T>(n));
}

template <class T>
std::vector<T> to_host(const T* d_data, int n) {
  std::vector<T> values(n);
  CUDA_CHECK(cudaMemcpy(values.data(), d_data, n * sizeof(T), cudaMemcpyDeviceToHost));
  return values;
}

inline int verdict(bool is_right) {
  puts(is_right ? "PASSED" : "FAILED");
  return is_right ? 0 : 1;
}
