#include <cxxabi.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <memory>

#include "compute/base/one_line.hpp"
#include "compute/base/quantities.hpp"
#include "compute/code/check/cuda_tokens.hpp"
#include "compute/code/check/note_words.hpp"
#include "compute/formats/code_text.hpp"

namespace speedlab {
namespace {

/// Without the function or namespace that it is in.
std::string variable_name(const std::string& symbol) {
  const std::unique_ptr<char, void (*)(void*)> plain(
      symbol.starts_with("_Z") ? abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr)
                               : nullptr,
      std::free);
  const std::string whole = plain ? plain.get() : symbol;
  return one_line(as_utf8(whole.substr(whole.rfind(':') + 1)));
}

/// From a line with one name, such as `cudaMalloc(&d_a, bytes);` or `d_a = to_gpu(a);`.
/// Any other gives nothing, since a wrong name is worse than none.
std::string name_allocated_at(const std::string& code, int line) {
  const Tokens tokens(code);
  std::set<std::string> addressed;
  std::set<std::string> assigned;
  int statements = 0;
  for (std::ptrdiff_t at = 0; at < tokens.size(); ++at) {
    if (tokens[at].line != line) continue;
    if (tokens.spell(at, ";") && tokens[at - 1].text == ")") ++statements;
    if (tokens[at].is_word() && tokens.spell(at + 1, "=")) assigned.insert(tokens[at].text);
    const bool is_argument = tokens.spell(at - 1, "(&") || tokens.spell(at - 1, ")&");
    if (is_argument && tokens[at + 1].is_word())
      addressed.insert(tokens[at + 1].text +
                       (tokens.spell(at + 2, ".") ? "." + tokens[at + 3].text : ""));
  }
  if (addressed.size() == 1 && statements <= 1)
    return *addressed.begin();  // `error =` is no array.
  if (addressed.size() + assigned.size() != 1 || (statements > 1 && addressed.empty())) return "";
  return *(addressed.empty() ? assigned : addressed).begin();
}

/// Whether the function round this line makes one allocation and launches nothing.
bool is_in_allocating_helper(const std::string& code, int line) {
  const Tokens tokens(code);
  for (std::ptrdiff_t open = 0; open < tokens.size() && tokens[open].line <= line; ++open) {
    if (!tokens.spell(open - 1, "){")) continue;
    const std::ptrdiff_t close = tokens.partner_of(open);
    if (tokens[close].line < line) continue;
    int allocations = 0;
    for (std::ptrdiff_t at = open; at < close; ++at) {
      const std::string& word = tokens[at].text;
      allocations += word.starts_with("cudaMalloc") || word == "cudaHostAlloc" ? 1 : 0;
      if (tokens.spell(at, "<<<")) return false;
    }
    return allocations == 1;
  }
  return false;
}

/// Empty if the file gives it several.
std::string dynamic_shared_name(const std::string& code) {
  const Tokens tokens(code);
  std::set<std::string> names;
  bool is_shared = false;
  for (std::ptrdiff_t at = 0; at < tokens.size(); ++at) {
    is_shared = tokens[at].text == "__shared__" || (is_shared && !tokens.spell(at, ";"));
    if (is_shared && tokens.spell(at + 1, "[]")) names.insert(tokens[at].text);
  }
  return names.size() == 1 ? *names.begin() : "";
}

}  // namespace

Diagnostic NoteContext::place_of(const worker::Stack& stack) const {
  const auto found = lines.innermost(stack.frames);
  return found ? found->place : Diagnostic();
}

std::string NoteContext::name_of(const worker::Array& array) const {
  if (workload != nullptr && array.parameter >= 0 &&
      array.parameter < std::ssize(workload->parameters)) {
    return workload->parameters[array.parameter].name;
  }
  if (array.symbol[0] != '\0')
    return variable_name({array.symbol, strnlen(array.symbol, sizeof array.symbol)});
  if (array.space == worker::Space::shared) {
    const std::string name = dynamic_shared_name(file.source);
    return name.empty() ? "the extern __shared__ array" : name;
  }
  // A helper makes many arrays under one name, so only its caller can tell them apart.
  const auto code_at = [&](const Diagnostic& place) -> const std::string& {
    const auto header = file.headers.find(place.header);
    return header == file.headers.end() ? file.source : header->second;
  };
  Diagnostic place = place_of(array.allocation);
  const auto caller = lines.innermost(array.allocation.frames, 1);
  if (caller && is_in_allocating_helper(code_at(place), place.line)) place = caller->place;
  std::string name = name_allocated_at(code_at(place), place.line);
  if (!name.empty()) return name;
  const std::string& home = place.header.empty() ? file.name : place.header;
  return fmt::format("an array from line {}{}", place.line,
                     file.headers.empty() ? "" : " of " + home);
}

std::string NoteContext::cell_of(const worker::Observation& note) const {
  const worker::Array& array = note.array;
  std::string name = array.space == worker::Space::none ? "" : name_of(array);
  const Index width = std::max<Index>(note.width, 1);
  const bool is_variable = array.symbol[0] != '\0';
  const bool is_named = name.find(' ') == std::string::npos;
  if (is_variable && array.shape.strides[0] > 0) {
    Index rest = note.offset;
    for (const Index stride : array.shape.strides) {
      if (stride <= 0) break;
      name += fmt::format("[{}]", rest / stride);
      rest %= stride;
    }
    return name;
  }
  if (array.bytes == width && note.offset == 0) return (is_variable || !is_named ? "" : "*") + name;
  if (is_variable || !is_named)
    return fmt::format("item {} of {}", group_digits(note.offset / width), name);
  return fmt::format("{}[{}]", name, note.offset / width);
}

WarpAccess NoteContext::warp_of(const worker::Observation& note) const {
  const int dimensions = std::clamp(note.dimensions[0], 1, 3);
  const std::string block =
      fmt::format("{}", fmt::join(note.actor.block, note.actor.block + dimensions, ", "));
  WarpAccess warp{name_of(note.array),
                  note.array.space == worker::Space::shared,
                  note.actor.act != worker::Act::read,
                  static_cast<int>(std::clamp<Index>(note.width, 1, 16)),
                  dimensions == 1 ? block : "(" + block + ")",
                  note.actor.rank / worker::warp_lanes * worker::warp_lanes,
                  {}};
  for (int axis = 0; note.dimensions[1] > 1 && axis < std::min(note.dimensions[1], 3); ++axis)
    warp.block_size.push_back(std::clamp(note.block_size[axis], 1, Block::most_threads));
  for (int lane = 0; lane < worker::warp_lanes; ++lane) {
    warp.offsets.push_back((note.lanes >> lane & 1) != 0 ? std::optional<Index>(note.offsets[lane])
                                                         : std::nullopt);
  }
  return warp;
}

}  // namespace speedlab
