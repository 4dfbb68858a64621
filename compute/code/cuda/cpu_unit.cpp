#include "compute/code/cuda/cpu_unit.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "compute/code/cuda/gpu_instructions.hpp"
#include "compute/code/cuda/work_calls.hpp"
#include "compute/code/worker/emulator/device_code.hpp"

namespace speedlab {
namespace {

using DeviceSymbol = DeviceProgram::Symbol;

enum class Copy : char { watched = 'w', fast = 'f' };

constexpr std::string_view emulator_declarations = R"(
declare void @speedlab_access(ptr, i64, i32, i32, i32, i32)
declare void @speedlab_volatile(i32)
declare void @speedlab_turn()
declare void @speedlab_return()
declare void @speedlab_work(i32, i32)
declare void @speedlab_enter()
declare void @speedlab_leave()
declare void @speedlab_sync()
declare i64 @speedlab_ptx(i32)
attributes #0 = { noinline optnone nounwind uwtable }
attributes #1 = { nounwind uwtable sanitize_address "disable-tail-calls"="true" }
)";

/// A worker::ArrayShape, as a constant. An array of over three dimensions gets no strides.
std::string shape_of(std::string_view type) {
  constexpr std::size_t most_dimensions = 3;
  std::vector<std::string> strides;
  while (type.starts_with('[')) {
    type = ir::type_at(ir::after(type, " x "));
    strides.push_back(ir::size_of(type));
  }
  if (strides.size() > most_dimensions) strides.clear();
  strides.resize(most_dimensions, "0");
  return fmt::format("[4 x i64] [i64 {}, i64 {}]", fmt::join(strides, ", i64 "),
                     static_cast<int>(content_of(type)));
}

/// The optimiser must not rely on these: other threads do change what a `__restrict__` pointer
/// points to, and a GPU passes unset values on without harm.
std::string without_promises(std::string text) {
  for (const std::string_view promise : {" noalias", " noundef"}) {
    for (std::size_t at = text.find(promise); at != std::string::npos; at = text.find(promise, at))
      text.erase(at, promise.size());
  }
  return text;
}

class KernelWriter {
 public:
  KernelWriter(const DeviceProgram& program, int number, const SourceFiles& sources)
      : program_(program),
        number_(number),
        unit_(program.units()[number]),
        sources_(sources),
        nodes_(unit_.metadata.empty() ? 0 : unit_.metadata.rbegin()->first + 1) {
    for (const auto& [name, variable] : unit_.variables) {
      if (variable.space == worker::Space::shared && variable.value.empty()) dynamic_.insert(name);
    }
  }

  std::string text() {
    add("{}\n{}", fmt::join(unit_.types, "\n"), emulator_declarations);
    add("@speedlab_shared = {} thread_local(localexec) global [{} x i8]{}, align 256",
        number_ == 0 ? "dso_local" : "external dso_local", program_.shared_room(),
        number_ == 0 ? " zeroinitializer" : "");
    for (const auto& [name, variable] : unit_.variables) add_variable(name, variable);
    for (const auto& [name, line] : unit_.declarations) add_declaration(name, line);
    for (const auto& [name, function] : unit_.functions) {
      const WatchCalls calls(unit_, function, sources_);
      for (const Copy copy : {Copy::watched, Copy::fast}) {
        add_function(name, function, calls, copy);
        if (function.is_kernel) add_entry(name, function, copy);
      }
      if (function.is_kernel) add_kernel_row(name, function);
    }
    add_metadata();
    return std::move(text_);
  }

 private:
  template <class... Values>
  void add(fmt::format_string<Values...> format, Values&&... values) {
    text_ += fmt::format(format, std::forward<Values>(values)...) + "\n";
  }

  [[nodiscard]] const char* linkage_of(const DeviceSymbol& symbol) const {
    return program_.is_exported(symbol) ? "dso_local" : "internal";
  }

  /// `copy` is the one of a function that is called. A pointer always leads to the watched one.
  [[nodiscard]] std::string meaning_of(std::string_view name, Copy copy) const {
    constexpr std::string_view in_room = "getelementptr (i8, ptr @speedlab_shared, i64 {})";
    if (dynamic_.contains(name)) return fmt::format(in_room, worker::dynamic_shared_offset);
    const std::optional<DeviceSymbol> symbol = program_.definition_of(number_, name);
    if (!symbol) {
      const bool is_heap = name == "malloc" || name == "free";
      return fmt::format("@{}{}", is_heap ? "speedlab_device_" : "", name);
    }
    const DeviceVariable* variable = program_.variable(*symbol);
    if (variable == nullptr) return symbol_name(static_cast<char>(copy), *symbol);
    if (variable->space == worker::Space::shared)
      return fmt::format(in_room, program_.offset_of(*symbol));
    return symbol_name('d', *symbol);
  }

