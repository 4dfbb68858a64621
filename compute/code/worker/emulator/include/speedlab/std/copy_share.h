// One thread's share of a copy that a group of threads makes together.
#pragma once

#include <cstddef>
#include <cstdint>

#pragma clang force_cuda_host_device begin
namespace cuda {

template <::std::size_t Alignment>
struct aligned_size_t {
  static constexpr ::std::size_t align = Alignment;
  ::std::size_t value;

  explicit constexpr aligned_size_t(::std::size_t bytes) : value(bytes) {}
  constexpr operator ::std::size_t() const { return value; }
};

namespace detail {

inline void copy_share(::std::size_t rank, ::std::size_t threads, void* to, const void* from,
                       ::std::size_t bytes) {
  using Word [[gnu::may_alias]] = ::std::uint32_t;
  const auto addresses =
      reinterpret_cast<::std::uintptr_t>(to) | reinterpret_cast<::std::uintptr_t>(from);
  if ((addresses | bytes) % sizeof(Word) == 0) {
    for (auto word = rank; word < bytes / sizeof(Word); word += threads)
      static_cast<Word*>(to)[word] = static_cast<const Word*>(from)[word];
  } else {
    for (auto byte = rank; byte < bytes; byte += threads)
      static_cast<char*>(to)[byte] = static_cast<const char*>(from)[byte];
  }
}

}  // namespace detail
}  // namespace cuda
#pragma clang force_cuda_host_device end
