// Each allocation has a stretch of addresses to itself, so an address names its array, and even a
// wild index seldom lands in another.
#pragma once

#include <memory>

#include "compute/code/worker/emulator/device_code.hpp"
#include "compute/code/worker/emulator/regions.hpp"

namespace speedlab::worker {

class Allocations {
 public:
  static constexpr int slot_shift = 28;
  static constexpr std::size_t slots = 32'768;
  static constexpr std::size_t span = slots << slot_shift;

  explicit Allocations(std::size_t most_bytes)
      : most_bytes_(most_bytes), base_(reinterpret_cast<Address>(map_zeros(span, PROT_NONE))) {
    // A byte for each 8 of a 48-bit address space.
    if (mmap(map_of(0), std::size_t{1} << 45, PROT_READ,
             MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0) != map_of(0)) {
      give_up(Cause::setup, 0, "this machine has too few addresses for the checker");
    }
  }

  [[nodiscard]] Address base() const { return base_; }
  [[nodiscard]] std::size_t live_bytes() const { return live_bytes_; }
  [[nodiscard]] const std::set<Region*>& live() const { return live_; }

  [[nodiscard]] Region* find(Address address) const {
    return address - base_ < span ? owners_[(address - base_) >> slot_shift] : nullptr;
  }

  /// Its bytes are zeros, and take no memory until they are set.
  Region& allocate(Space space, std::size_t bytes) {
    live_bytes_ += bytes;
    if (live_bytes_ > most_bytes_) stop_for_size(live_bytes_);
    const std::size_t count = ((bytes + (std::size_t{1} << (slot_shift - 2))) >> slot_shift) + 1 +
                              (bytes >> (slot_shift - 2) != 0 ? 1 : 0);
    const std::size_t first = free_slots(count);
    if (regions_[first] == nullptr) regions_[first] = std::make_unique<Region>();
    Region& region = *regions_[first] = {};
    std::fill_n(owners_ + first, count, &region);
    region.array = {space, -1, static_cast<std::int64_t>(bytes), present_stack(), {}};
    // Arrays that all began a huge page would compete for the same lines of the cache.
    region.begin =
        base_ + (first << slot_shift) + (Address{1} << (slot_shift - 1)) + first % 16 * 4608;
    region.reach = reach;
    if (!open(region.begin - reach, bytes + 2 * reach) ||
        !open(reinterpret_cast<Address>(map_of(region.begin - reach)), (bytes + 2 * reach) / 8 + 1))
      stop_for_size(live_bytes_);
    mark_margins(region);
    live_.insert(&region);
    return region;
  }

  void release(Region& region) {
    region.forget_shadow();
    region.moving.clear();
    region.is_freed = true;
    live_bytes_ -= region.array.bytes;
    live_.erase(&region);
    const std::size_t bytes = region.array.bytes + 2 * reach;
    close(region.begin - reach, bytes, PROT_NONE);
    close(reinterpret_cast<Address>(map_of(region.begin - reach)), bytes / 8 + 1, PROT_READ);
  }

 private:
  static constexpr std::size_t reach = std::size_t{64} << 10;

  static char* map_of(Address address) {
    return reinterpret_cast<char*>(margin_map_address + address / 8);  // NOLINT(*-int-to-ptr)
  }

  static std::pair<void*, std::size_t> pages_of(Address begin, std::size_t bytes) {
    const Address first = begin & -static_cast<Address>(getpagesize());
    return {reinterpret_cast<void*>(first), begin + bytes - first};  // NOLINT(*-int-to-ptr)
  }

  static bool open(Address begin, std::size_t bytes) {
    const auto [first, length] = pages_of(begin, bytes);
    if (length >> 22 != 0) madvise(first, length, MADV_HUGEPAGE);
    return mprotect(first, length, PROT_READ | PROT_WRITE) == 0;
  }

  static void close(Address begin, std::size_t bytes, int access) {
    const auto [first, length] = pages_of(begin, bytes);
    // NOLINTNEXTLINE(bugprone-unused-return-value): if it fails, the pages only stay in use.
    static_cast<void>(mmap(first, length, access,
                           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED, -1, 0));
  }

  /// In AddressSanitizer's map, 1 to 7 say how many of 8 bytes may be used, and −1 that none may.
  static void mark_margins(const Region& region) {
    const Address end = region.begin + region.array.bytes;
    std::memset(map_of(region.begin - reach), -1, reach / 8);
    std::memset(map_of(end), -1, reach / 8);
    if (end % 8 != 0) *map_of(end) = static_cast<char>(end % 8);
  }

  /// A freed slot is used again as late as can be.
  std::size_t free_slots(std::size_t count) {
    std::size_t run = 0;
    for (std::size_t tries = 0; run < count; ++tries, ++next_) {
      if (tries == 2 * slots) stop_for_size();
      if (next_ == slots) next_ = run = 0;
      run = owners_[next_] == nullptr || owners_[next_]->is_freed ? run + 1 : 0;
    }
    return next_ - count;
  }

  std::size_t most_bytes_;
  Address base_;
  std::size_t next_ = 0;
  std::size_t live_bytes_ = 0;
  Region* owners_[slots]{};
  std::unique_ptr<Region> regions_[slots];
  std::set<Region*> live_;
};

}  // namespace speedlab::worker
