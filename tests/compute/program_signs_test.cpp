// What a whole program's text and its output say of it.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "compute/base/kept_output.hpp"
#include "compute/code/check/printed_words.hpp"
#include "compute/code/program_text.hpp"

namespace speedlab::testing {
namespace {

ProgramText program_with(const std::string& body) {
  return ProgramText(
      {.name = "a.cpp", .source = "int main(int argc, char* argv[]) {" + body + "}"});
}

TEST(PrintedWords, TellAFailureFromACountOfNone) {
  for (const char* line :
       {"FAILED", "Test 0 FAILED", "Result = FAIL", "Mismatch at 0: 1 != 2", "3 errors",
        "errors found: 12", "8 passed, 2 failed", "2 failed, 0 passed", "Arrays don't match.",
        "3 out of 10 wrong", "Result verification failed at element 0!"}) {
    EXPECT_EQ(line_of_failure(std::string("sum 5\n") + line + "\ndone\n"), line);
  }
  for (const char* line : {"PASSED",
                           "0 errors",
                           "failed: 0",
                           "10 passed, 0 failed",
                           "0 failed, 10 passed",
                           "Failed: 0 Passed: 10",
                           "No mismatches.",
                           "Mismatch count = 0",
                           "0/8 wrong",
                           "0 of 8 tests failed",
                           "0 out of 10 wrong",
                           "Max error: 0.25",
                           "size  time  PASS/FAIL",
                           "failure rate 0.00%",
                           "fail_fast on",
                           "Checking for errors",
                           "Checking for mismatches...",
                           "Test 3: 0 failures in 100 runs",
                           "size 64 errors: 0",
                           "0 errors, 5 warnings",
                           "Passed: 10 Failed: 0"}) {
    EXPECT_EQ(line_of_failure(line), std::nullopt) << line;
  }
}

TEST(PrintedWords, NameAFileOnlyAtTheEnd) {
  EXPECT_EQ(line_of_missing_file("start\nCan't open a.pgm\n\n"), "Can't open a.pgm");
  EXPECT_FALSE(line_of_missing_file("Cannot open log\n1\n2\n3\n"));
  EXPECT_FALSE(line_of_missing_file("Error: OpenMP found 3 threads"));
  EXPECT_TRUE(tells_usage("Usage: main N"));
  EXPECT_FALSE(tells_usage("Memory usage: 3 MB"));
}

TEST(ProgramSigns, APauseReadsNoValue) {
  for (const char* body : {"getchar(); free(p);", "fflush(stdin); getc(stdin); f();",
                           "std::cin.ignore(); std::cin.get(); f();",
                           "scanf(\"%d\", &n); return 0;", "while (getchar() != '\\n') {} f();"}) {
    EXPECT_FALSE(program_with(body).reads_values()) << body;
  }
  for (const char* body :
       {"scanf(\"%d\", &n); f(n);", "std::cin >> n; f(n);", "c = getchar(); f(c);",
        "fgets(s, 9, stdin); return s[0];", "while (getline(cin, s)) f(s);"}) {
    EXPECT_TRUE(program_with(body).reads_values()) << body;
  }
}

TEST(ProgramSigns, ArgumentsAreWantedOnlyWhereNothingStandsInForThem) {
  const ProgramText guarded = program_with("if (argc != 3) { puts(argv[0]); exit(1); }");
  EXPECT_TRUE(guarded.turns_away(1));
  EXPECT_FALSE(guarded.turns_away(2));
  EXPECT_TRUE(program_with("assert(argc >= 2);").turns_away(0));
  EXPECT_TRUE(program_with("f(argv[2]);").reads_beyond(1));
  EXPECT_FALSE(program_with("f(argv[2]);").reads_beyond(2));
  const ProgramText lenient = program_with("if (argc < 2) n = 5; else n = atoi(argv[1]);");
  EXPECT_FALSE(lenient.turns_away(0) || lenient.reads_beyond(0));
}

TEST(ProgramSigns, AFileThatItWritesIsNoInput) {
  EXPECT_THAT(program_with(R"(const char* name = "a.txt"; fopen(name, "rb"); ifstream b("b.txt");
                              fopen("c.txt", "w"); fopen("c.txt", "r"); fopen(argv[1], "r");)")
                  .files_read(),
              ::testing::ElementsAre("a.txt", "b.txt"));
}

TEST(ProgramSigns, TheLastReturnMayMeanNothing) {
  using Last = ProgramText::LastReturn;
  EXPECT_EQ(program_with("f(); return 1;").last_return(), Last::always_one);
  EXPECT_EQ(program_with("return total;").last_return(), Last::any_value);
  for (const char* body : {"if (bad) return 1;", "return sum != 5;", "return errors;", "f();"})
    EXPECT_EQ(program_with(body).last_return(), Last::deliberate) << body;
}

TEST(KeptOutput, HoldsTheStartTheEndAndWhatIsMarked) {
  KeptOutput output({.start = 40, .end = 10, .marks = {"Report"}});
  for (int line = 0; line < 1000; ++line)
    output.add(line == 500 ? "Report\n" : std::to_string(line) + "\n");
  EXPECT_EQ(output.bytes(), 3893);
  EXPECT_THAT(output.text(), ::testing::StartsWith("0\n1\n"));
  EXPECT_THAT(output.text(), ::testing::HasSubstr("\nReport\n"));
  EXPECT_THAT(output.text(), ::testing::EndsWith("\n998\n999\n"));
  EXPECT_LT(output.text().size(), 100);
}

}  // namespace
}  // namespace speedlab::testing
