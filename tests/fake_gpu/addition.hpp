// A workload for the fake GPU: c = a + b, and the total of c. A loop on the host does the work of
// its kernel.
#pragma once

#include "compute/backends/workload_code.hpp"

namespace speedlab::testing {

void add_rows(const int* a, const int* b, int* c, long long* total, int rows, int width);

/// A plain file's `solve`, with one launch that does add_rows().
extern const PlainFunction addition_on_gpu;

/// Of n × n cells, or of a line of n. Its serial variant comes first, and then its CUDA one.
WorkloadCode addition(Shape shape);

}  // namespace speedlab::testing
