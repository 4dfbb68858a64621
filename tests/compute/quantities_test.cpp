#include "compute/base/quantities.hpp"

#include <gtest/gtest.h>

#include "compute/formats/table.hpp"

namespace speedlab::testing {
namespace {

TEST(Quantities, Counts) {
  EXPECT_EQ(group_digits(-112'580'760), "−112,580,760");
  EXPECT_EQ(group_digits(999), "999");
  EXPECT_EQ(group_digits("course"), "course");
  EXPECT_EQ(format_count(2'500'000), "2.5 million");
  EXPECT_EQ(format_count(1'234'567), "1,234,567");
  EXPECT_EQ(count_of(1, "core"), "1 core");
  EXPECT_EQ(count_of(1024, "core"), "1,024 cores");
}

TEST(Quantities, TimesKeepThreeDigitsWhenRoundingCarries) {
  EXPECT_EQ(format_duration(Seconds(0.0017)), "1.70 ms");
  EXPECT_EQ(format_duration(Seconds(0.009996)), "10.0 ms");
  EXPECT_EQ(format_duration(Seconds(0.9996)), "1.00 s");
  EXPECT_EQ(format_round_duration(Seconds(10)), "10 s");
  EXPECT_EQ(format_estimate(Seconds(12'600)), "about 3.5 hours");
}

TEST(Quantities, RatiosSharesAndBytes) {
  EXPECT_EQ(format_ratio(7.43), "7.4×");
  EXPECT_EQ(format_ratio(1.04), "1.04×");
  EXPECT_EQ(format_ratio(12'345), "12,300×");
  EXPECT_EQ(format_percent(0.004), "0.4%");
  EXPECT_EQ(format_percent(0.741), "74%");
  EXPECT_EQ(format_bytes(768), "768 bytes");
  EXPECT_EQ(format_bytes(12'000'000), "11.4 MiB");
}

TEST(TextTable, PadsByLettersAndNotByBytes) {
  const Table table{{{"Time", Align::right}, {"Check"}}, {{"1 µs", "ok"}, {"10 ms", ""}}};
  EXPECT_EQ(to_text(table), " Time  Check\n 1 µs  ok\n10 ms\n");
}

}  // namespace
}  // namespace speedlab::testing
