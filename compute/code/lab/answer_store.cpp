#include "compute/code/lab/answer_store.hpp"

#include <array>
#include <bit>
#include <cstring>

#include "compute/base/digest.hpp"
#include "compute/base/errors.hpp"

namespace speedlab {
namespace {

/// After it, each entry has its key and its length, in 8 bytes each, and then its bytes.
constexpr std::string_view answers_heading = "Speedlab answers 1\n";

Digest digest_of_numbers(const Slots& slots) {
  Digest digest;
  for (const Slot& slot : slots) {
    digest.add_word(static_cast<std::uint64_t>(slot.value.integer));
    if (!slot.parameter->is_buffer())
      digest.add_word(std::bit_cast<std::uint32_t>(static_cast<float>(slot.value.real)));
    if (slot.parameter->type == type_of<double> && !slot.parameter->is_buffer())
      digest.add_word(std::bit_cast<std::uint64_t>(slot.value.real));
  }
  return digest;
}

std::size_t bytes_on_side(const Slots& slots, AnswerStore::Side side) {
  std::size_t bytes = 0;
  for (const Slot& slot : slots) bytes += (slot.*side).size();
  return bytes;
}

}  // namespace

std::uint64_t AnswerStore::key_of_inputs(const Slots& slots) {
  Digest digest = digest_of_numbers(slots);
  for (const Slot& slot : slots) digest.add(slot.input);
  return digest.value();
}

std::uint64_t AnswerStore::key_of_seed(const Slots& slots, std::uint32_t seed) {
  Digest digest = digest_of_numbers(slots);
  digest.add_word(seed);
  return digest.value();
}

void AnswerStore::open(std::string_view file) {
  const auto refuse = [] {
    throw InputError("The lab's answers.bin is damaged or from a newer Speedlab. Fetch it again.");
  };
  if (!file.starts_with(answers_heading)) refuse();
  for (file.remove_prefix(answers_heading.size()); !file.empty();) {
    std::array<std::uint64_t, 2> head{};
    if (file.size() < sizeof head) refuse();
    std::memcpy(head.data(), file.data(), sizeof head);
    const auto [key, bytes] = head;
    if (bytes > file.size() - sizeof head) refuse();
    entries_[key] = file.substr(sizeof head, bytes);
    file.remove_prefix(sizeof head + bytes);
  }
}

bool AnswerStore::recall(std::uint64_t key, const Slots& slots, Side side) const {
  const std::scoped_lock lock(mutex_);
  const auto found = entries_.find(key);
  if (found == entries_.end() || found->second.size() != bytes_on_side(slots, side)) return false;
  std::size_t at = 0;
  for (const Slot& slot : slots)
    at += found->second.copy(reinterpret_cast<char*>((slot.*side).data()), (slot.*side).size(), at);
  return true;
}

void AnswerStore::keep(std::uint64_t key, const Slots& slots, Side side) {
  const std::scoped_lock lock(mutex_);
  if (entries_.contains(key)) return;
  if (bytes_ + bytes_on_side(slots, side) > most_bytes) {
    has_overflowed_ = true;
    return;
  }
  std::string& bytes = kept_[key];
  for (const Slot& slot : slots)
    bytes.append(reinterpret_cast<const char*>((slot.*side).data()), (slot.*side).size());
  entries_[key] = bytes;
  bytes_ += bytes.size();
}

std::string AnswerStore::file() const {
  const std::scoped_lock lock(mutex_);
  std::string file(answers_heading);
  for (const auto& [key, bytes] : entries_) {
    const std::array<std::uint64_t, 2> head{key, bytes.size()};
    file.append(reinterpret_cast<const char*>(head.data()), sizeof head).append(bytes);
  }
  return file;
}

}  // namespace speedlab
