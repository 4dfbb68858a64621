// A toolkit that builds this can build Speedlab. Those that do not suit the host's compiler or its
// C library fail on these headers.
#include <chrono>
#include <cmath>
#include <functional>
#include <map>
#include <stop_token>
#include <string>

static __global__ void root(double* value) { *value = sqrt(*value); }

int main() { root<<<1, 1>>>(nullptr); }
