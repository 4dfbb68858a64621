// All of Thrust's algorithms. The real headers include one another so freely that programs often
// name too few of them, and templates that are not used take little time to compile.
#pragma once

#include "copies.h"
#include "merges.h"
#include "scans.h"
#include "searches.h"
#include "selections.h"
