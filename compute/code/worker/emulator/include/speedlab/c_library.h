// The standard headers that nvcc includes unasked, and the part of the C library that a kernel may
// call. The kernel's overloads come first, so that `using ::malloc` takes them into std as well.
#pragma once

#include <stddef.h>

#include "keywords.h"
#include "maths/from_c.h"

extern "C" {
__device__ int printf(const char* format, ...);
__device__ void* malloc(size_t bytes) noexcept;
__device__ void free(void* block) noexcept;
[[noreturn]] __device__ void __assert_fail(const char* condition, const char* file, unsigned line,
                                           const char* function) noexcept;
}

// As builtins these are watched, which calls of the host's library would not be.
SPEEDLAB_FROM_C void* memcpy(void* to, const void* from, size_t bytes) {
  return __builtin_memcpy(to, from, bytes);
}
SPEEDLAB_FROM_C void* memset(void* to, int byte, size_t bytes) {
  return __builtin_memset(to, byte, bytes);
}

#include <assert.h>
#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <cmath>
#include <cstdlib>
#include <new>
#include <type_traits>
#include <utility>
