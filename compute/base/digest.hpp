#pragma once

#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>

namespace speedlab {

/// A quick hash that tells data apart, and is no defence against forgery. Stored files hold its
/// values, so unlike std::hash it must never change.
class Digest {
 public:
  void add_word(std::uint64_t word) {
    value_ = (value_ ^ word) * 0x9E3779B97F4A7C15U;
    value_ ^= value_ >> 29;
  }

  void add(std::span<const std::byte> bytes) {
    add_word(bytes.size());
    for (; bytes.size() >= 8; bytes = bytes.subspan(8)) {
      std::uint64_t word = 0;
      std::memcpy(&word, bytes.data(), 8);
      add_word(word);
    }
    for (const std::byte byte : bytes) add_word(std::to_integer<std::uint64_t>(byte));
  }

  void add(std::string_view text) { add(std::as_bytes(std::span(text))); }

  [[nodiscard]] std::uint64_t value() const { return value_; }

 private:
  std::uint64_t value_ = 1;
};

}  // namespace speedlab
