// An array that a kernel may use: an allocation, or one of the program's variables.
#pragma once

#include "compute/code/worker/emulator/reporting.hpp"
#include "compute/code/worker/emulator/streams.hpp"

namespace speedlab::worker {

/// What each word of new memory holds. Its bytes differ, so that no plain image looks like it.
constexpr std::uint32_t unset_word = 0xA5937BE1;

inline void fill_with(char* data, std::int64_t bytes, std::uint32_t word) {
  std::int64_t at = 0;
  for (; at + 4 <= bytes; at += 4) std::memcpy(data + at, &word, 4);
  std::memcpy(data + at, &word, static_cast<std::size_t>(bytes - at));
}

/// Whether these bytes, which lie at `offset` in their array, are as fill_with() left them.
inline bool holds_pattern(const char* data, std::int64_t offset, std::int64_t bytes,
                          std::uint32_t word) {
  const auto* pattern = reinterpret_cast<const char*>(&word);
  for (std::int64_t at = 0; at < bytes; ++at) {
    if (data[at] != pattern[(offset + at) % 4]) return false;
  }
  return true;
}

/// Offsets in a region, from `first` up to `last`.
struct Extent {
  std::int64_t first = 0;
  std::int64_t last = 0;

  [[nodiscard]] bool is_empty() const { return first >= last; }
  [[nodiscard]] bool meets(const Extent& other) const {
    return first < other.last && other.first < last;
  }
  [[nodiscard]] bool covers(const Extent& other) const {
    return first <= other.first && other.last <= last;
  }

  /// Also takes in what lies between the two.
  void add(const Extent& other) {
    *this = is_empty() ? other : Extent{std::min(first, other.first), std::max(last, other.last)};
  }
};

inline void* map_zeros(std::size_t bytes, int access = PROT_READ | PROT_WRITE,
                       int sharing = MAP_PRIVATE) {
  void* memory = mmap(nullptr, bytes, access, sharing | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory == MAP_FAILED) stop_for_size();
  return memory;
}

/// Bytes of a region: `width` of every `pitch`, from `first` up to `last`.
struct Rows {
  std::int64_t first;
  std::int64_t last;
  std::int64_t width;
  std::int64_t pitch;

  [[nodiscard]] bool holds(std::int64_t offset) const {
    return offset >= first && offset < last && (offset - first) % pitch < width;
  }
};

/// A copy or a fill that may not have finished.
struct Moving {
  Ticket ticket;
  Rows rows;
  bool writes;
  bool is_silent;  ///< It wrote what was there already.
  Stack from;
  bool is_launch = false;  ///< Then the rows are a guess at what its unwatched blocks wrote.
};

struct Region {
  Array array{};
  Address begin = 0;
  Address reach = 0;  ///< How far outside it an access harms nothing.
  bool is_freed = false;

  std::uint32_t pattern = unset_word;
  Extent set;                ///< Outside this, no copy or fill has set anything.
  std::uint64_t born = 0;    ///< The launches before it.
  std::uint32_t doubts = 0;  ///< A bit for each read of unset memory that its values may rest on.
  Extent doubtful;           ///< Where those values lie.
  bool is_read = false;  ///< By the watched threads of the launch that is running, like the next.
  Extent written;

  Address* granules = nullptr;  ///< The shadow's table.
  std::uint64_t generation = 0;
  std::vector<Moving> moving;

  // NOLINTNEXTLINE(*-int-to-ptr)
  [[nodiscard]] char* data() const { return reinterpret_cast<char*>(begin); }
  [[nodiscard]] std::int64_t offset_of(Address address) const {
    return static_cast<std::int64_t>(address - begin);
  }
  [[nodiscard]] bool is_shared() const { return array.space == Space::shared; }
  [[nodiscard]] bool is_for_host_too() const {
    return array.space == Space::managed || array.space == Space::pinned;
  }

  [[nodiscard]] bool holds(Address address, std::size_t bytes) const {
    const auto size = static_cast<std::size_t>(array.bytes);
    return !is_freed && address - begin <= size && bytes <= size - (address - begin);
  }

  [[nodiscard]] bool is_near(Address address, std::size_t bytes) const {
    return !is_freed && address + reach >= begin && address + bytes <= begin + array.bytes + reach;
  }

  [[nodiscard]] std::uint32_t doubts_in(const Extent& part) const {
    return doubtful.meets(part) ? doubts : 0;
  }

  /// The part now rests on these doubts. What it does not cover keeps its own.
  void overwrite(const Extent& part, std::uint32_t new_doubts) {
    if (doubts == 0 || part.covers(doubtful)) {
      doubts = 0;
      doubtful = {};
    }
    doubts |= new_doubts;
    if (new_doubts != 0) doubtful.add(part);
  }

  void forget_shadow() {
    std::free(granules);
    granules = nullptr;
  }
};

/// `name` is a variable's, as the linker knows it. All of it counts as set.
inline Region named_region(Space space, const void* begin, std::int64_t bytes, const char* name) {
  Region region;
  region.array = {space, -1, bytes, {}, {}, {}};
  // The end of a long name is the variable's own.
  const std::size_t length = std::strlen(name);
  const std::size_t room = sizeof region.array.symbol - 1;
  std::strncpy(region.array.symbol, name + (length > room ? length - room : 0), room);
  region.begin = reinterpret_cast<Address>(begin);
  region.set = {0, bytes};
  return region;
}

/// Describes an access to a region.
inline Observation with_access(Observation note, const Region* region, Address address,
                               std::size_t bytes) {
  if (region != nullptr) note.array = region->array;
  note.offset = static_cast<std::int64_t>(address - (region != nullptr ? region->begin : 0));
  note.width = static_cast<std::int64_t>(bytes);
  return note;
}

}  // namespace speedlab::worker
