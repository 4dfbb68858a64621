#pragma once

#include <optional>
#include <set>

#include "compute/code/check/cuda_tokens.hpp"
#include "compute/model/code_file.hpp"

namespace speedlab {

/// What a whole program's text says about its arguments, its input and its exit status. This
/// expands no macro and follows no call, so each answer is only a sign.
class ProgramText {
 public:
  explicit ProgramText(const CodeFile& code);

  /// Whether it has one of these names anywhere.
  [[nodiscard]] bool names_any(std::initializer_list<std::string_view> names) const;

  [[nodiscard]] bool opens_files() const;

  /// Its string literals that could be paths, without their quotes.
  [[nodiscard]] std::set<std::string> strings() const;

  /// The strings that it opens for reading, as in fopen("in.txt", "r"), and never for writing.
  [[nodiscard]] std::set<std::string> files_read() const;

  /// Whether it reads values from standard input. A pause, such as a lone getchar(), reads none.
  [[nodiscard]] bool reads_values() const;

  [[nodiscard]] bool takes_arguments() const;

  /// Whether a test of argc, such as `if (argc < 3) return 1;`, turns this many arguments away.
  [[nodiscard]] bool turns_away(int arguments) const;

  /// Whether it reads an argument beyond this many, and never looks at argc.
  [[nodiscard]] bool reads_beyond(int arguments) const;

  enum class LastReturn {
    deliberate,  ///< Zero, a test's outcome, or nothing.
    always_one,
    any_value,  ///< Such as `return total;`.
    none        ///< It is `void main`.
  };

  /// What main's last statement gives as the exit status.
  [[nodiscard]] LastReturn last_return() const;

 private:
  using Place = std::ptrdiff_t;

  [[nodiscard]] const std::string& word(Place at) const { return tokens_[at].text; }
  [[nodiscard]] Place end_of_statement(Place at) const;
  [[nodiscard]] Place end_of_block(Place at) const;
  [[nodiscard]] bool has_between(Place begin, Place end,
                                 std::initializer_list<std::string_view> parts) const;
  [[nodiscard]] std::string name_of_parameter(std::size_t index) const;
  [[nodiscard]] bool is_input_at(Place at) const;
  [[nodiscard]] std::optional<bool> test_of_count(Place at, int count) const;
  [[nodiscard]] std::string string_at(Place at) const;

  Tokens tokens_;
  Place main_ = -1;      ///< The ( of its definition.
  Place main_end_ = -1;  ///< The } of its body.
};

}  // namespace speedlab
