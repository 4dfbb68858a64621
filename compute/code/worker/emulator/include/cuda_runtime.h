// Comes before a .cu file that is checked, as the real one does under nvcc. Clang reads it twice:
// once for the host, and once, with __CUDA_ARCH__ defined, for the kernels.
#pragma once

#include "speedlab/keywords.h"
// The C library comes next, since a kernel's overloads must be declared before the C++ library's.
#include "speedlab/c_library.h"
//
#include "speedlab/intrinsics/atomics.h"
#include "speedlab/intrinsics/bits.h"
#include "speedlab/intrinsics/dynamic_programming.h"
#include "speedlab/intrinsics/lacking.h"
#include "speedlab/intrinsics/packed.h"
#include "speedlab/intrinsics/threads.h"
#include "speedlab/intrinsics/warps.h"
#include "speedlab/maths/everyday.h"
#include "speedlab/maths/min_max.h"
#include "speedlab/maths/rounding.h"
#include "speedlab/maths/special.h"
#include "speedlab/runtime/all.h"
#include "speedlab/textures/surfaces.h"
#include "speedlab/textures/textures.h"
