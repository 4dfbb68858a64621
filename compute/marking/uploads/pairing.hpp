#pragma once

#include "compute/marking/uploads/grade_sheet.hpp"
#include "compute/model/mark.hpp"

namespace speedlab {

/// For each student of the sheet, the index of their mark, if just one is surely theirs. The
/// members of a group share one. Throws InputError if nobody has any, as with another assignment's
/// file.
std::vector<std::optional<std::size_t>> pair_with_marks(const GradeSheet& sheet,
                                                        const std::vector<Mark>& marks);

}  // namespace speedlab
