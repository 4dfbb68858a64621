#include "compute/platform/system.hpp"

#include "compute/backends/cpu/openmp_settings.hpp"
#include "compute/measure/other_load.hpp"
#include "tests/support/temp_folder.hpp"
#include "tests/support/text.hpp"

namespace speedlab::testing {
namespace {

TEST(Limits, WithoutAControlGroupAreTheMachines) {
  const TempFolder root;
  root.write("proc/meminfo", "MemTotal: 9000 kB\nMemAvailable: 4000 kB\n");
  EXPECT_EQ(free_memory(root.path()).bytes, 4'096'000);
  EXPECT_EQ(free_memory(root.path()).limited_by, "on this machine");
  EXPECT_FALSE(cpu_quota(root.path()));
}

TEST(Limits, OfAParentGroupBindInVersion2) {
  const TempFolder root;
  root.write("proc/meminfo", "MemAvailable: 4000 kB\n");
  root.write("proc/self/cgroup", "0::/job/step\n");
  root.write("sys/fs/cgroup/job/step/memory.max", "max\n");
  root.write("sys/fs/cgroup/job/step/cpu.max", "max 100000\n");
  root.write("sys/fs/cgroup/job/memory.max", "10000\n");
  root.write("sys/fs/cgroup/job/memory.current", "7000\n");
  root.write("sys/fs/cgroup/job/memory.stat", "anon 4000\ninactive_file 2000\nactive_file 1000\n");
  root.write("sys/fs/cgroup/job/cpu.max", "250000 100000\n");
  EXPECT_EQ(free_memory(root.path()).bytes, 6000);
  EXPECT_TRUE(contains(free_memory(root.path()).limited_by, "cgroup"));
  EXPECT_EQ(cpu_quota(root.path()), 3);
}

TEST(Limits, AreReadInVersion1) {
  const TempFolder root;
  root.write("proc/self/cgroup", "5:cpuset:/other\n4:memory:/job\n3:cpu,cpuacct:/job\n");
  root.write("sys/fs/cgroup/memory/job/memory.limit_in_bytes", "10000\n");
  root.write("sys/fs/cgroup/memory/job/memory.usage_in_bytes", "12000\n");
  root.write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "-1\n");
  root.write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n");
  root.write("sys/fs/cgroup/cpu,cpuacct/job/cpu.cfs_quota_us", "50000\n");
  root.write("sys/fs/cgroup/cpu,cpuacct/job/cpu.cfs_period_us", "100000\n");
  EXPECT_EQ(free_memory(root.path()).bytes, 0);
  EXPECT_EQ(cpu_quota(root.path()), 1);
}

TEST(OtherLoad, CountsOnlyOurCores) {
  const TempFolder root;
  root.write("proc/stat",
             "cpu  1 9000 9000 9000\ncpu0 5000 0 0 7\ncpu1 100 20 30 7\ncpu10 4000 0 0 7\n"
             "cpu11 40 0 10 7\nintr 1 500 500 500\n");
  EXPECT_EQ(busy_time_of({1, 11}, root.path()), Seconds(2));
}

TEST(OtherLoad, LeavesOthersTheCoresBeyondAQuota) {
  EXPECT_EQ(cores_taken(1.5, 4, 4), 1.5);
  EXPECT_EQ(cores_taken(30, 64, 4), 0);
  EXPECT_EQ(cores_taken(63, 64, 4), 3);
  EXPECT_EQ(cores_taken(4.25, 4, 4), 4);
}

TEST(StackSize, IsReadAsOpenMpReadsIt) {
  EXPECT_EQ(parse_stack_size("16"), 16'384U);
  EXPECT_EQ(parse_stack_size(" 20000 B "), 20'000U);
  EXPECT_EQ(parse_stack_size("3m"), 3U << 20);
  EXPECT_EQ(parse_stack_size("+1G"), 1U << 30);
  for (const char* text : {"", "big", "16kb", "1.5M", "4T", "-1", "99999999999999999G"}) {
    EXPECT_FALSE(parse_stack_size(text)) << text;
  }
}

TEST(Binding, IsRemarkedOnOnlyWhereItLeavesACoreIdle) {
  // Four physical cores, of two logical ones each.
  const CoreSet all{0, 1, 2, 3, 4, 5, 6, 7};
  const auto note = [&](const std::vector<CoreSet>& places) {
    return on_stacked_threads(places, all, [](const CoreSet& logical) {
      CoreSet physical;
      for (const int core : logical) physical.insert(core % 4);
      return physical;
    });
  };
  EXPECT_EQ(note(std::vector(20, all)), "");
  EXPECT_EQ(note({{0}, {1}, {2}}), "");
  EXPECT_EQ(note({{0, 4}, {1, 5}, {2, 6}, {3, 7}, {0, 4}}), "");
  EXPECT_TRUE(contains(note({{0}, {0}, {0}}), "the 3 threads to 1 core."));
  EXPECT_TRUE(contains(note({{0}, {0}, {1, 2, 3}}), "the 3 threads to 2 cores."));
  EXPECT_TRUE(contains(note({{0}, {1}, {0, 1}}), "the 3 threads to 2 cores."));
  EXPECT_TRUE(contains(note({{0}, {4}, {1}, {5}}), "the 4 threads to 2 physical cores."));
}

TEST(Pause, ShowsAsAResumeASuspendOrASilentGap) {
  const Moment before{Seconds(100), Seconds(7), Seconds(50), 3};
  EXPECT_FALSE(paused_between(before, {Seconds(100.01), Seconds(7.001), Seconds(50), 3}));
  EXPECT_TRUE(paused_between(before, {Seconds(100.01), Seconds(7), Seconds(50), 4}));
  EXPECT_TRUE(paused_between(before, {Seconds(100.01), Seconds(9), Seconds(50), 3}));
  EXPECT_TRUE(paused_between(before, {Seconds(105), Seconds(7), Seconds(50.1), 3}));
  // A thousand busy threads kept the reader waiting.
  EXPECT_FALSE(paused_between(before, {Seconds(105), Seconds(7), Seconds(60), 3}));
}

TEST(WriteFile, ReplacesThroughALinkAndKeepsPermissions) {
  using std::filesystem::perms;
  const TempFolder folder;
  folder.write("report", "an older, longer text");
  permissions(folder.path() / "report", perms::owner_read | perms::owner_write);
  std::filesystem::create_symlink("report", folder.path() / "link");
  write_file(folder.path() / "link", "new");
  EXPECT_EQ(folder.read("report"), "new");
  EXPECT_TRUE(is_symlink(folder.path() / "link"));
  EXPECT_EQ(status(folder.path() / "report").permissions(), perms::owner_read | perms::owner_write);
  EXPECT_EQ(folder.entries(), 2);
}

TEST(WriteFile, MakesWhatADanglingLinkNames) {
  const TempFolder folder;
  std::filesystem::create_directory(folder.path() / "links");
  std::filesystem::create_symlink("../report", folder.path() / "links/latest");
  write_file(folder.path() / "links/latest", "new");
  EXPECT_EQ(folder.read("report"), "new");
  EXPECT_TRUE(is_symlink(folder.path() / "links/latest"));

  std::filesystem::create_symlink("loop", folder.path() / "loop");
  EXPECT_THROW(write_file(folder.path() / "loop", "new"), std::runtime_error);
}

TEST(WriteFile, ReachesEveryHardLink) {
  const TempFolder folder;
  folder.write("report", "older");
  create_hard_link(folder.path() / "report", folder.path() / "twin");
  for (const char* text : {"a longer text", "short"}) {
    write_file(folder.path() / "twin", text);
    EXPECT_EQ(folder.read("report"), text);
  }
}

TEST(WriteFile, NamesTheFileAndLeavesNoDraftAfterAnError) {
  const TempFolder folder;
  folder.write("taken/file", "");
  for (const char* name : {"missing/report", "taken"}) {
    const std::filesystem::path path = folder.path() / name;
    EXPECT_TRUE(contains(message_of<std::runtime_error>([&] { write_file(path, "text"); }),
                         "Cannot write " + path.string()));
  }
  EXPECT_EQ(folder.entries(), 1);
}

}  // namespace
}  // namespace speedlab::testing
