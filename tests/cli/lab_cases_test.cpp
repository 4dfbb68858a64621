// Labs of version 2: several sizes, a judge, structs, cases and the students' copy.
#include "compute/formats/input_file.hpp"
#include "tests/cli/code_fixture.hpp"

namespace speedlab::testing {
namespace {

using LabJson = nlohmann::json;

/// Each row's least item, where any of a tie is right.
std::string least_of_rows(const std::string& comparison, const std::string& before = "",
                          const std::string& stride = "columns") {
  return fmt::format(R"(void least(const float* table, int* found, int rows, int columns) {{
  {1}
  for (int row = 0; row < rows; ++row) {{
    found[row] = 0;
    for (int at = 1; at < columns; ++at)
      if (table[row * columns + at] {0} table[(row * {2} + found[row]) % (rows * columns)]) found[row] = at;
  }}
}})",
                     comparison, before, stride);
}

class LabCasesTest : public WithCode {
 protected:
  void write_lab(const std::string& more = "") const {
    folder.write("lab/lab.json", R"({"speedlab_lab": 2, "title": "Least", "function": "least",
 "sizes": {"rows": 60, "columns": 50}, "settings": {"twins": 0}, )" +
                                     more + R"(
 "parameters": [
  {"name": "table", "type": "float", "role": "in", "length": "rows*columns"},
  {"name": "found", "type": "int", "role": "out", "length": "rows"},
  {"name": "rows", "type": "int", "value": "rows"},
  {"name": "columns", "type": "int", "value": "columns"},
  {"name": "twins", "type": "int", "value": "twins", "private": true}],
 "cases": [
  {"name": "secret", "set": {"rows": 4321, "twins": 1}, "points": 3, "hidden": true},
  {"name": "wide", "set": {"rows": 3, "columns": 2900}, "points": 2},
  {"name": "ties", "set": {"rows": 9, "twins": 1}, "needs_pass": true},
  {"name": "fast", "set": {"rows": 70}, "speed": [{"speedup": 0.001, "points": 2}, {"speedup": 1e6, "points": 4}]}]})");
    folder.write("lab/reference.cpp", least_of_rows("<"));
    folder.write("lab/task.md", "Find each row's least item.\n");
    folder.write("lab/data/floor.txt", "0.5");
    folder.write("lab/hidden/key.txt", "1");
    folder.write("lab/tests.cpp", R"(#include <cstdio>
void fill(float* table, int*, int rows, int columns, int twins) {
  float floor = 0;
  std::FILE* file = std::fopen("data/floor.txt", "r");
  if (std::fscanf(file, "%f", &floor) == 1) std::fclose(file);
  for (int at = 0; twins && at < rows * columns; ++at) if (table[at] < floor) table[at] = floor;
}
const char* judge(const float* table, int* found, int rows, int columns, int, const int* wanted) {
  for (int row = 0; row < rows; ++row)
    if (table[row * columns + found[row]] != table[row * columns + wanted[row]]) return "That is not the least";
  return nullptr;
})");
  }

  static std::string ends_of(const LabJson& result) {
    std::string ends;
    for (const LabJson& one : result["cases"]) ends += one["end"].get<std::string>() + " ";
    return ends;
  }
};

TEST_F(LabCasesTest, AJudgeTakesAnyTieAndSeveralSizesShowASwap) {
  write_lab(R"("forbid": ["std::min_element"],)");
  folder.write("in/last.cpp", least_of_rows("<="));
  folder.write("in/swap.cpp", least_of_rows("<", "", "rows"));
  folder.write("in/narrow.cpp", least_of_rows("<", "if (columns > 2000) __builtin_trap();"));
  folder.write("in/wild.cpp",
               "void least(const float*, int* found, int, int) { *found = 1 << 30; }");
  folder.write("in/library.cpp", "#include <algorithm>\nusing namespace std;\n" +
                                     least_of_rows("<", "(void)min_element(table, table + 1);"));
  auto results = race("--lab lab --runs 2 --set columns=40 --set rows=50 --code in");
  EXPECT_TRUE(ends_as(results["last.cpp"], "passed"));
  EXPECT_EQ(ends_of(results["last.cpp"]), "right right right ");
  EXPECT_TRUE(results["last.cpp"]["cases"][2].contains("quartiles"));
  EXPECT_TRUE(ends_as(results["swap.cpp"], "wrong", "That is not the least."));
  EXPECT_TRUE(ends_as(results["narrow.cpp"], "failed", "the case “wide”"));
  EXPECT_EQ(ends_of(results["narrow.cpp"]), "crashed withheld right ");
  EXPECT_FALSE(results["narrow.cpp"]["cases"][2].contains("quartiles"));
  EXPECT_TRUE(ends_as(results["wild.cpp"], "wrong", "could not read this answer"));
  EXPECT_TRUE(
      ends_as(results["library.cpp"], "failed", "Line 4: This lab forbids std::min_element"));
}

