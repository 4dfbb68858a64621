#include "compute/code/cuda/gpu_instructions.hpp"

#include <fmt/format.h>

#include "compute/code/cuda/ir_text.hpp"
#include "compute/code/worker/emulator/device_code.hpp"

namespace speedlab {
namespace {

/// A GPU shifts all the bits out, where a CPU takes the distance modulo the width.
std::string clamped_shift(const std::string& line, std::size_t number) {
  const ir::Instruction shift(line);
  const std::vector<std::string_view> items = ir::items_in(shift.operands);
  const std::string_view type = ir::type_at(items.at(0));
  if ((type != "i32" && type != "i64") || !items.at(1).starts_with('%')) return line;
  const int last_bit = type == "i32" ? 31 : 63;
  const std::string emptied = shift.operation == "ashr"
                                  ? fmt::format("ashr {}, {}", items[0], last_bit)
                                  : fmt::format("and {}, 0", items[0]);
  return fmt::format(
      "  %near.{0} = {1} {2}, {3}\n  %far.{0} = {4}\n  %is_far.{0} = icmp ugt {5} {3}, {6}\n"
      "  {7} = select i1 %is_far.{0}, {5} %far.{0}, {5} %near.{0}{8}",
      number, shift.operation, items[0], items[1], emptied, type, last_bit, shift.result,
      shift.location);
}

worker::Ptx ptx_in(const ir::Instruction& call) {
  using worker::Ptx;
  if (call.callee() == "@llvm.nvvm.barrier0" ||
      call.callee() == "@llvm.nvvm.barrier.cta.sync.aligned.all") {
    return Ptx::barrier;
  }
  if (!call.callee().empty()) return Ptx::unknown;
  const std::string_view quoted = ir::after(ir::after(call.operands, " asm "), "\"");
  std::string text(quoted.substr(0, quoted.find('"')));
  std::erase_if(text, [](char letter) { return letter == ' ' || letter == ';'; });
  if (text.starts_with("mov.")) text = ir::after(text, "$0,");
  constexpr std::array<std::pair<std::string_view, Ptx>, 15> known{
      {{"", Ptx::nothing},
       {"%laneid", Ptx::lane},
       {"%lanemask_lt", Ptx::lower_lanes},
       {"%warpid", Ptx::warp},
       {"%smid", Ptx::multiprocessor},
       {"%clock", Ptx::clock},
       {"%clock64", Ptx::clock},
       {"%globaltimer", Ptx::clock},
       {"membar.cta", Ptx::block_fence},
       {"membar.gl", Ptx::fence},
       {"membar.sys", Ptx::fence},
       {"bar.sync0", Ptx::barrier},
       {"barrier.sync0", Ptx::barrier},
       {"trap", Ptx::trap},
       {"exit", Ptx::exit}}};
  for (const auto& [spelling, ptx] : known) {
    if (text == spelling && (ptx != Ptx::nothing || quoted.starts_with('"'))) return ptx;
  }
  return Ptx::unknown;
}

/// The emulator does the few instructions that it knows, and refuses the others when they come.
std::string ptx_call(const ir::Instruction& call, std::size_t number) {
  const worker::Ptx ptx = ptx_in(call);
  if (ptx == worker::Ptx::barrier && call.result.empty())
    return fmt::format("  call void @speedlab_sync(){}", call.location);
  std::string_view type = call.operands;
  while (type.starts_with("contract ") || type.starts_with("noundef ")) type = ir::after(type, " ");
  type = ir::type_at(type);
  const bool has_result = !call.result.empty();
  const bool fits =
      !has_result || (ptx != worker::Ptx::nothing && (type == "i32" || type == "i64"));
  std::string text =
      fmt::format("  %ptx.{} = call i64 @speedlab_ptx(i32 {}){}", number,
                  static_cast<int>(fits ? ptx : worker::Ptx::unknown), call.location);
  if (!has_result) return text;
  if (!fits) return fmt::format("{}\n  {} = freeze {} undef", text, call.result, type);
  return fmt::format("{}\n  {} = {} i64 %ptx.{} to {}", text, call.result,
                     type == "i32" ? "trunc" : "bitcast", number, type);
}

}  // namespace

std::string as_on_gpu(const std::string& line, std::size_t number) {
  const ir::Instruction instruction(line);
  const std::string_view operation = instruction.operation;
  if (operation == "shl" || operation == "lshr" || operation == "ashr")
    return clamped_shift(line, number);
  const std::string_view callee = instruction.callee();
  if (operation == "call" && (callee.empty() || callee.starts_with("@llvm.nvvm.")))
    return ptx_call(instruction, number);
  return line;
}

}  // namespace speedlab
