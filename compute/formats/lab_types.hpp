// The types of a lab's parameters: C's numbers, and the plain structs of its lab.h.
#pragma once

#include <string>
#include <string_view>

#include "compute/model/parameter.hpp"

namespace speedlab {

struct LabType {
  NumberType type;
  std::string name{};           ///< Empty where name_of() spells it as it was typed.
  std::vector<Field> fields{};  ///< Of a struct.
};

/// Takes C's words in any order, <stdint.h>'s names, and what `header` declares. It lays a struct
/// out as a compiler does, and the compiler later confirms its size. Throws InputError.
LabType lab_type(std::string_view typed, const std::string& header);

}  // namespace speedlab
