// cuSOLVER, which the emulator lacks. A program is refused when it reaches one of these calls.
#pragma once

#include "cublas_v2.h"

// NOLINTBEGIN(readability-identifier-naming): the names are CUDA's.
#define CUSOLVER_COMMON_H_

using cusolverDnHandle_t = struct cusolverDnContext*;

enum cusolverStatus_t {
  CUSOLVER_STATUS_SUCCESS = 0,
  CUSOLVER_STATUS_NOT_INITIALIZED = 1,
  CUSOLVER_STATUS_ALLOC_FAILED = 2,
  CUSOLVER_STATUS_INVALID_VALUE = 3,
  CUSOLVER_STATUS_ARCH_MISMATCH = 4,
  CUSOLVER_STATUS_MAPPING_ERROR = 5,
  CUSOLVER_STATUS_EXECUTION_FAILED = 6,
  CUSOLVER_STATUS_INTERNAL_ERROR = 7,
  CUSOLVER_STATUS_MATRIX_TYPE_NOT_SUPPORTED = 8,
  CUSOLVER_STATUS_NOT_SUPPORTED = 9,
  CUSOLVER_STATUS_ZERO_PIVOT = 10,
  CUSOLVER_STATUS_INVALID_LICENSE = 11,
  CUSOLVER_STATUS_INVALID_WORKSPACE = 31
};

#define SPEEDLAB_CUSOLVER_CALL(name) SPEEDLAB_REFUSED(cusolverStatus_t, name, "cuSOLVER")
SPEEDLAB_CUSOLVER_CALL(cusolverDnCreate)
SPEEDLAB_CUSOLVER_CALL(cusolverDnDestroy)
SPEEDLAB_CUSOLVER_CALL(cusolverDnSetStream)
#undef SPEEDLAB_CUSOLVER_CALL
// NOLINTEND(readability-identifier-naming)
