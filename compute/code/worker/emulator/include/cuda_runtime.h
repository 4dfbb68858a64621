// Comes before a .cu file that is checked, as the real one does under nvcc. Clang reads it twice:
// once for the host, and once, with __CUDA_ARCH__ defined, for the kernels.
#pragma once

#include "speedlab_keywords.h"
// The C library comes next, since a kernel's overloads must be declared before the C++ library's.
#include "speedlab_c_library.h"
//
#include "speedlab_atomics.h"
#include "speedlab_bits.h"
#include "speedlab_device.h"
#include "speedlab_dynamic_programming.h"
#include "speedlab_host.h"
#include "speedlab_maths.h"
#include "speedlab_min_max.h"
#include "speedlab_packed.h"
#include "speedlab_rounding.h"
#include "speedlab_special_maths.h"
#include "speedlab_warp.h"
