// What malloc and new give in a kernel. It counts as one array.
#pragma once

#include <map>

#include "compute/code/worker/emulator/allocations.hpp"

namespace speedlab::worker {

class DeviceHeap {
 public:
  explicit DeviceHeap(Allocations& allocations) : allocations_(allocations) {}

  /// A watched thread gets new memory, or it would seem to race with that memory's last owner.
  void* take(std::size_t bytes, bool is_watched) {
    if (region_ == nullptr) {
      region_ = &allocations_.allocate(Space::global, most_bytes);
      region_->set = {0, most_bytes};
    }
    if (bytes > most_bytes) return nullptr;
    bytes = (bytes + header - 1) / header * header;
    if (const auto found = freed_.find(bytes); found != freed_.end() && !is_watched)
      return freed_.extract(found).mapped();
    if (used_ + header + bytes > most_bytes) return nullptr;
    char* block = region_->data() + used_ + header;
    std::memcpy(block - header, &bytes, sizeof bytes);
    used_ += header + bytes;
    return block;
  }

  /// False if it is not from here.
  bool give_back(void* block) {
    if (region_ == nullptr || !region_->holds(reinterpret_cast<Address>(block) - header, header))
      return block == nullptr;
    std::size_t bytes = 0;
    std::memcpy(&bytes, static_cast<char*>(block) - header, sizeof bytes);
    freed_.emplace(bytes, block);
    return true;
  }

 private:
  static constexpr std::size_t most_bytes = std::size_t{256} << 20;
  static constexpr std::size_t header = 16;  ///< It holds the size, and keeps CUDA's alignment.

  Allocations& allocations_;
  Region* region_ = nullptr;
  std::size_t used_ = 0;
  std::multimap<std::size_t, void*> freed_;
};

}  // namespace speedlab::worker
