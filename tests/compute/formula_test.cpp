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
  EXPECT_EQ(Formula(" n * 3 * n ").text(), "n*3*n");
  EXPECT_EQ(Formula("-n").whole_at(input), -1000);
  EXPECT_EQ(Formula("n+1").whole_at(input), 1001);
  EXPECT_EQ(Formula("2.5").at(input), 2.5);
  EXPECT_EQ(Formula("target").whole_at(input), INT64_MIN);
}

TEST(Formula, IsAnyArithmeticAndIsRoundedDownOnlyAtItsEnd) {
  const Input input{7, {{"n", "5"}, {"omega", "1.85"}}};
  const auto whole = [&](const char* text) { return Formula(text, "k").whole_at(input); };
  EXPECT_EQ(whole("(k+2) * (n+2)"), 63);
  EXPECT_EQ(whole("k/2"), 3);
  EXPECT_EQ(whole("k/3*3"), 7);
  EXPECT_EQ(whole("floor (k/3)*3"), 6);
  EXPECT_EQ(whole("2^k"), 128);
  EXPECT_EQ(whole("min(k, n) + k%4 + log2(2^k) + ceil(omega)"), 17);
  EXPECT_EQ(Formula("omega", "k").at(input), 1.85);
  EXPECT_EQ(Formula("k*(n+1)*3", "k").row_length_at(input), 18);
  EXPECT_EQ(Formula("k*n+1", "k").row_length_at(input), 0);
}

TEST(Formula, RefusesAllElse) {
  for (const char* text : {"", "n*", "*n", "n n", "(n", "n=3", "1,5", "n[0]", "root(n)"}) {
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
