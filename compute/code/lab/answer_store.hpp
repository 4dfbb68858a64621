#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <string>

#include "compute/code/call.hpp"

namespace speedlab {

/// The bytes that a lab's code wrote in earlier calls. It spares the reference a second run, and is
/// the answers.bin of a students' copy. Any thread may call it.
class AnswerStore {
 public:
  /// Which of the buffers an entry holds.
  using Side = std::span<std::byte> Slot::*;

  /// For the outputs of a call, and for the inputs that a `fill` makes of a seed.
  static std::uint64_t key_of_inputs(const Slots& slots);
  static std::uint64_t key_of_seed(const Slots& slots, std::uint32_t seed);

  /// Takes what file() gave, which must outlive it. Throws InputError.
  void open(std::string_view file);

  /// False if there is no such entry.
  bool recall(std::uint64_t key, const Slots& slots, Side side) const;
  /// It does nothing once it holds `most_bytes`.
  void keep(std::uint64_t key, const Slots& slots, Side side);

  [[nodiscard]] bool has_overflowed() const { return has_overflowed_; }
  [[nodiscard]] std::string file() const;

  static constexpr std::size_t most_bytes = std::size_t{256} << 20;

 private:
  mutable std::mutex mutex_;
  std::map<std::uint64_t, std::string_view> entries_;
  std::map<std::uint64_t, std::string> kept_;
  std::size_t bytes_ = 0;
  bool has_overflowed_ = false;
};

}  // namespace speedlab
