// What GCC and Clang say of the loops that they did or did not vectorise, in plain words.
#pragma once

#include <string_view>
#include <vector>

#include "compute/model/diagnosis.hpp"

namespace speedlab {

/// What keeps a loop scalar.
struct VectorObstacle {
  const char* reason = "";  ///< Follows "Not vectorised: ".
  const char* advice = "";  ///< Empty where nothing simple helps.
  const char* flag = "";
};

struct LoopRemark {
  SourceLine loop;
  SourceLine statement{};  ///< That is to blame, if the compiler names one.
  const VectorObstacle* obstacle = nullptr;
  bool is_vectorised = false;
  bool is_interchanged = false;  ///< The compiler swapped it with the loop round it.
};

std::vector<LoopRemark> read_loop_remarks(std::string_view log);

// Obstacles that the instructions or the accesses show, or help to tell apart.
extern const VectorObstacle integer_division;
extern const VectorObstacle ordered_float_sum;
extern const VectorObstacle call_in_loop;
extern const VectorObstacle atomic_in_loop;
extern const VectorObstacle carried_value;
extern const VectorObstacle running_total;  ///< A carried value that each turn also stores.
extern const VectorObstacle long_strides;
extern const VectorObstacle unnamed_obstacle;

}  // namespace speedlab
