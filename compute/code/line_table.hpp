#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <span>

#include "compute/code/worker_link.hpp"

namespace speedlab {

/// The lines of the user's files at which a program's addresses lie.
class LineTable {
 public:
  /// Without addr2line, it knows none.
  LineTable(const WorkerSetting& setting, const std::set<std::uint64_t>& addresses);

  struct Found {
    std::uint64_t address;
    Diagnostic place;
  };

  /// The first of the frames that lies in those files, after `skipped` that do.
  [[nodiscard]] std::optional<Found> innermost(std::span<const std::uint64_t> frames,
                                               int skipped = 0) const;

 private:
  std::map<std::uint64_t, Diagnostic> places_;
};

}  // namespace speedlab
