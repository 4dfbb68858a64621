// Memory on the GPU, for standalone programs. Saving one copies this into it.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <vector>

// Any CUDA call can fail, and a program that does not ask goes on with wrong data.
inline void check(cudaError_t error, const char* action) {
  if (error == cudaSuccess) return;
  std::fprintf(stderr, "CUDA failed while %s: %s\n", action, cudaGetErrorString(error));
  std::exit(EXIT_FAILURE);
}

template <class T>
T* allocate_like(const std::vector<T>& host) {
  T* device = nullptr;
  check(cudaMalloc(&device, host.size() * sizeof(T)), "allocating");
  return device;
}

// The GPU fetches pinned memory by itself, at the bus's full speed.
template <class T>
void pin(std::vector<T>& host) {
  check(cudaHostRegister(host.data(), host.size() * sizeof(T), cudaHostRegisterDefault), "pinning");
}

template <class T>
void unpin(std::vector<T>& host) {
  check(cudaHostUnregister(host.data()), "unpinning");
}

template <class T>
void copy_in(T* device, const std::vector<T>& host) {
  const std::size_t bytes = host.size() * sizeof(T);
  check(cudaMemcpy(device, host.data(), bytes, cudaMemcpyHostToDevice), "copying in");
}

// This copy waits for the kernel, so the clock stops only when the GPU is done.
template <class T>
void copy_out(std::vector<T>& host, const T* device) {
  const std::size_t bytes = host.size() * sizeof(T);
  check(cudaMemcpy(host.data(), device, bytes, cudaMemcpyDeviceToHost), "copying out");
}
