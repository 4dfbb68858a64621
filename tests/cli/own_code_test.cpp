// Files as students save them.
#include "tests/cli/code_fixture.hpp"

namespace speedlab::testing {
namespace {

using OwnCode = WithCode;

TEST_F(OwnCode, EveryStarterPassesAndEveryMistakeIsWrong) {
  const std::vector<std::pair<std::string, std::string>> workloads{{"square-search", "1e5"},
                                                                   {"prime-count", "1e4"},
                                                                   {"matrix-add", "50"},
                                                                   {"matrix-multiply", "50"}};
  for (const auto& [workload, size] : workloads) {
    for (const char* backend : {"serial", "openmp"}) {
      ASSERT_EQ(
          cli(fmt::format("starter {0} --backend {1} --output {0}/{1}.cpp", workload, backend),
              {"mkdir -p " + workload})
              .status,
          0);
    }
    auto results =
        race(fmt::format("{0} --size {1} --threads 2 --runs 3 --trace --code {0}", workload, size));
    EXPECT_TRUE(ends_as(results["serial.cpp"], "passed"));
    ASSERT_TRUE(ends_as(results["openmp.cpp"], "passed"));
    EXPECT_EQ(results["openmp.cpp"]["level"], "code");
    EXPECT_EQ(results["openmp.cpp"]["backend"], "openmp");
    EXPECT_EQ(results["openmp.cpp"]["trace"]["lanes"], 2);
    EXPECT_EQ(results["serial.cpp"]["samples"].size(), 3U);
    EXPECT_TRUE(contains(results["serial.cpp"]["build"], "-O3"));
  }
  ASSERT_EQ(
      cli("starter square-search --backend serial --level overflow --output overflow.cpp").status,
      0);
  EXPECT_TRUE(
      ends_as(race("square-search --size 1e5 --backend serial --code overflow.cpp")["overflow.cpp"],
              "wrong"));
  EXPECT_EQ(cli("starter prime-count --backend serial --output overflow.cpp").status, 2);
  EXPECT_TRUE(
      contains(cli("starter matrix-add --backend serial --level tuned").err, "cannot be copied"));
}

TEST_F(OwnCode, IsTakenAsStudentsSaveIt) {
  folder.write("in/with main.cpp",
               sum_code("#define T 5\n#define a left") + "int main() { return 7; }");
  folder.write(
      "in/plain.c",
      "void solve(const int* a, const int* b, int* c, int rows, int n) {\n"
      "  for (int new = 0; new < rows * n; ++new) c[new] = a[new] + b[new];\n}\nint main(void) {}");
  folder.write("in/Zoë’s; $(try).cpp",
               "\xEF\xBB\xBF// Gr\xF6\xDF"
               "e\r\n#include \"parts/add.h\"\r\n"
               "void solve(unsigned* a, unsigned* b, unsigned* c, long rows, unsigned long n) {\r\n"
               "  for (unsigned long i = 0; i < rows * n; ++i) c[i] = add(a[i], b[i]);\r\n}");
  folder.write("in/parts/add.h",
               "inline unsigned add(unsigned a, unsigned b) { return a + b; }\r\n");
  folder.write(
      "in/generic.cc",
      "template <class T> void solve(const T* a, const T* b, T* c, int rows, int n) {\n"
      "  // #pragma omp parallel for\n  for (int i = 0; i < rows * n; ++i) c[i] = a[i] + b[i];\n}");
  auto results = race("matrix-add --size 20 --runs 1 --level code --code in");
  EXPECT_EQ(results.size(), 4U);
  for (const auto& [name, result] : results) {
    EXPECT_TRUE(ends_as(result, "passed")) << name;
    EXPECT_EQ(result["backend"], "serial");
  }
}

TEST_F(OwnCode, CompilerMessagesHaveTheirLinesAndAMissingSolveItsDeclaration) {
  folder.write("typo.cpp", sum_code("", "int unused;", "c[i] = a[i] + bb[i];"));
  folder.write("none.cpp", "int main() {}");
  folder.write("none.c", "int main(void) {}");
  folder.write("other.cpp", "void solve(double* a) {}");
  folder.write("unlinked.cpp", sum_code("int add(int, int);", "", "c[i] = add(a[i], b[i]);"));
  folder.write("kernel.cpp", sum_kernel());
  auto results = race(
      "matrix-add --size 9 --level code --code typo.cpp none.cpp none.c other.cpp unlinked.cpp "
      "kernel.cpp");
  ASSERT_TRUE(ends_as(results["typo.cpp"], "failed", "Line 5"));
  std::map<std::string, int> lines;
  for (const Json& diagnostic : results["typo.cpp"]["diagnostics"])
    lines[diagnostic["severity"]] = diagnostic["line"];
  EXPECT_EQ(lines["error"], 5);
  const char* declaration = "void solve(const int* a, const int* b, int* c, int rows, int n)";
  for (const char* name : {"none.cpp", "none.c", "other.cpp"})
    EXPECT_TRUE(ends_as(results[name], "failed", declaration));
  EXPECT_TRUE(ends_as(results["unlinked.cpp"], "failed", "add(int, int)"));
  EXPECT_TRUE(ends_as(results["kernel.cpp"], "failed", "must end in .cu"));
}

TEST_F(OwnCode, ThatClangCompilesHasItsThreadsCounted) {
  if (!has_program("clang++-19") || !has_race_checker())
    SKIP_OR_FAIL("Clang 19 or its OpenMP is not installed.");
  folder.write("threads.cpp", sum_code("", "#pragma omp parallel for"));
  const Outcome outcome =
      cli("run matrix-add --size 20 --runs 1 --threads 3 --level code --code threads.cpp --json -",
          {"export CXX=clang++-19"});
  ASSERT_EQ(outcome.status, 0) << outcome.out;
  EXPECT_EQ(outcome.json()["benchmarks"][0]["threads"], 3);
}

TEST_F(OwnCode, IsCompiledAgainOnlyForOtherTextHeadersOrFlags) {
  folder.write("sum.cpp", sum_code("#include \"k.h\"", "", "c[i] = a[i] + K * b[i];"));
  folder.write("k.h", "#ifndef K\n#define K 1\n#endif");
  const auto compiled = [&](const std::string& more, const char* status) {
    const auto before =
        std::filesystem::exists(cache())
            ? std::distance(std::filesystem::directory_iterator(cache() / "speedlab/code"), {})
            : 0;
    EXPECT_TRUE(
        ends_as(race("matrix-add --size 9 --runs 1 --level code --code sum.cpp " + more)["sum.cpp"],
                status));
    return std::distance(std::filesystem::directory_iterator(cache() / "speedlab/code"), {}) -
           before;
  };
  EXPECT_EQ(compiled("", "passed"), 3);  // The worker, and a build to time and one to check.
  EXPECT_EQ(compiled("--threads 3", "passed"), 0);
  EXPECT_EQ(compiled("--flags=-DK=2", "wrong"), 2);
  folder.write("k.h", "#define K 3");
  EXPECT_EQ(compiled("", "wrong"), 2);
}

TEST_F(OwnCode, AMissingCompilerAndAHugeFileAreNamed) {
  folder.write("sum.cpp", sum_code());
  const Outcome outcome = cli("run matrix-add --size 9 --backend serial --code sum.cpp",
                              {"export CXX=no-such-compiler"});
  EXPECT_TRUE(contains(outcome.out, "apt-get install g++"));
  EXPECT_EQ(outcome.status, 1);

  folder.write("huge.cpp", std::string((4 << 20) + 1, ' '));
  const Outcome refusal = cli("run matrix-add --code huge.cpp");
  EXPECT_EQ(refusal.status, 2);
  EXPECT_TRUE(contains(refusal.err, "4 MiB"));
}

TEST_F(OwnCode, AReportHoldsItsSourceAndShowsItAgain) {
  folder.write("sum.cpp", sum_code());
  const Outcome run =
      cli("run matrix-add --size 8,16 --backend serial --runs 1 --code sum.cpp --json report.json");
  EXPECT_TRUE(contains(run.out, "than textbook serial") || contains(run.out, "of textbook serial"));
  EXPECT_EQ(Json::parse(folder.read("report.json"))["plan"]["code"][0]["source"], sum_code());
  std::filesystem::remove_all(cache());
  EXPECT_EQ(cli("show report.json").out, run.out);
  EXPECT_FALSE(std::filesystem::exists(cache()));
}

TEST_F(OwnCode, GoesToAFarEndOnlyIfThatAllowsIt) {
  folder.write("sum.cpp", sum_code());
  const std::string run =
      "matrix-add --size 9 --runs 1 --level code --code sum.cpp --remote-cli \"$0\" --via ";
  EXPECT_TRUE(ends_as(race(run + "env")["sum.cpp"], "passed"));

  folder.write("forced", "#!/bin/sh\nexec \"$1\" serve\n");
  EXPECT_TRUE(ends_as(race(run + "'sh forced'")["sum.cpp"], "failed", "--allow-code"));

  const Json plan{{"workload", "matrix-add"},
                  {"code", {{{"name", "sum.cpp"}, {"backend", "serial"}, {"source", sum_code()}}}}};
  folder.write("plan", plan.dump() + "\n");
  const Outcome refusal = cli("serve <plan");
  EXPECT_EQ(refusal.status, 2);
  EXPECT_TRUE(contains(refusal.out, "not started as serve --allow-code"));
}

}  // namespace
}  // namespace speedlab::testing
