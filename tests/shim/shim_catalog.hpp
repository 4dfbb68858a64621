#pragma once

#include <functional>
#include <map>
#include <string>
#include <utility>

#include "tests/support/built_in.hpp"

namespace speedlab::shim {

using Preparation = std::function<Execution(Problem&, Gpu&)>;

/// The CUDA variants that were built against the stand-in, by workload and level.
inline std::map<std::pair<std::string, std::string>, Preparation>& linked_variants() {
  static std::map<std::pair<std::string, std::string>, Preparation> variants;
  return variants;
}

inline bool link_variant(const std::string& workload, const std::string& level,
                         const Preparation& prepare) {
  return linked_variants().try_emplace({workload, level}, prepare).second;
}

/// A copy of a workload, whose CUDA variants are those that the stand-in can run.
inline Workload workload_on_shim(const std::string& id) {
  Workload workload = find_workload(id);
  for (Variant& variant : workload.variants) {
    const auto linked = linked_variants().find({id, variant.level});
    if (variant.backend == Backend::cuda && linked != linked_variants().end()) {
      variant.prepare_gpu = linked->second;
    }
  }
  std::erase_if(workload.variants, [](const Variant& variant) {
    return variant.backend == Backend::cuda && !variant.prepare_gpu;
  });
  return workload;
}

}  // namespace speedlab::shim
