#include "compute/machine/system.hpp"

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
