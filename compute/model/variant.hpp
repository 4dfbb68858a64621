#pragma once

#include <string>

#include "compute/model/backend.hpp"

namespace speedlab {

/// Who decides a CUDA variant's block size.
enum class BlockChoice { user, own };

/// The code that makes a variant a mistake, and what the right one has in its place. Both are
/// quoted from the source.
struct BugQuote {
  std::string faulty;
  std::string right;
  std::string right_level = "textbook";

  bool operator==(const BugQuote&) const = default;
};

/// One level on one back end.
struct Variant {
  std::string level;
  Backend backend = Backend::serial;
  BugQuote bug{};  ///< Empty, but for the variants of a mistake.
  BlockChoice block_choice = BlockChoice::user;
  bool is_hybrid = false;  ///< MPI code that also has OpenMP directives.

  bool operator==(const Variant&) const = default;
};

}  // namespace speedlab
