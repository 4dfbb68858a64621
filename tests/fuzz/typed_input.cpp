// Any text gives values within the allowed range, or an InputError. The first byte picks the
// parser.
#include <cstdint>
#include <cstdlib>
#include <limits>

#include "compute/base/errors.hpp"
#include "compute/formats/typed_list.hpp"
#include "compute/formats/typed_number.hpp"

namespace speedlab {
namespace {

void require(bool holds) {
  if (!holds) std::abort();
}

void check_integers(std::string_view typed, const IntegerRules& rules) {
  for (const std::int64_t value : parse_integers(typed, rules)) {
    require(value >= rules.least && value <= rules.most);
  }
}

void check_parser(int parser, std::string_view typed) {
  using Wide = std::numeric_limits<std::int64_t>;
  if (parser == 0) {
    check_integers(typed, {Wide::min(), Wide::max()});
  } else if (parser == 1) {
    check_integers(typed, {1, 65'536, Commas::group, true});
  } else if (parser == 2) {
    check_integers(typed, {1, 1024, Commas::separate});
  } else if (parser == 3) {
    for (const Block& block : parse_blocks(typed)) {
      require(block.columns >= 1 && block.rows >= 1 && block.threads() <= Block::most_threads);
    }
  } else {
    const double seconds = parse_seconds(typed).count();
    require(seconds >= 0 && seconds <= 1e6);
  }
}

}  // namespace
}  // namespace speedlab

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer looks this name up.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size == 0) return 0;
  try {
    speedlab::check_parser(data[0] % 5, {reinterpret_cast<const char*>(data + 1), size - 1});
  } catch (const speedlab::InputError&) {
    return 0;
  }
  return 0;
}
