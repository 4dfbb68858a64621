// Half precision: a sign, 5 bits of exponent and 10 of fraction.
#pragma once

#include "speedlab/half/bits.h"

#define __CUDA_FP16_H__
#define __CUDA_FP16_TYPES_EXIST__

struct __nv_bfloat16;

#define SPEEDLAB_NARROW __half
#define SPEEDLAB_NARROW_RAW __half_raw
#define SPEEDLAB_PAIR __half2
#define SPEEDLAB_PAIR_RAW __half2_raw
#define SPEEDLAB_OTHER_NARROW __nv_bfloat16
#define SPEEDLAB_FRACTION_BITS 10
#define SPEEDLAB_NAME(before, after) before##half##after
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

SPEEDLAB_ON_BOTH_SIDES __half2 __half2half2(__half a) { return {a, a}; }

using half = __half;
using half2 = __half2;
using nv_half = __half;
using nv_half2 = __half2;
using __nv_half = __half;
using __nv_half2 = __half2;
using __nv_half_raw = __half_raw;
using __nv_half2_raw = __half2_raw;

#define CUDART_ZERO_FP16 __ushort_as_half(0x0000)
#define CUDART_NEG_ZERO_FP16 __ushort_as_half(0x8000)
#define CUDART_ONE_FP16 __ushort_as_half(0x3C00)
#define CUDART_MIN_DENORM_FP16 __ushort_as_half(0x0001)
#define CUDART_MAX_NORMAL_FP16 __ushort_as_half(0x7BFF)
#define CUDART_INF_FP16 __ushort_as_half(0x7C00)
#define CUDART_NAN_FP16 __ushort_as_half(0x7FFF)
