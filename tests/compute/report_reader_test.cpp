#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include <random>

#include "compute/analysis/results_table.hpp"
#include "compute/base/errors.hpp"
#include "compute/formats/report_json.hpp"
#include "compute/model/statistics.hpp"
#include "tests/support/made_up_report.hpp"
#include "tests/support/temp_folder.hpp"
#include "tests/support/text.hpp"

namespace speedlab::testing {
namespace {

using Json = nlohmann::json;

/// Every kind of result, with every optional part.
Report varied_report() {
  MadeUpReport made_up;
  made_up.stopped(Backend::serial, 10, 50).passed(Backend::openmp, 3).passed(Backend::cuda, 2);
  made_up.level("tuned").wrong(Backend::serial).ended(Backend::openmp, Status::skipped, "Later.");
  Report report = made_up.report();
  report.name = "Week 3 · “µ”";
  report.machine.limits = {1e10, 2e10, 3e10, 4e10, 5e10, 6e10, 0};
  report.plan.trace = true;
  report.results[1].threads = 5;
  report.results[1].other_load = 0.25;
  report.results[2].block = Block{16, 16, true};
  report.results[2].occupancy = 0.75;
  report.results[2].trace = Trace{3, Duration(9), {{1, Work::kernel, Duration(0.1), Duration(7)}}};
  return report;
}

std::string refusal_of(const std::string& text) {
  return message_of<InputError>([&] { parse_report(text); });
}

std::string varied_with(const std::string& pointer, const Json& value) {
  Json json = Json::parse(speedlab::to_json(varied_report()));
  json[Json::json_pointer(pointer)] = value;
  return json.dump();
}

TEST(ReportReader, RestoresWhatWasWritten) {
  const Report written = varied_report();
  const Report read = parse_report(speedlab::to_json(written));
  EXPECT_EQ(speedlab::to_json(read), speedlab::to_json(written));
  EXPECT_EQ(read.name, written.name);
  EXPECT_EQ(read.plan, written.plan);
  EXPECT_EQ(read.machine.limits.gpu_operations, 6e10);
  ASSERT_EQ(read.results.size(), written.results.size());
  for (std::size_t index = 0; index < read.results.size(); ++index) {
    const auto parts = [&](const Report& report) {
      const Result& result = report.results[index];
      return std::tuple(result.job, result.status(), result.threads, result.block, result.occupancy,
                        result.other_load, result.trace);
    };
    EXPECT_TRUE(parts(read) == parts(written)) << index;
  }
}

TEST(ReportReader, RestoresEveryBitOfRandomTimes) {
  std::mt19937 random(1);
  std::lognormal_distribution<double> nanoseconds(14, 4);
  MadeUpReport made_up;
  for (int size = 1; size <= 50; ++size) made_up.size(size).passed(Backend::serial, 1);
  Report written = made_up.report();
  std::ranges::shuffle(written.results, random);
  for (Result& result : written.results) {
    retime(result, [&](Measurement& times) {
      for (Duration& sample : times.samples) sample = Duration(nanoseconds(random));
      times.time = summarize(times.samples);
    });
  }
  EXPECT_EQ(speedlab::to_json(parse_report(speedlab::to_json(written))),
            speedlab::to_json(written));
}

TEST(ReportReader, GivesAVariantItsOwnOption) {
  Report report = MadeUpReport("prime-count").passed(Backend::openmp, 1).report();
  Job& job = report.results[0].job;
  job.input.options.clear();
  job.own_options = {{"schedule", "guided"}};
  EXPECT_EQ(parse_report(speedlab::to_json(report)).results[0].job, job);
}

TEST(ReportReader, OpensAFileWithFewFields) {
  const Report report = parse_report(R"({
    "context": {"speedlab_format": 1, "date": "…", "cpu": "A", "num_cpus": 16, "gpu": "B"},
    "plan": {"workload": "prime-count", "options": {}, "sizes": [10], "runs": 3},
    "benchmarks": [{"name": "prime-count/cuda/textbook/size:100/block:256", "status": "passed",
      "backend": "cuda", "level": "textbook", "size": 1e2, "block": "256", "real_time": 20,
      "samples": [10, 20, 40]}],
    "not_passed": [{"status": "melted", "backend": "serial", "level": "textbook", "size": 100}]})");
  EXPECT_EQ(report.gpu()->name, "B");
  EXPECT_EQ(report.machine.cpu.physical_cores, 16);
  EXPECT_EQ(report.plan.sizes, (std::vector<Index>{10, 100}));
  EXPECT_EQ(report.plan.threads, std::vector{16});
  EXPECT_EQ(report.results.at(0).status(), Status::failed);
  EXPECT_TRUE(contains(report.results.at(0).message, "melted"));
  EXPECT_EQ(report.results.at(1).measurement()->time.upper_quartile, Duration(30));
}

TEST(ReportReader, OpensTheStoredSample) {
  const Report report = load_report(SPEEDLAB_SAMPLES "/format-1.json");
  EXPECT_EQ(report.results.at(0).answer, "1229");
  EXPECT_EQ(report.results.at(1).job.threads, 2);
  EXPECT_EQ(report.results.at(2).status(), Status::unavailable);
}

TEST(ReportReader, OpensWhatAnEditorSavedAgain) {
  std::string saved = "\xEF\xBB\xBF";
  for (const char letter : Json::parse(varied_with("/benchmarks/0/note", {1, 2})).dump(2)) {
    saved += letter == '\n' ? "\r\n" : std::string(1, letter);
  }
  EXPECT_EQ(speedlab::to_json(parse_report(saved)), speedlab::to_json(varied_report()));
}

TEST(ReportReader, TakesAPendingResultAsCancelled) {
  const std::string text =
      speedlab::to_json(MadeUpReport().ended(Backend::serial, Status::pending, "").report());
  EXPECT_FALSE(contains(text, "pending"));
  EXPECT_EQ(parse_report(text).results.at(0).status(), Status::cancelled);
}

TEST(ReportReader, KnowsAFileThatIsCutAnywhere) {
  const std::string text = speedlab::to_json(varied_report());
  for (std::size_t length = 1; length + 1 < text.size(); length += 7) {
    ASSERT_TRUE(contains(refusal_of(text.substr(0, length)), "cut short")) << length;
  }
}

TEST(ReportReader, NamesTheCauseOfARefusal) {
  const std::vector<std::pair<std::string, std::string>> causes{
      {"", "empty"},
      {"{\n\nsize,time", "line 3"},
      {"[1]", "not a Speedlab report"},
      {"[1e999]", "too large"},
      {R"({"context": {}, "benchmarks": []})", "Google Benchmark"},
      {std::string(65, '['), "nested"},
      {std::string(most_report_bytes + 1, ' '), "64 MiB"},
      {"[" + std::string(4'000'000, ':'), "too many values"},
      {R"({"context": {"speedlab_format": 1}, "plan": {"workload": "matrix-add"}})", "no results"},
      {varied_with("/context/speedlab_format", 2), "newer format"},
      {varied_with("/plan/workload", "sort"), "plan.workload"},
      {varied_with("/benchmarks", std::vector<int>(10'001)), "10,000"},
      {varied_with("/not_passed/1/level", "textbook"), "repeats"},
      {varied_with("/context/num_cpus", 0), "context.num_cpus"},
      {varied_with("/context/limits/cpu_bandwidth", 1e-300), "limits.cpu_bandwidth"},
      {varied_with("/benchmarks/0/real_time", 0), "benchmarks[0].real_time"},
      {varied_with("/benchmarks/0/lower_quartile", 1e9), "lower_quartile"},
      {varied_with("/benchmarks/0/samples", Json::array()), "samples"},
      {varied_with("/benchmarks/0/time_unit", "ms"), "must be ns"},
      {varied_with("/benchmarks/1/block", "64x64"), "benchmarks[1].block"},
      {varied_with("/benchmarks/1/trace/spans/0/0", 3), "trace.spans[0][0]"}};
  for (const auto& [text, cause] : causes) EXPECT_TRUE(contains(refusal_of(text), cause));
}

TEST(ReportReader, NamesTheFile) {
  const TempFolder folder;
  folder.write("cut.json", "{");
  const auto refusal = [&](const char* name) {
    return message_of<InputError>([&] { load_report(folder.path() / name); });
  };
  EXPECT_TRUE(contains(refusal("cut.json"), "cut.json: It is cut short"));
  EXPECT_TRUE(contains(refusal("gone.json"), "gone.json: No such file"));
  EXPECT_TRUE(contains(refusal("."), "directory"));
}

TEST(ReportReader, TamesStrings) {
  EXPECT_EQ(parse_report(varied_with("/context/name", "a\x1b[J\n\u009b")).name, "a [J  ");
  EXPECT_EQ(parse_report(varied_with("/context/name", std::string(9999, 'x'))).name.size(), 200U);
}

void expect_safe_or_refused(const std::string& text) {
  Report report;
  try {
    report = parse_report(text);
  } catch (const InputError&) {
    return;
  }
  for (const Result& result : report.results) {
    ASSERT_EQ(result.measurement().has_value(), result.status() == Status::passed);
    EXPECT_EQ(std::ranges::count(report.plan.sizes, result.job.input.size), 1);
    if (result.measurement()) {
      EXPECT_GT(result.measurement()->time.lower_quartile, Duration{});
    }
  }
  EXPECT_FALSE(contains(report_csv(report), ",inf"));
}

TEST(ReportReader, RefusesOrBoundsAnAbsurdValueInAnyField) {
  const Json absurd = Json::parse(R"([null, 0, -1, 1e-320, 1e308, 1e19, "", "x", [], {}, true])");
  const Json whole = Json::parse(speedlab::to_json(varied_report()));
  const Json leaves = whole.flatten();
  std::mt19937 random(2);
  for (const auto& leaf : leaves.items()) {
    SCOPED_TRACE(leaf.key());
    for (int attempt = 0; attempt < 3; ++attempt) {
      Json json = whole;
      json[Json::json_pointer(leaf.key())] = absurd[random() % absurd.size()];
      expect_safe_or_refused(json.dump());
    }
  }
}

}  // namespace
}  // namespace speedlab::testing
