// A user's .cl file, on whatever OpenCL device there is and under Oclgrind.

#include "compute/backends/opencl/devices.hpp"
#include "tests/cli/check_fixture.hpp"
#include "tests/support/test_driver.hpp"

namespace speedlab::testing {
namespace {

/// A matrix sum, whose `cell` is line 4.
std::string sum_in_opencl(const std::string& cell = "if (x < n && y < rows) c[i] = a[i] + b[i];",
                          const std::string& before = "") {
  return fmt::format(
      "{}\nkernel void solve(global int* a, global int* b, global int* c, int rows, int n) {{\n"
      "const int x = get_global_id(0), y = get_global_id(1), i = y * n + x;\n{}\n}}\n",
      before, cell);
}

/// Each block counts in local memory. `clearing` is line 4, and `counting` line 5.
std::string histogram_in_opencl(const std::string& clearing, const std::string& counting) {
  return fmt::format(
      "kernel void solve(global const uchar* bytes, int n, global uint* bins) {{\n"
      "local uint own[256];\nconst int i = get_global_id(0), t = get_local_id(0);\n{}\n{}\n"
      "barrier(CLK_LOCAL_MEM_FENCE);\natomic_add(&bins[t], own[t]);\n}}\n",
      clearing, counting);
}

class OpenClFile : public WithChecker {
 protected:
  static constexpr const char* no_driver = "mkdir -p none; export OCL_ICD_VENDORS=$PWD/none";

  void SetUp() override {
    if (!has_program("oclgrind")) SKIP_OR_FAIL("Oclgrind is not installed.");
  }

  [[nodiscard]] Checked check_kernel(const std::string& workload, const std::string& code) const {
    folder.write("mine.cl", code);
    return check(workload + " mine.cl --size 20", no_driver);
  }

