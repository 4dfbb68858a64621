// The lab, the lecture and the reports with code that version 1.1.0 wrote open whole.
#include <gmock/gmock.h>

#include "compute/formats/lab_folder.hpp"
#include "compute/formats/lab_json.hpp"
#include "compute/formats/lecture_json.hpp"
#include "compute/formats/report_json.hpp"
#include "compute/session/lessons.hpp"
#include "tests/support/built_in.hpp"
#include "tests/support/release_samples.hpp"

namespace speedlab::testing {
namespace {

std::filesystem::path second_release_sample(const std::string& name) {
  return release_sample(name, "1.1.0");
}

TEST(SecondRelease, ReportsWithCodeOpenWhole) {
  for (const std::string name : {"code.json", "lab.json"}) {
    const std::filesystem::path path = second_release_sample("reports/" + name);
    const Report report = load_report(path);
    expect_all_kept(json_in_file(path), nlohmann::json::parse(to_json(report)), name);
    EXPECT_TRUE(report.plan.runs_code()) << name;
    EXPECT_EQ(report.machine.version, "1.1.0");
  }
}

TEST(SecondRelease, ALabOpensWhole) {
  const Lab lab = load_lab(second_release_sample("lab"));
  const auto described = describe_lab(lab);
  EXPECT_THAT(described.warnings, ::testing::IsEmpty());
  EXPECT_EQ(described.workload.description, "y = a·x + y");
  std::string names;
  for (const Parameter& parameter : described.workload.parameters) names += parameter.name + " ";
  EXPECT_EQ(names, "a x y n ");
  EXPECT_THAT(lab.reference.source, ::testing::HasSubstr("y[i] = a * x[i] + y[i];"));
}

TEST(SecondRelease, ALectureOpensWithEachOfItsLessons) {
  const std::filesystem::path path = second_release_sample("week.lecture.json");
  const Lecture lecture = load_lecture(path);
  expect_all_kept(json_in_file(path), nlohmann::json::parse(lecture_json(lecture, path)));
  std::vector<std::string> workloads;
  for (const std::string& lesson : lecture)
    workloads.push_back(find_lesson(lesson, catalog(), {}).plan.workload);
  EXPECT_THAT(workloads, ::testing::ElementsAre("amdahl", "matrix-add", "matrix-add"));
}

}  // namespace
}  // namespace speedlab::testing
