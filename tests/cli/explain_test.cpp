// `explain` on CPU files. These assert which cause is named, and never how long anything takes.
#include <gmock/gmock.h>

#include "tests/cli/check_fixture.hpp"

namespace speedlab::testing {
namespace {

using ::testing::HasSubstr;

class Explain : public WithChecker {
 protected:
  [[nodiscard]] Json explain(const std::string& arguments, const std::string& setup = "") const {
    const Outcome outcome = cli("explain " + arguments + " --json -", shared_cache(setup));
    if (outcome.out.empty()) throw std::runtime_error(outcome.err);
    return outcome.json();
  }

  static std::string message_of(const Json& diagnosis, const std::string& kind, int line) {
    for (const Json& cause : diagnosis["causes"]) {
      if (cause["kind"] == kind && cause["line"] == line) return cause["message"];
    }
    return "No such cause: " + diagnosis["causes"].dump() + diagnosis["remarks"].dump();
  }

  /// Line 4 is the loop's body.
  void write_sum(const std::string& name, const std::string& cell) const {
    folder.write(name,
                 "void solve(const int* a, const int* b, int* c, int rows, int n) {\n"
                 "  volatile long count = 1L * rows * n;\n"
                 "  for (long i = 0, all = count; i < all; ++i) {\n" +
                     cell + "\n}\n}\n");
  }
};

TEST_F(Explain, NamesAWalkDownColumnsAndNotAWalkAlongRows) {
  write_sum("down.cpp", "const long k = i % rows * n + i / rows; c[k] = a[k] + b[k];");
  write_sum("along.cpp", "c[i] = a[i] + b[i];");
  EXPECT_THAT(message_of(explain("matrix-add down.cpp --size 1500"), "cache-misses", 4),
              HasSubstr("lie 6,000 bytes apart, so it uses 4 of the 64 bytes"));
  const Json along = explain("matrix-add along.cpp --size 300");
  EXPECT_THAT(message_of(along, "cache-misses", 4), HasSubstr("No such cause"));
  EXPECT_EQ(along["loops"].at(0)["vector_bits"], 128);
  double miss_rate = 0;
  for (const Json& line : along["lines"]) miss_rate += line.value("simulated_miss_rate", 0.0);
  EXPECT_NEAR(miss_rate, 1.0 / 16, 0.01) << "A cache line holds 16 ints.";
}

TEST_F(Explain, GivesEitherCompilersReasonForAScalarLoop) {
  folder.write("sum.c",
               "void solve(const int* values, long long n, long long* sum) {\n"
               "  volatile long long total = 0;\n"
               "  for (long long i = 0; i < n; ++i) total = total + values[i];\n"
               "  *sum = total;\n}\n");
  for (const char* compiler : {"g++", "clang++-19"}) {
    if (!has_program(compiler)) continue;
    const Json diagnosis =
        explain("array-sum sum.c --size 10000", fmt::format("export CXX={}", compiler));
    EXPECT_THAT(message_of(diagnosis, "not-vectorised", 3), HasSubstr("volatile")) << compiler;
  }
}

TEST_F(Explain, NamesTheLockOfABuiltInFile) {
  const Json diagnosis =
      explain("array-sum --backend openmp --level critical --threads 2 --size 50000");
  EXPECT_EQ(diagnosis["speedlab_explain"], 1);
  ASSERT_FALSE(diagnosis["causes"].empty()) << diagnosis;
  EXPECT_EQ(diagnosis["causes"][0]["kind"], "lock-wait");
  EXPECT_EQ(diagnosis["causes"][0]["file"], "critical_openmp.cpp");
}

TEST_F(Explain, SaysThatOmpForAloneStartsNoThreads) {
  folder.write("alone.cpp",
               "void solve(const int* values, long long n, long long* sum) {\n"
               "#pragma omp for\n"
               "  for (long long i = 0; i < n; ++i) *sum += values[i];\n"
               "}\n");
  EXPECT_THAT(explain("array-sum alone.cpp --threads 2 --size 1e6")["causes"].dump(),
              HasSubstr("This file starts no threads"));
}

TEST_F(Explain, TakesALabsFile) {
  ASSERT_EQ(cli("new-lab lab --example pi").status, 0);
  folder.write("pi.cpp", folder.read("lab/reference.cpp"));
  const Json diagnosis = explain("--lab pi pi.cpp --size 100000");
  double shares = 0;
  for (const Json& line : diagnosis["lines"]) shares += line["share"].get<double>();
  EXPECT_NEAR(shares, 1, 0.2) << diagnosis;
}

TEST_F(Explain, AWrongFileGetsItsVerdictAndNothingElse) {
  write_sum("wrong.cpp", "c[i] = a[i] - b[i];");
  const Outcome outcome = cli("explain matrix-add wrong.cpp --size 50 --json -", shared_cache());
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(outcome.json()["status"], "wrong");
  EXPECT_TRUE(outcome.json()["causes"].empty() && outcome.json()["lines"].empty());
}

TEST_F(Explain, RefusesWhatNamesNoOneFileAndNeverOverwritesIt) {
  write_sum("a.cpp", "c[i] = a[i] + b[i];");
  EXPECT_THAT(cli("explain a.cpp").err, HasSubstr("Name the WORKLOAD"));
  EXPECT_THAT(cli("explain matrix-add").err, HasSubstr("Name a FILE"));
  EXPECT_THAT(cli("explain matrix-add a.cpp --threads 1,2").err, HasSubstr("one thread count"));
  EXPECT_THAT(cli("explain matrix-add --backend serial --level tuned").err,
              HasSubstr("Tuned code"));
  EXPECT_EQ(cli("explain matrix-add a.cpp --json a.cpp").status, 2);
}

#ifdef __x86_64__
TEST_F(Explain, IntrinsicsWithoutTheirFlagAreToldOfItAtTheirLine) {
  folder.write("avx.cpp", sum_code("#include <immintrin.h>", "",
                                   "c[i] = _mm256_cvtsi256_si32(_mm256_set1_epi32(a[i] + b[i]));"));
  const Json diagnosis = explain("matrix-add avx.cpp --size 8");
  EXPECT_THAT(diagnosis["verdict"].get<std::string>(),
              ::testing::AllOf(HasSubstr("Line 5 "), HasSubstr("-march=native")));
  EXPECT_EQ(diagnosis["flag"], "-march=native");
}
#endif

}  // namespace
}  // namespace speedlab::testing
