// The arrays outside the allocations: __device__, __constant__ and __managed__ variables, the
// host's stand-ins for them, and memory that the host has registered.
#pragma once

#include <link.h>

#include <list>

#include "compute/code/worker/emulator/address_map.hpp"
#include "compute/code/worker/emulator/device_code.hpp"

// NOLINTBEGIN(readability-identifier-naming): the linker's names.
extern "C" [[gnu::weak]] const speedlab::worker::VariableCode __start_speedlab_variables[];
extern "C" [[gnu::weak]] const speedlab::worker::VariableCode __stop_speedlab_variables[];
// NOLINTEND(readability-identifier-naming)

namespace speedlab::worker {

/// The row of the unit's own table, or else of another's.
template <class Code>
const Code* find_code(const Code* first, const Code* last, std::int64_t unit, const char* name) {
  const Code* found = nullptr;
  for (const Code* code = first; code != last; ++code) {
    if ((found == nullptr || code->unit == unit) && std::strcmp(code->name, name) == 0)
      found = code;
  }
  return found;
}

class Variables {
 public:
  explicit Variables(const AddressMap& host_map) : host_map_(host_map) {
    dl_iterate_phdr(note_segments, this);
    for (const VariableCode* code = __start_speedlab_variables; code != __stop_speedlab_variables;
         ++code) {
      all_.push_back(
          named_region(static_cast<Space>(code->space), code->address, code->bytes, code->name));
      all_.back().reach = 1024;
      all_.back().array.shape = code->shape;
    }
  }

  void add_stand_in(const void* address, std::int64_t unit, const char* name) {
    const VariableCode* code =
        find_code(__start_speedlab_variables, __stop_speedlab_variables, unit, name);
    if (code == nullptr) return;
    Region* own = find(reinterpret_cast<Address>(code->address), false);
    // The host may read its own copy of a constant.
    const bool is_watched = !is_constant(reinterpret_cast<Address>(address));
    if (own != nullptr) stand_ins_.push_back({reinterpret_cast<Address>(address), own, is_watched});
    if (is_watched) watch(reinterpret_cast<Address>(address), code->bytes);
  }

  /// The variable that the host means by this address, and the device's address for it.
  [[nodiscard]] std::pair<Region*, Address> meant_by(Address address, bool if_watched) const {
    for (const StandIn& one : stand_ins_) {
      if (address - one.begin < static_cast<Address>(one.own->array.bytes) &&
          (one.is_watched || !if_watched)) {
        return {one.own, address - one.begin + one.own->begin};
      }
    }
    return {};
  }

  void add_registered(const void* begin, std::size_t bytes) {
    Region& region =
        all_.emplace_back(named_region(Space::pinned, begin, static_cast<std::int64_t>(bytes), ""));
    region.array.allocation = present_stack();
    watch(region.begin, bytes);
  }

  void remove(Region& region) {
    region.forget_shadow();
    host_map_.mark(region.begin, region.array.bytes, false);
    all_.remove_if([&](const Region& one) { return &one == &region; });
  }

  /// The one that holds the address, or else the nearest in reach.
  Region* find(Address address, bool or_nearest) {
    Region* nearest = nullptr;
    Address least = ~Address{0};
    for (Region& region : all_) {
      if (region.holds(address, 1)) return &region;
      if (!or_nearest || !region.is_near(address, 1)) continue;
      const Address gap = address < region.begin ? region.begin - address
                                                 : address - region.begin - region.array.bytes;
      if (gap >= least) continue;
      nearest = &region;
      least = gap;
    }
    return nearest;
  }

  /// The compiler's constants, such as strings, serve both host and device.
  [[nodiscard]] bool is_constant(Address address) const {
    return std::any_of(read_only_.begin(), read_only_.end(),
                       [&](const Segment& one) { return address - one.begin < one.bytes; });
  }

  [[nodiscard]] const std::list<Region>& all() const { return all_; }

 private:
  struct StandIn {
    Address begin;
    Region* own;
    bool is_watched;
  };

  struct Segment {
    Address begin;
    std::size_t bytes;
  };

  void watch(Address begin, std::size_t bytes) const {
    host_map_.open(begin, bytes);
    host_map_.mark(begin, bytes);
  }

  static int note_segments(dl_phdr_info* program, std::size_t, void* self) {
    for (int index = 0; index < program->dlpi_phnum; ++index) {
      const ElfW(Phdr)& segment = program->dlpi_phdr[index];
      if (segment.p_type == PT_GNU_RELRO ||
          (segment.p_type == PT_LOAD && (segment.p_flags & PF_W) == 0))
        static_cast<Variables*>(self)->read_only_.push_back({segment.p_vaddr, segment.p_memsz});
    }
    return 1;  // The program comes before its libraries.
  }

  const AddressMap& host_map_;
  std::list<Region> all_;
  std::vector<StandIn> stand_ins_;
  std::vector<Segment> read_only_;
};

}  // namespace speedlab::worker
