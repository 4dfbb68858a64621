// Every OpenCL variant: on this machine's first device, and under Oclgrind as a small GPU.
#include <map>

#include "compute/backends/opencl/devices.hpp"
#include "compute/platform/system.hpp"
#include "tests/support/required_tools.hpp"
#include "tests/support/runs.hpp"
#include "tests/support/temp_folder.hpp"

namespace speedlab::testing {
namespace {

/// speedlab-opencl inherits these.
class DriverVariables {
 public:
  explicit DriverVariables(std::initializer_list<std::pair<std::string, std::string>> values) {
    for (const auto& [name, value] : values) {
      const char* earlier = std::getenv(name.c_str());
      earlier_[name] = earlier != nullptr ? std::optional<std::string>(earlier) : std::nullopt;
      setenv(name.c_str(), value.c_str(), 1);
    }
  }
  DriverVariables(const DriverVariables&) = delete;
  DriverVariables& operator=(const DriverVariables&) = delete;
  ~DriverVariables() {
    for (const auto& [name, value] : earlier_)
      value ? setenv(name.c_str(), value->c_str(), 1) : unsetenv(name.c_str());
  }

 private:
  std::map<std::string, std::optional<std::string>> earlier_;
};

std::vector<std::string> workloads_with_kernels() {
  std::vector<std::string> ids;
  for (const Workload& workload : catalog()) {
    if (workload.find_variant(textbook_level, Backend::cuda) != nullptr) ids.push_back(workload.id);
  }
  return ids;
}

/// SPEEDLAB_TEST_ICD names another driver than the system's, as OCL_ICD_VENDORS would.
DriverVariables installed_drivers() {
  const char* chosen = std::getenv("SPEEDLAB_TEST_ICD");
  return DriverVariables{{"OCL_ICD_VENDORS", chosen != nullptr ? chosen : "/etc/OpenCL/vendors"}};
}

class OpenClKernels : public ::testing::TestWithParam<std::string> {
 protected:
  [[nodiscard]] Plan plan_for(const std::string& level, std::vector<Index> sizes) const {
    Plan plan = quick_plan(workload, std::move(sizes), {Backend::opencl}, level);
    // The course's data repeats, which can hide an indexing bug.
    if (workload.id.starts_with("matrix-")) plan.options["data"] = {"random"};
    if (workload.id == "heat") plan.options["steps"] = {level == tuned_level ? "27" : "3"};
    if (workload.id == "mandelbrot") plan.options["limit"] = {"139"};
    return plan;
  }

  [[nodiscard]] std::vector<std::string> right_levels() const {
    std::vector<std::string> levels;
    for (const Level& level : workload.levels) {
      if (!level.mistake && workload.find_variant(level.id, Backend::opencl) != nullptr)
        levels.push_back(level.id);
    }
    return levels;
  }

  const WorkloadCode& workload = find_workload(GetParam());
  const bool is_square = workload.size.shape == Shape::square;
  Machine machine = describe_host();
};

TEST_P(OpenClKernels, PassAtAwkwardSizes) {
  const DriverVariables driver = installed_drivers();
  machine.opencl = describe_opencl();
  if (machine.opencl.devices.empty()) SKIP_OR_FAIL("Install pocl-opencl-icd.");
  ASSERT_NE(workload.find_variant(textbook_level, Backend::opencl), nullptr);
  ASSERT_NE(workload.find_variant(tuned_level, Backend::opencl), nullptr);

  for (const std::string& level : right_levels()) {
    Plan plan =
        plan_for(level, is_square ? std::vector<Index>{1, 2, 3, 17, 32, 33, 129, 531}
                                  : std::vector<Index>{1, 2, 33, 257, 4096, 65'537, 300'007});
    if (level == tuned_level && !is_square) plan.sizes.push_back(17'000'023);
    // A CPU's driver compiles a kernel anew for each block.
    if (machine.opencl.has_gpu()) plan.blocks = {{1}, {33}, {256}, {7, 3, true}};
    for (const Result& result : run_plan(workload, plan, machine).results) {
      ASSERT_TRUE(has_status(result, Status::passed));
      EXPECT_GT(result.measurement().value().kernel_time.value(), Duration{});
    }
  }
}

TEST_P(OpenClKernels, HaveNoRaceOrStrayAccessWithinSmallLimits) {
  constexpr const char* oclgrind = "/usr/lib/oclgrind/liboclgrind-rt-icd.so";
  if (!std::filesystem::exists(oclgrind)) SKIP_OR_FAIL("Install oclgrind.");
  const TempFolder folder;
  const std::filesystem::path log = folder.path() / "oclgrind.log";
  for (const std::string& level : right_levels()) {
    const DriverVariables driver{{"OCL_ICD_VENDORS", oclgrind},
                                 {"OCLGRIND_DATA_RACES", "1"},
                                 {"OCLGRIND_CHECK_API", "1"},
                                 {"OCLGRIND_LOG", log.string()},
                                 {"OCLGRIND_LOCAL_MEM_SIZE", "16384"},
                                 {"OCLGRIND_MAX_WGSIZE", level == tuned_level ? "64" : "256"}};
    machine.opencl = describe_opencl();
    ASSERT_EQ(machine.opencl.devices.size(), 1U);
    EXPECT_FALSE(machine.opencl.has_gpu());
    const Plan plan = plan_for(level, {is_square ? 37 : 4999});
    for (const Result& result : run_plan(workload, plan, machine).results)
      EXPECT_TRUE(has_status(result, Status::passed));
    EXPECT_EQ(folder.read(log.filename().string()).substr(0, 2000), "") << level;
  }
}

INSTANTIATE_TEST_SUITE_P(Catalog, OpenClKernels, ::testing::ValuesIn(workloads_with_kernels()),
                         [](const auto& tried) {
                           std::string name = tried.param;
                           std::ranges::replace(name, '-', '_');
                           return name;
                         });

class OpenClRuns : public ::testing::Test {
 protected:
  void SetUp() override {
    machine.opencl = describe_opencl();
    if (machine.opencl.devices.empty()) SKIP_OR_FAIL("Install pocl-opencl-icd.");
  }

