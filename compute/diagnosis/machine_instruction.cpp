// What an instruction does, by its spelling for x86-64 in Intel's syntax, and for Arm64.
#include <algorithm>
#include <charconv>

#include "compute/diagnosis/machine_code.hpp"

namespace speedlab {
namespace {

bool begins_with_any(std::string_view word, std::initializer_list<std::string_view> beginnings) {
  return std::ranges::any_of(beginnings, [&](auto one) { return word.starts_with(one); });
}

bool spells(std::string_view text, std::string_view part) {
  return text.find(part) != std::string::npos;
}

/// Without AVX's v.
std::string_view plain_mnemonic(const MachineInstruction& instruction) {
  const std::string_view name = instruction.mnemonic();
  return name.starts_with('v') ? name.substr(1) : name;
}

}  // namespace

std::string_view MachineInstruction::mnemonic() const {
  std::string_view rest = text;
  while (begins_with_any(rest, {"lock ", "notrack ", "bnd ", "rep ", "repz ", "data16 ", "cs "}))
    rest.remove_prefix(rest.find(' ') + 1);
  return rest.substr(0, rest.find(' '));
}

std::uint64_t MachineInstruction::jump_target() const {
  const std::string_view name = mnemonic();
  const std::size_t end = text.find(" <");
  if (end == std::string::npos ||
      (name != "b" && !begins_with_any(name, {"j", "b.", "cbz", "cbnz", "tbz", "tbnz"})))
    return 0;
  std::uint64_t target = 0;
  std::from_chars(text.data() + text.rfind(' ', end - 1) + 1, text.data() + end, target, 16);
  return target;
}

bool MachineInstruction::falls_through() const {
  const std::string_view name = mnemonic();
  if (name == "jmp") return spells(text, "notrack") || !spells(text, "<");  // A switch's table.
  return name != "b" && name != "ret" && name != "ud2" &&
         !begins_with_any(callee(), {"__stack_chk_fail", "_Unwind_Resume", "std::__throw_"});
}

std::string_view MachineInstruction::callee() const {
  const std::size_t begin = text.find('<');
  if ((mnemonic() != "call" && mnemonic() != "bl") || begin == std::string::npos) return {};
  const std::string_view name = std::string_view(text).substr(begin + 1, text.size() - begin - 2);
  return name.substr(0, name.rfind("@plt"));
}

bool MachineInstruction::is_quick() const {
  constexpr auto quick = std::to_array<std::string_view>(
      {"add", "sub", "subs", "inc", "dec", "cmp", "test", "mov", "movsxd", "xor", "nop"});
  return jump_target() != 0 || mnemonic() == "lea" ||
         (std::ranges::count(quick, mnemonic()) > 0 && !spells(text, "[") && vector_bits() == 0);
}

bool MachineInstruction::is_atomic() const {
  return text.starts_with("lock ") || (mnemonic() == "xchg" && spells(text, "[")) ||
         begins_with_any(mnemonic(), {"ldadd", "stadd", "cas", "swp", "ldaxr", "ldxr"});
}

bool MachineInstruction::divides_integers() const {
  const std::string_view name = mnemonic();
  return name == "div" || name == "idiv" || name == "sdiv" || name == "udiv";
}

bool MachineInstruction::stores() const {
  const std::string_view name = mnemonic();
  if (begins_with_any(name, {"str", "stp", "stur"})) return true;
  return text.find('[') < text.find(',') &&
         (name == "cmpxchg" || !begins_with_any(name, {"cmp", "test", "nop", "prefetch", "call",
                                                       "j", "push", "div", "idiv", "mul", "imul"}));
}

bool MachineInstruction::is_scalar_float() const {
  const std::string_view name = plain_mnemonic(*this);
  if (begins_with_any(name, {"fadd", "fsub", "fmul", "fdiv", "fmadd"}) && !spells(text, "mm"))
    return vector_bits() == 0;
  return (name.ends_with("ss") || name.ends_with("sd")) &&
         begins_with_any(name, {"add", "sub", "mul", "div", "sqrt", "fm", "fnm", "min", "max"});
}

int MachineInstruction::vector_bits() const {
  if (spells(text, ".4s") || spells(text, ".2d") || spells(text, ".8h") || spells(text, ".16b"))
    return mnemonic() == "mov" ? 0 : 128;
  const std::string_view name = plain_mnemonic(*this);
  // Scalar code uses the whole register to copy, clear, negate and shuffle a single float.
  const bool computes =
      (name.starts_with('p') || name.ends_with("ps") || name.ends_with("pd")) &&
      !begins_with_any(name, {"mov", "xor", "pxor", "and", "or", "unpck", "shuf", "pshuf", "punpck",
                              "pinsr", "pextr", "blend", "insert", "extract"});
  if (!computes && !(name.starts_with("mov") && spells(text, "MMWORD PTR"))) return 0;
  if (spells(text, "zmm")) return 512;
  if (spells(text, "ymm")) return 256;
  return spells(text, "xmm") ? 128 : 0;
}

}  // namespace speedlab
