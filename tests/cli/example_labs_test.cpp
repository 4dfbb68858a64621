// Each example lab, marked as its teacher would try it.
#include <regex>

#include "compute/code/starters.hpp"
#include "compute/formats/lab_json.hpp"
#include "tests/cli/check_fixture.hpp"

namespace speedlab::testing {
namespace {

/// What try-lab says of one file: its verdict, a line for each case, and its points.
std::string part_of_trial(const std::string& trial, const std::string& file) {
  const std::size_t start = trial.find(file + ": ");
  if (start == std::string::npos) return "";
  return trial.substr(start, trial.find("\n\n", start) - start);
}

std::ptrdiff_t right_cases_in(const std::string& part) {
  const std::regex right("  right +[0-9]");
  return std::distance(std::sregex_iterator(part.begin(), part.end(), right), {});
}

std::vector<std::string> files_under(const std::string& lab, const std::string& prefix) {
  std::vector<std::string> names;
  for (const auto& [path, text] : files_of_example(lab)) {
    if (path.starts_with(prefix)) names.push_back(std::filesystem::path(path).filename());
  }
  return names;
}

class ExampleLabs : public WithChecker, public ::testing::WithParamInterface<std::string> {};

TEST_P(ExampleLabs, SolutionsEarnEveryCaseStartersNoneAndSlipsAreCaught) {
  const std::string& name = GetParam();
  ASSERT_EQ(cli("new-lab lab --example " + name).status, 0);
  const std::vector<std::string> starters = files_under(name, "starter.");
  const std::vector<std::string> solutions = files_under(name, "solutions/");
  ASSERT_FALSE(starters.empty() || solutions.empty());
  for (const std::string& starter : starters)
    folder.write("lab/solutions/" + starter, folder.read("lab/" + starter));

  // The size is that of the timed case alone. The others have their own.
  const Outcome trial = cli("try-lab lab --size 40 --runs 1 --threads 2", shared_cache());
  SCOPED_TRACE(trial.out + trial.err);
  const auto cases = std::ssize(describe_lab(find_lab(name)).cases);
  for (const std::string& file : solutions) {
    const std::string part = part_of_trial(trial.out, file);
    EXPECT_TRUE(part.starts_with(file + (file.ends_with(".cu") ? ": checked." : ": passed.")));
    EXPECT_EQ(right_cases_in(part), cases) << file;
  }
  for (const std::string& file : starters) {
    const std::string part = part_of_trial(trial.out, file);
    EXPECT_TRUE(part.starts_with(file + ": wrong.") && contains(part, "Points: 0 of")) << file;
  }
  EXPECT_TRUE(contains(trial.out, "The lab caught"));
  EXPECT_FALSE(contains(trial.out, ": not tried: "));
}

INSTANTIATE_TEST_SUITE_P(Each, ExampleLabs, ::testing::ValuesIn(example_lab_names()),
                         [](const auto& lab) {
                           return std::regex_replace(lab.param, std::regex("-"), "_");
                         });

using ExampleLabFiles = WithCode;

TEST_F(ExampleLabFiles, EachIsListedAndHasATaskAndTenPoints) {
  const std::string listed = cli("labs").out;
  ASSERT_GE(example_lab_names().size(), 11U);
  for (const std::string& name : example_lab_names()) {
    SCOPED_TRACE(name);
    const Lab lab = find_lab(name);
    const LabDescription described = describe_lab(lab);
    EXPECT_TRUE(contains(listed, name + " ") && contains(listed, described.workload.title));
    EXPECT_TRUE(described.warnings.empty());
    EXPECT_TRUE(contains(lab.task, "## Points"));
    double points = 0;
    for (const LabCase& one : described.cases)
      points += one.points + (one.speed.empty() ? 0 : one.speed.back().points);
    EXPECT_EQ(points, 10);
    EXPECT_TRUE(std::ranges::any_of(described.cases, &LabCase::is_hidden));
  }
}

TEST_F(ExampleLabFiles, ANewLabIsSaxpyWithoutSolutionsAndReplacesNothing) {
  ASSERT_EQ(cli("new-lab lab").status, 0);
  EXPECT_EQ(folder.read("lab/task.md"), find_lab("saxpy").task);
  EXPECT_FALSE(std::filesystem::exists(folder.path() / "lab/solutions"));
  EXPECT_EQ(cli("new-lab lab --example pi").status, 2);
}

}  // namespace
}  // namespace speedlab::testing
