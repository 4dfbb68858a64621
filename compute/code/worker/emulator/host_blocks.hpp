// The host's latest blocks from malloc and new, so that a copy that overruns one is seen.
#pragma once

#include "compute/code/worker/emulator/places.hpp"

namespace speedlab::worker {

class HostBlocks {
 public:
  void* add(void* block, std::size_t bytes) {
    forget(block);
    all_[next_++ % most] = {reinterpret_cast<Address>(block), bytes};
    return block;
  }

  void forget(const void* block) {
    for (Block& known : all_) {
      if (known.begin == reinterpret_cast<Address>(block)) known = {};
    }
  }

  /// The bytes from here to the end of the block, or all for an address that is in none.
  [[nodiscard]] std::size_t room_at(Address address) const {
    for (const Block& known : all_) {
      if (address - known.begin < known.bytes) return known.begin + known.bytes - address;
    }
    return ~std::size_t{0};
  }

 private:
  static constexpr std::size_t most = 64;

  struct Block {
    Address begin;
    std::size_t bytes;
  };

  Block all_[most]{};
  std::size_t next_ = 0;
};

}  // namespace speedlab::worker
