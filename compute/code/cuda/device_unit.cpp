#include "compute/code/cuda/device_unit.hpp"

#include <charconv>
#include <sstream>

#include "compute/code/cuda/ir_text.hpp"
#include "compute/code/worker/emulator/device_code.hpp"

namespace speedlab {
namespace {

bool has_text(std::string_view text, std::string_view part) {
  return text.find(part) != std::string::npos;
}

DeviceVariable variable_in(const std::string& line) {
  const std::size_t kind = std::min(line.find(" global "), line.find(" constant "));
  const std::string_view head = std::string_view(line).substr(0, kind + 1);
  const std::string tail = ir::in_one_space(ir::after(line.substr(kind + 1), " "));
  const std::vector<std::string_view> items = ir::items_in(tail);
  const std::string_view type = ir::type_at(items.at(0));
  const std::string_view value = items[0].substr(std::min(type.size() + 1, items[0].size()));
  DeviceVariable variable{worker::Space::none, std::string(type),
                          value == "undef" ? "zeroinitializer" : std::string(value),
                          line[kind + 1] == 'c' && !has_text(head, "externally_initialized")};
  if (items.back().starts_with("align ")) variable.alignment = ", " + std::string(items.back());
  if (has_text(head, " private ")) return variable;
  if (!variable.is_read_only) variable.space = worker::Space::global;
  if (has_text(head, "addrspace(4)")) variable.space = worker::Space::constant;
  if (has_text(head, "addrspace(3)")) variable.space = worker::Space::shared;
  if (has_text(tail, "section \".speedlab.managed\"")) variable.space = worker::Space::managed;
  return variable;
}

/// From `define linkonce_odr dso_local noundef i32 @f(ptr %p) #0 comdat !dbg !7 {`.
DeviceFunction function_in(std::string_view line, std::string_view name) {
  std::string_view result = ir::after(line.substr(0, line.find('@')), "define ");
  for (const std::string_view word :
       {"internal ", "private ", "linkonce_odr ", "weak_odr ", "weak ", "available_externally ",
        "dso_local ", "hidden ", "protected ", "ptx_kernel "}) {
    if (result.starts_with(word)) result.remove_prefix(word.size());
  }
  const std::string_view rest = line.substr(line.find('@') + name.size() + 2);
  std::string parameters;
  for (const std::string_view item : ir::items_in(rest))
    parameters += (parameters.empty() ? "" : ", ") + ir::in_one_space(item);
  const int debug = ir_number_after(rest, "!dbg !");
  return {.result = std::string(result),
          .parameters = parameters,
          .debug = debug < 0 ? "" : "!dbg !" + std::to_string(debug),
          .is_kernel = has_text(line, " ptx_kernel ")};
}

/// Up to version 19, Clang names its kernels in metadata.
void read_annotation(std::string_view line, DeviceUnit& unit) {
  const std::size_t at = line.find("!{ptr @");
  if (at == std::string::npos) return;
  const auto found = unit.functions.find(ir::name_at(line.substr(line.find('@', at))));
  if (found == unit.functions.end()) return;
  if (has_text(line, "!\"kernel\"")) found->second.is_kernel = true;
  if (const int most = ir_number_after(line, "!\"maxntidx\", i32 "); most > 0)
    found->second.most_threads = most;
}

}  // namespace

int ir_number_after(std::string_view text, std::string_view mark) {
  const std::string_view digits = ir::after(text, mark);
  int number = -1;
  std::from_chars(digits.data(), digits.data() + digits.size(), number);
  return number;
}

DeviceUnit::DeviceUnit(std::string_view text) {
  DeviceFunction* open = nullptr;
  std::multimap<int, DeviceFunction*> by_attributes;
  std::istringstream lines{std::string(text)};
  for (std::string line; std::getline(lines, line);) {
    const std::string name(ir::name_at(line.substr(std::min(line.find('@'), line.size()))));
    if (line == "}") {
      open = nullptr;
    } else if (open != nullptr) {
      open->body.push_back(ir::in_one_space(line));
    } else if (line.starts_with('%')) {
      types.push_back(line);
    } else if (line.starts_with('@') && !name.starts_with("llvm.")) {
      variables.emplace_back(name, variable_in(line));
      // Clang defines one that a function for both sides names.
      if (worker::is_built_in_index(name)) variables.back().second.value.clear();
    } else if (line.starts_with("define ")) {
      open = &(functions[name] = function_in(line, name));
      by_attributes.emplace(ir_number_after(line, " #"), open);
    } else if (line.starts_with("declare ") && !name.starts_with("llvm.nvvm.")) {
      declarations[name] = line;
    } else if (const int most = ir_number_after(line, R"("nvvm.maxntid"=")"); most > 0) {
      const auto [first, last] = by_attributes.equal_range(ir_number_after(line, "attributes #"));
      for (auto user = first; user != last; ++user) user->second->most_threads = most;
    } else if (line.starts_with("!llvm.dbg.cu")) {
      debug_unit = ir_number_after(line, "!{!");
    } else if (line.starts_with('!') && has_text(line, "!{ptr @")) {
      read_annotation(line, *this);
    } else if (line.starts_with('!') && ir_number_after(line, "!") >= 0) {
      metadata[ir_number_after(line, "!")] = line;
    }
  }
}

std::string_view DeviceUnit::node_after(std::string_view text, std::string_view mark) const {
  const auto found = metadata.find(ir_number_after(text, mark));
  return found == metadata.end() ? std::string_view() : found->second;
}

}  // namespace speedlab
