// The standard headers that nvcc includes unasked, and the part of the C library that a kernel may
// call. The kernel's overloads come first, so that `using ::malloc` takes them into std as well.
#pragma once

// NOLINTBEGIN(modernize-deprecated-headers): nvcc puts their names in the global namespace.
#include <stddef.h>

#include "speedlab_c_maths.h"
#include "speedlab_keywords.h"

// NOLINTBEGIN(readability-identifier-naming): the names are C's.
extern "C" {
__device__ int printf(const char* format, ...);
__device__ void* malloc(size_t bytes) noexcept;
__device__ void free(void* block) noexcept;
[[noreturn]] __device__ void __assert_fail(const char* condition, const char* file, unsigned line,
                                           const char* function) noexcept;
}
// NOLINTEND(readability-identifier-naming)

// As builtins these are watched, which calls of the host's library would not be.
__device__ inline __attribute__((always_inline)) void* memcpy(void* to, const void* from,
                                                              size_t bytes) {
  return __builtin_memcpy(to, from, bytes);
}
__device__ inline __attribute__((always_inline)) void* memset(void* to, int byte, size_t bytes) {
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
// NOLINTEND(modernize-deprecated-headers)

#include <cmath>
#include <cstdlib>
#include <new>
#include <type_traits>
#include <utility>
