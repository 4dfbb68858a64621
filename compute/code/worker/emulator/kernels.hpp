// The program's kernels, by the addresses under which the host knows them.
#pragma once

#include <map>

#include "compute/code/worker/emulator/core_calls.hpp"
#include "compute/code/worker/emulator/include/speedlab/calls.h"
#include "compute/code/worker/emulator/variables.hpp"

// NOLINTBEGIN(readability-identifier-naming): the linker's names.
extern "C" [[gnu::weak]] const speedlab::worker::KernelCode __start_speedlab_kernels[];
extern "C" [[gnu::weak]] const speedlab::worker::KernelCode __stop_speedlab_kernels[];
// NOLINTEND(readability-identifier-naming)

extern "C" __thread char speedlab_shared[];  ///< Each core's room for shared memory.

namespace speedlab::worker {

/// What watching a kernel may cost, in steps of one thread.
struct WatchCredit {
  bool is_new = true;
  std::int64_t steps = 0;
  std::int64_t block_steps = 0;  ///< Of its latest watched launch, like the next.
  std::int64_t shape = 0;
};

struct Kernel {
  explicit Kernel(const KernelCode& its_code)
      : code(its_code),
        is_watched(std::strstr(code.name, "speedlab_unwatched") == nullptr),
        shared{named_region(Space::shared, nullptr, 0, "")} {
    std::size_t bytes = 0;
    for (const SharedCode* const* array = code.shared; *array != nullptr; ++array) {
      shared.push_back(named_region(Space::shared, nullptr, (*array)->bytes, (*array)->name));
      shared.back().array.shape = (*array)->shape;
      bytes += (*array)->bytes;
    }
    limits = {code.most_threads > 0 ? code.most_threads : speedlab_cuda::most_block_threads, bytes,
              speedlab_cuda::usual_shared - std::min(bytes, speedlab_cuda::usual_shared)};
  }

  /// Puts its shared arrays in the room of the core that calls this, which is the one that watches.
  void place_shared(std::size_t dynamic_bytes, const Stack& launch) {
    const auto room = reinterpret_cast<Address>(speedlab_shared);
    Region& dynamic = shared[0];
    if (dynamic.array.bytes != static_cast<std::int64_t>(dynamic_bytes)) dynamic.forget_shadow();
    dynamic.array.bytes = static_cast<std::int64_t>(dynamic_bytes);
    dynamic.array.allocation = launch;
    for (std::size_t index = 0; index < shared.size(); ++index) {
      shared[index].begin = room + offset_of(index);
      shared[index].reach = index == 0 ? dynamic_shared_offset : shared_reach;
      shared[index].set = {};
    }
  }

  [[nodiscard]] std::size_t offset_of(std::size_t array) const {
    return array == 0 ? dynamic_shared_offset : code.shared[array - 1]->offset;
  }

  /// On the core that calls this.
  void fill_shared(std::uint32_t word) const {
    for (std::size_t index = 0; index < shared.size(); ++index)
      fill_with(speedlab_shared + offset_of(index), shared[index].array.bytes, word);
  }

  [[nodiscard]] Region* shared_at(Address address) {
    for (Region& region : shared) {
      if (region.is_near(address, 1)) return &region;
    }
    return nullptr;
  }

  const KernelCode& code;
  bool is_watched;             ///< The serial loops of our own libraries are not.
  std::vector<Region> shared;  ///< The `extern` array comes first.
  KernelLimits limits{};
  WatchCredit credit;
};

class Kernels {
 public:
  void add(const void* stub, std::int64_t unit, const char* name) {
    if (const KernelCode* code =
            find_code(__start_speedlab_kernels, __stop_speedlab_kernels, unit, name))
      all_.try_emplace(stub, *code);
  }

  Kernel* find(const void* stub) {
    const auto found = all_.find(stub);
    return found == all_.end() ? nullptr : &found->second;
  }

  /// Each is watched again as at its first launch.
  void renew_credit() {
    for (auto& [stub, kernel] : all_) kernel.credit = {};
  }

 private:
  std::map<const void*, Kernel> all_;
};

}  // namespace speedlab::worker
