// AddressSanitizer's inline tests look up each address in a map with a byte for every 8, and call
// the emulator unless it is zero. From 1 to 7, that many of the 8 are still free to use.
#pragma once

#include "compute/code/worker/emulator/regions.hpp"

namespace speedlab::worker {

inline std::pair<void*, std::size_t> pages_of(Address begin, std::size_t bytes) {
  const Address first = begin & -static_cast<Address>(getpagesize());
  return {reinterpret_cast<void*>(first), begin + bytes - first};  // NOLINT(*-int-to-ptr)
}

inline void open_pages(Address begin, std::size_t bytes) {
  const auto [first, length] = pages_of(begin, bytes);
  if (mprotect(first, length, PROT_READ | PROT_WRITE) != 0) stop_for_size();
}

/// They hold zeros again, and take no memory.
inline void close_pages(Address begin, std::size_t bytes, int access) {
  const auto [first, length] = pages_of(begin, bytes);
  if (mmap(first, length, access, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED, -1, 0) ==
      MAP_FAILED)
    stop_for_size();
}

class AddressMap {
 public:
  explicit AddressMap(Address offset) : offset_(offset) {
    constexpr std::size_t bytes = (std::size_t{1} << 48) / 8;
    if (mmap(entry(0), bytes, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0) !=
        entry(0))
      give_up(Cause::setup, 0, "this machine has too few addresses for the checker");
  }

  [[nodiscard]] bool is_marked(Address address) const { return *entry(address) != 0; }

  /// Makes the entries of these addresses writable.
  void open(Address begin, std::size_t bytes) const {
    open_pages(offset_ + begin / 8, bytes / 8 + 2);
  }

  /// For addresses that share no page of the map with others.
  void close(Address begin, std::size_t bytes) const {
    close_pages(offset_ + begin / 8, bytes / 8 + 2, PROT_READ);
  }

  void mark(Address begin, std::size_t bytes, bool is_marked = true) const {
    std::memset(entry(begin), is_marked ? -1 : 0, (begin + bytes + 7) / 8 - begin / 8);
  }

  /// Leaves the bytes just before `begin` unmarked.
  void mark_exactly(Address begin, std::size_t bytes) const {
    mark(begin, bytes);
    if (begin % 8 != 0) *entry(begin) = static_cast<char>(begin % 8);
  }

 private:
  [[nodiscard]] char* entry(Address address) const {
    return reinterpret_cast<char*>(offset_ + address / 8);  // NOLINT(*-int-to-ptr)
  }

  Address offset_;
};

}  // namespace speedlab::worker
