// Execution policies, and the two ways in which an algorithm runs on the device: in a watched
// kernel with a thread to an item, or in one unwatched thread. On the host, and inside a kernel, it
// is a loop.
#pragma once

#include "errors.h"
#include "traits.h"

namespace thrust {
namespace detail {

template <Side Where>
struct Policy {
  cudaStream_t stream = nullptr;
  bool waits = true;

  constexpr Policy on(cudaStream_t other) const { return {other, waits}; }
  /// The allocator is for scratch space, which the emulator takes elsewhere.
  template <class Allocator>
  constexpr Policy operator()(Allocator&&) const {
    return *this;
  }
};
using OnHost = Policy<Side::host>;
using OnDevice = Policy<Side::device>;

template <class T>
constexpr bool is_policy = std::is_same_v<T, OnHost> || std::is_same_v<T, OnDevice>;

template <class... Arguments>
using PolicyFor = std::conditional_t<side_of<Arguments...> == Side::host, OnHost, OnDevice>;

template <class T>
T* allocate_on_device(std::size_t count) {
  void* memory = nullptr;
  if (count != 0) throw_if_failed(cudaMalloc(&memory, count * sizeof(T)));
  return static_cast<T*>(memory);
}

inline void copy_bytes(void* to, const void* from, std::size_t bytes, cudaMemcpyKind kind) {
  if (bytes != 0) throw_if_failed(cudaMemcpy(to, from, bytes, kind));
}

/// It goes through bytes, since T may have no default constructor.
template <class T>
T fetch_from_device(const T* item) {
  alignas(T) unsigned char bytes[sizeof(T)];
  detail::copy_bytes(bytes, item, sizeof(T), cudaMemcpyDeviceToHost);
  return *std::launder(reinterpret_cast<T*>(bytes));
}

template <class Work>
__global__ void thrust_kernel(Index count, Work work) {
  const Index index = Index{blockIdx.x} * blockDim.x + threadIdx.x;
  if (index < count) work(index);
}

namespace speedlab_unwatched {
template <class Work, class Result>
__global__ void thrust_kernel(Work work, Result* result) {
  if constexpr (std::is_void_v<Result>) {
    work();
  } else {
    new (result) Result(work());
  }
}
}  // namespace speedlab_unwatched

template <class Work>
void launch_for_each(OnDevice policy, Index count, Work work) {
  constexpr int block = 256;
  if (count <= 0) return;
  detail::thrust_kernel<<<(count + block - 1) / block, block, 0, policy.stream>>>(count, work);
  if (policy.waits) throw_if_failed(cudaStreamSynchronize(policy.stream));
}

template <class Work, class Result = typename Call<Work>::Result>
Result launch_one_thread(OnDevice policy, Work work) {
  Result* slot = nullptr;
  if constexpr (!std::is_void_v<Result>) slot = allocate_on_device<Result>(1);
  speedlab_unwatched::thrust_kernel<<<1, 1, 0, policy.stream>>>(work, slot);
  if (policy.waits || slot != nullptr) throw_if_failed(cudaStreamSynchronize(policy.stream));
  if constexpr (!std::is_void_v<Result>) {
    Result result = detail::fetch_from_device(slot);
    cudaFree(slot);
    return result;
  }
}

/// Naming a launcher here makes Clang's device pass compile its kernel, without calling it.
template <auto Launcher>
struct KeepKernel {};

}  // namespace detail

inline constexpr detail::OnHost host, seq;
inline constexpr detail::OnDevice device;

namespace cuda {
inline constexpr detail::OnDevice par, par_nosync{nullptr, false};
}
namespace system {
namespace cuda = thrust::cuda;
}

}  // namespace thrust

#pragma clang force_cuda_host_device begin
namespace thrust::detail {

template <class Work>
void for_each_index(OnHost, Index count, Work work) {
  for (Index index = 0; index < count; ++index) work(index);
}
template <class Work>
void for_each_index([[maybe_unused]] OnDevice policy, Index count, Work work) {
#ifdef __CUDA_ARCH__
  KeepKernel<&launch_for_each<Work>>();
  detail::for_each_index(OnHost(), count, work);
#else
  detail::launch_for_each(policy, count, work);
#endif
}

template <class Work>
auto in_one_thread(OnHost, Work work) {
  return work();
}
template <class Work>
auto in_one_thread([[maybe_unused]] OnDevice policy, Work work) {
#ifdef __CUDA_ARCH__
  KeepKernel<&launch_one_thread<Work>>();
  return work();
#else
  return detail::launch_one_thread(policy, work);
#endif
}

/// Room for `count` items that are not yet constructed, on the side where the work will run.
template <class T, Side Where>
class Scratch {
 public:
  explicit Scratch(Index count) {
#ifndef __CUDA_ARCH__
    if (Where == Side::device) {
      items_ = allocate_on_device<T>(count);
      return;
    }
#endif
    if (count != 0) items_ = static_cast<T*>(::malloc(count * sizeof(T)));
  }
  Scratch(const Scratch&) = delete;
  ~Scratch() {
    if (items_ == nullptr) return;
#ifndef __CUDA_ARCH__
    if (Where == Side::device) {
      cudaFree(items_);
      return;
    }
#endif
    ::free(items_);
  }

  T* items() const { return items_; }

 private:
  T* items_ = nullptr;
};

}  // namespace thrust::detail
#pragma clang force_cuda_host_device end

/// Adds the form of an algorithm that takes no policy, and runs where its iterators' items are.
#define SPEEDLAB_WITHOUT_POLICY(name)                                                         \
  template <class First, class... Rest, std::enable_if_t<!detail::is_policy<First>, int> = 0> \
  auto name(First first, Rest... rest) {                                                      \
    return thrust::name(detail::PolicyFor<First, Rest...>(), first, rest...);                 \
  }
