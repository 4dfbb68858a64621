#pragma once

#include <string>

#include "compute/model/case_outcome.hpp"
#include "compute/model/code_file.hpp"

namespace speedlab {

/// A usual mistake, planted in a right solution to see whether a lab's cases notice.
struct Slip {
  enum class Kind { bound, swap, ignored };
  enum class End {
    passes,         ///< Every answer was right, so it may also be harmless.
    loses_nothing,  ///< It is wrong at an awkward size, but right in all of the lab's cases.
    caught,
    not_tried  ///< It does not compile, or this machine could not run it.
  };

  Kind kind = Kind::bound;
  CodeFile file;  ///< With the slip in it.
  int line = 0;
  std::string what;  ///< "The loop stops one turn early."
  End end = End::not_tried;
  std::string reason{};
  std::vector<CaseOutcome> cases{};

  [[nodiscard]] bool is_let_through() const { return end <= End::loses_nothing; }
};

}  // namespace speedlab
