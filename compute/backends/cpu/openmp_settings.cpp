#include "compute/backends/cpu/openmp_settings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <omp.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdlib>
#include <limits>
#include <map>
#include <sstream>
#include <string_view>

#include "compute/base/quantities.hpp"

namespace speedlab {
namespace {

// The first that holds a size wins.
#ifdef KMP_VERSION_MAJOR
constexpr std::array stack_variables{"KMP_STACKSIZE", "GOMP_STACKSIZE", "OMP_STACKSIZE"};
#else
constexpr std::array stack_variables{"OMP_STACKSIZE", "GOMP_STACKSIZE", "OMP_STACKSIZE_ALL"};
#endif

constexpr std::array binding_variables{"GOMP_CPU_AFFINITY", "OMP_PLACES",   "OMP_PROC_BIND",
                                       "OMP_PROC_BIND_ALL", "KMP_AFFINITY", "KMP_HW_SUBSET"};

/// How many of the threads can have a core each. Places may overlap, so it is an upper bound.
Index cores_within_reach(const std::vector<CoreSet>& places) {
  std::map<CoreSet, Index> threads_at;
  for (const CoreSet& place : places) ++threads_at[place];
  CoreSet all;
  Index served = 0;
  for (const auto& [place, threads] : threads_at) {
    all.insert(place.begin(), place.end());
    served += std::min<Index>(threads, std::ssize(place));
  }
  return std::min<Index>(served, std::ssize(all));
}

std::string binding_note(Index threads, const std::string& cores) {
  std::vector<const char*> named;
  std::ranges::copy_if(binding_variables, std::back_inserter(named),
                       [](const char* variable) { return std::getenv(variable) != nullptr; });
  if (named.empty()) return fmt::format("The system binds the {} threads to {}.", threads, cores);
  const bool one = named.size() == 1;
  return fmt::format("{} {} the {} threads to {}. Unset {} to spread them out.",
                     fmt::join(named, " and "), one ? "binds" : "bind", threads, cores,
                     one ? "it" : "them");
}

}  // namespace

std::optional<std::size_t> parse_stack_size(const std::string& text) {
  std::istringstream words(text);
  std::size_t amount = 0;
  if (!(words >> amount)) return std::nullopt;
  unsigned char unit = 'k';
  words >> unit;
  const std::size_t power = std::string_view("bkmg").find(static_cast<char>(std::tolower(unit)));
  if (power == std::string_view::npos || words >> unit) return std::nullopt;
  if (amount > std::numeric_limits<std::size_t>::max() >> (10 * power)) return std::nullopt;
  return amount << (10 * power);
}

std::optional<StackSetting> openmp_stack_setting() {
  for (const char* variable : stack_variables) {
    const char* text = std::getenv(variable);
    if (text == nullptr) continue;
    if (const auto bytes = parse_stack_size(text)) return StackSetting{variable, *bytes};
  }
  return std::nullopt;
}

std::string on_stacked_threads(const std::vector<CoreSet>& places, const CoreSet& allowed,
                               const std::function<CoreSet(const CoreSet&)>& physical) {
  if (std::ranges::count(places, allowed) == std::ssize(places)) return "";
  const Index threads = std::ssize(places);
  const auto is_stacked = [&](Index reached, const CoreSet& cores) {
    return reached < std::min<Index>(threads, std::ssize(cores));
  };
  if (const Index reached = cores_within_reach(places); is_stacked(reached, allowed)) {
    return binding_note(threads, count_of(reached, "core"));
  }
  std::vector<CoreSet> physical_places;
  std::ranges::transform(places, std::back_inserter(physical_places), physical);
  const Index reached = cores_within_reach(physical_places);
  if (!is_stacked(reached, physical(allowed))) return "";
  return binding_note(threads, count_of(reached, "physical core"));
}

}  // namespace speedlab
