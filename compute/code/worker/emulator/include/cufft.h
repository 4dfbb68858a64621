// cuFFT, which the emulator lacks. A program is refused when it reaches one of these calls.
#pragma once

#include "cuComplex.h"
#include "library_types.h"
#include "speedlab/runtime/all.h"

#define _CUFFT_H_
#define CUFFT_FORWARD (-1)
#define CUFFT_INVERSE 1

using cufftHandle = int;
using cufftReal = float;
using cufftDoubleReal = double;
using cufftComplex = cuComplex;
using cufftDoubleComplex = cuDoubleComplex;

enum cufftResult {
  CUFFT_SUCCESS = 0x0,
  CUFFT_INVALID_PLAN = 0x1,
  CUFFT_ALLOC_FAILED = 0x2,
  CUFFT_INVALID_TYPE = 0x3,
  CUFFT_INVALID_VALUE = 0x4,
  CUFFT_INTERNAL_ERROR = 0x5,
  CUFFT_EXEC_FAILED = 0x6,
  CUFFT_SETUP_FAILED = 0x7,
  CUFFT_INVALID_SIZE = 0x8,
  CUFFT_UNALIGNED_DATA = 0x9,
  CUFFT_INVALID_DEVICE = 0xB,
  CUFFT_NO_WORKSPACE = 0xD,
  CUFFT_NOT_IMPLEMENTED = 0xE,
  CUFFT_NOT_SUPPORTED = 0x10,
  CUFFT_MISSING_DEPENDENCY = 0x11,
  CUFFT_NVRTC_FAILURE = 0x12,
  CUFFT_NVJITLINK_FAILURE = 0x13,
  CUFFT_NVSHMEM_FAILURE = 0x14,
  CUFFT_INCOMPLETE_PARAMETER_LIST = 0xA,
  CUFFT_PARSE_ERROR = 0xC,
  CUFFT_LICENSE_ERROR = 0xF
};

using cufftResult_t = cufftResult;

enum cufftType {
  CUFFT_R2C = 0x2a,
  CUFFT_C2R = 0x2c,
  CUFFT_C2C = 0x29,
  CUFFT_D2Z = 0x6a,
  CUFFT_Z2D = 0x6c,
  CUFFT_Z2Z = 0x69
};

#define SPEEDLAB_CUFFT_CALL(name) SPEEDLAB_REFUSED(cufftResult, name, "cuFFT")
SPEEDLAB_CUFFT_CALL(cufftCreate)
SPEEDLAB_CUFFT_CALL(cufftDestroy)
SPEEDLAB_CUFFT_CALL(cufftSetStream)
SPEEDLAB_CUFFT_CALL(cufftGetVersion)
SPEEDLAB_CUFFT_CALL(cufftPlan1d)
SPEEDLAB_CUFFT_CALL(cufftPlan2d)
SPEEDLAB_CUFFT_CALL(cufftPlan3d)
SPEEDLAB_CUFFT_CALL(cufftPlanMany)
SPEEDLAB_CUFFT_CALL(cufftMakePlan1d)
SPEEDLAB_CUFFT_CALL(cufftMakePlan2d)
SPEEDLAB_CUFFT_CALL(cufftMakePlan3d)
SPEEDLAB_CUFFT_CALL(cufftMakePlanMany)
SPEEDLAB_CUFFT_CALL(cufftExecC2C)
SPEEDLAB_CUFFT_CALL(cufftExecR2C)
SPEEDLAB_CUFFT_CALL(cufftExecC2R)
SPEEDLAB_CUFFT_CALL(cufftExecZ2Z)
SPEEDLAB_CUFFT_CALL(cufftExecD2Z)
SPEEDLAB_CUFFT_CALL(cufftExecZ2D)
#undef SPEEDLAB_CUFFT_CALL
