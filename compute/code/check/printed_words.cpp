#include "compute/code/check/printed_words.hpp"

#include <algorithm>
#include <vector>

#include "compute/base/one_line.hpp"
#include "compute/formats/code_text.hpp"

namespace speedlab {
namespace {

using Phrases = std::initializer_list<std::string_view>;

/// A line as its words and numbers, in lower case. "Can't" is the one word "cant".
class SpokenLine {
 public:
  explicit SpokenLine(std::string_view line) {
    for (std::size_t at = 0; at < line.size(); ++at) {
      const auto letter = static_cast<unsigned char>(line[at]);
      const bool is_point =
          letter == '.' && at + 1 < line.size() && std::isdigit(line[at + 1] & 0x7F) != 0;
      if (std::isalnum(letter) != 0 || letter == '_' || is_point) {
        text_ += static_cast<char>(std::tolower(letter));
      } else if (letter != '\'' && !text_.ends_with(' ')) {
        text_ += ' ';
      }
    }
    if (!text_.ends_with(' ')) text_ += ' ';
    for (std::size_t at = 1; at < text_.size(); at = text_.find(' ', at) + 1)
      words_.push_back(text_.substr(at, text_.find(' ', at) - at));
  }

  [[nodiscard]] bool says(Phrases phrases) const {
    return std::ranges::any_of(phrases, [&](std::string_view phrase) {
      return text_.find(" " + std::string(phrase) + " ") != std::string::npos;
    });
  }

  [[nodiscard]] bool says_success() const {
    return says(
        {"pass", "passed", "success", "successful", "successfully", "correct", "match", "ok"});
  }

  [[nodiscard]] bool says_failure() const {
    if (says({"not match", "dont match", "doesnt match", "not correct", "not pass", "not passed"}))
      return true;
    if (says({"pass fail", "if", "expected to", "should", "checking for"}))
      return false;  // It explains a test.
    for (std::ptrdiff_t at = 0; at < std::ssize(words_); ++at) {
      const bool is_verdict = is(at, {"fail", "failed", "fails", "failure", "failures", "mismatch",
                                      "mismatches", "mismatched", "incorrect", "wrong"});
      if (is_verdict && !is_denied(at) && !is_zero(count_of(at))) return true;
      if (is(at, {"errors"}) && is_count(count_of(at)) && !is_zero(count_of(at))) return true;
    }
    return false;
  }

 private:
  [[nodiscard]] std::string_view word(std::ptrdiff_t at) const {
    return at >= 0 && at < std::ssize(words_) ? std::string_view(words_[at]) : "";
  }

  [[nodiscard]] bool is(std::ptrdiff_t at, Phrases words) const {
    return std::ranges::count(words, word(at)) > 0;
  }

  static bool is_count(std::string_view text) {
    return !text.empty() && text.find_first_not_of("0123456789") == std::string::npos;
  }

  static bool is_zero(std::string_view text) {
    return !text.empty() && text.find_first_not_of("0.") == std::string::npos;
  }

  [[nodiscard]] bool is_denied(std::ptrdiff_t at) const {
    const auto denies = [&](std::ptrdiff_t other) {
      return is(other, {"no", "not", "none", "nothing", "never", "zero", "without"});
    };
    return denies(at - 1) || denies(at - 2) || is(at + 1, {"no", "none", "false"});
  }

  /// The number that counts the word there: "errors found: 3", "0 tests failed", "0 of 8 wrong".
  /// Those in "test 0 failed" and "mismatch at 0" count nothing.
  [[nodiscard]] std::string_view count_of(std::ptrdiff_t at) const {
    if (const std::string_view before = count_before(at); !before.empty()) return before;
    for (std::ptrdiff_t after = at + 1; after <= at + 3; ++after) {
      if (is(after, {"at", "in", "on", "for", "index", "with", "after", "out", "of"})) break;
      if (is_count(word(after)) || is_zero(word(after))) return word(after);
    }
    return "";
  }

  [[nodiscard]] std::string_view count_before(std::ptrdiff_t at) const {
    // In "size 64 errors 0", each number follows its label.
    const bool has_labels = !is_count(word(0)) && (is_zero(word(at + 1)) || is_zero(word(at + 2)));
    for (std::ptrdiff_t before = at - 1; before >= at - 2 && !has_labels; --before) {
      if (!is_count(word(before)) && !is_zero(word(before))) continue;
      if (is(before - 1, {"test", "case", "kernel", "run", "step", "element", "device"})) break;
      if (is(before - 1, {"of"})) return word(before - (is(before - 2, {"out"}) ? 3 : 2));
      if (is_zero(word(before - 1))) return word(before - 1);  // "0/8 wrong".
      return before == at - 1 || is(at - 1, {"tests", "cases", "elements", "values"}) ? word(before)
                                                                                      : "";
    }
    return "";
  }

  std::string text_ = " ";
  std::vector<std::string> words_;
};

template <class Test>
std::optional<std::string> first_line_that(std::string_view output, const Test& test) {
  constexpr std::size_t longest = 200;
  for (std::size_t begin = 0; begin < output.size();) {
    const std::size_t end = std::min(output.find('\n', begin), output.size());
    // A verdict often follows a long row of numbers.
    const std::size_t length = std::min(end - begin, longest);
    const std::string_view line = output.substr(end - length, length);
    if (test(SpokenLine(line))) return one_line(as_utf8(std::string(line)));
    begin = end + 1;
  }
  return std::nullopt;
}

std::string_view last_lines(std::string_view output) {
  constexpr int few = 3;
  std::size_t begin = output.size();
  for (int line = 0; line < few && begin != std::string::npos; ++line)
    begin = output.rfind('\n', output.find_last_not_of(" \r\n", begin));
  return output.substr(begin + 1);
}

}  // namespace

std::optional<std::string> line_of_failure(std::string_view output) {
  return first_line_that(output, [](const SpokenLine& line) { return line.says_failure(); });
}

bool ends_with_success(std::string_view output) {
  const std::string_view end = last_lines(output);
  return first_line_that(end, [](const SpokenLine& line) { return line.says_success(); }) &&
         !first_line_that(end, [](const SpokenLine& line) { return line.says({"error"}); });
}

std::optional<std::string> line_of_missing_file(std::string_view output) {
  return first_line_that(last_lines(output), [](const SpokenLine& line) {
    if (line.says({"no such file"})) return true;
    const bool is_unable = line.says({"cannot", "cant", "couldnt", "not", "doesnt", "unable",
                                      "failed", "failure", "error", "missing"});
    return is_unable &&
           (line.says({"open", "opening", "opened", "fopen"}) ||
            (line.says({"file", "image", "input"}) &&
             line.says({"read", "reading", "load", "loading", "find", "found", "exist"})));
  });
}

std::optional<std::string> line_of_wanted_ranks(std::string_view output) {
  return first_line_that(output, [](const SpokenLine& line) {
    return line.says({"processes", "processors", "procs", "ranks", "tasks", "np", "world size"}) &&
           line.says({"must", "need", "needs", "require", "requires", "required", "at least",
                      "exactly", "only", "meant", "assuming", "please", "divisible"});
  });
}

bool tells_usage(std::string_view output) {
  const auto is_usage = [](const SpokenLine& line) {
    const bool names_resource = line.says({"memory", "cpu", "gpu", "register"});
    return (line.says({"usage", "syntax"}) && !names_resource) ||
           line.says({"arguments", "command line", "please specify", "please provide"});
  };
  return first_line_that(output, is_usage).has_value();
}

}  // namespace speedlab
