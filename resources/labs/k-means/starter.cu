#include "lab.h"

// Write your kernels here.

// The pointers are the host's.
void solve(const Colour* pixels, Colour* palette, int* chosen, int n,
           int k, int rounds) {
  // Allocate on the GPU, copy, launch, copy back and free.
}