  [[nodiscard]] std::string renamed(std::string_view line, Copy copy = Copy::watched) const {
    const std::string_view callee = ir::Instruction(line).callee();
    return ir::rewritten(
        line,
        [&](std::string_view name) {
          const bool is_called = !callee.empty() && name.data() == callee.data() + 1;
          return meaning_of(name, is_called ? copy : Copy::watched);
        },
        copy == Copy::fast ? nodes_ : 0);
  }

  std::string add_text(char kind, const DeviceSymbol& symbol) {
    const std::string_view name = ir::unquoted(symbol.second);
    const auto escapes = static_cast<std::size_t>(std::ranges::count(name, '\\'));
    add(R"({} = private constant [{} x i8] c"{}\00")", symbol_name(kind, symbol),
        name.size() - 2 * escapes + 1, name);
    return symbol_name(kind, symbol);
  }

  void add_variable(const std::string& name, const DeviceVariable& variable) {
    const DeviceSymbol symbol{number_, name};
    if (worker::is_built_in_index(name)) {
      add("@{} = external dso_local thread_local(localexec) constant {}", name, variable.type);
    } else if (variable.value.empty()) {
      if (!dynamic_.contains(name))
        add("{} = external global {}", meaning_of(name, Copy::watched), variable.type);
    } else if (variable.space == worker::Space::shared) {
      add("{} = dso_local constant {{ptr, i64, i64, [4 x i64]}} {{ptr {}, i64 {}, i64 {}, {}}}",
          symbol_name('s', symbol), add_text('n', symbol), ir::size_of(variable.type),
          program_.offset_of(symbol), shape_of(variable.type));
    } else if (variable.space == worker::Space::none) {
      add("{} = {} {} {} {}{}", symbol_name('d', symbol), linkage_of(symbol),
          variable.is_read_only ? "constant" : "global", variable.type, renamed(variable.value),
          variable.alignment);
    } else {
      // The space between variables catches a stray index.
      add("{} = dso_local {} {} {}, {}align 4096", symbol_name('d', symbol),
          variable.is_read_only ? "constant" : "global", variable.type, renamed(variable.value),
          variable.is_read_only ? "" : R"(section "speedlab_data", )");
      add("{} = dso_local global {{ptr, i64, ptr, i64, i64, [4 x i64]}} {{ptr {}, i64 {}, ptr {}, "
          "i64 {}, i64 {}, {}}}, section \"speedlab_variables\", align 8",
          symbol_name('v', symbol), add_text('n', symbol), number_, symbol_name('d', symbol),
          ir::size_of(variable.type), static_cast<int>(variable.space), shape_of(variable.type));
    }
  }

  void add_declaration(const std::string& name, const std::string& line) {
    for (const Copy copy : {Copy::watched, Copy::fast}) {
      const auto meaning = [&](std::string_view used) { return meaning_of(used, copy); };
      if (copy == Copy::watched || program_.definition_of(number_, name))
        add("{}", without_promises(ir::rewritten(line, meaning)));
    }
  }

  void add_function(const std::string& name, const DeviceFunction& function,
                    const WatchCalls& calls, Copy copy) {
    const DeviceSymbol symbol{number_, name};
    const bool is_watched = copy == Copy::watched;
    add("define {}{}{}({}) #{} {} {{", linkage_of(symbol), without_promises(" " + function.result),
        symbol_name(static_cast<char>(copy), symbol), without_promises(function.parameters),
        is_watched ? 0 : 1, renamed(function.debug, copy));
    const auto work = is_watched ? work_calls(unit_, function, calls) : WorkCalls();
    for (std::size_t line = 0; line < function.body.size(); ++line) {
      if (const auto call = work.find(line); call != work.end()) text_ += call->second;
      const ir::Instruction instruction(function.body[line]);
      const std::string_view callee = instruction.callee();
      const bool enters =
          is_watched && !callee.empty() &&
          (callee.starts_with('%') || program_.definition_of(number_, callee.substr(1)));
      text_ += renamed(is_watched ? calls.before_watched(line) : calls.before_fast(line), copy);
      if (enters) add("  call void @speedlab_enter(){}", instruction.location);
      // The map has no marks in shared memory, so the test is spared.
      const bool is_spared = !is_watched && calls.is_in_shared_array(line);
      add("{}{}", without_promises(renamed(as_on_gpu(function.body[line], line), copy)),
          is_spared ? ", !nosanitize !{}" : "");
      if (enters) add("  call void @speedlab_leave(){}", instruction.location);
    }
    add("}}");
  }

