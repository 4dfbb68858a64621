#pragma once

#include <string>
#include <string_view>

namespace speedlab {

/// UTF-8 text with a space for each control character, which a terminal would obey.
inline std::string one_line(std::string_view text) {
  std::string line;
  line.reserve(text.size());
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    // U+0080 to U+009F are controls too, and take two bytes.
    if (byte >= 0x80 && byte <= 0x9F && line.ends_with('\xC2')) {
      line.back() = ' ';
    } else {
      line += byte < 0x20 || byte == 0x7F ? ' ' : letter;
    }
  }
  return line;
}

}  // namespace speedlab
