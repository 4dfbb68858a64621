// Checked access to JSON from a file that anyone may have edited. All errors are InputErrors.
#pragma once

#include <nlohmann/json.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "compute/formats/json_text.hpp"

namespace speedlab {

/// A value that may be absent, and that knows where it stands: "benchmarks[2].size". It points to
/// its parent, so that the path is spelled out only for an error.
class JsonField {
 public:
  explicit JsonField(const nlohmann::json& root) : value_(&root) {}

  /// A null counts as absent.
  explicit operator bool() const { return value_ != nullptr && !value_->is_null(); }

  [[nodiscard]] bool is_object() const { return *this && value_->is_object(); }

  /// The members of an absent object are absent too.
  [[nodiscard]] JsonField operator[](std::string_view key) const&;
  JsonField operator[](std::string_view key) const&& = delete;

  /// A list's length, which is 0 if it is absent.
  [[nodiscard]] std::size_t count(std::size_t most) const;
  [[nodiscard]] JsonField item(std::size_t index) const&;
  [[nodiscard]] JsonField item(std::size_t index) const&& = delete;

  template <class Visit>
  void each(std::size_t most, const Visit& visit) const {
    const std::size_t length = count(most);
    for (std::size_t index = 0; index < length; ++index) visit(item(index));
  }

  [[nodiscard]] double number(double least, double most) const;
  [[nodiscard]] bool flag() const;

  template <std::integral Integer>
  [[nodiscard]] Integer integer(Integer least, Integer most) const {
    return static_cast<Integer>(whole_number(least, most));
  }

  /// On one line and without control characters, and cut after `longest` characters.
  [[nodiscard]] std::string text(int longest = 200) const;

  /// The same, but it keeps its line breaks.
  [[nodiscard]] std::string paragraphs(int longest) const;

  /// A string just as it is, which must not be longer.
  [[nodiscard]] std::string verbatim(std::size_t most_bytes) const;
  /// A number, a string or a list of those, as someone would type it into the form.
  [[nodiscard]] std::string as_typed() const;

  /// An object's keys, of which an absent one has none.
  [[nodiscard]] std::vector<std::string> keys() const;

  // These leave `value` as it is if the field is absent.
  void read(std::string& value, int longest = 200) const {
    if (*this) value = text(longest);
  }
  template <std::integral Integer>
  void read(Integer& value, std::int64_t least, std::int64_t most) const {
    if (*this) value = static_cast<Integer>(whole_number(least, most));
  }

  /// `fault` completes the field's path: "is missing".
  [[noreturn]] void refuse(std::string_view fault) const;
  /// `cause` is a parser's whole message.
  [[noreturn]] void refuse_because(std::string_view cause) const;

 private:
  JsonField(const nlohmann::json* value, const JsonField* parent, std::string_view key,
            std::size_t index)
      : value_(value), parent_(parent), key_(key), index_(index) {}

  [[nodiscard]] const nlohmann::json& present() const;
  [[nodiscard]] std::int64_t whole_number(std::int64_t least, std::int64_t most) const;
  [[nodiscard]] std::string path() const;

  const nlohmann::json* value_;
  const JsonField* parent_ = nullptr;
  std::string_view key_;  ///< Empty for an item of a list.
  std::size_t index_ = 0;
};

/// Refuses a format's version number if it is above `newest`.
void require_format(const JsonField& version, int newest);

}  // namespace speedlab
