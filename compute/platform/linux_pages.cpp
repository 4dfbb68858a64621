#include <sys/mman.h>

#include <memory>

#include "compute/platform/system.hpp"

namespace speedlab {

void prefer_huge_pages(std::span<std::byte> memory) {
  constexpr std::size_t huge_page = std::size_t{2} << 20;
  void* first = memory.data();
  std::size_t bytes = memory.size();
  if (std::align(huge_page, huge_page, first, bytes) != nullptr)
    madvise(first, bytes / huge_page * huge_page, MADV_HUGEPAGE);
}

}  // namespace speedlab