TEST_F(LabCasesTest, AHiddenCaseRunsOnlyInAMarkingAndStaysHidden) {
  write_lab();
  const std::string prying = least_of_rows(
      "<",
      R"(if (rows > 4000) { __builtin_printf("%d\n", rows); *found = table[0] > table[1]; rows = 1; })");
  folder.write("class/ada.cpp", prying);
  folder.write("class/bo.cpp", least_of_rows("<="));
  EXPECT_TRUE(ends_as(race("--lab lab --runs 2 --code class/ada.cpp")["ada.cpp"], "passed"));
  ASSERT_EQ(cli("mark --lab lab class --runs 2 --no-sandbox").status, 0);
  const auto marks = [&](const char* name) {
    return read_file(folder.path() / "class-marks" / name, 4, "");
  };
  EXPECT_TRUE(contains(marks("gradebook.csv"), "Hidden case 1: Its answer is wrong."));
  for (const char* name : {"reports/ada.json", "feedback/ada.html"}) {
    for (const char* secret : {"secret", "4321\\n", "4,321", "4321\n"})
      EXPECT_FALSE(contains(marks(name), secret)) << name;
  }
}

TEST_F(LabCasesTest, CodeGetsNoInternetSocketToSendAnInputThrough) {
  folder.write("mine.cpp", sum_code("#include <sys/socket.h>",
                                    "if (socket(AF_INET, SOCK_DGRAM, 0) >= 0) return;"));
  EXPECT_TRUE(ends_as(race("matrix-add --size 8 --runs 2 --level code --code mine.cpp")["mine.cpp"],
                      "passed"));
}

TEST_F(LabCasesTest, AStrayWriteFailsItsCaseWithoutAGpuToo) {
  folder.write("lab/lab.json",
               R"({"speedlab_lab": 2, "title": "Ones", "sizes": {"n": 64}, "parameters": [
    {"name": "ones", "type": "int", "role": "out", "length": "n"}, {"name": "n", "type": "int", "value": "n"}],
    "cases": [{"name": "whole warps"}, {"name": "odd", "set": {"n": 33}}]})");
  folder.write("lab/reference.cpp", "void solve(int* ones, int n) { while (n--) ones[n] = 1; }");
  folder.write("mine.cu",
               "__global__ void set(int* ones) { ones[blockIdx.x * 32 + threadIdx.x] = 1; }\n"
               "void solve(int* ones, int n) { set<<<(n + 31) / 32, 32>>>(ones); }");
  EXPECT_EQ(ends_of(race("--lab lab --level code --code mine.cu")["mine.cu"]), "right wrong ");
}

