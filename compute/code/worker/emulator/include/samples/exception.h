// Stands in for the header of this name in NVIDIA's samples.
// Its macros throw the standard exceptions, with the file and the line in their text.
#pragma once

#include <cstdlib>
#include <iostream>
#include <stdexcept>
#include <string>

#define RUNTIME_EXCEPTION(message) \
  Exception<std::runtime_error>::throw_it(__FILE__, __LINE__, message)
#define LOGIC_EXCEPTION(message) Exception<std::logic_error>::throw_it(__FILE__, __LINE__, message)
#define RANGE_EXCEPTION(message) Exception<std::range_error>::throw_it(__FILE__, __LINE__, message)

template <class Standard>
class Exception : public Standard {
 public:
  using Standard::Standard;

  [[noreturn]] static void throw_it(const char* file, int line, const std::string& message = "-") {
    throw Exception(std::string(file) + ":" + std::to_string(line) + ": " + message);
  }
};

template <class Error>
void handleException(const Error& error) {
  std::cerr << error.what() << '\n';
  std::exit(EXIT_FAILURE);
}
