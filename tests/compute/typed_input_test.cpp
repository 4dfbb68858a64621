#include <limits>
#include <random>

#include "compute/base/errors.hpp"
#include "compute/base/quantities.hpp"
#include "compute/formats/plan_text.hpp"
#include "compute/formats/typed_list.hpp"
#include "tests/support/built_in.hpp"
#include "tests/support/text.hpp"

namespace speedlab::testing {
namespace {

using Field = std::optional<std::string> PlanText::*;
using Sizes = std::vector<Index>;

Plan typed(Field field, const std::string& value, const std::string& workload = "prime-count") {
  PlanText text;
  text.workload = workload;
  text.*field = value;
  return parse_plan(text, {});
}

std::string refusal(Field field, const std::string& value,
                    const std::string& workload = "prime-count") {
  return message_of<InputError>([&] { typed(field, value, workload); });
}

Sizes sizes(const std::string& value, const std::string& workload = "prime-count") {
  return typed(&PlanText::sizes, value, workload).sizes;
}

Plan with_option(const std::string& workload, const std::string& name, const std::string& value) {
  PlanText text;
  text.workload = workload;
  text.options[name] = value;
  return parse_plan(text, {});
}

TEST(TypedSize, TenMillionInEverySpelling) {
  for (const char* text : {"10000000", "1e7", "1E7", "10^7", "10M", "10 million", "10 000 000",
                           "10'000'000", "10_000_000", "10,000,000", "10⁷"}) {
    EXPECT_EQ(sizes(text), Sizes{10'000'000}) << text;
  }
}

TEST(TypedSize, PowersSuffixesSquaresAndRanges) {
  EXPECT_EQ(sizes("2^20, 2.5M, 64k"), (Sizes{1'048'576, 2'500'000, 64'000}));
  EXPECT_EQ(sizes("1024x1024", "matrix-add"), Sizes{1024});
  EXPECT_EQ(sizes("3..20"), (Sizes{3, 6, 12, 20}));
  EXPECT_EQ(sizes("4, 2..8"), (Sizes{4, 2, 8}));
}

TEST(TypedSize, CommasAreRefusedOnlyWhereAmbiguous) {
  for (const char* workload : {"prime-count", "matrix-add"}) {
    EXPECT_TRUE(contains(refusal(&PlanText::sizes, "8,192", workload), "8192 for one, or 8, 192"));
    EXPECT_EQ(sizes("4,096", workload), Sizes{4096});
    EXPECT_EQ(sizes("8, 192", workload), (Sizes{8, 192}));
    EXPECT_EQ(parse_sizes("8,192", find_workload(workload), Commas::group), Sizes{8192});
  }
  EXPECT_TRUE(contains(refusal(&PlanText::sizes, "100,200"), "100200 for one, or 100, 200"));
  EXPECT_EQ(sizes("128,256,512", "matrix-add"), (Sizes{128, 256, 512}));
  EXPECT_EQ(parse_threads("8,192"), (std::vector{8, 192}));
  EXPECT_EQ(parse_blocks("8,192"), (std::vector<Block>{{8}, {192}}));
}

TEST(TypedSize, SpacesAreRefusedOnlyWhereAmbiguous) {
  EXPECT_TRUE(
      contains(refusal(&PlanText::sizes, "100 200 400"), "100200400 for one, or 100, 200, 400"));
  EXPECT_TRUE(
      contains(refusal(&PlanText::sizes, "16 128", "matrix-add"), "16128 for one, or 16, 128"));
  EXPECT_THROW(parse_sizes("16 128", find_workload("matrix-add"), Commas::group), InputError);
  EXPECT_THROW(with_option("square-search", "target", "100 400"), InputError);
  EXPECT_EQ(sizes("100 200 400", "matrix-add"), (Sizes{100, 200, 400}));
  EXPECT_EQ(sizes("1 2  4 8"), (Sizes{1, 2, 4, 8}));
  EXPECT_EQ(sizes("1k 2 million 4 .. 8"), (Sizes{1000, 2'000'000, 4, 8}));
  EXPECT_EQ(sizes("1 000, 4 096"), (Sizes{1000, 4096}));
  EXPECT_EQ(sizes("100\t200\r\n400\r\n"), (Sizes{100, 200, 400}));
  EXPECT_EQ(parse_threads("1 2 128"), (std::vector{1, 2, 128}));
  EXPECT_EQ(parse_blocks("32 8 x 4 1 024"), (std::vector<Block>{{32}, {8, 4, true}, {1024}}));
  EXPECT_EQ(parse_runs("1 500"), 1500);
}

TEST(TypedSize, AMatrixSizeSquaredIsAskedAbout) {
  for (const char* text : {"100²", "100^2", "8, 100²"}) {
    EXPECT_TRUE(contains(refusal(&PlanText::sizes, text, "matrix-add"), "Type 100 or 10000."));
  }
  EXPECT_EQ(sizes("1024²", "matrix-add"), Sizes{1024});
  EXPECT_EQ(sizes("2^2..2^4", "matrix-add"), (Sizes{4, 8, 16}));
  EXPECT_EQ(sizes("100²"), Sizes{10'000});
}

TEST(TypedPlan, ARangeWithADashGetsItsSpelling) {
  for (const char* text : {"1-8", "1 – 8", "1 to 8", "1:8", "16, 1-8"}) {
    EXPECT_TRUE(contains(refusal(&PlanText::threads, text), "Type 1..8")) << text;
  }
  EXPECT_TRUE(contains(refusal(&PlanText::blocks, "4x4-32x32"), "Type 4x4..32x32"));
}

TEST(TypedBlock, OneSideTwiceIsAskedAbout) {
  for (const char* text : {"16,16", "16, 16", "16 16", "16,16,1"}) {
    EXPECT_TRUE(contains(refusal(&PlanText::blocks, text), "Type 16x16")) << text;
  }
  EXPECT_EQ(parse_blocks("16,32"), (std::vector<Block>{{16}, {32}}));
}

TEST(TypedPlan, TimeLimitInWords) {
  const std::map<std::string, double> seconds{
      {"2 mins", 120}, {"30 secs", 30}, {"1 hour", 3600}, {"No limit", 0}, {"unlimited", 0}};
  for (const auto& [text, value] : seconds) {
    EXPECT_EQ(typed(&PlanText::time_limit, text).time_limit.count(), value) << text;
  }
  EXPECT_TRUE(contains(refusal(&PlanText::time_limit, "1:30"), "as 90 or 1.5 min"));
}

TEST(TypedProperty, AListWithSpacesIsItselfOrAQuestion) {
  std::mt19937 random(4);
  for (int trial = 0; trial < 500; ++trial) {
    Sizes values;
    std::string text;
    for (int count = 0; count < 2 + trial % 3; ++count) {
      values.push_back((values.empty() ? 1 : values.back() + 1) +
                       static_cast<Index>(random() % 500));
      text += std::to_string(values.back()) + " ";
    }
    try {
      EXPECT_EQ(sizes(text), values) << text;
    } catch (const InputError& error) {
      EXPECT_TRUE(contains(error.what(), "one number or several"));
    }
  }
}

TEST(TypedSize, RefusalNamesTheFieldTheCauseAndTheRange) {
  const std::map<std::string, std::string> causes{
      {"1.000", "ambiguous"}, {"1.5", "not a whole number"}, {"0", "too small"},
      {"-5", "too small"},    {"abc", "not a number"},       {"1e30", "too large"},
      {"8..2", "backwards"},  {"1024x512", "not square"},    {"", "Nothing"},
      {"65537", "too large"}};
  for (const auto& [text, cause] : causes) {
    const std::string message = refusal(&PlanText::sizes, text, "matrix-add");
    EXPECT_TRUE(contains(message, "Size: "));
    EXPECT_TRUE(contains(message, cause));
    EXPECT_TRUE(contains(message, "from 1 to 65,536"));
  }
}

TEST(TypedBlock, ShapesAndCounts) {
  for (const char* text : {"16x16", "16X16", "16 × 16"}) {
    EXPECT_EQ(parse_blocks(text), (std::vector<Block>{{16, 16, true}})) << text;
  }
  EXPECT_EQ(Block{128}.squared().text(), "16x8");
  EXPECT_EQ(Block{31}.squared().text(), "31x1");
  EXPECT_EQ(parse_blocks("8x4").front().flattened().text(), "32");
}

TEST(TypedBlock, HoldsAtMost1024Threads) {
  for (const char* text : {"0", "1025", "33x33", "64x64", "-2x-2", "4294967296x4294967296"}) {
    EXPECT_TRUE(contains(refusal(&PlanText::blocks, text), "at most 1,024 threads")) << text;
  }
  EXPECT_TRUE(contains(refusal(&PlanText::blocks, "64x64"), "64×64 is 4,096"));
}

TEST(TypedPlan, IgnoresCaseAndSpaces) {
  EXPECT_EQ(typed(&PlanText::backends, "CUDA", "Prime-Count").backends, std::vector{Backend::cuda});
  EXPECT_EQ(typed(&PlanText::threads, " 1, 2, 4 ").threads, (std::vector{1, 2, 4}));
}

TEST(TypedPlan, RefusalNamesTheLimit) {
  EXPECT_TRUE(contains(refusal(&PlanText::threads, "0"), "1 to 1,024"));
  EXPECT_TRUE(contains(refusal(&PlanText::threads, "1025"), "1 to 1,024"));
  EXPECT_TRUE(contains(refusal(&PlanText::runs, "10001"), "1 to 10,000"));
  std::string many = "1";
  for (int size = 2; size <= 3334; ++size) many += ", " + std::to_string(size);
  EXPECT_TRUE(contains(refusal(&PlanText::sizes, many), "10,002 results, and the limit is 10,000"));
}

TEST(TypedPlan, RefusalListsTheKnownNames) {
  EXPECT_TRUE(contains(refusal(&PlanText::sizes, "1", "fft"), "square-search, prime-count"));
  EXPECT_TRUE(contains(refusal(&PlanText::levels, "fast"), "textbook"));
  EXPECT_TRUE(contains(refusal(&PlanText::backends, "sycl"), "serial, openmp, threads, cuda"));
  EXPECT_TRUE(contains(message_of<InputError>([] { with_option("matrix-add", "seed", "1"); }),
                       "Choose from: data"));
  EXPECT_TRUE(contains(message_of<InputError>([] { with_option("matrix-add", "data", "ones"); }),
                       "course, random"));
}

TEST(TypedPlan, TargetIsAnyExact64BitValue) {
  for (const char* text : {"0", "-1", "999999998000000001", "-9223372036854775808"}) {
    EXPECT_EQ(with_option("square-search", "target", text).options.at("target").at(0), text);
  }
  EXPECT_THROW(with_option("square-search", "target", "9223372036854775808"), InputError);
}

TEST(TypedPlan, TimeLimitMayBeZeroOrFractional) {
  EXPECT_EQ(typed(&PlanText::time_limit, "0").time_limit.count(), 0);
  EXPECT_EQ(typed(&PlanText::time_limit, "1.5").time_limit.count(), 1.5);
  EXPECT_EQ(typed(&PlanText::time_limit, "500 ms").time_limit.count(), 0.5);
  for (const char* text : {"-1", "nan", "inf", "soon", ""}) {
    EXPECT_TRUE(contains(refusal(&PlanText::time_limit, text), "Time limit: ")) << text;
  }
}

TEST(TypedPlan, SurvivesBeingWrittenOut) {
  const Plan plan = parse_plan({"square-search",
                                {{"target", "-4, 100"}},
                                "8, 192",
                                "1..6",
                                "33,8x4",
                                "cuda,serial",
                                "all",
                                "7",
                                "0.25",
                                "1"},
                               {});
  EXPECT_TRUE(parse_plan(text_of(plan), {}) == plan);
}

TEST(TypedProperty, AnyIntegerReadsBackAsItIsShown) {
  using Limits = std::numeric_limits<Index>;
  std::mt19937_64 random(1);
  for (int trial = 0; trial < 2000; ++trial) {
    const Index value = static_cast<Index>(random()) >> (trial % 64);
    for (const std::string& text : {std::to_string(value), group_digits(value)}) {
      ASSERT_EQ(parse_integer(text, Limits::min(), Limits::max()), value) << text;
    }
  }
}

TEST(TypedProperty, AnyTextIsRefusedOrInRange) {
  const std::vector<std::string> parts{"0", "1", "9", "000", "64", ",", ".", "..",   " ",    "-",
                                       "e", "^", "x", "k",   "'",  "×", "²", "\xff", "99999"};
  std::mt19937 random(2);
  for (int trial = 0; trial < 4000; ++trial) {
    std::string text;
    for (int count = 0; count <= trial % 6; ++count) text += parts[random() % parts.size()];
    SCOPED_TRACE(text);
    message_of<InputError>([&] {
      for (const Index size : sizes(text, "matrix-add")) EXPECT_TRUE(size >= 1 && size <= 65'536);
    });
    message_of<InputError>([&] {
      for (const Block& block : parse_blocks(text)) {
        EXPECT_TRUE(block.columns >= 1 && block.rows >= 1 && block.threads() <= 1024);
      }
    });
  }
}

}  // namespace
}  // namespace speedlab::testing
