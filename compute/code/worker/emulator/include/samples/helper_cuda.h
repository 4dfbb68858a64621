// Stands in for the header of this name in NVIDIA's samples.
// It checks calls and picks the GPU. The angle brackets let a program's own helper_string.h win.
#pragma once

#include <cuda_runtime_api.h>
#include <helper_string.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>

#ifndef MAX
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#endif

#define checkCudaErrors(call) check((call), #call, __FILE__, __LINE__)
#define getLastCudaError(message) __getLastCudaError(message, __FILE__, __LINE__)
#define printLastCudaError(message) __printLastCudaError(message, __FILE__, __LINE__)

inline const char* _cudaGetErrorEnum(cudaError_t error) { return cudaGetErrorName(error); }
template <class Status>
const char* _cudaGetErrorEnum(Status) {
  return "a library's error";
}

template <class Status>
void check(Status status, const char* call, const char* file, int line) {
  if (!status) return;
  std::fprintf(stderr, "%s:%d: %s failed with %d (%s)\n", file, line, call,
               static_cast<int>(status), _cudaGetErrorEnum(status));
  std::exit(EXIT_FAILURE);
}

inline void __printLastCudaError(const char* message, const char* file, int line) {
  if (const cudaError_t error = cudaGetLastError())
    std::fprintf(stderr, "%s:%d: %s: %s\n", file, line, message, cudaGetErrorString(error));
}

inline void __getLastCudaError(const char* message, const char* file, int line) {
  if (cudaPeekAtLastError() == cudaSuccess) return;
  __printLastCudaError(message, file, line);
  std::exit(EXIT_FAILURE);
}

inline int ftoi(float value) { return static_cast<int>(value + (value < 0 ? -0.5 : 0.5)); }

/// Gives the single-precision cores of one multiprocessor.
inline int _ConvertSMVer2Cores(int major, int minor) {
  if (major == 3) return 192;
  return major == 7 || (minor == 0 && (major == 6 || major == 8)) ? 64 : 128;
}

inline const char* _ConvertSMVer2ArchName(int major, int minor) {
  if (major < 5) return "Kepler";
  if (major == 5) return "Maxwell";
  if (major == 6) return "Pascal";
  if (major == 7) return minor < 5 ? "Volta" : "Turing";
  if (major == 8) return minor < 9 ? "Ampere" : "Ada";
  return major == 9 ? "Hopper" : "Blackwell";
}

inline int gpuDeviceInit(int device) {
  device = MAX(device, 0);
  checkCudaErrors(cudaSetDevice(device));
  return device;
}

inline int gpuGetMaxGflopsDeviceId() { return 0; }
inline int findIntegratedGPU() { return -1; }
inline int findCudaDevice(int argc, const char** argv) {
  return gpuDeviceInit(getCmdLineArgumentInt(argc, argv, "device"));
}

inline bool checkCudaCapabilities(int major, int minor) {
  cudaDeviceProp gpu;
  checkCudaErrors(cudaGetDeviceProperties(&gpu, 0));
  return gpu.major > major || (gpu.major == major && gpu.minor >= minor);
}
