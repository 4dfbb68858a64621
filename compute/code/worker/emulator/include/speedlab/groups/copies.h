// A group's asynchronous copies. They are done at once, each thread taking a share, so a program
// that forgets to wait has a race that the checker sees.
#pragma once

#include "../std/copy_share.h"
#include "lanes.h"

#pragma clang force_cuda_host_device begin
namespace cooperative_groups {

template <class Group, class T, class Size>
void memcpy_async(const Group& group, T* to, const T* from, const Size& bytes) {
  cuda::detail::copy_share(group.thread_rank(), group.size(), to, from, bytes);
}

/// This form counts items, and copies as many as both sides have.
template <class Group, class T>
void memcpy_async(const Group& group, T* to, std::size_t room, const T* from, std::size_t count) {
  cooperative_groups::memcpy_async(group, to, from, (room < count ? room : count) * sizeof(T));
}

template <class Group>
void wait(const Group& group) {
  group.sync();
}
template <unsigned Pending, class Group>
void wait_prior(const Group& group) {
  group.sync();
}

}  // namespace cooperative_groups
#pragma clang force_cuda_host_device end
