// OpenCL as the third bar, on the test driver.
#include <gtest/gtest.h>

#include <fstream>

#include "compute/backends/opencl/devices.hpp"
#include "tests/cli/program.hpp"
#include "tests/support/temp_folder.hpp"
#include "tests/support/test_driver.hpp"

namespace speedlab::testing {
namespace {

class OpenClBar : public ::testing::Test {
 protected:
  void SetUp() override {
    if (!TestDriver::is_installed()) GTEST_SKIP() << "PoCL is not installed.";
  }

  static Outcome run_sum(const std::string& flags, const Circumstances& circumstances = {}) {
    return run_cli("run matrix-add --size 70 --threads 2 --runs 2 " + flags, circumstances);
  }

  static ::testing::AssertionResult says(const std::string& text, const std::string& words) {
    return ::testing::AssertionResult(text.find(words) != std::string::npos) << text;
  }

  TempFolder folder;
};

TEST_F(OpenClBar, IsTheThirdByDefaultAndSurvivesInItsReport) {
  const TestDriver driver("shared-gpu");
  const std::string file = folder.path() / "run.json";
  const Outcome run = run_sum("--block 8x8 --trace --json " + file);
  EXPECT_EQ(run.status, 0) << run.err;
  EXPECT_TRUE(says(run.out, "OpenCL on Acme Test Graphics, block 8×8"));
  EXPECT_TRUE(says(run.out, "cross no bus"));
  EXPECT_FALSE(says(run.out, "CUDA"));

  const Json report = Json::parse(folder.read("run.json"));
  EXPECT_EQ(report["plan"]["backends"], Json({"serial", "openmp", "opencl"}));
  EXPECT_GT(report["benchmarks"][2]["kernel_time"], 0);
  EXPECT_GT(report["context"]["limits"]["opencl_bandwidth"], 0);
  EXPECT_EQ(run_cli("show " + file + " --json -").json(), report);
}

TEST_F(OpenClBar, NeverReplacesCudaThatWasNamed) {
  const TestDriver driver("discrete-gpu");
  const Outcome run = run_sum("--backend cuda --json -");
  EXPECT_EQ(run.status, 1);
  EXPECT_EQ(run.json()["not_passed"][0]["backend"], "cuda");
  EXPECT_TRUE(run.json()["benchmarks"].empty());
}

TEST_F(OpenClBar, ACpuDeviceRunsOnlyWhenAskedForAndIsNoGpu) {
  const TestDriver driver("");
  EXPECT_EQ(run_sum("--json -").json()["plan"]["backends"], Json({"serial", "openmp", "cuda"}));
  const Outcome asked = run_sum("--device 0 --trace --block 16,64,256");
  EXPECT_EQ(asked.status, 0) << asked.err;
  EXPECT_TRUE(says(asked.out, "OpenCL on "));
  EXPECT_FALSE(says(asked.out, "GPU"));

  const Outcome missing = run_sum("--device 3");
  EXPECT_EQ(missing.status, 2);
  EXPECT_TRUE(says(missing.err, "no OpenCL device 3. This machine has 0 ("));
}

TEST_F(OpenClBar, ADriverThatCrashesLeavesTheOtherBars) {
  {
    const TestDriver driver("shared-gpu crash-at-launch");
    const Json report = run_sum("--json -").json();
    EXPECT_EQ(report["benchmarks"].size(), 2);
    EXPECT_TRUE(says(report["not_passed"][0]["message"], "driver crashed"));
  }
  const TestDriver driver("shared-gpu crash-when-asked");
  const Outcome run = run_sum("--json -");
  EXPECT_EQ(run.status, 0);
  EXPECT_EQ(run.json()["benchmarks"].size(), 2);
  EXPECT_TRUE(says(run.json()["context"]["opencl_obstacle"], "driver crashed"));
}

TEST_F(OpenClBar, ADriverThatHangsIsGivenUp) {
  const TestDriver driver("shared-gpu hang-when-asked");
  const OpenClInfo info = describe_opencl({.listing = Seconds(0.5)});
  EXPECT_TRUE(info.devices.empty());
  EXPECT_TRUE(says(info.obstacle, "gave no answer"));
}

TEST_F(OpenClBar, AGpuWithoutADriverGetsItsPackageNamed) {
  const TestDriver driver("");
  EXPECT_EQ(describe_opencl({}, folder.path()).advice, "");
  const std::filesystem::path card = folder.path() / "sys/bus/pci/devices/0000:00:02.0";
  std::filesystem::create_directories(card);
  std::ofstream(card / "class") << "0x030000\n";
  std::ofstream(card / "vendor") << "0x8086\n";
  EXPECT_TRUE(says(describe_opencl({}, folder.path()).advice, "intel-opencl-icd"));
}

TEST_F(OpenClBar, WithoutItsLibraryOrADriverTheRestRuns) {
  folder.write("libOpenCL.so.1", "");  // The loader takes it for the library, and gives up.
  const std::string path = folder.path();
  const Outcome run = run_sum("--json -", {"export LD_LIBRARY_PATH=" + path});
  EXPECT_EQ(run.status, 0);
  EXPECT_EQ(run.json()["context"]["opencl_obstacle"], "No OpenCL library was found.");

  const Outcome named = run_sum("--backend serial,opencl", {"export OCL_ICD_VENDORS=" + path});
  EXPECT_EQ(named.status, 1);
  EXPECT_TRUE(says(named.out, "No OpenCL driver offers a device."));
}

TEST_F(OpenClBar, IsTheThirdOnAFarMachineToo) {
  const TestDriver driver("discrete-gpu");
  const Outcome run = run_sum("--via env --remote-cli " + cli_path());
  EXPECT_EQ(run.status, 0) << run.err;
  EXPECT_TRUE(says(run.out, "OpenCL on Acme Test Graphics"));
  EXPECT_FALSE(says(run.out, "cross no bus"));
}

TEST_F(OpenClBar, ALessonRunsLiveUnlessItNeedsCuda) {
  const TestDriver driver("shared-gpu");
  const Outcome live = run_cli("run --lesson no-sync --size 100000 --runs 1 --json -");
  EXPECT_EQ(live.json()["plan"]["backends"].back(), "opencl");
  const Outcome needs_cuda = run_cli("run --lesson tensor-cores --size 64 --runs 1");
  EXPECT_TRUE(says(needs_cuda.out, "needs CUDA"));
}

TEST_F(OpenClBar, ExplainSaysThatItCannot) {
  const Outcome refused = run_cli("explain matrix-add --backend opencl --level textbook");
  EXPECT_EQ(refused.status, 2);
  EXPECT_TRUE(says(refused.err, "cannot explain OpenCL code"));
}

}  // namespace
}  // namespace speedlab::testing
