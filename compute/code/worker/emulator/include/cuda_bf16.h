// The bfloat16 format, which is the upper half of a float: a sign, 8 bits of exponent and 7 of
// fraction.
#pragma once

#include "cuda_fp16.h"

#define __CUDA_BF16_H__
#define __CUDA_BF16_TYPES_EXIST__

#define SPEEDLAB_NARROW __nv_bfloat16
#define SPEEDLAB_NARROW_RAW __nv_bfloat16_raw
#define SPEEDLAB_PAIR __nv_bfloat162
#define SPEEDLAB_PAIR_RAW __nv_bfloat162_raw
#define SPEEDLAB_OTHER_NARROW __half
#define SPEEDLAB_FRACTION_BITS 7
#define SPEEDLAB_NAME(before, after) before##bfloat16##after
#include "speedlab/half/types.h"
//
#include "speedlab/half/maths.h"
#undef SPEEDLAB_NAME
#undef SPEEDLAB_FRACTION_BITS
#undef SPEEDLAB_OTHER_NARROW
#undef SPEEDLAB_PAIR_RAW
#undef SPEEDLAB_PAIR
#undef SPEEDLAB_NARROW_RAW
#undef SPEEDLAB_NARROW

SPEEDLAB_ON_BOTH_SIDES __nv_bfloat162 __bfloat162bfloat162(__nv_bfloat16 a) { return {a, a}; }

__host__ __device__ inline __nv_bfloat16::__nv_bfloat16(__half number)
    : __nv_bfloat16(static_cast<float>(number)) {}
__host__ __device__ inline __half::__half(__nv_bfloat16 number)
    : __half(static_cast<float>(number)) {}

using nv_bfloat16 = __nv_bfloat16;
using nv_bfloat162 = __nv_bfloat162;

#define CUDART_ZERO_BF16 __ushort_as_bfloat16(0x0000)
#define CUDART_NEG_ZERO_BF16 __ushort_as_bfloat16(0x8000)
#define CUDART_ONE_BF16 __ushort_as_bfloat16(0x3F80)
#define CUDART_MIN_DENORM_BF16 __ushort_as_bfloat16(0x0001)
#define CUDART_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7F7F)
#define CUDART_INF_BF16 __ushort_as_bfloat16(0x7F80)
#define CUDART_NAN_BF16 __ushort_as_bfloat16(0x7FFF)
