// What the host's code calls: for an address that is marked in its AddressMap, and in place of some
// of the C library's functions, which the linker's --wrap sends here.
#pragma once

#include <ctime>
#include "compute/code/worker/emulator/kernel_hooks.hpp"

namespace speedlab::worker {

[[gnu::noinline]] inline void judge_host_access(Address address, std::size_t bytes, bool writes,
                                                Address instruction, bool is_used = false) {
  if (depth_in_emulator > 0 || core.block != nullptr || bytes == 0) return;
  Region* region = emulator->allocations.find(address);
  if (emulator->checks.work.is_on && region != nullptr && region->array.space == Space::managed) {
    Turn()->checks.work.copies.on_managed_access(*region, address, bytes);
    return;
  }
  const bool is_suspect = emulator->host.has_copies;
  if (region != nullptr && !is_suspect && emulator->host.is_plain(*region, address, bytes, writes))
    return;
  const Turn gpu;
  if (is_suspect && writes) gpu->host.forget(address, bytes);
  if (is_suspect && !writes) gpu->host.on_read_of_copy(address, bytes, is_used);
  if (region == nullptr) region = gpu->variables.find(address, false);
  if (region == nullptr) std::tie(region, address) = gpu->variables.meant_by(address, true);
  if (region != nullptr) gpu->host.on_access(*region, address, bytes, writes, instruction);
}

inline void on_host_range(const void* pointer, std::size_t bytes, bool writes,
                          Address instruction) {
  const auto address = reinterpret_cast<Address>(pointer);
  if (emulator->host_map.is_marked(address)) judge_host_access(address, bytes, writes, instruction);
}

inline bool is_users_call() {
  return emulator != nullptr && depth_in_emulator == 0 && core.block == nullptr;
}

/// For bytes that are saved or compared.
inline void on_use(const void* pointer, std::size_t bytes, Address instruction) {
  const auto address = reinterpret_cast<Address>(pointer);
  if (is_users_call() && emulator->host_map.is_marked(address))
    judge_host_access(address, bytes, false, instruction, true);
}

/// Kernels and the host share the names of AddressSanitizer's calls.
inline void on_marked(Address address, std::size_t bytes, bool writes, Address instruction) {
  if (core.running != nullptr) {
    note_stray(address, bytes, writes, instruction);
  } else {
    judge_host_access(address, bytes, writes, instruction);
  }
}

}  // namespace speedlab::worker

// NOLINTBEGIN(misc-definitions-in-headers, readability-identifier-naming,
// bugprone-macro-parentheses): only the worker includes this, and the names are the compiler's.
extern "C" {

#define SPEEDLAB_MARKED(bytes)                              \
  void __asan_report_load##bytes##_noabort(Address cell) {  \
    on_marked(cell, bytes, false, SPEEDLAB_CALLER);         \
  }                                                         \
  void __asan_report_store##bytes##_noabort(Address cell) { \
    on_marked(cell, bytes, true, SPEEDLAB_CALLER);          \
  }
SPEEDLAB_MARKED(1)
SPEEDLAB_MARKED(2)
SPEEDLAB_MARKED(4)
SPEEDLAB_MARKED(8)
SPEEDLAB_MARKED(16)

// For other sizes, the address is that of the first or the last byte.
void __asan_report_load_n_noabort(Address cell, std::size_t) {
  on_marked(cell, 1, false, SPEEDLAB_CALLER);
}

void __asan_report_store_n_noabort(Address cell, std::size_t) {
  on_marked(cell, 1, true, SPEEDLAB_CALLER);
}

void __asan_handle_no_return() {}

/// A volatile read is how the host waits for a kernel's flag, so it is taken for a wait.
void speedlab_host_volatile(const void* pointer) {
  const Region* region = emulator->allocations.find(reinterpret_cast<Address>(pointer));
  if (region != nullptr && region->is_for_host_too()) Turn()->streams.wait_for_all();
}

