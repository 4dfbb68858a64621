// Copies and fills of linear and pitched memory.
#pragma once

#include "memory.h"

enum cudaMemcpyKind {
  cudaMemcpyHostToHost = 0,
  cudaMemcpyHostToDevice = 1,
  cudaMemcpyDeviceToHost = 2,
  cudaMemcpyDeviceToDevice = 3,
  cudaMemcpyDefault = 4
};

extern "C" {
cudaError_t cudaMemcpy(void* to, const void* from, std::size_t bytes, cudaMemcpyKind kind);
SPEEDLAB_ALSO_IN_KERNELS(cudaError_t cudaMemcpyAsync(void* to, const void* from, std::size_t bytes,
                                                     cudaMemcpyKind kind,
                                                     cudaStream_t stream = nullptr));
cudaError_t cudaMemcpy2D(void* to, std::size_t to_pitch, const void* from, std::size_t from_pitch,
                         std::size_t width, std::size_t height, cudaMemcpyKind kind);
SPEEDLAB_ALSO_IN_KERNELS(cudaError_t cudaMemcpy2DAsync(
    void* to, std::size_t to_pitch, const void* from, std::size_t from_pitch, std::size_t width,
    std::size_t height, cudaMemcpyKind kind, cudaStream_t stream = nullptr));
cudaError_t cudaMemcpyPeer(void* to, int to_device, const void* from, int from_device,
                           std::size_t bytes);
cudaError_t cudaMemcpyPeerAsync(void* to, int to_device, const void* from, int from_device,
                                std::size_t bytes, cudaStream_t stream = nullptr);

cudaError_t cudaMemset(void* to, int byte, std::size_t bytes);
SPEEDLAB_ALSO_IN_KERNELS(cudaError_t cudaMemsetAsync(void* to, int byte, std::size_t bytes,
                                                     cudaStream_t stream = nullptr));
cudaError_t cudaMemset2D(void* to, std::size_t pitch, int byte, std::size_t width,
                         std::size_t height);
SPEEDLAB_ALSO_IN_KERNELS(cudaError_t cudaMemset2DAsync(void* to, std::size_t pitch, int byte,
                                                       std::size_t width, std::size_t height,
                                                       cudaStream_t stream = nullptr));
cudaError_t cudaMemset3D(cudaPitchedPtr to, int byte, cudaExtent extent);
SPEEDLAB_ALSO_IN_KERNELS(cudaError_t cudaMemset3DAsync(cudaPitchedPtr to, int byte,
                                                       cudaExtent extent,
                                                       cudaStream_t stream = nullptr));
}
