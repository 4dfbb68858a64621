// cuDNN, which the emulator lacks. A program is refused when it reaches one of these calls.
#pragma once

#include "library_types.h"
#include "speedlab/runtime/all.h"

using cudnnHandle_t = struct cudnnContext*;

enum cudnnStatus_t {
  CUDNN_STATUS_SUCCESS = 0,
  CUDNN_STATUS_NOT_INITIALIZED = 1001,
  CUDNN_STATUS_BAD_PARAM = 2000,
  CUDNN_STATUS_NOT_SUPPORTED = 3000,
  CUDNN_STATUS_INTERNAL_ERROR = 4000,
  CUDNN_STATUS_EXECUTION_FAILED = 5000
};

SPEEDLAB_REFUSED(const char*, cudnnGetErrorString, "cuDNN")
SPEEDLAB_REFUSED(cudnnStatus_t, cudnnCreate, "cuDNN")
SPEEDLAB_REFUSED(cudnnStatus_t, cudnnDestroy, "cuDNN")
SPEEDLAB_REFUSED(cudnnStatus_t, cudnnSetStream, "cuDNN")
