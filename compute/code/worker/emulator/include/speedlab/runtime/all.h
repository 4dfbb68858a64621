// CUDA's runtime API, with CUDA's own names and numbers. The bodies are in emulator/api, and in the
// emulator's core for the calls that core_calls.hpp lists.
#pragma once

#include "arrays.h"
#include "copies.h"
#include "devices.h"
#include "errors.h"
#include "graphs.h"
#include "kernels.h"
#include "lacking.h"
#include "launch_attributes.h"
#include "memory.h"
#include "occupancy.h"
#include "placement.h"
#include "streams.h"
#include "symbols.h"
#include "textures.h"

#define CUDART_VERSION 13000
#define __CUDART_API_VERSION CUDART_VERSION
#define CUDART_CB
#define CUDARTAPI

// Programs test these guards to learn which of the toolkit's headers they have.
#define __CUDA_RUNTIME_H__
#define __CUDA_RUNTIME_API_H__
#define __DRIVER_TYPES_H__
#define __VECTOR_TYPES_H__
