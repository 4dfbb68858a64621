// A program's instructions, as objdump lists them, with their lines and their loops.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "compute/model/diagnosis.hpp"

namespace speedlab {

struct MachineInstruction {
  static constexpr int no_loop = -1;

  std::uint64_t address = 0;
  std::string text;  ///< "add rax,0x8", in Intel's syntax on x86.
  int function = 0;
  SourceLine place{};
  int loop = no_loop;  ///< The smallest that holds it.

  [[nodiscard]] std::string_view mnemonic() const;
  /// Where a jump leads; 0 for anything else.
  [[nodiscard]] std::uint64_t jump_target() const;
  [[nodiscard]] bool falls_through() const;
  /// The name of the function that it calls, if it is a direct call.
  [[nodiscard]] std::string_view callee() const;
  /// Whether it only jumps, or adds, compares or copies integer registers.
  [[nodiscard]] bool is_quick() const;
  [[nodiscard]] bool is_atomic() const;
  [[nodiscard]] bool divides_integers() const;
  [[nodiscard]] bool stores() const;
  [[nodiscard]] bool is_scalar_float() const;
  /// The width of the vector that it computes on or moves; 0 if it works on one value.
  [[nodiscard]] int vector_bits() const;
};

struct MachineLoop {
  std::vector<int> members;  ///< Instructions, in order, with those of the loops inside.
  bool is_innermost = true;
};

class MachineCode {
 public:
  explicit MachineCode(std::string_view listing);

  /// The instruction that holds the address, or -1.
  [[nodiscard]] int find(std::uint64_t address) const;

  /// Finds the loops of this function, once.
  void find_loops(int function);

  std::vector<MachineInstruction> instructions;
  std::vector<std::string> functions;
  std::vector<MachineLoop> loops;

 private:
  void split_into_loops(const std::vector<int>& members, int outer);

  std::vector<bool> has_loops_;
};

}  // namespace speedlab
