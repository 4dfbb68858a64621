// The parts of cuda::std that cost more time to compile than basics.h does.
#pragma once

#include <algorithm>
#include <chrono>
#include <functional>
#include <iterator>
#include <numeric>
#include <optional>
#include <ratio>

#include "span.h"
#include "tuple.h"
