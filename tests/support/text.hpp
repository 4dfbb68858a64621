#pragma once

#include <gtest/gtest.h>

#include <string>

namespace speedlab::testing {

inline ::testing::AssertionResult contains(const std::string& text, const std::string& part) {
  const bool found = text.find(part) != std::string::npos;
  return ::testing::AssertionResult(found)
         << '"' << text << (found ? "\" contains \"" : "\" lacks \"") << part << '"';
}

/// The message of the `Error` that `action` throws.
template <class Error, class Action>
std::string message_of(const Action& action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "(nothing was thrown)";
}

}  // namespace speedlab::testing
