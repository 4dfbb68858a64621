// Declarations of calls that the emulator lacks. A program that names one compiles, and is refused
// only if it gets there.
#pragma once

#include "calls.h"

// These two take any arguments.
#define SPEEDLAB_REFUSED(Result, name, what) \
  template <class... Arguments>              \
  Result name(const Arguments&...) {         \
    speedlab_cuda::refuse(what);             \
  }
#define SPEEDLAB_REFUSED_IN_KERNEL(Result, name, what)  \
  template <class... Arguments>                         \
  SPEEDLAB_IN_KERNEL Result name(const Arguments&...) { \
    speedlab_refuse_in_kernel(what);                    \
  }

// CUDA lets a kernel make some of the runtime's calls, which the emulator has only for the host.
// Each stays one function, with no overload for kernels, so that a program can take its address.
#ifdef __CUDA__
#define SPEEDLAB_ANY_SIDE __attribute__((host, device))
#else
#define SPEEDLAB_ANY_SIDE
#endif
#ifdef __CUDA_ARCH__
#define SPEEDLAB_ALSO_IN_KERNELS(declaration)                            \
  SPEEDLAB_ANY_SIDE inline __attribute__((always_inline)) declaration {  \
    speedlab_refuse_in_kernel("a call of CUDA's runtime from a kernel"); \
  }
#else
#define SPEEDLAB_ALSO_IN_KERNELS(declaration) SPEEDLAB_ANY_SIDE declaration
#endif
