#pragma once

#include "compute/model/lesson.hpp"

namespace speedlab {

/// The part of a lesson's plan whose code is shown with its question. Tuned code is too long for
/// that, and pinned code differs only in a comment. Of more than two other levels, it keeps the two
/// that the first expectation compares.
Plan plan_in_question(const Lesson& lesson);

}  // namespace speedlab
