#include "tests/cli/code_fixture.hpp"

namespace speedlab::testing {
namespace {

class CliMarking : public WithCode {
 protected:
  static constexpr const char* mark =
      "mark matrix-add class --size 40 --runs 2 --time-limit 2 --threads 2 --no-sandbox ";

  /// The student's line of the gradebook.
  [[nodiscard]] std::string row_of(const std::string& student) const {
    std::istringstream lines(folder.read("class-marks/gradebook.csv"));
    for (std::string line; std::getline(lines, line);) {
      if (line.starts_with(student + ",")) return line;
    }
    return "(none)";
  }

  [[nodiscard]] bool has_sandbox() const {
    folder.write("empty/nobody/notes.txt", "");
    return cli("mark matrix-add empty --size 1 --runs 1").status == 0;
  }
};

TEST_F(CliMarking, GivesEachStudentAStatusAReasonAndAPage) {
  folder.write("class/Ada <b>_11_assignsubmission_file_/src/sum.cpp",
               sum_code("#include \"none.h\""));
  folder.write("class/Ada <b>_11_assignsubmission_file_/src/none.h", "// <script>");
  folder.write("class/bo_LATE_12_900_sum-1.cpp",
               sum_code("#include \"k.h\" // <script>", "#pragma omp parallel for"));
  folder.write("class/bo_LATE_12_901_k-1.h", "");
  folder.write("class/=cy.cpp", sum_code("", "", "c[i] = a[i] - b[i];"));
  folder.write("class/di.cpp", "#include \"=cy.cpp\"\n// solve()");
  folder.write("class/ed/report.pdf", "");
  folder.write("class/flo.cpp", std::string((1 << 20) + 1, ' '));
  const Outcome outcome = cli(std::string(mark) + "--csv grades.csv");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_TRUE(contains(outcome.out, "2 of 6 passed; 1 wrong, 3 failed."));
  EXPECT_EQ(folder.read("grades.csv"), folder.read("class-marks/gradebook.csv"));
  EXPECT_TRUE(contains(row_of("Ada <b>"), ",passed,"));
  EXPECT_TRUE(contains(row_of("bo"), ",openmp,"));
  EXPECT_TRUE(contains(row_of("bo"), ",12,late"));
  EXPECT_TRUE(contains(row_of("'=cy"), ",wrong,"));
  EXPECT_TRUE(contains(row_of("di"), "does not compile"));
  EXPECT_TRUE(contains(row_of("ed"), "no .cpp"));
  EXPECT_TRUE(contains(row_of("flo"), "1 MiB"));
  EXPECT_TRUE(contains(folder.read("class-marks/feedback/bo.html"), "&#60;script&#62;"));
  EXPECT_TRUE(contains(folder.read("class-marks/leaderboard.svg"), "Ada &#60;b&#62;"));

  const std::string before = row_of("bo");
  ASSERT_TRUE(contains(cli(std::string(mark) + "--hide-names").err, "4 keep"));
  EXPECT_FALSE(contains(folder.read("class-marks/leaderboard.svg"), "Ada"));
  EXPECT_EQ(row_of("bo"), before);
}

TEST_F(CliMarking, GoesOnAfterAnInterruptionAndRedoesWhatHasChanged) {
  folder.write("class/a.cpp", sum_code());
  folder.write("class/b.cpp", sum_code("#include <unistd.h>", "sleep(100);"));
  folder.write("class/c.cpp", sum_code("// The third."));
  ASSERT_EQ(cli(mark, {"", "", "a: passed"}).status, 130);
  const std::string first = folder.read("class-marks/reports/a.json");
  EXPECT_TRUE(contains(row_of("c"), ",pending,"));

  folder.write("class/b.cpp", sum_code("// Mended.", "#pragma omp parallel for"));
  const Outcome outcome = cli(std::string(mark) + "--via ''");
  EXPECT_TRUE(contains(outcome.out, "3 of 3 passed."));
  EXPECT_EQ(folder.read("class-marks/reports/a.json"), first);

  folder.write("class/a.cpp", sum_code("", "return;"));
  EXPECT_TRUE(contains(cli(mark).out, "2 of 3 passed; 1 wrong."));

  const std::string grades = folder.read("class-marks/gradebook.csv");
  EXPECT_TRUE(
      contains(cli("mark matrix-add class --size 9 --runs 1 --no-sandbox").err, "earlier-1"));
  EXPECT_EQ(folder.read("class-marks/earlier-1/gradebook.csv"), grades);
}

TEST_F(CliMarking, NeedsAFlagWhereThereIsNoSandbox) {
  folder.write("class/a.cpp", sum_code());
  for (const char* via : {"", "--via ''"}) {
    const Outcome outcome =
        cli(fmt::format("mark matrix-add class --size 9 {}", via), {without_sandbox});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_TRUE(contains(outcome.err, "--no-sandbox"));
    EXPECT_FALSE(std::filesystem::exists(cache()));
    EXPECT_FALSE(std::filesystem::exists(folder.path() / "class-marks"));
  }
  EXPECT_TRUE(contains(cli(mark, {without_sandbox}).out, "1 of 1 passed."));
}

TEST_F(CliMarking, ASubmissionSeesNoOtherFileNoNetworkAndNoOtherProcess) {
  if (!has_sandbox()) GTEST_SKIP() << "Bubblewrap does not work here.";
  const std::string other = folder.path() / "class/a.cpp";
  folder.write("class/a.cpp", sum_code());
  folder.write("class/copier.cpp", fmt::format("#include \"{}\"\n", other));
  // It is right only if it is shut in.
  folder.write(
      "class/curious.cpp",
      sum_code("#include <cstdio>\n#include <cstdlib>\n#include <net/if.h>\n#include <unistd.h>",
               fmt::format("static bool shut = access(\"{}\", F_OK) != 0 && getpid() < 5 && "
                           "!getenv(\"SECRET\") && "
                           "if_nametoindex(\"eth0\") == 0 && !fopen(\"/usr/mine\", \"w\") && "
                           "fopen(\"/tmp/mine\", \"w\"); if (!shut) return;",
                           other)));
  ASSERT_EQ(cli("mark matrix-add class --size 9 --runs 1", {"export SECRET=1"}).status, 0);
  EXPECT_TRUE(contains(row_of("copier"), "No such file"));
  EXPECT_TRUE(contains(row_of("curious"), ",passed,"));
}

TEST_F(CliMarking, RefusesTooManySubmissionsAndASweep) {
  for (int student = 0; student <= 2000; ++student)
    folder.write(fmt::format("class/{}.c", student), "");
  EXPECT_TRUE(contains(cli(mark).err, "over 2,000"));
  EXPECT_FALSE(std::filesystem::exists(folder.path() / "class-marks"));
  EXPECT_TRUE(contains(cli("mark matrix-add class --size 8,16").err, "one size"));
}

class GpuMarking : public CliMarking {
 protected:
  void SetUp() override { use_gpu_or_skip(); }
};

TEST_F(GpuMarking, cuda_AMixedClassIsMarkedAlikeHereAndThroughALauncher) {
  folder.write("class/a.cpp", sum_code());
  folder.write("class/b.cu", sum_kernel("c[i + (1L << 40)] = 0;"));
  folder.write("class/c.cu", sum_kernel());
  folder.write("class/d.cu", sum_kernel("c[i] = a[i] + b[i];"));
  // It ends by itself after about three seconds.
  folder.write("class/e.cu",
               sum_kernel("if (count == 1600 && i == 0) for (long start = clock64(); clock64() - "
                          "start < 6e9;) {} if (i < count) c[i] = a[i] + b[i];"));
  folder.write("class/f.cu", sum_kernel("no such thing;"));
  folder.write("class/g.cpp", sum_code("", "#pragma omp parallel for"));
  folder.write("class/h.cu", sum_kernel() + "// After all the faults.");
  for (const char* via : {"", "--via ''"}) {
    std::filesystem::remove_all(folder.path() / "class-marks");
    const Outcome outcome = cli(std::string(mark) + via);
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    for (const char* student : {"a", "c", "g", "h"})
      EXPECT_TRUE(contains(row_of(student), ",passed,")) << via;
    EXPECT_TRUE(contains(row_of("b"), "illegal memory access")) << via;
    EXPECT_TRUE(contains(row_of("d"), ",wrong,")) << via;
    EXPECT_TRUE(contains(row_of("e"), ",stopped,")) << via;
    EXPECT_TRUE(contains(row_of("f"), "does not compile")) << via;
    EXPECT_FALSE(has_worker());
  }
}

}  // namespace
}  // namespace speedlab::testing
