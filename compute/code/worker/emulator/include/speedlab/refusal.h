// Declares a call that the emulator lacks. It takes any arguments, so a program that names it
// compiles, and is refused only if it gets there.
#pragma once

#include "calls.h"

#define SPEEDLAB_REFUSED(Result, name, what) \
  template <class... Arguments>              \
  Result name(const Arguments&...) {         \
    speedlab_cuda::refuse(what);             \
  }
