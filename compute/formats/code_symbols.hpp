#pragma once

#include <map>
#include <set>
#include <string>

namespace speedlab {

/// What code declares and defines outside its functions, which says what must be linked to it.
/// This reads the text alone: it expands no macro, and takes every branch of an #if.
class Symbols {
 public:
  /// Adds a file's, from its text.
  void read(const std::string& code);

  /// Whether it has the body of this function, outside any namespace or class.
  [[nodiscard]] bool defines(const std::string& function) const;

  /// The functions and variables that are declared and used, but not defined: "add", "Grid::fill".
  [[nodiscard]] std::set<std::string> missing() const;

  /// Whether it defines one of these so that another file can link to it.
  [[nodiscard]] bool provides_any(const std::set<std::string>& names) const;

 private:
  class Reader;

  struct Symbol {
    std::string scope;  ///< The innermost class or namespace.
    std::string name;
    int parameters = 0;

    [[nodiscard]] std::string full_name() const {
      return scope.empty() ? name : scope + "::" + name;
    }
    auto operator<=>(const Symbol&) const = default;
  };

  std::set<Symbol> declared_;
  std::set<Symbol> defined_;
  std::set<std::string> exported_;
  std::map<std::string, int, std::less<>>
      uses_;  ///< How often each name occurs, less its declarations.
};

}  // namespace speedlab
