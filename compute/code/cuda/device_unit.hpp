// What Clang's device pass makes of one source file.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "compute/code/worker/observations.hpp"

namespace speedlab {

struct DeviceFunction {
  std::string result;  ///< Its type, with its attributes.
  std::string parameters;
  std::string debug;  ///< "!dbg !12", or empty.
  std::vector<std::string> body{};
  bool is_kernel = false;
  int most_threads = 0;  ///< From __launch_bounds__.
};

struct DeviceVariable {
  /// None for the compiler's own constants, such as strings.
  worker::Space space = worker::Space::none;
  std::string type;
  std::string value;  ///< Empty if it is only declared, as an `extern __shared__` array is.
  bool is_read_only = false;
  std::string alignment{};  ///< ", align 4".
};

struct DeviceUnit {
  explicit DeviceUnit(std::string_view text);

  std::vector<std::string> types;
  /// In their order, since those without a name are numbered.
  std::vector<std::pair<std::string, DeviceVariable>> variables;
  std::map<std::string, DeviceFunction, std::less<>> functions;
  std::map<std::string, std::string, std::less<>> declarations;  ///< Of functions: their lines.
  std::map<int, std::string> metadata;
  int debug_unit = -1;  ///< Its node.

  /// The node that follows `mark`, such as "scope: !", or nothing.
  [[nodiscard]] std::string_view node_after(std::string_view text, std::string_view mark) const;
};

/// The number after `mark`, or −1.
int ir_number_after(std::string_view text, std::string_view mark);

}  // namespace speedlab
