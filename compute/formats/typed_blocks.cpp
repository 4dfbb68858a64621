#include <fmt/format.h>

#include <algorithm>

#include "compute/base/errors.hpp"
#include "compute/base/quantities.hpp"
#include "compute/formats/list_items.hpp"
#include "compute/formats/typed_list.hpp"
#include "compute/formats/typed_number.hpp"
#include "compute/formats/typed_text.hpp"

namespace speedlab {
namespace {

Block read_block(const std::string& text) {
  const auto refuse = [&](const std::string& cause) {
    return InputError(
        fmt::format("A block holds at least 1 and at most 1,024 threads, {}.", cause));
  };
  if (const auto advice = advice_on_range(text)) {
    throw InputError(fmt::format("{} {}.", in_quotes(text), *advice));
  }
  const std::vector<std::string> sides = split_at(text, "x");
  const Reading columns = read_integer(sides.front());
  const Reading rows = sides.size() == 2 ? read_integer(sides.back()) : Reading{1, ""};
  if (sides.size() > 2 || !columns || !rows) {
    throw refuse(fmt::format("typed as 256 or 16x16; {} is neither", in_quotes(text)));
  }
  std::int64_t threads = 0;
  if (sides.size() == 2 && columns.value > 0 && rows.value > 0 &&
      !__builtin_mul_overflow(columns.value, rows.value, &threads) &&
      threads > Block::most_threads) {
    throw refuse(fmt::format("and {}×{} is {}", columns.value, rows.value, group_digits(threads)));
  }
  if (std::min(columns.value, rows.value) < 1 ||
      std::max(columns.value, rows.value) > Block::most_threads) {
    throw refuse("not " + in_quotes(text));
  }
  return {static_cast<int>(columns.value), static_cast<int>(rows.value), sides.size() == 2};
}

std::vector<std::string> block_items(std::string_view plain) {
  std::vector<std::string> items;
  for (const std::string& chunk : items_of(plain, ",")) {
    const std::size_t first = items.size();
    for (const std::string& item : spaced_items(chunk)) {
      if (items.size() > first && item.size() > 1 && item.front() == '0') {
        items.back() += " " + item;  // 1 024
      } else {
        items.push_back(item);
      }
    }
  }
  return items;
}

/// CUDA code has dim3(16, 16) or dim3(16, 16, 1), and nobody lists one block twice.
void ask_about_shape(std::string_view plain, const std::vector<std::string>& items, Doubts doubts) {
  const bool is_pair = items.size() == 2 || (items.size() == 3 && items[2] == "1");
  if (!is_pair || items[0] != items[1]) return;
  const Reading side = read_integer(items[0]);
  if (!side || side.value < 2 || side.value > Block::most_threads / side.value) return;
  ask_which(
      doubts,
      fmt::format(
          "{0} lists one block twice. Type {1}x{1} for a square block, or {1} for {1} threads.",
          in_quotes(plain), side.value),
      fmt::format("{} threads", side.value));
}

}  // namespace

std::vector<Block> parse_blocks(std::string_view typed, Doubts doubts) {
  const std::string plain = plain_list(typed);
  const std::vector<std::string> items = block_items(plain);
  ask_about_shape(plain, items, doubts);
  std::vector<Block> blocks;
  for (const std::string& item : items) {
    if (item.size() > 1 && item.front() == '0') {
      throw InputError(in_quotes(item) + " starts with a zero. Commas separate blocks: type 1024.");
    }
    const std::vector<std::string> ends = split_at(item, "..");
    const Block last = read_block(ends.back());
    Block block = read_block(ends.front());
    if (ends.size() > 2 || block.shaped != last.shaped || block.threads() > last.threads()) {
      throw InputError(in_quotes(item) + " is not a range such as 32..1024 or 4x4..32x32.");
    }
    while (block.threads() < last.threads()) {
      blocks.push_back(block);
      block.columns *= 2;
      if (block.shaped) block.rows *= 2;
    }
    blocks.push_back(last);
  }
  if (blocks.empty())
    throw InputError("Nothing was entered. Enter 1 to 1,024 threads, such as 256.");
  return without_repeats(std::move(blocks));
}

}  // namespace speedlab
