// The readers of labs, source files, compilers' messages and reports with code.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include <random>

#include "compute/analysis/attempts.hpp"
#include "compute/analysis/check_words.hpp"
#include "compute/analysis/point_claims.hpp"
#include "compute/analysis/times_chart.hpp"
#include "compute/code/diagnostics.hpp"
#include "compute/code/starters.hpp"
#include "compute/formats/check_json.hpp"
#include "compute/formats/code_text.hpp"
#include "compute/formats/lab_folder.hpp"
#include "compute/formats/lab_json.hpp"
#include "tests/support/built_in.hpp"
#include "tests/support/sentences.hpp"
#include "tests/support/temp_folder.hpp"
#include "tests/support/text.hpp"

namespace speedlab::testing {
namespace {

std::string refusal_of_lab_with(const char* pointer, const nlohmann::json& value) {
  nlohmann::json json = nlohmann::json::parse(find_lab("saxpy").json);
  json[nlohmann::json::json_pointer(pointer)] = value;
  return message_of<InputError>([&] { describe_lab({"lab", json.dump(), {}}); });
}

/// Text made of random picks among the pieces.
std::string jumble_of(const std::vector<std::string>& pieces, std::mt19937& random) {
  std::string text;
  for (auto count = random() % 30; count > 0; --count) text += pieces[random() % pieces.size()];
  return text;
}

TEST(LabJson, FormatOneOpensWhole) {
  const LabDescription lab =
      describe_lab(load_lab(std::filesystem::path(SPEEDLAB_SAMPLES) / "lab-1"));
  EXPECT_EQ(lab.workload.id, "lab-lab-1");
  EXPECT_EQ(parameter_list(lab.workload), "float a, const float* x, float* y, long long n");
  EXPECT_EQ(lab.workload.size.initial, 10'000'000);
  EXPECT_EQ(lab.workload.parameters[1].range, std::pair(-1.0, 1.0));
  EXPECT_EQ(lab.workload.parameters[0].amount.at({}), 2.5);
  EXPECT_EQ(lab.tolerance, 1e-5);
  EXPECT_TRUE(lab.warnings.empty());
}

TEST(ReportWithCode, OfVersionOnePointOneOpensWhole) {
  const std::filesystem::path file = std::filesystem::path(SPEEDLAB_SAMPLES) / "lab-report-1.json";
  const Report report = speedlab::load_report(file, {});
  EXPECT_EQ(report.workload.title, "SAXPY");
  EXPECT_TRUE(contains(report.plan.lab.value().reference.source, "a * x[i]"));
  ASSERT_EQ(report.results.size(), 3U);
  EXPECT_EQ(code_of(report, report.results[1])->headers.at("step.h"), "#define STEP 1\n");
  EXPECT_EQ(report.results[1].status(), Status::passed);
  EXPECT_EQ(report.results[2].diagnostics.at(0).line, 1);
  EXPECT_EQ(nlohmann::json::parse(to_json(report)), nlohmann::json::parse(std::ifstream(file)));
}

TEST(ReportWithCode, KeepsAnUncheckedAnswerAndTheHeadersInAngleBrackets) {
  Report report =
      speedlab::load_report(std::filesystem::path(SPEEDLAB_SAMPLES) / "lab-report-1.json", {});
  report.results[1].unchecked = {Check::answer};
  report.plan.code.front().angled = {"step.h"};
  const TempFolder folder;
  folder.write("report.json", to_json(report));
  const Report read = speedlab::load_report(folder.path() / "report.json", {});
  EXPECT_EQ(read.results[1].unchecked, std::vector{Check::answer});
  EXPECT_EQ(read.plan.code, report.plan.code);
}

TEST(CheckReports, SayHowMuchWasWatchedEvenFromTheCache) {
  const Inspection first{.coverage = {.launches = 2, .blocks = 4096, .watched_blocks = 30}};
  CheckReport report{parse_inspection(inspection_text(first)).value(), "a.cu", Status::checked};
  EXPECT_EQ(nlohmann::json::parse(to_json(report))["watched"].dump(),
            R"({"blocks":30,"launches":2,"of":4096})");
  EXPECT_TRUE(contains(check_text(report), "Of 4,096 blocks, 30 were watched closely"));
  report.coverage.watched_blocks = 4096;
  EXPECT_TRUE(contains(check_text(report), "Every block was watched"));
}

TEST(LabJson, AMistakeNamesItsFieldOrLine) {
  EXPECT_TRUE(contains(refusal_of_lab_with("/parameters/1/type", "float*"), "parameters[1].type"));
  EXPECT_TRUE(contains(refusal_of_lab_with("/parameters/1/role", "input"), "parameters[1].role"));
  EXPECT_TRUE(contains(refusal_of_lab_with("/parameters/1/length", "m*n"), "the size is called n"));
  EXPECT_TRUE(contains(refusal_of_lab_with("/parameters/1/length", "2.5"), "whole number"));
  EXPECT_TRUE(
      contains(refusal_of_lab_with("/parameters/1/range", {1, -1}), "parameters[1].range[1]"));
  EXPECT_TRUE(contains(refusal_of_lab_with("/parameters/2/name", "x"), "repeated"));
  EXPECT_TRUE(
      contains(refusal_of_lab_with("/parameters/2/name", "y); evil("), "name that C allows"));
  EXPECT_TRUE(contains(refusal_of_lab_with("/parameters/2/role", "in"), "out, inout or sum"));
  EXPECT_TRUE(contains(refusal_of_lab_with("/parameters/3/type", "short"), "size"));
  EXPECT_TRUE(contains(refusal_of_lab_with("/speedlab_lab", 3), "newer format"));
  EXPECT_TRUE(contains(message_of<InputError>([] { describe_lab({"lab", "{\n\"a\": 1,\n}", {}}); }),
                       "line"));
}

TEST(LabJson, AnyChangedValueIsRefusedOrGivesAUsableWorkload) {
  const std::vector<nlohmann::json> values{nullptr,
                                           -1,
                                           0,
                                           2.5,
                                           1e300,
                                           "",
                                           "N * N",
                                           "n*n*n*n*n*n*n",
                                           "unsigned char",
                                           "sum",
                                           "10 million",
                                           true,
                                           {1, 2},
                                           nlohmann::json::object()};
  const nlohmann::json original = nlohmann::json::parse(find_lab("n-body").json);
  const nlohmann::json flat = original.flatten();
  std::mt19937 random(11);
  int accepted = 0;
  for (int round = 0; round < 400; ++round) {
    nlohmann::json json = original;
    json[nlohmann::json::json_pointer(std::next(flat.begin(), random() % flat.size()).key())] =
        values[random() % values.size()];
    try {
      const Workload workload = describe_lab({"lab", json.dump(), {}}).workload;
      ASSERT_GT(workload.memory(workload.size.largest), 0) << json;
      ASSERT_LE(workload.size.initial, workload.size.largest) << json;
      ++accepted;
    } catch (const InputError& error) {
      ASSERT_TRUE(contains(error.what(), "It")) << json;
    }
  }
  EXPECT_GT(accepted, 20);
}

TEST(CompilerOutput, IsReadFromGccNvccAndTheLinker) {
  const CompilerWords words = read_compiler_output(
      "In file included from call.cpp:7:\n"
      "own/_code.cpp:3:5: warning: unused variable 'x' [-Wunused-variable]\n"
      "    3 | puts(\"own/_code.cpp:9:1: error: no\");\n"
      "own/my parts/k.h(12): error: identifier \"z\" is undefined\n"
      "own/_code.cpp:8:12:   required from here\n"
      "/usr/include/c++/12/bits/stl_algo.h:1938:50: error: no match for 'operator-'\n"
      "/usr/bin/ld: /build/own/_code.cpp:5: undefined reference to `add(int)'\n"
      "collect2: error: ld returned 1 exit status\n");
  const std::vector<Diagnostic> expected{
      {Severity::warning, "unused variable 'x' [-Wunused-variable]", 3, 5},
      {Severity::error, "identifier \"z\" is undefined", 12, 0, "my parts/k.h"},
      {Severity::error, "no match for 'operator-'", 8, 12},
      {Severity::error, "undefined reference to `add(int)'", 5}};
  EXPECT_EQ(words.diagnostics, expected);
  EXPECT_EQ(words.end, CompileEnd::unlinked);
}

TEST(CompilerOutput, AnyTextGivesFewDiagnosticsOnOneLineEach) {
  std::mt19937 random(6);
  for (int round = 0; round < 2000; ++round) {
    const std::string text = jumble_of({"own/", "_code.cpp", ":", "(", ")", "12", "99999999999",
                                        "-", " ", "error:", "warning #", "\n", "\x1b"},
                                       random);
    for (const Diagnostic& diagnostic : read_compiler_output(text).diagnostics) {
      ASSERT_GE(diagnostic.line, 0);
      ASSERT_EQ(diagnostic.message.find_first_of("\n\x1b"), std::string::npos);
    }
  }
}

/// A made-up run, in which the baseline takes 8 ms unless the machine has slowed.
Report report_of_attempt(const std::string& source, double milliseconds, double baseline = 8) {
  PlanText text;
  text.workload = "matrix-add";
  text.backends = "serial";
  text.code = {make_code_file("sum.cpp", source, nullptr)};
  Report report = begin_report(find_workload("matrix-add"), parse_plan(text, CpuInfo{}), {});
  for (Result& result : report.results) {
    const Duration time = Seconds((result.job.code.empty() ? baseline : milliseconds) / 1000);
    result.pass(Measurement{{time}, 1, {time, time, time, time}, {}, {}});
  }
  return report;
}

TEST(Attempts, StayAsPaleBarsWithTheirSourcesAndNeverRunAgain) {
  Report report = report_of_attempt("// 1", 8);
  for (const auto& [source, time] : {std::pair{"// 2", 4.0}, {"// 2", 4.0}, {"// 3", 2.0}}) {
    Report next = report_of_attempt(source, time);
    const Report& before = report;
    add_earlier_attempts(next, before);
    report = parse_report(to_json(next));
  }
  ASSERT_EQ(report.results.size(), 4U);
  EXPECT_EQ(code_of(report, report.results[2])->source, "// 2");
  EXPECT_EQ(code_of(report, report.results[3])->source, "// 1");
  const TimesChart chart = times_chart(report, pages_of(report).front());
  EXPECT_EQ(std::ranges::count(chart.panels.back().bars, true, &Bar::of_other_run), 2);
  EXPECT_EQ(first_sentences(report),
            (std::vector<std::string>{
                "sum.cpp wins: 4.0× faster than textbook serial.",
                "sum.cpp has a speed-up of 4.0×; attempt 2 had 2.0× in its own run."}));
  EXPECT_FALSE(parse_plan(text_of(report.plan), CpuInfo{}).runs_code());
}

TEST(Attempts, AMachineThatHasSlowedIsNoStepBack) {
  Report report = report_of_attempt("// 2", 8, 16);
  add_earlier_attempts(report, report_of_attempt("// 1", 4));
  EXPECT_EQ(first_sentences(report).back(),
            "sum.cpp has a speed-up of 2.0×; attempt 1 had 2.0× in its own run.");
}

}  // namespace
}  // namespace speedlab::testing
