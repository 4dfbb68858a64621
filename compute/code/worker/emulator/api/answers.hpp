// What many of the runtime's calls do with their arguments.
#pragma once

#include "compute/code/worker/emulator/core_calls.hpp"
#include "compute/code/worker/emulator/include/speedlab/calls.h"

namespace speedlab::worker {

/// Stores a call's answer where the caller wants it.
template <class T, class Value>
cudaError_t answer_with(T* result, const Value& value) {
  if (result == nullptr) return fail_with(cudaErrorInvalidValue);
  *result = static_cast<T>(value);
  return cudaSuccess;
}

/// A program that names another GPU may be right on a machine that has one, so that is no fault.
inline cudaError_t check_device(int device) {
  if (device > 0) speedlab_cuda::refuse("a second GPU");
  return device == 0 ? cudaSuccess : fail_with(cudaErrorInvalidDevice);
}

template <class T, class Value>
cudaError_t answer_for_device(int device, T* result, const Value& value) {
  const cudaError_t error = check_device(device);
  return error == cudaSuccess ? answer_with(result, value) : error;
}

}  // namespace speedlab::worker
