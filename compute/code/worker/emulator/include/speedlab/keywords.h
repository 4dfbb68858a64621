// CUDA's keywords, and the macros that nvcc defines.
#pragma once

#define __CUDACC__ 1
#define __NVCC__ 1
#define __CUDACC_VER_MAJOR__ 13
#define __CUDACC_VER_MINOR__ 0
#define __CUDACC_VER_BUILD__ 88
#define __CUDA_API_VER_MAJOR__ 13
#define __CUDA_API_VER_MINOR__ 0
#define __CUDA_ARCH_LIST__ 860
#define __CUDACC_EXTENDED_LAMBDA__ 1
#define __CUDACC_RELAXED_CONSTEXPR__ 1

#ifdef __CUDA_ARCH__
#define __global__ __attribute__((global))
#else
// The host's stub for a kernel has no lines, so that a launch is placed at the line that makes it.
#define __global__ __attribute__((global, nodebug))
#endif
#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __managed__ __attribute__((device, section(".speedlab.managed")))
#define __grid_constant__
#define __forceinline__ inline
#define __inline_hint__
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
#define __maxnreg__(registers)
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __builtin_align__(bytes) __align__(bytes)

// It is a keyword since Clang 15. As a macro it must be empty, because the C++ library writes
// __attribute__((__noinline__)).
#if __is_identifier(__noinline__)
#define __noinline__
#endif

// These begin a function of CUDA's, for kernels alone or for the host too. Each is a template, so
// that it gives way to a program's own function of the same name and parameters. The template's
// parameter is a number, so that max<double>(a, b) can only mean std::max.
#define SPEEDLAB_INTRINSIC \
  template <int = 0>       \
  __device__ inline __attribute__((always_inline))
#define SPEEDLAB_ON_BOTH_SIDES \
  template <int = 0>           \
  __host__ __device__ inline __attribute__((always_inline))

// These mark a kernel's version of a C function. It is no template, since programs pass such
// functions by name. The condition sets it apart from a program's own definition, and makes it win,
// as CUDA's does under nvcc.
#define SPEEDLAB_BEFORE_OWN __attribute__((enable_if(true, "")))
#define SPEEDLAB_FROM_C __device__ inline __attribute__((always_inline)) SPEEDLAB_BEFORE_OWN
