// Pictures in results, plans and files, and the roofline.
#include <gmock/gmock.h>

#include <random>

#include "compute/analysis/roofline.hpp"
#include "compute/base/errors.hpp"
#include "compute/formats/report_fields.hpp"
#include "tests/support/runs.hpp"

namespace speedlab::testing {
namespace {

TEST(Pictures, OfTheUsersImageRepeatItAndOutliveAFile) {
  const WorkloadCode& blur = find_workload("blur");
  Plan plan = quick_plan(blur, {3}, {Backend::serial});
  plan.image = Picture{Picture::Kind::grey, "mine.png", 2, {10, 20, 30, 40}};
  const Report report = parse_report(to_json(run_plan(blur, plan, describe_host())));
  EXPECT_EQ(report.plan.image, plan.image);
  EXPECT_THAT(report.results.front().pictures.at(0).pixels,
              ::testing::ElementsAre(10, 20, 10, 30, 40, 30, 10, 20, 10));

  PlanText text = text_of(plan);
  text.workload = "transpose";
  EXPECT_THROW(parse_plan(text, {}), InputError);
}

TEST(Pictures, TellTheThreadOfEachRow) {
  const WorkloadCode& mandelbrot = find_workload("mandelbrot");
  const Report report =
      run_plan(mandelbrot, quick_plan(mandelbrot, {6}, {Backend::openmp}), describe_host());
  EXPECT_THAT(parse_report(to_json(report)).results.front().row_threads,
              ::testing::ElementsAre(0, 0, 0, 1, 1, 1));
}

TEST(Pictures, AreReadAsWrittenOrElseRefused) {
  std::mt19937 random(14);
  for (int round = 0; round < 200; ++round) {
    Picture picture{Picture::Kind::heat, "Plate", 1 + static_cast<int>(random() % 9)};
    picture.pixels.resize(picture.columns * (1 + random() % 9));
    for (std::uint8_t& pixel : picture.pixels) pixel = static_cast<std::uint8_t>(random());
    nlohmann::json json = picture_json(picture);
    EXPECT_EQ(picture_from_json(JsonField(json)), picture);

    auto& row = json["rows"][random() % picture.rows()].get_ref<std::string&>();
    row.replace(random() % row.size(), 1, std::array{"", "g", "-", " ", "00"}.at(random() % 5));
    EXPECT_THROW(picture_from_json(JsonField(json)), InputError) << row;
  }
}

TEST(Roofline, PlacesAResultUnderTheLowerOfTwoLimits) {
  const WorkloadCode& sum = find_workload("array-sum");
  Report report =
      begin_report(sum, quick_plan(sum, {1'000'000'000}, {Backend::serial}), describe_host());
  report.machine.limits = {.core_bandwidth = 8e9,
                           .cpu_bandwidth = 16e9,
                           .core_operations = 40e9,
                           .cpu_operations = 80e9};
  EXPECT_TRUE(inputs_under_roofs(report).empty());

  Measurement second;
  second.time.median = Seconds(1);
  report.results.front().pass(second);
  const Roofline roofline = roofline_of(report, inputs_under_roofs(report).at(0));
  const std::vector<Curve>& curves = roofline.chart.graphs.at(0).curves;
  EXPECT_DOUBLE_EQ(curves.at(0).points.at(1).x, 5);
  EXPECT_DOUBLE_EQ(curves.at(1).points.at(0).x, 0.25);
  EXPECT_DOUBLE_EQ(curves.at(1).points.at(0).y, 1e9);
  EXPECT_EQ(roofline.explanation.headline,
            "Serial reaches 50% of the speed that memory bandwidth allows.");
}

TEST(Roofline, TunedHeatMovesTheWholePlateHoweverFewItsSteps) {
  const Effort effort = find_workload("heat").find_level(tuned_level)->effort.value();
  EXPECT_EQ(effort.bytes_at({100, {{"steps", "1"}}}), 80'000);
  EXPECT_NEAR(effort.bytes_at({100, {{"steps", "96"}}}), 8 * 80'000, 8000);
}

}  // namespace
}  // namespace speedlab::testing
