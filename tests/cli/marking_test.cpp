#include "tests/cli/marking_fixture.hpp"
#include "tests/support/required_tools.hpp"

namespace speedlab::testing {
namespace {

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
  folder.write("class/flo.cpp", std::string((4 << 20) + 1, ' '));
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
  EXPECT_TRUE(contains(row_of("flo"), "4 MiB"));
  EXPECT_TRUE(contains(folder.read("class-marks/feedback/bo.html"), "&#60;script&#62;"));
  EXPECT_TRUE(contains(cli(std::string(mark) + "--hide-names").err, "4 keep"));
  EXPECT_FALSE(contains(folder.read("class-marks/leaderboard.svg"), "Ada"));
}

TEST_F(CliMarking, TakesAnArchiveAndTellsOnlyTheTeacherOfWorkThatIsAlike) {
  const auto padded = [](const std::string& name) {
    std::string table = "int " + name + "[] = {";
    for (int number = 0; number < 150; ++number) table += std::to_string(number) + ", ";
    return sum_code(table + "};");
  };
  folder.write("all/ada.cpp", padded("first"));
  folder.write("all/bo.cpp", padded("second"));
  folder.write("all/cy.zip", "This is no archive.");
  const std::string pack = "cd '" + folder.path().string() + "' && tar -czf class.tar.gz all";
  ASSERT_EQ(std::system(pack.c_str()), 0);
  std::string command = mark;
  command.replace(command.find("class"), 5, "class.tar.gz");
  const Outcome outcome = cli(command);
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_TRUE(contains(outcome.out, "2 of 3 passed"));
  EXPECT_TRUE(contains(outcome.out, "Much like the work of bo."));
  EXPECT_TRUE(contains(row_of("bo"), ",ada"));
  EXPECT_TRUE(contains(row_of("cy"), "is damaged"));
  EXPECT_TRUE(contains(row_of("cy"), "No grade yet"));
  EXPECT_FALSE(contains(folder.read("class-marks/feedback/bo.html"), "Much like"));
  const Outcome again = cli(command);
  EXPECT_TRUE(contains(again.err, "2 keep"));
  EXPECT_TRUE(contains(again.out, "Much like the work of ada."));
}

TEST_F(CliMarking, GoesOnAfterAnInterruptionAndRedoesWhatHasChanged) {
  folder.write("class/a.cpp", sum_code());
  folder.write("class/b.cpp", sum_code("#include <unistd.h>", "sleep(100);"));
  folder.write("class/c.cpp", sum_code("// The third."));
  ASSERT_EQ(cli(mark, {"", "", "a: passed"}).status, 130);
  EXPECT_TRUE(contains(row_of("c"), ",pending,"));

  folder.write("class/b.cpp", sum_code("// Mended.", "#pragma omp parallel for"));
  const Outcome outcome = cli(std::string(mark) + "--via ''");
  EXPECT_TRUE(contains(outcome.out, "3 of 3 passed."));
  EXPECT_TRUE(contains(outcome.err, "keep the marks"));

  folder.write("class/a.cpp", sum_code("", "return;"));
  EXPECT_TRUE(contains(cli(mark).out, "2 of 3 passed; 1 wrong."));

  const std::string grades = folder.read("class-marks/gradebook.csv");
  EXPECT_TRUE(
      contains(cli("mark matrix-add class --size 9 --runs 1 --no-sandbox").err, "earlier-1"));
  EXPECT_EQ(folder.read("class-marks/earlier-1/gradebook.csv"), grades);
}

TEST_F(CliMarking, AProjectGetsOneVerdictFromRunAndMark) {
  const std::string calls_add = sum_code("#include \"add.h\"", "", "c[i] = add(a[i], b[i]);");
  folder.write("class/a/src/solve.cpp", calls_add);
  folder.write("class/a/src/add.cpp",
               "#include \"../include/add.h\"\nint add(int a, int b) { return a + b; }");
  folder.write("class/a/src/main.cpp",
               "void solve(int*, int*, int*, int, int);\nint main() { solve(0, 0, 0, 0, 0); }");
  folder.write("class/a/include/add.h", "#pragma once\nint add(int a, int b);");
  folder.write("class/b/sum.h", sum_code());
  folder.write("class/LATE_anon_Ab3xZ_4417_solve-2.cpp", calls_add);
  folder.write("class/LATE_anon_Ab3xZ_4418_add-1.h", "#include \"../include/lab-3.h\"");
  folder.write("class/LATE_anon_Ab3xZ_4419_lab-3.h", "int add(int a, int b);");
  folder.write("class/LATE_anon_Ab3xZ_4420_helper-1.cpp",
               "int add(int a, int b) { return a - b; }");
  ASSERT_EQ(cli(mark).status, 0);
  EXPECT_TRUE(contains(row_of("a"), ",passed,"));
  EXPECT_TRUE(contains(row_of("b"), ",passed,"));
  EXPECT_TRUE(contains(row_of("anon_Ab3xZ"), ",wrong,"));
  EXPECT_TRUE(contains(row_of("anon_Ab3xZ"), ",Ab3xZ,late"));
  EXPECT_TRUE(ends_as(
      race("matrix-add --size 40 --runs 1 --code class/a/src/solve.cpp")["solve.cpp"], "passed"));
}

TEST_F(CliMarking, OnlyOwnWorkCountsAndNothingForAStudentHoldsTheReference) {
  ASSERT_EQ(cli("new-lab lab --example saxpy").status, 0);
  folder.write("lab/reference.cpp",
               folder.read("lab/reference.cpp") + "// The teacher's secret.\n");
  for (const char* student : {"a", "b"}) {
    std::filesystem::create_directories(folder.path() / "class" / student);
    std::filesystem::copy(folder.path() / "lab", folder.path() / "class" / student,
                          std::filesystem::copy_options::recursive);
  }
  folder.write("class/a/mine.cpp", "void solve(float, const float*, float*, long long) {}");
  ASSERT_EQ(cli("mark --lab lab class --size 40 --runs 2 --no-sandbox").status, 0);
  EXPECT_TRUE(contains(row_of("a"), ",wrong,"));
  EXPECT_TRUE(contains(row_of("b"), "no code of the student's own"));
  for (const char* file : {"reports/a.json", "feedback/a.html", "feedback/b.html"}) {
    const std::string text = folder.read(std::string("class-marks/") + file);
    EXPECT_TRUE(contains(text, "SAXPY")) << file;
    EXPECT_FALSE(contains(text, "secret")) << file;
  }
  EXPECT_TRUE(contains(cli("show class-marks/reports/a.json").out, "mine.cpp"));
}

TEST_F(CliMarking, AsksWhereTwoStudentsMightBeTakenForOne) {
  folder.write("class/red/ada/a.cpp", sum_code());
  folder.write("class/red/bo/a.cpp", sum_code("", "return;"));
  const Outcome asked = cli(mark);
  EXPECT_EQ(asked.status, 2);
  EXPECT_TRUE(contains(asked.err, "--subfolders students"));
  EXPECT_TRUE(
      contains(cli(std::string(mark) + "--subfolders students").out, "1 of 2 passed; 1 wrong."));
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
  folder.write("empty/nobody/notes.txt", "");
  if (contains(cli("mark matrix-add empty --size 1 --runs 1").err, "--no-sandbox"))
    SKIP_OR_FAIL("Bubblewrap does not work here.");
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