  /// It takes a pointer to each argument, as cudaLaunchKernel does.
  void add_entry(const std::string& name, const DeviceFunction& kernel, Copy copy) {
    const char kind = static_cast<char>(copy);
    add("define internal void {}(ptr %all) #1 {{",
        symbol_name(kind, {number_, "entry." + std::string(ir::unquoted(name))}));
    std::vector<std::string> arguments;
    for (const std::string_view parameter : ir::items_in(kernel.parameters)) {
      const std::size_t at = arguments.size();
      const std::string_view declared = parameter.substr(0, parameter.rfind(' '));
      add("  %at{0} = getelementptr ptr, ptr %all, i64 {0}\n  %from{0} = load ptr, ptr %at{0}", at);
      const bool is_structure = parameter.find(" byval(") != std::string::npos;
      if (!is_structure) add("  %value{0} = load {1}, ptr %from{0}", at, ir::type_at(parameter));
      arguments.push_back(
          without_promises(fmt::format("{} %{}{}", declared, is_structure ? "from" : "value", at)));
    }
    // Inlined here, where there are no lines, the kernel would lose its own.
    add("  call void {}({}) noinline\n  ret void\n}}", symbol_name(kind, {number_, name}),
        fmt::join(arguments, ", "));
  }

  void add_kernel_row(const std::string& name, const DeviceFunction& kernel) {
    const DeviceSymbol symbol{number_, name};
    const DeviceSymbol entry{number_, "entry." + std::string(ir::unquoted(name))};
    const DeviceProgram::Reach& reach = program_.reach_of(symbol);
    std::string arrays;
    for (const DeviceSymbol& array : reach.shared_arrays) {
      arrays += fmt::format("ptr {}, ", symbol_name('s', array));
      if (array.first != number_ && foreign_arrays_.insert(array).second)
        add("{} = external constant i8", symbol_name('s', array));
    }
    add("{} = private constant [{} x ptr] [{}ptr null]", symbol_name('a', symbol),
        reach.shared_arrays.size() + 1, arrays);
    add("{} = dso_local global {{ptr, i64, ptr, ptr, ptr, i32, i8, i8}} {{ptr {}, i64 {}, "
        "ptr {}, ptr {}, ptr {}, i32 {}, i8 {:d}, i8 {:d}}}, section \"speedlab_kernels\", "
        "align 8",
        symbol_name('k', symbol), add_text('n', symbol), number_, symbol_name('w', entry),
        symbol_name('f', entry), symbol_name('a', symbol), kernel.most_threads, reach.shows_order,
        reach.prints);
  }

  /// A node of debug information serves one function, so the fast copies get nodes of their own.
  void add_metadata() {
    for (const Copy copy : {Copy::watched, Copy::fast}) {
      for (const auto& [number, line] : unit_.metadata) add("{}", renamed(line, copy));
    }
    if (unit_.debug_unit < 0) return;
    add("!llvm.dbg.cu = !{{!{}, !{}}}", unit_.debug_unit, unit_.debug_unit + nodes_);
    add("!llvm.module.flags = !{{!{0}}}\n!{0} = !{{i32 2, !\"Debug Info Version\", i32 3}}",
        2 * nodes_);
  }

  const DeviceProgram& program_;
  int number_;
  const DeviceUnit& unit_;
  const SourceFiles& sources_;
  int nodes_;
  std::set<std::string, std::less<>> dynamic_;  ///< The `extern __shared__` arrays.
  std::set<DeviceSymbol> foreign_arrays_;
  std::string text_;
};

}  // namespace

std::string kernels_for_cpu(const DeviceProgram& program, int unit, const SourceFiles& sources) {
  return KernelWriter(program, unit, sources).text();
}

}  // namespace speedlab
