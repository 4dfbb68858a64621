#include "compute/code/cuda/device_program.hpp"

#include <algorithm>

#include <fmt/format.h>
#include "compute/code/cuda/ir_text.hpp"
#include "compute/code/worker/emulator/device_code.hpp"

namespace speedlab {

std::string symbol_name(char kind, const DeviceProgram::Symbol& symbol) {
  return fmt::format(R"(@"{}{}.{}")", kind, symbol.first, ir::unquoted(symbol.second));
}

DeviceProgram::DeviceProgram(std::vector<DeviceUnit> units) : units_(std::move(units)) {
  for (int unit = 0; unit < std::ssize(units_); ++unit) {
    for (const auto& [name, variable] : units_[unit].variables) {
      if (!variable.value.empty()) variables_[{unit, name}] = &variable;
    }
  }
  for (int unit = 0; unit < std::ssize(units_); ++unit) {
    for (const auto& [name, function] : units_[unit].functions)
      uses_[{unit, name}] = uses_of(unit, function);
    Uses of_values;
    for (const auto& [name, variable] : units_[unit].variables) {
      ir::rewritten(variable.value, [&](std::string_view used) {
        note_use(unit, used, of_values);
        return std::string();
      });
    }
  }
  for (const auto& [symbol, uses] : uses_) {
    if (units_[symbol.first].functions.at(symbol.second).is_kernel)
      reaches_[symbol] = explore(symbol);
  }
  place_shared_arrays();
}

std::optional<DeviceProgram::Symbol> DeviceProgram::definition_of(int unit,
                                                                  std::string_view name) const {
  const int count = static_cast<int>(units_.size());
  for (int step = 0; step < count; ++step) {
    Symbol symbol{(unit + step) % count, name};
    if (units_[symbol.first].functions.contains(name) || variables_.contains(symbol)) return symbol;
  }
  return std::nullopt;
}

const DeviceVariable* DeviceProgram::variable(const Symbol& symbol) const {
  const auto found = variables_.find(symbol);
  return found == variables_.end() ? nullptr : found->second;
}

void DeviceProgram::note_use(int unit, std::string_view name, Uses& uses) {
  if (const std::optional<Symbol> symbol = definition_of(unit, name)) {
    if (symbol->first != unit) exported_.insert(*symbol);
    const DeviceVariable* used = variable(*symbol);
    if (used == nullptr) uses.symbols.insert(*symbol);
    if (used != nullptr && used->space == worker::Space::shared)
      uses.own.shared_arrays.insert(*symbol);
    return;
  }
  constexpr std::array<std::string_view, 6> orderly{
      "speedlab_begin_atomic", "speedlab_grid_barrier", "malloc", "rand", "printf", "puts"};
  uses.own.shows_order = uses.own.shows_order || std::ranges::count(orderly, name) > 0;
  uses.own.prints = uses.own.prints || name == "printf";
}

DeviceProgram::Uses DeviceProgram::uses_of(int unit, const DeviceFunction& function) {
  Uses uses;
  for (const std::string& line : function.body) {
    const ir::Instruction instruction(line);
    uses.own.shows_order = uses.own.shows_order || instruction.is_volatile();
    uses.calls_pointer = uses.calls_pointer || instruction.callee().starts_with('%');
    if (line.find('@') == std::string::npos) continue;
    ir::rewritten(line, [&](std::string_view name) {
      note_use(unit, name, uses);
      return std::string();
    });
  }
  return uses;
}

DeviceProgram::Reach DeviceProgram::explore(const Symbol& kernel) const {
  Reach reach;
  std::set<Symbol> seen{kernel};
  for (std::vector<Symbol> open{kernel}; !open.empty();) {
    const Uses& uses = uses_.at(open.back());
    open.pop_back();
    reach.shared_arrays.insert(uses.own.shared_arrays.begin(), uses.own.shared_arrays.end());
    reach.shows_order = reach.shows_order || uses.own.shows_order;
    reach.prints = reach.prints || uses.own.prints;
    for (const Symbol& callee : uses.symbols) {
      if (seen.insert(callee).second) open.push_back(callee);
    }
    if (!uses.calls_pointer) continue;
    for (const auto& [any, its_uses] : uses_) {
      if (!units_[any.first].functions.at(any.second).is_kernel && seen.insert(any).second)
        open.push_back(any);
    }
  }
  return reach;
}

/// Each takes the first slot that no array of the same kernel has.
void DeviceProgram::place_shared_arrays() {
  for (const auto& [symbol, variable] : variables_) {
    if (variable->space != worker::Space::shared) continue;
    std::set<std::size_t> taken;
    for (const auto& [kernel, reach] : reaches_) {
      if (!reach.shared_arrays.contains(symbol)) continue;
      for (const Symbol& other : reach.shared_arrays) {
        if (slots_.contains(other)) taken.insert(slots_.at(other));
      }
    }
    std::size_t slot = 0;
    while (taken.contains(slot)) ++slot;
    slots_[symbol] = slot;
    slot_count_ = std::max(slot_count_, slot + 1);
  }
}

std::size_t DeviceProgram::offset_of(const Symbol& shared) const {
  return worker::first_shared_slot + slots_.at(shared) * worker::shared_slot + worker::shared_reach;
}

std::size_t DeviceProgram::shared_room() const {
  return worker::first_shared_slot + slot_count_ * worker::shared_slot;
}

}  // namespace speedlab