  std::vector<Result> results_of(const Plan& plan) {
    return run_plan(find_workload(plan.workload), plan, machine).results;
  }

  static Plan plan_of(const char* workload, std::vector<Index> sizes, const char* level) {
    return quick_plan(find_workload(workload), std::move(sizes), {Backend::opencl}, level);
  }

  const DriverVariables driver = installed_drivers();
  Machine machine = describe_host();
};

TEST_F(OpenClRuns, MistakesGetNoTime) {
  Plan plan = plan_of("square-search", {200'000}, "overflow");
  plan.options["target"] = {"0"};
  EXPECT_EQ(results_of(plan).at(0).message, "Expected 1 but got 7.");
  EXPECT_TRUE(has_status(results_of(plan_of("blur", {100}, "no-halo")).at(0), Status::wrong));
  // Whether these go wrong is up to the device.
  for (const char* level : {"race", "no-sync", "float-sqrt"}) {
    const Result result = results_of(plan_of("prime-count", {100'000}, level)).at(0);
    EXPECT_TRUE(result.status() == Status::wrong || has_status(result, Status::lucky));
    EXPECT_FALSE(result.measurement());
  }
}

TEST_F(OpenClRuns, LongWorkIsStoppedAndProjectedAndTheNextJobRuns) {
  Plan plan = plan_of("prime-count", {10'000'000'000'000, 1000}, textbook_level);
  plan.time_limit = Seconds(1);
  const std::vector<Result> results = results_of(plan);
  ASSERT_TRUE(has_status(results.at(0), Status::stopped));
  EXPECT_TRUE(results[0].overrun().value().is_projected());
  EXPECT_TRUE(has_status(results.at(1), Status::passed));
}

TEST_F(OpenClRuns, ATimelineHasItsCopiesRoundTheKernel) {
  Plan plan = plan_of("matrix-add", {300}, textbook_level);
  plan.trace = true;
  const std::vector<Span> spans = results_of(plan).at(0).trace.value().spans;
  ASSERT_GE(spans.size(), 4U);
  EXPECT_EQ(spans[1].work, Work::copy_in);
  EXPECT_EQ(spans[2].work, Work::kernel);
  EXPECT_LE(spans[1].end, spans[2].begin);
  EXPECT_EQ(spans.back().work, Work::copy_out);
}

TEST_F(OpenClRuns, ManyLaunchesInARowAreTimedAsOne) {
  const auto spans_of = [&](const char* level, const char* steps) {
    Plan plan = plan_of("heat", {40}, level);
    plan.options["steps"] = {steps};
    plan.trace = true;
    return results_of(plan).at(0).trace.value().spans;
  };
  const std::vector<Span> spans = spans_of(textbook_level, "100");
  ASSERT_EQ(spans.size(), 4U);
  EXPECT_EQ(spans[2].work, Work::kernel);
  EXPECT_LE(spans[1].end, spans[2].begin);
  EXPECT_LT(spans[2].begin, spans[2].end);
  EXPECT_LE(spans[2].end, spans[3].begin);
  EXPECT_EQ(std::ranges::count(spans_of("copying", "40"), Work::kernel, &Span::work), 40);
}

TEST_F(OpenClRuns, ASmallDevicesLimitsAreNamed) {
  OpenClDevice& device = machine.opencl.devices.front();
  device.name = "Tiny";
  device.largest_group = 64;
  device.largest_buffer = 1 << 20;
  EXPECT_EQ(results_of(plan_of("matrix-add", {10}, textbook_level)).at(0).message,
            "Tiny allows 64 threads in a block, and 256 were chosen. Choose a smaller block.");
  EXPECT_TRUE(has_status(results_of(plan_of("blur", {10}, "tiled")).at(0), Status::unavailable));
  const std::vector<Result> tuned = results_of(plan_of("matrix-add", {500, 1024}, tuned_level));
  EXPECT_TRUE(has_status(tuned.at(0), Status::passed));
  EXPECT_EQ(tuned[0].block.value().threads(), 64);
  EXPECT_EQ(tuned.at(1).message,
            "This needs 4 MiB in one buffer, and Tiny allows 1 MiB. Choose a smaller size.");
}

TEST_F(OpenClRuns, TheDevicesLimitsAreMeasured) {
  Limits limits;
  measure_opencl_limits(machine.opencl, 0, limits, {});
  EXPECT_GT(limits.opencl_bandwidth, 0);
  EXPECT_GT(limits.opencl_operations, 0);
  EXPECT_GT(limits.opencl_bus_bandwidth, 0);
}

}  // namespace
}  // namespace speedlab::testing
