// The device code of all of a program's files: which definition each name means, and what each
// kernel can reach.
#pragma once

#include <optional>
#include <set>

#include "compute/code/cuda/device_unit.hpp"

namespace speedlab {

class DeviceProgram {
 public:
  /// A function or a variable: the number of the unit that defines it, and its name.
  using Symbol = std::pair<int, std::string>;

  /// What a kernel does, itself or in any function that it may call.
  struct Reach {
    std::set<Symbol> shared_arrays;
    bool shows_order = false;  ///< The order of its blocks can change what it does.
    bool prints = false;
  };

  explicit DeviceProgram(std::vector<DeviceUnit> units);

  [[nodiscard]] const std::vector<DeviceUnit>& units() const { return units_; }

  /// The unit's own definition, or else another's. Nothing for a name of the C library's.
  [[nodiscard]] std::optional<Symbol> definition_of(int unit, std::string_view name) const;

  /// Null for a function.
  [[nodiscard]] const DeviceVariable* variable(const Symbol& symbol) const;

  /// Whether another unit names it.
  [[nodiscard]] bool is_exported(const Symbol& symbol) const { return exported_.contains(symbol); }

  [[nodiscard]] const Reach& reach_of(const Symbol& kernel) const { return reaches_.at(kernel); }

  /// Where a __shared__ array lies in a core's room for them. Those of one kernel lie apart.
  [[nodiscard]] std::size_t offset_of(const Symbol& shared) const;
  [[nodiscard]] std::size_t shared_room() const;

 private:
  struct Uses {
    std::set<Symbol> symbols;
    Reach own;
    bool calls_pointer = false;
  };

  void note_use(int unit, std::string_view name, Uses& uses);
  [[nodiscard]] Uses uses_of(int unit, const DeviceFunction& function);
  [[nodiscard]] Reach explore(const Symbol& kernel) const;
  void place_shared_arrays();

  std::vector<DeviceUnit> units_;
  std::map<Symbol, const DeviceVariable*> variables_;  ///< Those that are defined.
  std::map<Symbol, Uses> uses_;
  std::set<Symbol> exported_;
  std::map<Symbol, Reach> reaches_;
  std::map<Symbol, std::size_t> slots_;
  std::size_t slot_count_ = 0;
};

/// Its name on the CPU, with its @, since the host and the other units may have the same names.
/// `kind` tells apart the things that are made from one symbol: `d` is a variable's data.
std::string symbol_name(char kind, const DeviceProgram::Symbol& symbol);

}  // namespace speedlab
