// A lab whose reference would fail right answers is refused, with the cause.

#include "tests/cli/code_fixture.hpp"

namespace speedlab::testing {
namespace {

class LabReference : public WithCode {
 protected:
  /// The lab's `solve` takes n items of `type`, and writes `length` of them.
  [[nodiscard]] Outcome run_lab(const std::string& type, const char* length,
                                const std::string& reference) const {
    folder.write("lab/lab.json",
                 fmt::format(R"({{"speedlab_lab": 1, "title": "Own", "size": 3000000,
 "parameters": [{{"name": "in", "type": "{0}", "role": "in", "length": "n"}},
  {{"name": "out", "type": "{0}", "role": "out", "length": "{1}"}},
  {{"name": "n", "type": "int", "value": "n"}}]}})",
                             type, length));
    folder.write("lab/reference.cpp", reference);
    return cli("run --lab lab --runs 1");
  }

  static ::testing::AssertionResult is_refused(const Outcome& outcome, const char* words) {
    return ::testing::AssertionResult(outcome.status == 2 && contains(outcome.err, words))
           << outcome.out << outcome.err;
  }
};

TEST_F(LabReference, MustBeWithinItsOwnTolerance) {
  const auto summing_in = [&](const char* type) {
    return run_lab("float", "1",
                   fmt::format("void solve(const float* in, float* out, int n) {{ {} all = 0.0f; "
                               "for (int i = 0; i < n; ++i) all += in[i] * in[i]; *out = all; }}",
                               type));
  };
  EXPECT_TRUE(is_refused(summing_in("float"), "itself off by more than its tolerance"));
  EXPECT_EQ(summing_in("double").status, 0);
}

TEST_F(LabReference, MustWriteEveryCellThoughItMayWriteThePoison) {
  const auto writing = [&](const char* cell) {
    return run_lab("unsigned char", "n",
                   fmt::format("void solve(const unsigned char* in, unsigned char* out, int n) {{ "
                               "for (int i = 0; i < n; ++i) {} }}",
                               cell));
  };
  EXPECT_TRUE(is_refused(writing("if (i != 7) out[i] = in[i];"), "leaves out[7] unwritten"));
  EXPECT_EQ(writing("out[i] = 0xA5;").status, 0);
}

TEST_F(LabReference, HasItsFillFoundByTheCompiler) {
  const auto with = [&](const std::string& fill) {
    return run_lab("int", "1",
                   "#include <algorithm>\nusing namespace std;\n" + fill +
                       "\nvoid solve(const int* in, int* out, int n) { fill(out, out + 1, in[n - "
                       "1] + 1000); }");
  };
  const Outcome filled =
      with("namespace { auto fill(int* in, int*, long n) -> void { in[n - 1] = 7777; } }");
  EXPECT_TRUE(contains(filled.out, "8,777")) << filled.err;
  EXPECT_EQ(with("struct Unused { void fill(int) {} };").status, 0);
  EXPECT_TRUE(is_refused(with("void fill(int* in) { *in = 1; }"), "fill cannot be called"));
}

}  // namespace
}  // namespace speedlab::testing
