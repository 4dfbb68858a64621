// All that the emulator has of CUB.
#pragma once

// Programs count on the real header to bring these.
#include <cstdio>
#include <iostream>

#include "block_moves.h"
#include "block_sort.h"
#include "blocks.h"
#include "utilities.h"
