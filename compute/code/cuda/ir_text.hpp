// Reads LLVM's IR as Clang prints it: one declaration or instruction to a line.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace speedlab::ir {

/// Splits at the commas that are outside all brackets and quotes, up to a bracket that closes.
std::vector<std::string_view> items_in(std::string_view text);

/// The type at the start, such as `float`, `[4 x i32]` or `%"struct.std::pair"`.
std::string_view type_at(std::string_view text);

/// What follows the first `mark`, or nothing.
std::string_view after(std::string_view text, std::string_view mark);

/// The name that follows the @ or % at the start, with its quotes if it has any.
std::string_view name_at(std::string_view text);

std::string_view unquoted(std::string_view name);

/// Of an argument such as `ptr noundef align 4 %p`, the value alone.
std::string_view pointer_in(std::string_view argument);

/// The size of a type, as a constant expression.
std::string size_of(std::string_view type);

/// Replaces each `@name` by what `renamed` gives for the name, and adds `shift` to the number of
/// each metadata node. It drops references to attribute groups.
std::string rewritten(std::string_view line,
                      const std::function<std::string(std::string_view)>& renamed, int shift = 0);

/// A whole unit, with `@name` replaced.
std::string renamed_in(std::string text, std::string_view name, std::string_view replacement);

/// Without the GPU's address spaces, which a CPU does not have.
std::string in_one_space(std::string_view line);

/// One line of a function's body.
struct Instruction {
  std::string_view result;  ///< With its %, or empty.
  std::string_view operation;
  std::string_view operands;
  std::string_view location;  ///< ", !dbg !12", or empty.

  explicit Instruction(std::string_view line);

  /// For a call: the function with its @, or the pointer with its %. Empty for inline assembly.
  [[nodiscard]] std::string_view callee() const;
  [[nodiscard]] std::vector<std::string_view> arguments() const;
  [[nodiscard]] bool is_volatile() const { return operands.starts_with("volatile "); }
};

}  // namespace speedlab::ir
