// Each allocation has a stretch of addresses to itself, so an address names its array, and even a
// wild index seldom lands in another.
#pragma once

#include <memory>

#include "compute/code/worker/emulator/address_map.hpp"
#include "compute/code/worker/emulator/device_code.hpp"

namespace speedlab::worker {

class Allocations {
 public:
  static constexpr int slot_shift = 28;
  static constexpr std::size_t slots = 32'768;
  static constexpr std::size_t span = slots << slot_shift;

  Allocations(std::size_t most_bytes, const AddressMap& host_map)
      : most_bytes_(most_bytes), host_map_(host_map) {}

  [[nodiscard]] std::size_t live_bytes() const { return live_bytes_; }
  [[nodiscard]] const std::set<Region*>& live() const { return live_; }

  [[nodiscard]] Region* find(Address address) const {
    return address - base_ < span ? owners_[(address - base_) >> slot_shift] : nullptr;
  }

  /// Its bytes are zeros, and take no memory until they are set.
  Region& allocate(Space space, std::size_t bytes) {
    if (live_.size() == most_live)
      stop_with(with_text(host_note(Event::unsupported), "over 24,000 allocations at once"));
    live_bytes_ += bytes;
    if (live_bytes_ > most_bytes_) stop_for_size(live_bytes_);
    const std::size_t count = ((bytes + (std::size_t{1} << (slot_shift - 2))) >> slot_shift) + 1 +
                              (bytes >> (slot_shift - 2) != 0 ? 1 : 0);
    const std::size_t first = free_slots(count);
    if (regions_[first] == nullptr) regions_[first] = std::make_unique<Region>();
    Region& region = *regions_[first] = {};
    std::fill_n(owners_ + first, count, &region);
    region.array = {space, -1, static_cast<std::int64_t>(bytes), present_stack(), {}, {}};
    // Arrays that all began a huge page would compete for the same lines of the cache.
    region.begin =
        base_ + (first << slot_shift) + (Address{1} << (slot_shift - 1)) + first % 16 * 4608;
    region.reach = reach;
    open_pages(region.begin - reach, bytes + 2 * reach);
    if (const auto [page, length] = pages_of(region.begin, bytes); length >> 22 != 0)
      madvise(page, length, MADV_HUGEPAGE);
    // Linux allows a process 65,530 mappings, and the maps take four for each allocation.
    if (live_.size() < most_marked) mark(region);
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
    close_pages(region.begin - reach, bytes, PROT_NONE);
    kernel_map_.close(region.begin - reach, bytes);
    host_map_.close(region.begin - reach, bytes);
  }

 private:
  static constexpr std::size_t most_marked = 3000;
  static constexpr std::size_t most_live = 24'000;
  static constexpr std::size_t reach = std::size_t{64} << 10;

  /// Kernels are told of the margins. The host is told of those too, and of all that it may touch,
  /// and of the start of what it may not.
  void mark(const Region& region) const {
    const auto bytes = static_cast<std::size_t>(region.array.bytes);
    for (const AddressMap* map : {&kernel_map_, &host_map_}) {
      map->open(region.begin - reach, bytes + 2 * reach);
      map->mark(region.begin - reach, reach);
      map->mark_exactly(region.begin + bytes, reach);
    }
    host_map_.mark(region.begin, region.is_for_host_too() ? bytes : std::min(bytes, 256 * reach));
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
  const AddressMap& host_map_;
  AddressMap kernel_map_{kernel_map_address};
  Address base_ = reinterpret_cast<Address>(map_zeros(span, PROT_NONE));
  std::size_t next_ = 0;
  std::size_t live_bytes_ = 0;
  Region* owners_[slots]{};
  std::unique_ptr<Region> regions_[slots];
  std::set<Region*> live_;
};

}  // namespace speedlab::worker
