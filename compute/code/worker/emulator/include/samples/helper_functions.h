// Stands in for the header of this name in NVIDIA's samples.
// It only gathers others, and the standard headers that programs expect from it.
#pragma once

#include <exception.h>
#include <helper_image.h>
#include <helper_string.h>
#include <helper_timer.h>

#include <algorithm>
#include <cassert>
#include <cmath>
#include <fstream>
#include <iostream>
#include <string>
#include <vector>
