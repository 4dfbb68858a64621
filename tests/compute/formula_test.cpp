#include "compute/model/formula.hpp"

#include <gtest/gtest.h>

#include <optional>
#include <random>
#include <string>

#include "compute/base/errors.hpp"

namespace speedlab::testing {
namespace {

TEST(Formula, IsAProductWithTheSizeOrAnOption) {
  const Input input{1000, {{"target", "-9223372036854775808"}}};
  EXPECT_EQ(Formula("3*n*n").whole_at(input), 3'000'000);
  EXPECT_EQ(Formula(" n * 3 * n ").text(), "3*n*n");
  EXPECT_EQ(Formula("-n").whole_at(input), -1000);
  EXPECT_EQ(Formula("n+1").whole_at(input), 1001);
  EXPECT_EQ(Formula("2.5").at(input), 2.5);
  EXPECT_EQ(Formula("target").whole_at(input), INT64_MIN);
}

TEST(Formula, RefusesAllElse) {
  for (const char* text : {"", "n*", "*n", "n n", "n^2", "(n)", "n+n", "n+1.5", "1e99", "n/2"}) {
    EXPECT_THROW(Formula{text}, InputError) << text;
  }
}

TEST(Formula, AnyTextIsRefusedOrSurvivesBeingWritten) {
  constexpr std::string_view letters = "nn**  01239.e-+_x(";
  std::mt19937 random(10);
  int accepted = 0;
  for (int round = 0; round < 20'000; ++round) {
    std::string text(1 + random() % 7, ' ');
    for (char& letter : text) letter = letters[random() % letters.size()];
    std::optional<Formula> formula;
    try {
      formula.emplace(text);
    } catch (const InputError&) {
      continue;
    }
    ++accepted;
    ASSERT_EQ(Formula(formula->text()), formula) << text;
  }
  EXPECT_GT(accepted, 1000);
}

}  // namespace
}  // namespace speedlab::testing
