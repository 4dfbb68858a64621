#include "compute/formats/report_json.hpp"

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "tests/support/made_up_report.hpp"

namespace speedlab::testing {
namespace {

using Json = nlohmann::json;

/// Files may hold more fields than those that are promised.
void expect_fields(const Json& object, const char* promised) {
  const Json fields = Json::parse(promised);
  for (const auto& field : fields.items()) {
    EXPECT_EQ(object.value(field.key(), Json()), field.value()) << field.key();
  }
}

TEST(ReportJson, HoldsTheContextThePlanAndTimesInNanoseconds) {
  const Json json = Json::parse(speedlab::to_json(
      MadeUpReport().passed(Backend::serial, 8).passed(Backend::cuda, 2, 0.5).report()));
  expect_fields(json.at("context"), R"({"speedlab_format": 1, "date": "2025-01-01T12:00:00Z",
      "cpu": "Made-up CPU", "num_cpus": 8, "gpu": "Made-up GPU"})");
  expect_fields(json.at("plan"), R"({"workload": "matrix-add", "options": {"data": ["course"]},
      "sizes": [1000], "threads": [8], "blocks": ["256"], "backends": ["serial", "cuda"],
      "levels": ["textbook"], "time_limit": 10})");
  expect_fields(json.at("benchmarks").at(0), R"({"threads": 1, "block": null})");
  expect_fields(json.at("benchmarks").at(1), R"({
      "name": "matrix-add/cuda/textbook/size:1000/block:256/data:course", "status": "passed",
      "workload": "matrix-add", "backend": "cuda", "level": "textbook", "size": 1000,
      "block": "256", "options": {"data": "course"}, "answer": "497109295", "real_time": 2e6,
      "cpu_time": 2e6, "time_unit": "ns", "kernel_time": 1e6, "iterations": 5,
      "samples": [1.96e6, 1.98e6, 2e6, 2.02e6, 2.04e6]})");
  EXPECT_EQ(json.at("not_passed"), Json::array());
}

TEST(ReportJson, KeepsResultsWithoutATimeApart) {
  MadeUpReport made_up;
  made_up.stopped(Backend::serial, 10, 50).wrong(Backend::openmp);
  made_up.ended(Backend::cuda, Status::unavailable, "No driver.");
  const Json json = Json::parse(speedlab::to_json(made_up.report()));
  EXPECT_EQ(json.at("benchmarks"), Json::array());
  expect_fields(json.at("plan"), R"({"options": {"data": ["course"]}})");
  const Json& rows = json.at("not_passed");
  expect_fields(rows.at(0), R"({"status": "stopped", "elapsed_time": 1e7, "projected_time": 5e7})");
  expect_fields(rows.at(1), R"({"status": "wrong", "answer": "0", "expected": "497109295",
      "real_time": null})");
  expect_fields(rows.at(2), R"({"status": "unavailable", "message": "No driver.", "index": 2})");
}

}  // namespace
}  // namespace speedlab::testing
