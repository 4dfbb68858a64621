#include "compute/backends/cuda/occupancy.hpp"

#include <cuda_occupancy.h>
#include <cuda_runtime.h>

#include "compute/model/plan.hpp"

namespace speedlab {

std::optional<Multiprocessor> multiprocessor_of(int gpu) {
  cudaDeviceProp device{};
  if (cudaGetDeviceProperties(&device, gpu) != cudaSuccess) return std::nullopt;
  return Multiprocessor{device.major * 10 + device.minor, device.maxThreadsPerMultiProcessor,
                        device.regsPerMultiprocessor,
                        static_cast<Index>(device.sharedMemPerMultiprocessor),
                        static_cast<Index>(device.reservedSharedMemPerBlock)};
}

std::optional<Occupancy> occupancy_of(const BlockNeeds& block, const Multiprocessor& room) {
  cudaOccDeviceProp device;
  device.computeMajor = room.capability / 10;
  device.computeMinor = room.capability % 10;
  device.maxThreadsPerBlock = Block::most_threads;
  device.maxThreadsPerMultiprocessor = room.threads;
  device.regsPerBlock = device.regsPerMultiprocessor = room.registers;
  device.warpSize = Block::warp;
  device.numSms = 1;
  device.sharedMemPerMultiprocessor = static_cast<std::size_t>(room.shared_bytes);
  device.reservedSharedMemPerBlock = static_cast<std::size_t>(room.reserved_bytes);
  // The kernel has run, so its blocks were allowed what they took.
  device.sharedMemPerBlock = device.sharedMemPerBlockOptin =
      device.sharedMemPerMultiprocessor - device.reservedSharedMemPerBlock;

  cudaOccFuncAttributes kernel;
  kernel.maxThreadsPerBlock = Block::most_threads;
  kernel.numRegs = block.registers;
  kernel.sharedSizeBytes = static_cast<std::size_t>(block.shared_bytes);
  const cudaOccDeviceState state;
  cudaOccResult result{};
  if (cudaOccMaxActiveBlocksPerMultiprocessor(&result, &device, &kernel, &state, block.threads,
                                              0) != CUDA_OCC_SUCCESS) {
    return std::nullopt;
  }
  const Index held = result.activeBlocksPerMultiprocessor * round_up(block.threads, Block::warp);
  Occupancy occupancy{static_cast<double>(held) / room.threads, ""};
  if (held >= room.threads) return occupancy;
  occupancy.limit = "the size of its blocks";
  if ((result.limitingFactors & (OCC_LIMIT_WARPS | OCC_LIMIT_BLOCKS)) != 0) return occupancy;
  const bool lacks_registers = (result.limitingFactors & OCC_LIMIT_REGISTERS) != 0;
  occupancy.limit = lacks_registers ? "registers" : "shared memory";
  return occupancy;
}

}  // namespace speedlab
