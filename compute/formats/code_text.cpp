#include "compute/formats/code_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <utf8.h>

#include <algorithm>
#include <bit>
#include <iomanip>
#include <sstream>

#include "compute/base/errors.hpp"
#include "compute/formats/input_file.hpp"
#include "compute/formats/typed_text.hpp"

namespace speedlab {
namespace {

std::string_view launch_parameter(Backend backend) {
  switch (backend) {
    case Backend::serial:
    case Backend::openmp:
    case Backend::opencl:
    case Backend::mpi:
      return "";
    case Backend::threads:
      return ", int threads";
    case Backend::cuda:
      return ", dim3 block";
  }
  return "";
}

}  // namespace

std::optional<Language> language_of(const std::string& name) {
  const std::string ending = std::filesystem::path(name).extension().string();
  if (ending == ".c") return Language::c;
  const std::string plain = plain_text(ending);
  if (plain == ".cu") return Language::cuda;
  if (plain == ".cl") return Language::opencl;
  for (const char* of_cpp : {".cpp", ".cc", ".cxx", ".c++", ".c"}) {
    if (plain == of_cpp) return Language::cpp;
  }
  return std::nullopt;
}

bool is_header_name(const std::string& name) {
  constexpr std::array endings{".h",   ".hpp", ".hh",  ".hxx", ".h++",
                               ".cuh", ".inl", ".inc", ".ipp", ".tpp"};
  return std::ranges::count(endings, plain_text(std::filesystem::path(name).extension().string())) >
         0;
}

bool is_header_path(const std::string& path) {
  const std::filesystem::path parts(path);
  return path.size() <= 200 && parts.is_relative() && parts.has_filename() && path != "." &&
         path == one_line(path) && std::ranges::count(parts, "..") == 0;
}

std::string parameter_list(const Workload& workload) {
  std::vector<std::string> list;
  list.reserve(workload.parameters.size());
  for (const Parameter& parameter : workload.parameters) {
    if (parameter.is_private) continue;
    list.push_back(fmt::format("{}{}{} {}", parameter.role == Role::in ? "const " : "",
                               parameter.type_text(), parameter.is_buffer() ? "*" : "",
                               parameter.name));
  }
  return fmt::format("{}", fmt::join(list, ", "));
}

std::string_view kernel_type_of(NumberType type) {
  if (type.kind == NumberType::Kind::floating) return name_of(type);
  constexpr std::array<std::string_view, 4> names{"uchar", "ushort", "uint", "ulong"};
  const auto doublings = std::bit_width(static_cast<unsigned>(std::clamp(type.bytes, 1, 8) / 2));
  return names.at(doublings).substr(type.kind == NumberType::Kind::signed_integer ? 1 : 0);
}

std::string kernel_parameter_list(const Workload& workload) {
  std::vector<std::string> list;
  list.reserve(workload.parameters.size());
  for (const Parameter& one : workload.parameters) {
    list.push_back(fmt::format("{}{}{}{} {}", one.is_buffer() ? "global " : "",
                               one.role == Role::in ? "const " : "", kernel_type_of(one.type),
                               one.is_buffer() ? "*" : "", one.name));
  }
  return fmt::format("{}", fmt::join(list, ", "));
}

std::string solve_declaration(const Workload& workload, Backend backend) {
  if (backend == Backend::opencl)
    return fmt::format("kernel void solve({})", kernel_parameter_list(workload));
  // Only the lab's driver and its task know that function's parameters.
  if (!workload.code_rules.drivers.empty()) return workload.code_rules.function + "(…)";
  return fmt::format("void {}({}{})", workload.code_rules.function, parameter_list(workload),
                     launch_parameter(backend));
}

std::string as_utf8(const std::string& text) { return utf8::replace_invalid(text); }

std::string read_source(const std::filesystem::path& path) {
  const std::string saved = as_utf8(read_file(path, CodeFile::most_mib, "source file"));
  std::string text;
  // A line ends where a compiler ends it: at LF, CRLF or CR.
  for (std::size_t at = utf8::starts_with_bom(saved) ? sizeof utf8::bom : 0; at < saved.size();
       ++at) {
    if (saved.compare(at, 2, "\r\n") != 0) text += saved[at] == '\r' ? '\n' : saved[at];
  }
  return text;
}

std::vector<std::string> parse_flags(std::string_view typed) {
  std::vector<std::string> flags;
  std::istringstream words(one_line(typed));
  for (std::string word;
       words >> std::ws >> std::quoted(word, words.peek() == '\'' ? '\'' : '"');) {
    if (word.starts_with("–") || word.starts_with("−") || word.starts_with("—"))
      word.replace(0, 3, "-");
    if (flags.empty() && !word.starts_with('-')) {
      throw InputError(
          fmt::format("{} is no compiler flag. One is -march=native.", in_quotes(word)));
    }
    flags.push_back(word);
  }
  return flags;
}

}  // namespace speedlab
