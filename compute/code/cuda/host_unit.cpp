// The few changes to the IR of Clang's host pass.
#include <fmt/format.h>

#include <algorithm>

#include "compute/code/cuda/cpu_unit.hpp"
#include "compute/code/worker/emulator/device_code.hpp"

namespace speedlab {
namespace {

std::string with_volatile_calls(std::string text) {
  constexpr std::string_view load = " = load volatile ";
  for (std::size_t at = text.find(load); at != std::string::npos; at = text.find(load, at)) {
    const std::size_t begin = text.rfind('\n', at) + 1;
    const std::string line = text.substr(begin, text.find('\n', at) - begin);
    const ir::Instruction access(line);
    const std::vector<std::string_view> items = ir::items_in(access.operands);
    const std::string call =
        access.operation == "load"
            ? fmt::format("  call void @speedlab_host_volatile({})\n", items.at(1))
            : "";
    text.insert(begin, call);
    at += call.size() + load.size();
  }
  return text + "declare void @speedlab_host_volatile(ptr)\n";
}

/// A function for both sides may name threadIdx, which on the host is no thread's own.
std::string with_own_indices(std::string text) {
  for (const std::string_view name : worker::built_in_indices) {
    const std::string start = fmt::format("\n@{} = ", name);
    const std::size_t at = text.find(start);
    if (at == std::string::npos) continue;
    const std::size_t begin = at + start.size();
    text.replace(begin, text.find('\n', begin) - begin,
                 "internal global [3 x i32] zeroinitializer");
  }
  return text;
}

}  // namespace

std::string host_for_cpu(const DeviceProgram& program, int unit,
                         const std::vector<std::string>& all) {
  std::string text = with_own_indices(with_volatile_calls(all[unit]));
  for (int home = 0; home < std::ssize(all); ++home) {
    for (const auto& [name, variable] : program.units()[home].variables) {
      if (variable.space == worker::Space::none || variable.value.empty()) continue;
      const std::string start = fmt::format("\n@{} = ", name);
      const std::size_t at = text.find(start + (home == unit ? "internal " : "external "));
      if (at == std::string::npos) continue;
      const std::size_t begin = at + start.size();
      const auto declares = [&](const std::string& other) {
        return other.find(start + "external ") != std::string::npos;
      };
      if (variable.space == worker::Space::managed) {
        const std::size_t end = text.find('\n', begin);
        text.replace(begin, end - begin, "external global i8, align 16");
        text = ir::renamed_in(text, name, symbol_name('d', {home, name}));
      } else if (home == unit && std::ranges::any_of(all, declares)) {
        text.erase(begin, std::string_view("internal ").size());
      }
    }
  }
  return text;
}

}  // namespace speedlab
