#pragma once

#include <cstddef>
#include <memory>
#include <new>

#include "compute/base/range.hpp"

namespace speedlab {

/// Uninitialised memory that starts on a cache line, as the widest vector stores need.
/// A std::vector would zero gigabytes in one call that Cancel cannot interrupt.
template <class T>
class AlignedArray {
 public:
  explicit AlignedArray(Index count)
      : items_(static_cast<T*>(
            ::operator new(static_cast<std::size_t>(count) * sizeof(T), alignment))) {}

  [[nodiscard]] T* data() const { return items_.get(); }

 private:
  static constexpr std::align_val_t alignment{64};

  struct Release {
    void operator()(T* items) const { ::operator delete(items, alignment); }
  };

  std::unique_ptr<T, Release> items_;
};

}  // namespace speedlab
