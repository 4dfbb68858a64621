// The exception that Thrust throws when a call of CUDA's fails.
#pragma once

#include <cuda_runtime.h>
#include <new>
#include <stdexcept>
#include <system_error>

namespace thrust {
namespace system {

using std::error_category, std::error_code, std::system_error;

inline const error_category& cuda_category() {
  struct Category : error_category {
    const char* name() const noexcept override { return "cuda"; }
    std::string message(int error) const override {
      return cudaGetErrorString(static_cast<cudaError_t>(error));
    }
  };
  static const Category category;
  return category;
}

}  // namespace system

using system::cuda_category, system::error_category, system::error_code, system::system_error;

namespace detail {

inline void throw_if_failed(cudaError_t error) {
  if (error == cudaSuccess) return;
  cudaGetLastError();
  if (error == cudaErrorMemoryAllocation) throw std::bad_alloc();
  throw system_error(error, cuda_category());
}

}  // namespace detail
}  // namespace thrust
