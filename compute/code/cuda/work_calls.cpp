#include "compute/code/cuda/work_calls.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace speedlab {
namespace {

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::count(words, word) > 0;
}

/// "sinf" for @sinf, and for a mangled name such as @_Z4sinfILi0EEff.
std::string_view plain_name_of(std::string_view callee) {
  if (!callee.starts_with("@_Z")) return callee.substr(std::min<std::size_t>(1, callee.size()));
  constexpr std::string_view digits = "0123456789";
  callee.remove_prefix(std::min(callee.find_first_of(digits), callee.size()));
  std::size_t length = 0;
  for (; !callee.empty() && digits.find(callee[0]) != std::string::npos; callee.remove_prefix(1))
    length = length * 10 + static_cast<std::size_t>(callee[0] - '0');
  return callee.substr(0, length);
}

int operations_of_call(std::string_view callee) {
  std::string_view name = plain_name_of(callee);
  if (name.starts_with("llvm.nvvm.barrier") || name.starts_with("__syncthreads")) return 12;
  if (name.starts_with("__shfl")) return 8;
  if (name.starts_with("llvm.") && !name.starts_with("llvm.fmuladd")) return 0;
  if (name.ends_with('f') && name != "erf") name.remove_suffix(1);
  if (is_among(name,
               {"sin", "cos", "tan", "sincos", "asin", "acos", "atan", "atan2", "sinh", "cosh",
                "tanh", "exp", "log", "log2", "log10", "pow", "erf", "fmod", "cbrt"})) {
    return 20;
  }
  return is_among(name, {"sqrt", "rsqrt", "hypot"}) ? 8 : 1;
}

/// About how many of a GPU's instructions it becomes. Those that only move a thread's own variables
/// become none.
int operations_of(const ir::Instruction& one, bool is_access) {
  const std::string_view name = one.operation;
  if (one.operands.find("!nosanitize") != std::string::npos) return 0;
  if (name == "call") return operations_of_call(one.callee());
  if (is_among(name, {"load", "store"})) return is_access ? 2 : 0;
  if (is_among(name, {"sdiv", "udiv", "srem", "urem"})) {
    // A GPU has no divider, but a division by a constant is a multiplication.
    if (!ir::items_in(one.operands).at(1).starts_with('%')) return 3;
    return one.operands.starts_with("i64") ? 30 : 10;
  }
  if (name == "fdiv") return 10;
  if (is_among(name, {"icmp", "fcmp", "switch", "sitofp", "uitofp"})) return 2;
  return static_cast<int>(is_among(name, {"add", "sub", "mul", "and", "or", "xor", "shl", "lshr",
                                          "ashr", "fadd", "fsub", "fmul", "select"}));
}

struct WorkStretch {
  std::size_t first;  ///< In the body.
  int source_line;
  std::string_view location;
  bool follows_branch;  ///< So other lanes may run it than ran the last one.
  int operations = 0;
};

}  // namespace

WorkCalls work_calls(const DeviceUnit& unit, const DeviceFunction& function,
                     const WatchCalls& accesses) {
  const std::string_view file =
      unit.node_after(unit.node_after(function.debug, "!dbg !"), "file: !");
  if (file.find("emulator/include/") != std::string::npos) return {};
  std::vector<WorkStretch> stretches;
  bool follows_branch = true;
  for (std::size_t line = 0; line < function.body.size(); ++line) {
    const ir::Instruction one(function.body[line]);
    const int operations = operations_of(one, !accesses.before_watched(line).empty());
    const int source_line = ir_number_after(unit.node_after(one.location, "!dbg !"), "line: ");
    if (operations > 0 && source_line > 0) {
      if (follows_branch || source_line != stretches.back().source_line)
        stretches.push_back({line, source_line, one.location, follows_branch});
      stretches.back().operations += operations;
      follows_branch = false;
    }
    // Lanes may part inside a function too. A test of an array's bounds parts none.
    const bool may_part = is_among(one.operation, {"br", "switch", "ret", "unreachable"}) ||
                          (one.operation == "call" && !one.callee().starts_with("@llvm."));
    if (may_part && one.operands.find("!nosanitize") == std::string::npos) follows_branch = true;
  }
  WorkCalls calls;
  for (const WorkStretch& one : stretches) {
    calls[one.first] = fmt::format("  call void @speedlab_work(i32 {}, i32 {:d}){}\n",
                                   one.operations, one.follows_branch, one.location);
  }
  return calls;
}

}  // namespace speedlab
