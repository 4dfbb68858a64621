// The host's calls that launch a kernel, and those by which Clang registers kernels and variables.
#pragma once

#include "compute/code/worker/emulator/memory_calls.hpp"

namespace speedlab::worker {

struct LaunchShape {
  dim3 grid;
  dim3 block;
  std::size_t shared_bytes;
  cudaStream_t stream;
};

struct BrokenLimit {
  const char* name = nullptr;
  std::size_t value = 0;
  cudaError_t error = cudaErrorInvalidConfiguration;
};

inline BrokenLimit broken_limit(const LaunchShape& shape, const KernelLimits& limits) {
  const dim3& block = shape.block;
  const dim3& grid = shape.grid;
  if (block.x == 0 || block.y == 0 || block.z == 0) return {"empty block"};
  if (grid.x == 0 || grid.y == 0 || grid.z == 0) return {"empty grid"};
  if (1.0 * block.x * block.y * block.z > speedlab_cuda::most_block_threads || block.z > 64)
    return {"block"};
  if (grid.x > 0x7FFFFFFF || grid.y > 65'535 || grid.z > 65'535) return {"grid"};
  if (volume_of(block) > limits.most_threads)
    return {"bounds", static_cast<std::size_t>(limits.most_threads), cudaErrorInvalidValue};
  if (limits.static_shared > speedlab_cuda::usual_shared)
    return {"shared", speedlab_cuda::usual_shared, cudaErrorInvalidValue};
  if (shape.shared_bytes > limits.most_dynamic_shared)
    return {"shared", limits.static_shared + limits.most_dynamic_shared, cudaErrorInvalidValue};
  return {};
}

inline cudaError_t refuse_launch(const LaunchShape& shape, const Kernel& kernel,
                                 const BrokenLimit& limit) {
  Observation note = host_note(Event::launch, limit.name);
  const std::int64_t numbers[]{
      shape.grid.x,
      shape.grid.y,
      shape.grid.z,
      shape.block.x,
      shape.block.y,
      shape.block.z,
      static_cast<std::int64_t>(shape.shared_bytes + kernel.limits.static_shared)};
  std::memcpy(note.numbers, numbers, sizeof numbers);
  note.width = static_cast<std::int64_t>(limit.value);
  return refuse_call(note, limit.error);
}

inline cudaError_t launch_kernel(const void* stub, const LaunchShape& shape, void** arguments,
                                 bool is_cooperative) {
  const Turn gpu;
  Kernel* kernel = gpu->kernels.find(stub);
  if (kernel == nullptr) return fail_with(cudaErrorInvalidDeviceFunction);
  if (!gpu->streams.exists(shape.stream)) return fail_with(cudaErrorInvalidResourceHandle);
  if (const BrokenLimit limit = broken_limit(shape, kernel->limits); limit.name != nullptr)
    return refuse_launch(shape, *kernel, limit);

  Launch launch;
  launch.work = gpu->streams.queue(shape.stream);
  static_cast<LaunchFacts&>(launch) = {shape.grid, shape.block, present_stack(),
                                       launch.work.ticket};
  launch.kernel = kernel;
  launch.arguments = arguments;
  launch.is_cooperative = is_cooperative;
  launch.number = ++gpu->launches;
  if (is_cooperative && launch.blocks() > GridRun::most_resident(launch))
    speedlab_cuda::refuse("a cooperative launch of so many blocks");
  kernel->place_shared(shape.shared_bytes, launch.from);
  if (kernel->is_watched) gpu->blocks += launch.blocks();

  gpu->checks.on_launch(launch);
  GridRun(launch, gpu->grids).run();
  gpu->strays.send();
  gpu->checks.after_launch(launch);
  if (gpu->grids.trial_word && (kernel->shared.size() > 1 || shape.shared_bytes > 0))
    gpu->add_to_digest(launch);
  return cudaSuccess;
}

/// A launch's arguments may hold further launches.
inline std::vector<LaunchShape>& pushed_shapes() {
  static __thread std::vector<LaunchShape>* shapes;
  const Turn gpu;
  if (shapes == nullptr) shapes = new std::vector<LaunchShape>;
  return *shapes;
}

/// In place of a GPU's code, Clang's record leads to the number of its unit, as text.
inline std::int64_t unit_of(const void* record) {
  return std::atoi(static_cast<const char* const*>(record)[1]);
}

// NOLINTNEXTLINE(misc-definitions-in-headers): only the worker includes this.
KernelLimits* limits_of(const void* kernel) {
  Kernel* found = Turn()->kernels.find(kernel);
  return found != nullptr ? &found->limits : nullptr;
}

}  // namespace speedlab::worker

// NOLINTBEGIN(misc-definitions-in-headers, readability-identifier-naming): only the worker includes
// this, and the names are CUDA's.
extern "C" {
using namespace speedlab::worker;

cudaError_t cudaLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments,
                             std::size_t shared_bytes, cudaStream_t stream) {
  return launch_kernel(kernel, {grid, block, shared_bytes, stream}, arguments, false);
}

cudaError_t cudaLaunchCooperativeKernel(const void* kernel, dim3 grid, dim3 block, void** arguments,
                                        std::size_t shared_bytes, cudaStream_t stream) {
  return launch_kernel(kernel, {grid, block, shared_bytes, stream}, arguments, true);
}

unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, std::size_t shared_bytes,
                                     void* stream) {
  pushed_shapes().push_back({grid, block, shared_bytes, static_cast<cudaStream_t>(stream)});
  return 0;
}

int __cudaPopCallConfiguration(dim3* grid, dim3* block, std::size_t* shared_bytes,
                               cudaStream_t* stream) {
  if (pushed_shapes().empty()) speedlab_cuda::refuse("a call of a kernel without <<< >>>");
  const LaunchShape& shape = pushed_shapes().back();
  std::tie(*grid, *block, *shared_bytes, *stream) =
      std::tie(shape.grid, shape.block, shape.shared_bytes, shape.stream);
  pushed_shapes().pop_back();
  return 0;
}

void* __cudaRegisterFatBinary(void* record) { return record; }
void __cudaRegisterFatBinaryEnd(void*) {}
void __cudaUnregisterFatBinary(void*) {}

int __cudaRegisterFunction(void* record, const void* stub, const char* name) {
  Turn()->kernels.add(stub, unit_of(record), name);
  return 0;
}

void __cudaRegisterVar(void* record, const void* stand_in, const char* name) {
  Turn()->variables.add_stand_in(stand_in, unit_of(record), name);
}
}
// NOLINTEND(misc-definitions-in-headers, readability-identifier-naming)
