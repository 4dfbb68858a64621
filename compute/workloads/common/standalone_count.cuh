// What the standalone counting programs share. Saving a program copies this into it.
#pragma once

// The time to zero a counter on the GPU, call `launch` on it, and copy it back.
template <class Launch>
double time_on_gpu(Count& count, const Launch& launch) {
  Count* device_count = nullptr;
  check(cudaMalloc(&device_count, sizeof(Count)), "allocating");
  const double time = time_of([&] {
    const Count zero = 0;
    check(cudaMemcpy(device_count, &zero, sizeof(Count), cudaMemcpyHostToDevice), "copying in");
    launch(device_count);
    check(cudaGetLastError(), "launching");
    // This copy waits for the kernel, so the clock stops only when the GPU is done.
    check(cudaMemcpy(&count, device_count, sizeof(Count), cudaMemcpyDeviceToHost), "copying out");
  });
  check(cudaFree(device_count), "freeing");
  return time;
}

constexpr Index most_per_launch = Index{1} << 30;  // A grid holds fewer than 2³¹ blocks.
