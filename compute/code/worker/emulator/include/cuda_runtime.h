// Comes before a .cu file that is checked, as the real one does under nvcc. Clang reads it twice:
// once for the host, and once, with __CUDA_ARCH__ defined, for the kernels.
#pragma once

// NOLINTBEGIN(readability-identifier-naming): the names are CUDA's.
#define __CUDACC__ 1
#define __global__ __attribute__((global))
#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __managed__ __attribute__((device, section(".speedlab.managed")))
#define __grid_constant__
#define __forceinline__ inline
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
#define __align__(bytes) __attribute__((aligned(bytes)))
// NOLINTEND(readability-identifier-naming)

// The maths comes first, since a kernel's overloads must be declared before the C++ library's.
#include "speedlab_maths.h"
//
#include "speedlab_device.h"
#include "speedlab_host.h"
