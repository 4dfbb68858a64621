// The library headers that the build reads once for all of ui/. No source includes this file.
#pragma once

#include <fmt/format.h>
#include <qcustomplot.h>

#include <filesystem>
#include <future>
#include <map>
#include <set>
#include <thread>
