// speedlab-opencl: the only program that loads an OpenCL driver. Speedlab starts it when it needs
// one, so that it runs without the OpenCL library, and outlives a driver that crashes or hangs.

#include <iostream>

#include "compute/backends/opencl/driver/serve_steps.hpp"

int main() try {
  speedlab::serve_steps();
  return 0;
} catch (const std::exception& error) {
  std::cerr << "speedlab-opencl: " << error.what() << '\n';
  return 1;
}