TEST_F(LabCasesTest, TheStudentsCopyJudgesByStoredAnswersHereAndThroughALauncher) {
  write_lab();
  ASSERT_EQ(cli("hand-out lab copy").status, 0);
  std::set<std::string> names;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder.path() / "copy"))
    names.insert(entry.path().filename());
  EXPECT_EQ(names, (std::set<std::string>{"answers.bin", "data", "floor.txt", "lab.json",
                                          "starter.cpp", "starter.cu", "task.md", "tests.cpp"}));
  EXPECT_FALSE(contains(read_file(folder.path() / "copy/lab.json", 1, ""), "secret"));
  folder.write("last.cpp", least_of_rows("<="));
  folder.write("swap.cpp", least_of_rows("<", "", "rows"));
  auto results =
      race("--lab copy --runs 2 --via '' --code last.cpp --code swap.cpp --code copy/starter.cpp");
  EXPECT_TRUE(ends_as(results["last.cpp"], "passed"));
  EXPECT_EQ(ends_of(results["last.cpp"]), "right right right ");
  EXPECT_TRUE(ends_as(results["swap.cpp"], "wrong"));
  EXPECT_TRUE(ends_as(results["starter.cpp"], "wrong"));
  EXPECT_TRUE(ends_as(race("--lab copy --size 61 --code last.cpp")["last.cpp"], "unavailable",
                      "no answer for that input"));
  EXPECT_TRUE(contains(cli("check --lab copy last.cpp").out, "Points: 4 of 4."));
  EXPECT_TRUE(contains(cli("check --lab copy last.cpp --only 7").out, "rows = 7"));
  EXPECT_TRUE(contains(cli("check --lab copy last.cpp --only 41").err, "only for these sizes"));
  EXPECT_EQ(cli("hand-out lab copy").status, 2);
  EXPECT_EQ(cli("mark --lab copy . --no-sandbox").status, 2);
}

TEST_F(LabCasesTest, ATrialNamesTheSlipsThatNoCaseCatches) {
  folder.write("lab/lab.json",
               R"({"speedlab_lab": 2, "title": "Shift", "sizes": {"rows": 8, "columns": 8},
    "settings": {"by": 1}, "parameters": [
    {"name": "cells", "type": "int", "role": "out", "length": "rows*columns"},
    {"name": "rows", "type": "int", "value": "rows"}, {"name": "columns", "type": "int", "value": "columns"},
    {"name": "by", "type": "long", "value": "by"}],
    "cases": [{"name": "square", "set": {"rows": 5, "columns": 5}, "hidden": true}]})");
  folder.write("lab/reference.cpp", R"(void solve(int* cells, int rows, int columns, long by) {
  for (int row = 0; row < rows; ++row)
    for (int at = 0; at < columns; ++at) cells[row * columns + at] = row + by;
})");
  const Outcome trial = cli("try-lab lab --runs 2");
  EXPECT_EQ(trial.status, 1);
  for (const char* line :
       {"reference.cpp:1: passes: It ignores by, and takes it to be 1.",
        "reference.cpp:1: loses no points: It swaps rows and columns.",
        "reference.cpp:3: loses no points: An index has rows in place of columns.",
        "reference.cpp:2: caught: The bound on row ends one too early.",
        "It fails the case “square (hidden)”.", "slips would lose no points."}) {
    EXPECT_TRUE(contains(trial.out, line));
  }
}

TEST_F(LabCasesTest, ADriverCallsTheCoursesOwnFunctionWithItsGivenHeaders) {
  folder.write("lab/lab.json",
               R"({"speedlab_lab": 2, "title": "Sum", "function": "Adder::sum", "parameters": [
    {"name": "values", "type": "int", "role": "in", "length": 64},
    {"name": "total", "type": "long", "role": "out", "length": 1}]})");
  folder.write("lab/given/common/adder.h",
               "#pragma once\nstruct Adder { long sum(const int*, const int*); };\n");
  folder.write(
      "lab/driver.cpp",
      "void solve(const int* values, long* total) { *total = Adder().sum(values, values + 64); }");
  folder.write("lab/reference.cpp",
               "void solve(const int* all, long* total) { *total = 0; for (int i = 0; i < 64; ++i) "
               "*total += all[i]; }");
  const auto sum = [](const char* header, int first) {
    return fmt::format(
        "#include {}\nlong Adder::sum(const int* at, const int* end) {{ long all = {}; while (at < "
        "end) all += *at++; return all; }}",
        header, first);
  };
  folder.write("in/right.cpp", sum(R"("../common/adder.h")", 0));
  folder.write("in/wrong.cpp", sum("<common/adder.h>", 1));
  ASSERT_EQ(cli("hand-out lab copy").status, 0);
  auto results = race("--lab copy --runs 2 --code in");
  EXPECT_TRUE(ends_as(results["right.cpp"], "passed"));
  EXPECT_TRUE(ends_as(results["wrong.cpp"], "wrong", "*total"));
}

