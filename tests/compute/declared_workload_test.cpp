// A workload that is nothing but a folder and a line, and that the product does not know.
#include <gtest/gtest.h>

#include <cstdlib>
#include <nlohmann/json.hpp>
#include <stdexcept>
#include <string>
#include <vector>

#include "compute/analysis/comparison.hpp"
#include "compute/analysis/data_sheet.hpp"
#include "compute/analysis/point_claims.hpp"
#include "compute/analysis/results_table.hpp"
#include "compute/analysis/times_chart.hpp"
#include "compute/base/errors.hpp"
#include "compute/workloads/assembly.hpp"
#include "compute/workloads/standalone.hpp"
#include "tests/support/required_tools.hpp"
#include "tests/support/temp_folder.hpp"
#include "tests/support/text.hpp"
#include "tests/support/variant_checks.hpp"
#include "tests/workloads/test_workloads.hpp"

namespace speedlab::testing {
namespace {

class DeclaredWorkload : public ::testing::Test {
 protected:
  Report run_on_cpu() {
    PlanText text;
    text.workload = "Pay in";
    text.sizes = "1k";
    text.backends = "serial, openmp";
    text.runs = "3";
    const auto planner = [&](const Machine& machine) {
      return speedlab::parse_plan(text, own.catalog(), machine.cpu);
    };
    return own.run(planner).report;
  }

  Session own{test_workloads()};
  const WorkloadCode& workload = *own.find_code("pay-in");
};

// A balance that was not restored between executions would grow.
TEST_F(DeclaredWorkload, RunsWithItsBuffersResetEachTime) {
  const Report report = run_on_cpu();
  ASSERT_EQ(report.results.size(), 2U);
  for (const Result& result : report.results) {
    EXPECT_TRUE(has_status(result, Status::passed));
    EXPECT_EQ(result.answer, "103997");
    EXPECT_EQ(result.measurement().value().iterations, 3);
  }
}

TEST_F(DeclaredWorkload, HasItsMemoryAndCopiesFromItsBuffers) {
  EXPECT_EQ(workload.memory(1000), 4000 + 2 * 4000 + 8);
  EXPECT_EQ(workload.bytes_copied_in(1000), 8008);
}

TEST_F(DeclaredWorkload, IsRightInPortionsAtAwkwardSizes) {
  for (const Backend backend : {Backend::serial, Backend::openmp}) {
    expect_awkward_sizes_pass(workload, {"pay-in", backend, "textbook"}, {});
  }
}

TEST_F(DeclaredWorkload, AChangedInputIsWrong) {
  expect_changed_input_is_wrong(workload, Backend::serial, {});
}

TEST_F(DeclaredWorkload, On_cuda_IsRightAndAChangedInputIsWrong) {
  const Machine machine = describe_machine();
  if (machine.cuda.gpus.empty()) GTEST_SKIP() << machine.cuda.obstacle;
  expect_awkward_sizes_pass(workload, {"pay-in", Backend::cuda, "textbook"}, machine);
  expect_changed_input_is_wrong(workload, Backend::cuda, machine);
}

TEST_F(DeclaredWorkload, HasAStandaloneProgram) {
  const TempFolder folder;
  const Plan plan = quick_plan(workload, {1000}, {});
  folder.write("p.cpp", standalone_program(workload, plan, ProgramKind::cpp, "p.cpp"));
  const std::string command = "cd '" + folder.path().string() +
                              "' && " SPEEDLAB_COMPILER
                              " -fopenmp -fsyntax-only -Wall -Werror p.cpp";
  if (!std::filesystem::exists(SPEEDLAB_COMPILER)) SKIP_OR_FAIL("The compiler is not here.");
  EXPECT_EQ(std::system(command.c_str()), 0);  // NOLINT(concurrency-mt-unsafe)
}

TEST_F(DeclaredWorkload, ItsReportOpensAndIsExplainedWhereItIsUnknown) {
  const Report written = run_on_cpu();
  const Report report = speedlab::parse_report(to_json(written), Catalog{});
  EXPECT_EQ(to_json(report), to_json(written));
  EXPECT_EQ(report.workload.levels, workload.levels);

  const Page page = pages_of(report).at(0);
  const TimesChart chart = times_chart(report, page);
  EXPECT_TRUE(contains(chart.captions.title, "Pay in"));
  EXPECT_TRUE(contains(chart.panels.at(0).title, "one loop"));
  EXPECT_FALSE(claims_at(report, page.points.at(0), Baselines(report)).empty());
  EXPECT_TRUE(contains(data_sheet(report, report.results.at(0)).answer, "103,997"));
  EXPECT_TRUE(contains(report_csv(report), "pay-in"));
}

TEST_F(DeclaredWorkload, AReportWithoutItsDescriptionNamesWhatIsUnknown) {
  nlohmann::json json = nlohmann::json::parse(to_json(run_on_cpu()));
  json.erase("workload");
  EXPECT_TRUE(contains(message_of<InputError>([&] { parse_report(json.dump()); }), "pay-in"));
}

void solve_with_a_writable_input(int*, int*, long long, long long*) {}

TEST_F(DeclaredWorkload, AFileWithOtherParametersIsRefusedByName) {
  const CompiledFile file{workload.code.front().source->path,
                          {&PlainCaller<solve_with_a_writable_input>::function}};
  const std::string message = message_of<std::logic_error>(
      [&] { assemble({workload, "", nullptr}, workload.folder, workload.files, {file}); });
  EXPECT_TRUE(contains(message, "textbook_serial.cpp must take the parameters (const int* pay"));
}

}  // namespace
}  // namespace speedlab::testing
