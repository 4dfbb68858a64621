#pragma once

#include <sys/mman.h>
#include <unistd.h>

#include "compute/code/worker/messages.hpp"

// NOLINTBEGIN(readability-identifier-naming): AddressSanitizer's, in a program that has it.
extern "C" [[gnu::weak]] void __asan_poison_memory_region(const volatile void*, std::size_t);
extern "C" [[gnu::weak]] void __asan_unpoison_memory_region(const volatile void*, std::size_t);
// NOLINTEND(readability-identifier-naming)

namespace speedlab::worker {

inline bool holds_only(const char* bytes, std::size_t count, std::uint8_t value) {
  for (std::size_t index = 0; index < count; ++index) {
    if (static_cast<std::uint8_t>(bytes[index]) != value) return false;
  }
  return true;
}

/// One parameter's memory, between poisoned guard zones, and those between pages that fault.
class Buffer {
 public:
  Layout layout{};
  char* data = nullptr;
  char* start = nullptr;  ///< What an `inout` holds before each execution.

  [[nodiscard]] bool is_input() const {
    return layout.role == Role::in || layout.role == Role::inout;
  }
  [[nodiscard]] bool is_output() const { return data != nullptr && layout.role != Role::in; }
  [[nodiscard]] char* input() const { return start != nullptr ? start : data; }

  /// False if there is no memory for it.
  bool allocate(const Layout& wanted) {
    release();
    layout = wanted;
    if (layout.role == Role::value) return true;
    const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
    usable_ = (layout.bytes + alignment + page - 1) / page * page + 2 * page;
    char* all = map(usable_ + 2 * fence, PROT_NONE);
    if (all == nullptr) return false;
    first_ = all + fence;
    if (!protect(PROT_READ | PROT_WRITE)) return false;
    data = first_ + page + alignment;
    std::memset(first_, layout.guard, usable_);
    if (__asan_poison_memory_region != nullptr) {
      __asan_poison_memory_region(first_, usable_);
      __asan_unpoison_memory_region(data, layout.bytes);
    }
    if (layout.role != Role::inout) return true;
    start = map(layout.bytes, PROT_READ | PROT_WRITE);
    return start != nullptr;
  }

  void lock() const { static_cast<void>(protect(PROT_READ)); }
  void unlock() const { static_cast<void>(protect(PROT_READ | PROT_WRITE)); }

  [[nodiscard]] bool holds(const char* address) const {
    return data != nullptr && address >= data && address < data + layout.bytes;
  }

  [[nodiscard]] bool is_near(const char* address) const {
    return data != nullptr && address >= first_ - fence && address < first_ + usable_ + fence;
  }

  [[nodiscard]] bool is_intact_before() const {
    return holds_only(first_, data - first_, layout.guard);
  }

  [[nodiscard]] bool is_intact_after() const {
    const char* end = data + layout.bytes;
    return holds_only(end, first_ + usable_ - end, layout.guard);
  }

 private:
  static constexpr std::size_t alignment =
      64;  // Where in a page the built-in variants' data begin.
  static constexpr std::size_t fence = std::size_t{1} << 20;

  static char* map(std::size_t bytes, int access) {
    void* memory = mmap(nullptr, bytes, access, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return memory == MAP_FAILED ? nullptr : static_cast<char*>(memory);
  }

  [[nodiscard]] bool protect(int access) const {
    return first_ == nullptr || mprotect(first_, usable_, access) == 0;
  }

  void release() {
    if (__asan_unpoison_memory_region != nullptr && first_ != nullptr)
      __asan_unpoison_memory_region(first_, usable_);
    if (first_ != nullptr) munmap(first_ - fence, usable_ + 2 * fence);
    if (start != nullptr) munmap(start, layout.bytes);
    first_ = data = start = nullptr;
  }

  char* first_ = nullptr;
  std::size_t usable_ = 0;
};

/// The arguments of `solve`. A signal handler has to find them.
struct Buffers {
  Buffer all[most_parameters];
  int count = 0;

  Buffer* begin() { return all; }
  Buffer* end() { return all + count; }
};

inline Buffers buffers;

}  // namespace speedlab::worker
