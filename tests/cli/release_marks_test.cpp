// The marks folder that version 1.1.0 wrote.
#include "tests/cli/marking_fixture.hpp"

namespace speedlab::testing {
namespace {

using ReleasedMarks = CliMarking;

TEST_F(ReleasedMarks, StillOpenAndSurviveANewMarking) {
  std::filesystem::copy(SPEEDLAB_SAMPLES "/1.1.0", folder.path(),
                        std::filesystem::copy_options::recursive);
  EXPECT_TRUE(contains(cli("show class-marks/reports/a.json").out, "261 ns"));
  EXPECT_TRUE(contains(cli("show class-marks/reports/c.json").out, "'z' was not declared"));
  EXPECT_TRUE(contains(cli("show class-marks/baseline.json").out, "SAXPY"));

  std::map<std::string, std::string> before;
  for (const auto& entry :
       std::filesystem::recursive_directory_iterator(folder.path() / "class-marks")) {
    const std::string name = entry.path().lexically_relative(folder.path() / "class-marks");
    if (entry.is_regular_file()) before[name] = folder.read("class-marks/" + name);
  }
  ASSERT_EQ(before.size(), 9U);
  const Outcome outcome = cli("mark --lab lab class --size 1000 --runs 3 --threads 2 --no-sandbox");
  EXPECT_TRUE(contains(outcome.out, "1 of 3 passed; 1 wrong, 1 failed.")) << outcome.err;
  for (const auto& [name, content] : before)
    EXPECT_EQ(folder.read("class-marks/earlier-1/" + name), content) << name;
}

}  // namespace
}  // namespace speedlab::testing
