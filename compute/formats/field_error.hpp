#pragma once

#include <string>
#include <utility>

#include "compute/base/errors.hpp"

namespace speedlab {

/// A mistake in one field of a JSON file. A form can show it beside that field.
class FieldError : public InputError {
 public:
  FieldError(std::string field_path, std::string its_fault)
      : InputError("Its field " + field_path + " " + its_fault + "."),
        path(std::move(field_path)),
        fault(std::move(its_fault)) {}

  /// Whether it is at this path, or at a member or an item of what stands there.
  [[nodiscard]] bool is_within(const std::string& outer) const {
    return path == outer || path.starts_with(outer + ".") || path.starts_with(outer + "[");
  }

  std::string path;   ///< "cases[2].set.rows"
  std::string fault;  ///< "is missing"
};

}  // namespace speedlab
