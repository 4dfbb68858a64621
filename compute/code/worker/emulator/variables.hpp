// The program's __shared__, __device__, __constant__ and __managed__ variables, which Speedlab
// finds in its symbol table.
#pragma once

#include <link.h>

#include "compute/code/worker/channel.hpp"
#include "compute/code/worker/emulator/extremes.hpp"
#include "compute/code/worker/emulator/regions.hpp"

// NOLINTNEXTLINE(misc-definitions-in-headers): only the worker includes this.
alignas(128) char speedlab_shared_room[3 * speedlab_cuda::most_shared];

namespace speedlab::worker {

class Variables {
 public:
  void receive_all() {
    add(Space::shared, reinterpret_cast<Address>(speedlab_shared_room) + speedlab_cuda::most_shared,
        0, "", speedlab_cuda::most_shared);
    dl_iterate_phdr(note_segments, this);
    for (int left = setup.variables; left > 0; --left) {
      Variable variable{};
      receive(&variable, sizeof variable);
      take(variable);
    }
  }

  Region& dynamic_shared() { return all_[0]; }

  /// Of the shared arrays that blocks have touched, from the one with this serial number on.
  [[nodiscard]] std::size_t shared_bytes_since(std::uint32_t serial) const {
    std::size_t bytes = 0;
    for (const Region* region = all_; region < all_ + count_; ++region)
      bytes += region->is_shared() && region->block_serial >= serial ? region->array.bytes : 0;
    return bytes;
  }

  /// The one that holds the address, or else, for a kernel, the nearest in reach.
  Region* find(Address address, bool or_nearest) {
    Region* nearest = nullptr;
    Address least = ~Address{0};
    for (Region* region = all_; region < all_ + count_; ++region) {
      if (region->holds(address, 1)) return region;
      if (!or_nearest || !region->is_near(address, 1)) continue;
      const Address gap = address < region->begin ? region->begin - address
                                                  : address - region->begin - region->array.bytes;
      if (gap >= least) continue;
      nearest = region;
      least = gap;
    }
    return nearest;
  }

  /// Constants, such as strings, and a function's static numbers serve both host and device.
  [[nodiscard]] bool is_for_either(Address address) const {
    for (int index = 0; index < neutral_count_; ++index) {
      if (address - neutral_[index].begin < neutral_[index].bytes) return true;
    }
    return false;
  }

  void add_neutral(Address begin, std::size_t bytes) {
    if (neutral_count_ < most) neutral_[neutral_count_++] = {begin, bytes};
  }

  /// A quick test for the host's accesses.
  [[nodiscard]] bool may_be_on_device(Address address) const {
    return address >= first_on_device_ && address < last_on_device_;
  }

 private:
  static constexpr int most = 512;

  static int note_segments(dl_phdr_info* program, std::size_t, void* self) {
    auto& variables = *static_cast<Variables*>(self);
    variables.thread_locals_ = reinterpret_cast<Address>(program->dlpi_tls_data);
    for (int index = 0; index < program->dlpi_phnum; ++index) {
      const ElfW(Phdr)& segment = program->dlpi_phdr[index];
      if (segment.p_type == PT_GNU_RELRO ||
          (segment.p_type == PT_LOAD && (segment.p_flags & PF_W) == 0))
        variables.add_neutral(segment.p_vaddr, segment.p_memsz);
    }
    return 1;  // The program comes before its libraries.
  }

  void take(const Variable& variable) {
    const Address begin = variable.address + (variable.is_thread_local ? thread_locals_ : 0);
    const auto add_to = [&](Space space, Address reach) {
      add(space, begin, variable.bytes, variable.symbol, reach);
    };
    if (variable.home == Variable::Home::shared) add_to(Space::shared, 16 << 10);
    if (variable.home == Variable::Home::global) add_to(Space::global, 1024);
    if (variable.home == Variable::Home::constant) add_to(Space::constant, 1024);
    if (variable.home == Variable::Home::managed) add_to(Space::managed, 1024);
    if (variable.home == Variable::Home::either) add_neutral(begin, variable.bytes);
  }

  void add(Space space, Address begin, std::size_t bytes, const char* name, Address reach) {
    if (count_ == most) stop_for_size();
    Region& region = all_[count_++];
    region.array = {space, -1, static_cast<std::int64_t>(bytes), {}, {}};
    std::memcpy(region.array.symbol, name, strnlen(name, sizeof region.array.symbol - 1));
    region.begin = begin;
    region.reach = reach;
    region.poison = unset_byte;
    if (space == Space::shared) return;
    region.note_set(begin, bytes);
    if (first_on_device_ == 0 || begin < first_on_device_) first_on_device_ = begin;
    raise_to(last_on_device_, begin + bytes);
  }

  struct Stretch {
    Address begin;
    std::size_t bytes;
  };

  Region all_[most];
  int count_;
  Stretch neutral_[most];
  int neutral_count_;
  Address thread_locals_;
  Address first_on_device_;
  Address last_on_device_;
};

inline Variables variables;

inline Region* region_at(Address address, bool or_nearest) {
  Region* allocated = allocations.find(address);
  return allocated != nullptr ? allocated : variables.find(address, or_nearest);
}

}  // namespace speedlab::worker
