// Other people's code, as data. Holding it runs nothing.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "compute/model/backend.hpp"

namespace speedlab {

/// The level of every result of such a file.
inline constexpr const char* code_level = "code";

/// A file with a function `solve`, and all that compiling it takes. Its text is UTF-8 with LF.
struct CodeFile {
  static constexpr std::size_t most_mib = 4;  ///< With its headers.
  static constexpr std::size_t most_headers = 500;

  std::string name;  ///< Without a folder. Its ending says the language.
  Backend backend = Backend::serial;
  bool takes_block = false;  ///< Its `solve` has a last `dim3`.
  std::string source{};
  /// The other files that it needs, by their paths from the project's folder.
  std::map<std::string, std::string> headers{};
  std::vector<std::string> flags{};  ///< The user's, after Speedlab's own.
  int attempt = 0;       ///< From 1 for an earlier text, which a report shows and no plan runs.
  std::string folder{};  ///< Its own, from the project's: "src/", or empty where they are one.
  std::set<std::string> linked{};  ///< Those of `headers` that are compiled apart, and linked.
  int submission = 0;  ///< In a marking, from 1: whose it is. Names are unique within each.
  /// The names that it includes in angle brackets, and that are among `headers`.
  std::set<std::string> angled{};
  bool is_reference = false;  ///< A lab's own, which may use the names that the lab forbids.
  bool is_hybrid = false;     ///< MPI code that also has OpenMP directives.

  [[nodiscard]] std::size_t bytes() const {
    std::size_t sum = source.size();
    for (const auto& [path, text] : headers) sum += text.size();
    return sum;
  }

  bool operator==(const CodeFile&) const = default;
};

enum class Severity { error, warning };

/// What the compiler or a crash says about a place in the code.
struct Diagnostic {
  Severity severity = Severity::error;
  std::string message;
  int line = 0;  ///< From 1, like the column; 0 where it is not known.
  int column = 0;
  std::string header{};  ///< Empty for the file itself.

  bool operator==(const Diagnostic&) const = default;
};

}  // namespace speedlab
