// Finds the program's __shared__, __device__, __constant__ and __managed__ variables in its own
// symbol table, which has their names and sizes too.
#pragma once

#include <fcntl.h>
#include <link.h>

#include "compute/code/worker/emulator/extremes.hpp"
#include "compute/code/worker/emulator/regions.hpp"

// NOLINTNEXTLINE(misc-definitions-in-headers): only the worker includes this.
alignas(128) char speedlab_shared_room[3 * speedlab_cuda::most_shared];

namespace speedlab::worker {

class Variables {
 public:
  void read() {
    add(Space::shared, reinterpret_cast<Address>(speedlab_shared_room) + speedlab_cuda::most_shared,
        0, "", speedlab_cuda::most_shared);
    dl_iterate_phdr(note_segments, this);
    const int file = open("/proc/self/exe", O_RDONLY | O_CLOEXEC);
    const auto bytes = static_cast<std::size_t>(lseek(file, 0, SEEK_END));
    void* image = mmap(nullptr, bytes, PROT_READ, MAP_PRIVATE, file, 0);
    if (image == MAP_FAILED) give_up(Cause::setup, 0, "it cannot read its own symbols");
    read_symbols(static_cast<const char*>(image));
    munmap(image, bytes);
    close(file);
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
  static constexpr std::size_t shared_alignment = 65'536;  // As cuda_runtime.h sets it.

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

  void read_symbols(const char* image) {
    const auto& header = *reinterpret_cast<const ElfW(Ehdr)*>(image);
    const auto* sections = reinterpret_cast<const ElfW(Shdr)*>(image + header.e_shoff);
    const char* section_names = image + sections[header.e_shstrndx].sh_offset;
    for (const ElfW(Shdr)* table = sections; table < sections + header.e_shnum; ++table) {
      if (table->sh_type != SHT_SYMTAB) continue;
      const auto* first = reinterpret_cast<const ElfW(Sym)*>(image + table->sh_offset);
      const std::size_t symbols = table->sh_size / table->sh_entsize;
      for (const auto* symbol = first; symbol < first + symbols; ++symbol) {
        if (symbol->st_size == 0 || symbol->st_shndx >= header.e_shnum) continue;
        take(*symbol, image + sections[table->sh_link].sh_offset + symbol->st_name,
             section_names + sections[symbol->st_shndx].sh_name);
      }
    }
  }

  void take(const ElfW(Sym) & symbol, const char* name, const char* section) {
    const auto begins = [](const char* text, const char* start) {
      return std::strncmp(text, start, std::strlen(start)) == 0;
    };
    if (ELF64_ST_TYPE(symbol.st_info) == STT_TLS) {
      if (symbol.st_value % shared_alignment == 0 && !begins(name, "_ZG")) {
        add(Space::shared, thread_locals_ + symbol.st_value, symbol.st_size, name, 16 << 10);
      } else {
        add_neutral(thread_locals_ + symbol.st_value, symbol.st_size);  // The compiler's guards.
      }
    } else if (begins(section, ".speedlab.")) {
      Space space = begins(section, ".speedlab.__constant__") ? Space::constant : Space::global;
      if (begins(section, ".speedlab.__managed__")) space = Space::managed;
      add(space, symbol.st_value, symbol.st_size, name, 1024);
    } else if (begins(name, "_ZZ") && symbol.st_size <= sizeof(long)) {
      add_neutral(symbol.st_value, symbol.st_size);
    }
  }

  void add(Space space, Address begin, std::size_t bytes, const char* name, Address reach) {
    if (count_ == most) stop_for_size();
    Region& region = all_[count_++];
    region.array = {space, -1, static_cast<std::int64_t>(bytes), {}, {}};
    std::strncpy(region.array.symbol, name, sizeof region.array.symbol - 1);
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
