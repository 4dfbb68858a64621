// CUDA's runtime API, with CUDA's own names and numbers. The bodies are in ../api, and in the
// emulator's core for the calls that core_calls.hpp lists.
#pragma once

#include "speedlab_host/arrays.h"
#include "speedlab_host/copies.h"
#include "speedlab_host/devices.h"
#include "speedlab_host/errors.h"
#include "speedlab_host/graphs.h"
#include "speedlab_host/kernels.h"
#include "speedlab_host/lacking.h"
#include "speedlab_host/launch_attributes.h"
#include "speedlab_host/memory.h"
#include "speedlab_host/occupancy.h"
#include "speedlab_host/placement.h"
#include "speedlab_host/streams.h"
#include "speedlab_host/symbols.h"
#include "speedlab_host/textures.h"

#ifdef __CUDA__
#include "speedlab_surfaces.h"
#include "speedlab_textures.h"
#endif

// NOLINTBEGIN(readability-identifier-naming): the names are CUDA's.
#define CUDART_VERSION 13000
#define __CUDART_API_VERSION CUDART_VERSION
#define CUDART_CB
#define CUDARTAPI

// Programs test these guards to learn which of the toolkit's headers they have.
#define __CUDA_RUNTIME_H__
#define __CUDA_RUNTIME_API_H__
#define __DRIVER_TYPES_H__
// NOLINTEND(readability-identifier-naming)
