// The programs of tests/checked, and the built-in plain CUDA files, under the checker.
#include <set>

#include "compute/formats/report_fields.hpp"
#include "compute/session/lessons.hpp"
#include "compute/session/session.hpp"
#include "compute/workloads/built_in.hpp"
#include "tests/cli/check_fixture.hpp"

namespace speedlab::testing {
namespace {

const std::filesystem::path checked_folder = SPEEDLAB_SAMPLES "/../checked";

const std::filesystem::path library_folder = SPEEDLAB_SAMPLES "/../cuda_library";

std::vector<std::string> programs_in(const std::filesystem::path& folder) {
  std::set<std::string> names;
  std::error_code missing;
  for (const auto& entry : std::filesystem::directory_iterator(folder, missing)) {
    if (entry.path().extension() == ".cu") names.insert(entry.path().stem());
  }
  return {names.begin(), names.end()};
}

class CheckedProgram : public WithChecker, public ::testing::WithParamInterface<std::string> {};

TEST_P(CheckedProgram, HasItsPlantedFaultOrNoneAndTheCountsOfAnH100) {
  const std::filesystem::path path = checked_folder / (GetParam() + ".cu");
  const Checked checked = check("'" + path.string() + "'", "export CUDACXX=none");
  if (GetParam().starts_with("right_")) {
    EXPECT_TRUE(checked.is_clean());
  }
  std::ifstream source(path);
  int number = 0;
  int planted = 0;
  for (std::string line; std::getline(source, line);) {
    ++number;
    if (const std::size_t at = line.find("// FAULT: "); at != std::string::npos) {
      EXPECT_TRUE(checked.finds(line.substr(at + 10), number));
      ++planted;
    } else if (line.ends_with("// WITH")) {
      EXPECT_TRUE(checked.finds("race", number));
    }
  }
  EXPECT_EQ(planted, GetParam().starts_with("faulty_") ? 1 : 0);

  const Json measured = Json::parse(std::ifstream(checked_folder / "h100.json"));
  for (const Json& wanted :
       measured.value(GetParam(), Json::object()).value("lines", Json::array())) {
    const std::vector<Json> lines = checked.json["lines"];
    const auto ours =
        std::ranges::find_if(lines, [&](const Json& one) { return one["line"] == wanted["line"]; });
    ASSERT_NE(ours, lines.end()) << wanted;
    for (const char* count : {"sectors", "bank_ways"})
      EXPECT_NEAR((*ours)[count].get<double>(), wanted[count].get<double>(), 0.01) << wanted;
  }
}

INSTANTIATE_TEST_SUITE_P(All, CheckedProgram, ::testing::ValuesIn(programs_in(checked_folder)),
                         [](const auto& program) { return program.param; });

/// Each asserts the values that it gets on a real GPU.
class LibraryProgram : public CheckedProgram {};

TEST_P(LibraryProgram, GetsAGpusValuesAndNoFinding) {
  const std::filesystem::path path = library_folder / (GetParam() + ".cu");
  EXPECT_TRUE(check("'" + path.string() + "'", "export CUDACXX=none").is_clean());
}

INSTANTIATE_TEST_SUITE_P(All, LibraryProgram, ::testing::ValuesIn(programs_in(library_folder)),
                         [](const auto& program) { return program.param; });

struct PlainCuda {
  std::string workload;
  std::string level;
  bool is_mistake;
  bool takes_block;
};

std::vector<PlainCuda> plain_cuda_variants() {
  std::vector<PlainCuda> all;
  for (const WorkloadCode& workload : built_in_workloads()) {
    for (const Variant& variant : workload.variants) {
      if (variant.backend != Backend::cuda || variant.level == tuned_level) continue;
      all.push_back({workload.id, variant.level, workload.find_level(variant.level)->mistake,
                     variant.block_choice != BlockChoice::own});
    }
  }
  return all;
}

class CheckedVariant : public WithChecker, public ::testing::WithParamInterface<PlainCuda> {};

TEST_P(CheckedVariant, HasAFindingOnlyIfItIsAMistake) {
  const auto& [workload, level, is_mistake, takes_block] = GetParam();
  ASSERT_EQ(
      cli(fmt::format("starter {} --backend cuda --level {} --output own.cu", workload, level))
          .status,
      0);
  // A CPU's pow() is exact there, and the worker waits for every stream of anyone's own file.
  const bool is_harmless = level == "float-sqrt" || level == "no-sync";
  const Checked checked = check(workload + " own.cu --size 70", "export CUDACXX=none");
  if (is_mistake && !is_harmless) {
    EXPECT_EQ(checked.status, 1) << checked.json;
  } else {
    EXPECT_TRUE(checked.is_clean());
  }
  if (is_mistake || !takes_block) return;
  // A block that is less than a warp and no power of two, and the largest that there is.
  for (const char* block : {"7x3", "1024"}) {
    EXPECT_TRUE(
        check(fmt::format("{} own.cu --block {} --size 33", workload, block), "export CUDACXX=none")
            .is_clean())
        << block;
  }
}

INSTANTIATE_TEST_SUITE_P(BuiltIn, CheckedVariant, ::testing::ValuesIn(plain_cuda_variants()),
                         [](const auto& variant) {
                           std::string name = variant.param.workload + "_" + variant.param.level;
                           std::ranges::replace(name, '-', '_');
                           return name;
                         });

using CheckedExamples = WithChecker;

TEST_F(CheckedExamples, TheRaceLessonHoldsWhatTheCheckerFinds) {
  ASSERT_EQ(cli("starter prime-count --backend cuda --level race --output race.cu").status, 0);
  const Lesson lesson = find_lesson("race", Session().catalog(), {});
  ASSERT_TRUE(lesson.text.collision);
  EXPECT_EQ(check("prime-count race.cu --size 4096").json["findings"][0]["collision"],
            Json(collision_json(*lesson.text.collision)));
}

}  // namespace
}  // namespace speedlab::testing
