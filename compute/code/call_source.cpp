#include "compute/code/call_source.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "compute/formats/code_text.hpp"

namespace speedlab {
namespace {

/// Keeps GCC from inlining `solve` into the function that follows, as PlainCaller does for built-in
/// files. Clang lacks the attribute.
constexpr std::string_view calls_apart = R"(#ifndef __clang__
__attribute__((__optimize__("no-inline-small-functions")))
#endif
)";

const char* ending_of(Language language) {
  if (language == Language::c) return ".c";
  return language == Language::cpp ? ".cpp" : ".cu";
}

std::string argument_list(const Workload& workload, Language language) {
  std::vector<std::string> arguments;
  for (const Parameter& parameter : workload.parameters) {
    const std::string_view type = name_of(parameter.type);
    const std::string value = fmt::format("speedlab_values[{}]", arguments.size());
    if (!parameter.is_buffer()) {
      const bool floating = parameter.type.kind == NumberType::Kind::floating;
      arguments.push_back(fmt::format("({}){}.{}", type, value, floating ? "real" : "integer"));
    } else if (language == Language::c) {
      arguments.push_back(value + ".address");
    } else {
      arguments.push_back(fmt::format("({}*){}.address", type, value));
    }
  }
  return fmt::format("{}", fmt::join(arguments, ", "));
}

std::string c_caller(const Workload& workload, const std::string& own) {
  return fmt::format(R"(struct speedlab_value {{ void* address; long long integer; double real; }};
void speedlab_fill(const struct speedlab_value* speedlab_values) {{ (void)speedlab_values; }}
#include "{}"
#pragma GCC diagnostic error "-Wimplicit-function-declaration"
#pragma GCC diagnostic error "-Wint-conversion"
{}void speedlab_solve(const struct speedlab_value* speedlab_values) {{ solve({}); }}
)",
                     own, calls_apart, argument_list(workload, Language::c));
}

std::string cpp_entry(const char* function, std::string_view attribute = "") {
  return fmt::format(R"(struct speedlab_calls_{0} {{
  template <class... speedlab_types>
{1}  auto operator()(speedlab_types... speedlab_each) const -> decltype(void({0}(speedlab_each...))) {{
    {0}(speedlab_each...);
  }}
}};
extern "C" void speedlab_{0}(const speedlab_value* speedlab_values) {{
  speedlab_pass(speedlab_calls_{0}(), speedlab_values);
}}
)",
                     function, attribute);
}

/// What follows the user's file has only names that no macro of theirs will have.
std::string cpp_caller(const Workload& workload, const std::string& own, Language language,
                       bool fills) {
  const std::string block =
      language == Language::cuda
          ? fmt::format(
                "dim3(speedlab_values[{0}].integer & 0xFFFF, speedlab_values[{0}].integer >> 16)",
                workload.parameters.size())
          : "speedlab_call::NoBlock()";
  return fmt::format(
      R"(#include "compute/code/worker/call.hpp"
using speedlab_value = speedlab_call::Value;
template <class Function>
void speedlab_pass(Function function, const speedlab_value* speedlab_values) {{
  speedlab_call::fit(speedlab_call::Rank<3>(), function, {}, {});
}}
#include "{}"
{}{})",
      block, argument_list(workload, language), own,
      cpp_entry("solve", language == Language::cpp ? calls_apart : ""),
      fills ? cpp_entry("fill") : "extern \"C\" void speedlab_fill(const speedlab_value*) {}\n");
}

}  // namespace

CallSource call_source(const Workload* workload, const CodeFile& file, bool fills) {
  const Language language = language_of(file.name).value();
  const char* ending = ending_of(language);
  CallSource source{std::string("call") + ending, std::string(staged_stem) + ending, {}};
  for (const auto& [path, text] : file.headers)
    source.files[std::string(staged_folder) + path] = text;
  source.files[source.own] = file.source + "\n";
  source.is_whole_program = workload == nullptr;
  std::string& caller = source.files[source.caller];
  if (source.is_whole_program) {
    caller = fmt::format(R"({0}void speedlab_solve(void) {{}}
{0}void speedlab_fill(void) {{}}
#include "{1}"
)",
                         language == Language::c ? "" : "extern \"C\" ", source.own);
  } else {
    caller = language == Language::c ? c_caller(*workload, source.own)
                                     : cpp_caller(*workload, source.own, language, fills);
  }
  return source;
}

}  // namespace speedlab
