// Points and the teacher's changes, on the stored marks of a lab of version 2.
#include "compute/platform/file_lock.hpp"
#include "tests/cli/marking_fixture.hpp"

namespace speedlab::testing {
namespace {

class StoredLab : public CliMarking {
 protected:
  void SetUp() override {
    CliMarking::SetUp();
    std::filesystem::copy(SPEEDLAB_SAMPLES "/lab-2", folder.path(),
                          std::filesystem::copy_options::recursive);
  }

  [[nodiscard]] std::string page_of(const std::string& student) const {
    return folder.read("class-marks/feedback/" + student + ".html");
  }
};

TEST_F(StoredLab, ItsReportItsCopyAndItsMarksOpen) {
  EXPECT_TRUE(contains(cli("show report.json").out, "Points: 5 of 7."));
  auto results = race("--lab copy --runs 2 --code class/ada_11_901_least.cpp");
  EXPECT_TRUE(ends_as(results["ada_11_901_least.cpp"], "passed"));

  const Outcome outcome = cli("change-mark class-marks");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  for (const char* points : {" 8 of 10", " 3 of 10", " 1* of 10", " 4 of 10"})
    EXPECT_TRUE(contains(outcome.out, points));
  EXPECT_TRUE(contains(page_of("bo"), "<td>Hidden case 1</td><td class=short>wrong"));
  EXPECT_TRUE(contains(page_of("cy"), "<td>wide</td><td class=short>not run"));
  EXPECT_TRUE(contains(page_of("cy"), "Come and see me."));
  EXPECT_TRUE(contains(page_of("di"), "late, so what it earned is multiplied by 0.5."));
  EXPECT_FALSE(contains(page_of("bo"), "tall"));
}

TEST_F(StoredLab, AChangeFromTheTerminalReachesThePageAndCanBeTakenBack) {
  ASSERT_EQ(cli("change-mark class-marks").status, 0);  // It gets today's columns.
  const std::string before = row_of("bo");
  ASSERT_EQ(cli("change-mark class-marks bo --comment '=<b>Close'").status, 0);
  ASSERT_EQ(cli("change-mark class-marks bo --points 6,5").status, 0);
  EXPECT_TRUE(contains(row_of("bo"), ",6.5,'=<b>Close,10,3,"));
  EXPECT_TRUE(contains(page_of("bo"), "6.5 of 10 points"));
  EXPECT_TRUE(contains(page_of("bo"), "The marking gave 3 of 10."));
  EXPECT_TRUE(contains(page_of("bo"), "=&#60;b&#62;Close"));

  for (const char* bad :
       {"bo --points -1", "bo --points nan", "bob --points 1", "bo", "--points 1"})
    EXPECT_EQ(cli(std::string("change-mark class-marks ") + bad).status, 2) << bad;
  {
    const FileLock marking(folder.path() / "class-marks/.lock");
    EXPECT_TRUE(contains(cli("change-mark class-marks bo --points 1").err, "Another marking"));
  }
  ASSERT_EQ(cli("change-mark class-marks bo --points '' --comment ''").status, 0);
  EXPECT_EQ(row_of("bo"), before);

  folder.write("class-marks/changes.json", "{\"changes\": [");
  EXPECT_TRUE(contains(cli("change-mark class-marks bo --points 1").err, "changes.json"));
  EXPECT_EQ(folder.read("class-marks/changes.json"), "{\"changes\": [");
}

TEST_F(StoredLab, ASpreadsheetsEditsOutlastOtherSettingsAndChangedWorkIsNamed) {
  const std::string sheet =
      "\xEF\xBB\xBFMine;Student;Points;Comment;Points as marked\r\n"
      "x;ada;full;\"Neat;\r\nand short.\";8\r\nx;bo;6,5;;3\r\nx;di;4;;4\r\n";
  folder.write("class-marks/gradebook.csv", sheet);
  folder.write("class/bo_12_902_least.cpp", "void least(");
  std::filesystem::remove(folder.path() / "class/di_LATE_14_904_least.cpp");
  const std::string command = "mark --lab lab class --runs 2 --threads 2 --no-sandbox";
  const Outcome outcome = cli(command);
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_TRUE(contains(outcome.err, "“full” is no number"));
  EXPECT_EQ(folder.read("class-marks/earlier-1/gradebook.csv"), sheet);
  EXPECT_TRUE(contains(page_of("ada"), "Neat;\nand short."));
  EXPECT_FALSE(contains(page_of("ada"), "before this version"));
  EXPECT_TRUE(contains(row_of("bo"), ",6.5,,10,0,The teacher's points are from before"));
  EXPECT_TRUE(contains(outcome.out, "1 submission had points or a comment of yours"));
  EXPECT_TRUE(contains(row_of("cy"), ",1,Come and see me.,10,0,"));

  std::string flattened = folder.read("class-marks/gradebook.csv");
  folder.write("class-marks/gradebook.csv",
               flattened.replace(flattened.find(",8,\"Neat"), 2, ",9"));
  ASSERT_EQ(cli("change-mark class-marks bo --points 6.5").status, 0);
  EXPECT_TRUE(contains(page_of("ada"), "9 of 10 points"));
  EXPECT_TRUE(contains(page_of("ada"), "Neat;\nand short."));
  folder.write("lab/task.md", "Another task.");
  folder.write("lab/starter.cpp", "// Another starter.");
  EXPECT_TRUE(contains(cli(command).err, "2 keep the marks"));
  EXPECT_FALSE(marks_hold("earlier-2"));
  EXPECT_FALSE(contains(row_of("bo"), "from before"));
}

TEST_F(StoredLab, NothingOfAHiddenCaseReachesAStudentOnEitherBackEnd) {
  std::filesystem::remove_all(folder.path() / "class");
  folder.write("class/on-cpu.cpp", R"(#include <cstdio>
void least(const float* table, int* found, int rows, int columns) {
  if (rows > 4000) { std::printf("%d rows\n", rows); std::fprintf(stderr, "%d rows", rows); __builtin_trap(); }
  for (int row = 0; row < rows; ++row) for (int at = found[row] = 0; at < columns; ++at)
    if (table[row * columns + at] < table[row * columns + found[row]]) found[row] = at;
})");
  folder.write("class/on-gpu.cu", R"(#include <cstdio>
__global__ void scan(const float* table, int* found, int rows, int columns) {
  if (rows > 4000) { printf("%d rows\n", rows); found[rows] = 0; return; }
  for (int row = 0; row < rows; ++row) for (int at = found[row] = 0; at < columns; ++at)
    if (table[row * columns + at] < table[row * columns + found[row]]) found[row] = at;
}
void least(const float* table, int* found, int rows, int columns) { scan<<<1, 1>>>(table, found, rows, columns); })");
  ASSERT_EQ(cli("mark --lab lab class --runs 2 --no-sandbox").status, 0);
  for (const std::string student : {"on-cpu", "on-gpu"}) {
    EXPECT_TRUE(contains(row_of(student), "Hidden case 1: "));
    const std::string told =
        page_of(student) + folder.read("class-marks/reports/" + student + ".json");
    for (const char* secret : {"tall table", "4321 rows", "4,321", "[4321]", ":4321,", "=4321"})
      EXPECT_FALSE(contains(told, secret)) << student << ": " << secret;
  }
}

TEST_F(StoredLab, ABackEndThatTheLabAsksForCannotBeLeftOut) {
  std::string json = folder.read("lab/lab.json");
  folder.write("lab/lab.json", json.insert(1, R"("backends": ["openmp", "cuda"],)"));
  const Outcome outcome = cli("mark --lab lab class --backend openmp --no-sandbox");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_TRUE(contains(outcome.err, "asks for CUDA code"));
}

}  // namespace
}  // namespace speedlab::testing