void* __asan_memmove(void* to, const void* from, std::size_t bytes) {
  on_host_range(from, bytes, false, SPEEDLAB_CALLER - 1);
  on_host_range(to, bytes, true, SPEEDLAB_CALLER);
  return std::memmove(to, from, bytes);
}

[[gnu::alias("__asan_memmove")]] void* __asan_memcpy(void*, const void*, std::size_t);

void* __asan_memset(void* to, int byte, std::size_t bytes) {
  on_host_range(to, bytes, true, SPEEDLAB_CALLER);
  return std::memset(to, byte, bytes);
}

// These are how an answer is saved or compared without a loop.
std::size_t __real_fwrite(const void*, std::size_t, std::size_t, std::FILE*);
std::size_t __wrap_fwrite(const void* from, std::size_t size, std::size_t count, std::FILE* file) {
  on_use(from, size * count, SPEEDLAB_CALLER);
  return __real_fwrite(from, size, count, file);
}

void* __real__ZNSo5writeEPKcl(void*, const char*, std::size_t);
void* __wrap__ZNSo5writeEPKcl(void* stream, const char* from, std::size_t bytes) {
  on_use(from, bytes, SPEEDLAB_CALLER);
  return __real__ZNSo5writeEPKcl(stream, from, bytes);
}

int __real_memcmp(const void*, const void*, std::size_t);
int __wrap_memcmp(const void* one, const void* other, std::size_t bytes) {
  for (const void* side : {one, other}) {
    on_use(side, bytes, SPEEDLAB_CALLER);
  }
  return __real_memcmp(one, other, bytes);
}

[[gnu::alias("__wrap_memcmp")]] int __wrap_bcmp(const void*, const void*, std::size_t);

#define SPEEDLAB_ALLOCATION(name)                                           \
  void* __real_##name(std::size_t bytes);                                   \
  void* __wrap_##name(std::size_t bytes) {                                  \
    void* block = __real_##name(bytes);                                     \
    return is_users_call() ? Turn()->host_blocks.add(block, bytes) : block; \
  }
SPEEDLAB_ALLOCATION(malloc)
SPEEDLAB_ALLOCATION(_Znwm)
SPEEDLAB_ALLOCATION(_Znam)

// The second parameter of those that have none is never read.
#define SPEEDLAB_RELEASE(name)                                                              \
  void* __real_##name(void* block, std::size_t bytes);                                      \
  void* __wrap_##name(void* block, std::size_t bytes) {                                     \
    if (is_users_call()) {                                                                  \
      const Turn gpu;                                                                       \
      gpu->host_blocks.forget(block);                                                       \
      gpu->host.forget(reinterpret_cast<Address>(block), 1);                                \
      const auto address = reinterpret_cast<Address>(block);                                \
      if (const Region* region = gpu->allocations.find(address)) {                          \
        gpu->reporter.send_once(                                                            \
            with_access(host_note(Event::bad_free, "free or delete"), region, address, 0)); \
        return nullptr;                                                                     \
      }                                                                                     \
    }                                                                                       \
    return __real_##name(block, bytes);                                                     \
  }
SPEEDLAB_RELEASE(free)
SPEEDLAB_RELEASE(realloc)
SPEEDLAB_RELEASE(_ZdlPv)
SPEEDLAB_RELEASE(_ZdlPvm)
SPEEDLAB_RELEASE(_ZdaPv)
SPEEDLAB_RELEASE(_ZdaPvm)

/// A seed from the clock would give each check another outcome.
void __real_srand(unsigned);
void __wrap_srand(unsigned seed) {
  constexpr unsigned hour = 3600;
  __real_srand(static_cast<unsigned>(std::time(nullptr)) - seed < hour ? 1 : seed);
}

/// For the system("pause") of a program from Windows.
int __wrap_system(const char*) { return 0; }
}
// NOLINTEND(misc-definitions-in-headers, readability-identifier-naming,
// bugprone-macro-parentheses)
