// Comes before a .cu file that is checked, as the real one does under nvcc. The rest of CUDA's own
// syntax has been rewritten by compute/code/check/cuda_syntax.cpp.
#pragma once

// The C library's would move memory unseen.
#pragma redefine_extname memcpy speedlab_memcpy
#pragma redefine_extname memset speedlab_memset
#pragma redefine_extname system speedlab_system

// NOLINTBEGIN(modernize-deprecated-headers): nvcc puts their names in the global namespace.
#include <assert.h>
#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
// NOLINTEND(modernize-deprecated-headers)
#include <type_traits>
#include <utility>

#include "speedlab_device.h"
#include "speedlab_host.h"
#include "speedlab_maths.h"

// NOLINTBEGIN(readability-identifier-naming): the names are CUDA's.
#define __CUDACC__ 1
#define __CUDA_ARCH__ 860
#define __DRIVER_TYPES_H__
#define CUDART_VERSION 12000
#define __global__
#define __host__
#define __device__
#define __grid_constant__
#define __forceinline__ inline
#define __launch_bounds__(...)
#define __align__(bytes) __attribute__((aligned(bytes)))

// Blocks run one after another, so one copy serves them all. The emulator finds these variables in
// the program's symbols, and the space between them catches a stray index.
#define __shared__ __attribute__((aligned(65536))) thread_local
// NOLINTEND(readability-identifier-naming)

namespace speedlab_cuda {

template <class Kernel>
struct Launch {
  Shape shape;
  Kernel kernel;

  template <class... Arguments>
  void operator()(Arguments... arguments) const {
    const auto thread = [call = kernel, arguments...] { call(arguments...); };
    const auto enter = [](const void* closure) { (*static_cast<decltype(&thread)>(closure))(); };
    run_grid(shape, enter, &thread, sizeof thread);
  }
};

/// Stands for an argument that its kernel takes by reference, which must not be copied.
template <class T>
struct Referred {
  T* address;

  operator T&() const { return *address; }
};

template <class T>
Referred<std::remove_reference_t<T>> referred(T&& argument) {
  return {&argument};
}

/// `kernel<<<grid, block>>>` becomes a call of this.
template <class Kernel>
Launch<Kernel> launch(Kernel kernel, dim3 grid, dim3 block, std::size_t shared_bytes = 0,
                      cudaStream_t = nullptr) {
  return {{grid, block, shared_bytes}, kernel};
}

}  // namespace speedlab_cuda