  [[nodiscard]] std::string refusal_of(const std::string& workload, const std::string& code) const {
    const Checked checked = check_kernel(workload, code);
    EXPECT_EQ(checked.json["status"], "failed");
    return checked.json["reason"];
  }
};

class OpenClFileOnDevice : public OpenClFile {
 protected:
  void SetUp() override {
    OpenClFile::SetUp();
    if (describe_opencl().devices.empty()) SKIP_OR_FAIL("No OpenCL driver is installed.");
  }
};

TEST_F(OpenClFile, IsCheckedWithoutADevice) {
  const Outcome starter = cli("starter transpose --backend opencl");
  const Checked checked = check_kernel("transpose", starter.out);
  EXPECT_TRUE(checked.is_clean());
  EXPECT_EQ(checked.json["status"], "checked");
  const Checked large = check("transpose mine.cl --size 1000", no_driver);
  EXPECT_EQ(large.status, 2);
  EXPECT_EQ(large.json["unchecked"], Json::array({"answer"}));
}

TEST_F(OpenClFile, HasItsFaultsAtTheirLines) {
  const std::string clearing = "own[t] = 0; barrier(CLK_LOCAL_MEM_FENCE);";
  const std::string counting = "if (i < n) atomic_inc(&own[bytes[i]]);";
  const auto checked = [&](const std::string& line_4, const std::string& line_5) {
    return check_kernel("histogram", histogram_in_opencl(line_4, line_5));
  };
  EXPECT_TRUE(checked(clearing, counting).is_clean());
  EXPECT_TRUE(checked(clearing, "if (i < n) ++own[bytes[i]];").finds("race", 5, "local memory"));
  EXPECT_TRUE(checked(clearing, "if (i <= n) atomic_inc(&own[bytes[i]]);")
                  .finds("bounds", 5, "thread 1 of block 0 reads bytes[1], beyond the end"));
  EXPECT_TRUE(checked(clearing, "if (i >= n) return;").finds("barrier", 6, "Only 1 of 256"));
  EXPECT_TRUE(checked("", counting).finds("uninitialised", 7, "bins[0]"));
}

TEST_F(OpenClFile, NamesTheArrayOfAStrayIndexBesideConstants) {
  const std::string code = sum_in_opencl("if (x < n && y < rows) c[i] = a[i] + b[i - back[x % 2]];",
                                         "constant int back[2] = {1, 2};");
  EXPECT_TRUE(check_kernel("matrix-add", code).finds("bounds", 4, "b[-1], before the start"));
}

TEST_F(OpenClFile, GetsAdviceThatFitsItsStrayIndexInItsOwnNames) {
  EXPECT_TRUE(check_kernel("matrix-add", sum_in_opencl("c[i] = a[i] + b[i];"))
                  .finds("bounds", 4, "threads to spare"));
  EXPECT_TRUE(check_kernel("matrix-add", sum_in_opencl("if (x < n && y < rows) c[i + n] = 0;"))
                  .finds("bounds", 4, "how the index is worked out"));
  EXPECT_TRUE(check_kernel("array-sum",
                           "kernel void solve(global int* v, int n, global long* parts) {\n"
                           "if (get_local_id(0) > 0) return;\nlong own = 0;\n"
                           "for (int i = get_global_id(0); i < min(n, (int)get_global_id(0) + "
                           "256); ++i) own += v[i];\n"
                           "parts[get_group_id(0)] = own;\n}\n")
                  .finds("bounds", 5, "parts[1], beyond the end of the array. It is one number"));
}

TEST_F(OpenClFile, IsToldWhichDimensionCountsTheRows) {
  const std::string turned = "if (x < rows && y < n) c[x * n + y] = a[x * n + y] + b[x * n + y];";
  EXPECT_TRUE(check_kernel("matrix-add", sum_in_opencl(turned))
                  .finds("wrong", 2, "get_global_id(0) counts the columns"));
}

TEST_F(OpenClFile, IsStillCheckedWhereTheSandboxHidesItsDevice) {
  if (!TestDriver::is_installed()) SKIP_OR_FAIL("PoCL is not installed.");
  const TestDriver driver("shared-gpu");  // Its layer stays outside the sandbox.
  folder.write("right.cl", sum_in_opencl());
  folder.write("stray.cl", sum_in_opencl("c[i] = a[i] + b[i];"));
  auto results = race("matrix-add --level code --size 20 --code right.cl --code stray.cl");
  EXPECT_TRUE(ends_as(results["right.cl"], "checked", "not offer Acme Test Graphics inside"));
  EXPECT_TRUE(ends_as(results["stray.cl"], "wrong", "beyond the end"));
}

TEST_F(OpenClFile, IsToldWhyItDoesNotFit) {
  const auto says = [&](const std::string& code, const std::string& words) {
    const std::string reason = refusal_of("array-sum", code);
    return ::testing::AssertionResult(contains(reason, words)) << reason;
  };
  EXPECT_TRUE(says("kernel void add() {}",
                   "no kernel solve. Write: kernel void solve(global const int* values, long n, "
                   "global long* sum)"));
  EXPECT_TRUE(says("kernel void solve(global int* v, long n) {}", "has 2 parameters"));
  EXPECT_TRUE(says("kernel void solve(global int* v, long n, global int* sum) {}",
                   "sum, must be long*, and not int*"));
  EXPECT_TRUE(says("kernel void solve(global int* v, long n, global long* sum, local int* p) {}",
                   "local parameter"));
  EXPECT_TRUE(says("kernel void solve() {\nint i = threadIdx.x;\n}", "it is get_local_id(0)"));
  for (const std::string workload : {"heat", "prefix-sum", "sort"}) {
    EXPECT_TRUE(contains(refusal_of(workload, sum_in_opencl()), "several launches"));
    EXPECT_TRUE(contains(cli("starter --backend opencl " + workload).err, "several launches"));
  }
}

TEST_F(OpenClFileOnDevice, IsRacedWithItsKernelAndCopiesApart) {
  folder.write("right.cl", sum_in_opencl("if (get_local_size(0) == 8 && x < n && y < rows) c[i] = "
                                         "a[i] + b[i];",
                                         "__attribute__((reqd_work_group_size(8, 4, 1)))"));
  folder.write("typo.cl", sum_in_opencl("c[i] = d[i];"));
  auto results = race(
      "matrix-add --backend opencl --level code --size 50 --runs 2 --trace --code right.cl --code "
      "typo.cl");
  ASSERT_TRUE(ends_as(results["right.cl"], "passed"));
  EXPECT_GT(results["right.cl"]["kernel_time"], 0);
  EXPECT_GT(results["right.cl"]["copy_time"], 0);
  EXPECT_TRUE(results["right.cl"].contains("trace"));
  EXPECT_TRUE(ends_as(results["typo.cl"], "failed", "Line 4"));
}

TEST_F(OpenClFileOnDevice, IsGuardedWithoutOclgrind) {
  folder.write("stray.cl",
               sum_in_opencl("if (x < n && y < rows) c[i] = c[rows * n] = a[i] + b[i];"));
  folder.write("changes.cl", sum_in_opencl("if (x < n && y < rows) c[i] = a[i]++ + b[i];"));
  folder.write("right.cl", sum_in_opencl());
  Circumstances bare;
  bare.setup = "mkdir bin; ln -s \"$(command -v ld)\" bin; PATH=$PWD/bin";
  const Json report = cli("run matrix-add --backend opencl --level code --size 50 --runs 1 --code "
                          "stray.cl --code changes.cl --code right.cl --json -",
                          bare)
                          .json();
  EXPECT_TRUE(ends_as(report["not_passed"][0], "wrong", "past the end of c"));
  EXPECT_TRUE(ends_as(report["not_passed"][1], "wrong", "its input a"));
  EXPECT_TRUE(ends_as(report["benchmarks"][0], "passed", "apt-get install oclgrind"));
  EXPECT_EQ(report["benchmarks"][0]["unchecked"], Json::array({"races", "memory", "barriers"}));
}

TEST_F(OpenClFileOnDevice, LeavesACpuDeviceAloneUnlessAsked) {
  if (describe_opencl().has_gpu()) GTEST_SKIP() << "There is an OpenCL GPU.";
  folder.write("right.cl", sum_in_opencl());
  EXPECT_TRUE(ends_as(race("matrix-add --level code --size 20 --code right.cl")["right.cl"],
                      "checked", "--device 0"));
}

}  // namespace
}  // namespace speedlab::testing
