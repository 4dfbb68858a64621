#include "compute/analysis/sweep_lists.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "compute/base/quantities.hpp"
#include "compute/formats/plan_text.hpp"

namespace speedlab {

std::string suggested_list(Dimension dimension, const Workload& workload, Index size,
                           const CpuInfo& cpu) {
  if (dimension == Dimension::block) return "1..1024";
  std::set<Index> values;
  if (dimension == Dimension::ranks) {
    // Ranks that wait for a core spin, so the list ends with the cores.
    const int most = default_ranks(cpu);
    values = {most};
    for (int count = 1; count < most; count *= 2) values.insert(count);
    return fmt::format("{}", fmt::join(values, ", "));
  }
  if (dimension == Dimension::threads) {
    const int cores = cpu.allowed_cores;
    values = {cores, std::min(cpu.physical_cores, cores), 64};
    for (int count = 1; count <= std::max(2 * cores, 8); count *= 2) values.insert(count);
    if (cores >= 4 && cores < 8) values.insert(3);  // Amdahl's fit needs three counts above 1.
    std::erase_if(values, [](Index count) { return count > Plan::most_threads; });
    return fmt::format("{}", fmt::join(values, ", "));
  }
  if (workload.size.shape == Shape::square) return fmt::format("8..{}", std::max<Index>(size, 64));
  std::string list;
  const Index last = std::max<Index>(size, 10'000);
  for (Index value = 100, exponent = 2; value < last; value *= 10)
    list += fmt::format("1e{}, ", exponent++);
  // In a list, "16,777,216" would be three sizes.
  const std::string count = format_count(last);
  return list + (count.find(',') == std::string::npos ? count : std::to_string(last));
}

}  // namespace speedlab
