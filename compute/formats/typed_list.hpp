// Lists as people type them. Errors are InputErrors that give the cause and the allowed range;
// the caller adds the field's name.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "compute/model/block.hpp"

namespace speedlab {

/// What a comma with no space after it means.
enum class Commas {
  separate,    ///< 8,192 is two values.
  group,       ///< 8,192 is one value, if that is allowed. For a field that usually holds one.
  may_be_both  ///< 8,192 is refused if both readings are allowed.
};

/// Text such as 16 128, 100² or the block 16,16 may mean two things, and is refused with a
/// question. A stored lesson must open with nobody there to answer: given this list, the parser
/// takes the literal reading and adds the question to it.
using Doubts = std::vector<std::string>*;

struct IntegerRules {
  std::int64_t least = 1;
  std::int64_t most = 1;
  Commas commas = Commas::may_be_both;
  bool square = false;  ///< 1024x1024 stands for 1024.
};

/// Values and doubling ranges (`A..B`) between commas or spaces, in the order typed, each once.
std::vector<std::int64_t> parse_integers(std::string_view typed, const IntegerRules& rules,
                                         Doubts doubts = nullptr);

/// Exactly one value.
std::int64_t parse_integer(std::string_view typed, std::int64_t least, std::int64_t most);

/// Counts, shapes (`16x16`) and doubling ranges of either.
std::vector<Block> parse_blocks(std::string_view typed, Doubts doubts = nullptr);

/// Names from `known`, in that order, each once.
std::vector<std::string> parse_choices(std::string_view typed,
                                       const std::vector<std::string>& known,
                                       std::string_view kind);

}  // namespace speedlab
