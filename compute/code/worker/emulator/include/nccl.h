// NCCL, which the emulator lacks. A program is refused when it reaches one of these calls.
#pragma once

#include "speedlab/runtime/all.h"

using ncclComm_t = struct ncclComm*;

enum ncclResult_t {
  ncclSuccess = 0,
  ncclUnhandledCudaError = 1,
  ncclSystemError = 2,
  ncclInternalError = 3,
  ncclInvalidArgument = 4,
  ncclInvalidUsage = 5,
  ncclRemoteError = 6,
  ncclInProgress = 7,
  ncclNumResults = 8
};

SPEEDLAB_REFUSED(const char*, ncclGetErrorString, "NCCL")
SPEEDLAB_REFUSED(ncclResult_t, ncclCommInitAll, "NCCL")
SPEEDLAB_REFUSED(ncclResult_t, ncclCommDestroy, "NCCL")
