// The bodies of CUDA's runtime API that are built on the core's calls. The worker includes them
// once.
#pragma once

#include "compute/code/worker/emulator/api/array_copies.hpp"
#include "compute/code/worker/emulator/api/arrays.hpp"
#include "compute/code/worker/emulator/api/attributes.hpp"
#include "compute/code/worker/emulator/api/copies.hpp"
#include "compute/code/worker/emulator/api/devices.hpp"
#include "compute/code/worker/emulator/api/error_texts.hpp"
#include "compute/code/worker/emulator/api/kernels.hpp"
#include "compute/code/worker/emulator/api/memory.hpp"
#include "compute/code/worker/emulator/api/placement.hpp"
#include "compute/code/worker/emulator/api/properties.hpp"
#include "compute/code/worker/emulator/api/streams.hpp"
#include "compute/code/worker/emulator/api/symbols.hpp"
#include "compute/code/worker/emulator/api/texel_places.hpp"
#include "compute/code/worker/emulator/api/texel_values.hpp"
#include "compute/code/worker/emulator/api/textures.hpp"