TEST_F(LabCasesTest, TheCopyOfAFirstVersionLabHoldsWhatItsReferenceFilledIn) {
  folder.write(
      "lab/lab.json",
      R"({"speedlab_lab": 1, "title": "Last", "size": 500, "backends": ["threads"], "parameters": [
    {"name": "sorted", "type": "int", "role": "in", "length": "n"}, {"name": "n", "type": "int", "value": "n"},
    {"name": "last", "type": "int", "role": "out", "length": 1}]})");
  const std::string solve =
      "void solve(const int* sorted, int n, int* last) { *last = sorted[n - 1]; }";
  folder.write("lab/reference.cpp",
               "void fill(int* sorted, int n, int*) { while (n--) sorted[n] = 3 * n; }\n" + solve);
  folder.write("mine.cpp", "void solve(const int*, int n, int* last) { *last = 3 * n - 3; }");
  ASSERT_EQ(cli("hand-out lab copy").status, 0);
  EXPECT_FALSE(contains(read_file(folder.path() / "copy/starter.cpp", 1, ""), "n - 1"));
  auto results = race("--lab copy --runs 2 --code mine.cpp --code copy/starter.cpp");
  EXPECT_TRUE(ends_as(results["mine.cpp"], "passed"));
  EXPECT_TRUE(ends_as(results["starter.cpp"], "wrong", "untouched"));
}

TEST_F(LabCasesTest, StructsAreComparedByFieldAndTheSizeMayBeAnExponent) {
  const std::string body = "struct Body { char kind; double at[2]; float mass = 1; };\n";
  folder.write("lab/lab.h", "#pragma once\n" + body);
  folder.write("lab/lab.json", R"({"speedlab_lab": 2, "title": "Move", "sizes": {"K": 12},
    "settings": {"step": 0.25}, "flags": "-DHALF=0.5 -fno-math-errno --use_fast_math", "pointers": "host", "parameters": [
    {"name": "bodies", "type": "Body", "role": "inout", "length": "2^K"},
    {"name": "n", "type": "int", "value": "2^K"}, {"name": "step", "type": "float", "value": "step"}],
    "cases": [{"name": "far", "set": {"K": 5, "step": 9.5}}]})");
  const auto move = [](const char* step) {
    return fmt::format(
        "void solve(Body* all, int n, float step) {{ while (n--) all[n].at[1] += {}; }}", step);
  };
  const std::string header = "#include \"lab.h\"\n";
  folder.write("lab/reference.cpp", header + move("HALF * step"));
  folder.write("in/own.cpp", body + move("step / 2"));
  folder.write("in/fixed.cpp", header + move("0.125"));
  const auto on_gpu = [&](const char* step) {
    return fmt::format(R"({}__global__ void shift(Body* all, int n, float step) {{
  const int at = blockIdx.x * 64 + threadIdx.x;
  if (at < n) all[at].at[1] += {};
}}
void solve(Body* all, int n, float step) {{
  Body* own;
  cudaMalloc(&own, n * sizeof(Body));
  cudaMemcpy(own, all, n * sizeof(Body), cudaMemcpyHostToDevice);
  shift<<<(n + 63) / 64, 64>>>(own, n, step);
  cudaMemcpy(all, own, n * sizeof(Body), cudaMemcpyDeviceToHost);
  cudaFree(own);
}})",
                       header, step);
  };
  folder.write("in/copies.cu", on_gpu("HALF * step"));
  auto results = race("--lab lab --runs 2 --code in");
  EXPECT_TRUE(ends_as(results["own.cpp"], "passed"));
  EXPECT_TRUE(ends_as(results["fixed.cpp"], "wrong", "bodies[0].at[1]"));
  EXPECT_TRUE(ends_as(results["copies.cu"], "checked"));
  EXPECT_EQ(ends_of(results["copies.cu"]), "right ");
}

}  // namespace
}  // namespace speedlab::testing
