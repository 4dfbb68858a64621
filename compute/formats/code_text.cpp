#include "compute/formats/code_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iomanip>
#include <sstream>

#include "compute/base/errors.hpp"
#include "compute/formats/input_file.hpp"
#include "compute/formats/typed_text.hpp"

namespace speedlab {
namespace {

std::size_t end_of_comment(std::string_view code, std::size_t opening) {
  const std::string_view closing = code[opening + 1] == '/' ? "\n" : "*/";
  const std::size_t at = code.find(closing, opening + 2);
  return at == std::string::npos ? code.size() : at + closing.size();
}

/// What stands in the brackets after each use of the name.
std::vector<std::string_view> brackets_after(std::string_view code, std::string_view name) {
  constexpr std::size_t longest = 4000;
  std::vector<std::string_view> found;
  for (std::size_t at = code.find(name); at != std::string::npos; at = code.find(name, at + 1)) {
    if (at > 0 && (is_in_identifier(code[at - 1]) || code[at - 1] == ':')) continue;
    const std::size_t open = code.find_first_not_of(" \t\n", at + name.size());
    if (open == std::string::npos || code[open] != '(') continue;
    const std::string_view rest = code.substr(open + 1, longest);
    found.push_back(rest.substr(0, rest.find(')')));
  }
  return found;
}

/// What follows each `#word`, without the spaces before it.
std::vector<std::string> directives_in(const std::string& bare_code, std::string_view word) {
  std::vector<std::string> found;
  std::istringstream lines(bare_code);
  for (std::string line; std::getline(lines, line);) {
    const auto take = [&](std::string_view expected) {
      line.erase(0, line.find_first_not_of(" \t"));
      if (!line.starts_with(expected)) return false;
      line.erase(0, expected.size());
      return true;
    };
    if (take("#") && take(word) && take("")) found.push_back(line);
  }
  return found;
}

bool has_openmp_pragma(const std::string& bare_code) {
  const auto is_openmp = [](std::string_view words) {
    return words.starts_with("omp") || words.starts_with("\"omp");
  };
  return std::ranges::any_of(directives_in(bare_code, "pragma"), is_openmp) ||
         std::ranges::any_of(brackets_after(bare_code, "_Pragma"), is_openmp);
}

void gather_headers(const std::string& text, const std::filesystem::path& folder,
                    const HeaderFinder& finder, CodeFile& file) {
  for (const std::string& named : directives_in(without_comments(text), "include")) {
    if (!named.starts_with('"')) continue;
    const std::string path =
        (folder / named.substr(1, named.find('"', 1) - 1)).lexically_normal().string();
    if (!is_header_path(path) || file.headers.contains(path) || path == file.name) continue;
    const std::optional<std::filesystem::path> found = finder(path);
    if (!found) continue;  // The compiler says so, unless it is a system header.
    if (file.headers.size() == CodeFile::most_headers) throw InputError("It has over 100 headers.");
    const std::string& header = file.headers[path] =
        naming_file(path, [&] { return read_source(*found); });
    require_size(file.bytes(), CodeFile::most_mib, "source file with its headers");
    gather_headers(header, std::filesystem::path(path).parent_path(), finder, file);
  }
}

std::vector<CodeFile> load_code_in(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> paths;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    const std::string name = entry.path().filename().string();
    if (language_of(name) && !name.starts_with('.')) paths.push_back(entry.path());
  }
  std::ranges::sort(paths);
  std::vector<CodeFile> files;
  for (const std::filesystem::path& path : paths) {
    CodeFile file = load_code_file(path);
    if (names_function(file.source, "solve")) files.push_back(std::move(file));
  }
  if (files.empty()) {
    throw InputError(one_line(folder.string()) + " holds no .c, .cpp or .cu file with a solve.");
  }
  return files;
}

}  // namespace

bool is_in_identifier(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

std::size_t end_of_literal(std::string_view code, std::size_t begin) {
  if (code[begin] == '\'' && begin > 0 && is_in_identifier(code[begin - 1])) return begin + 1;
  std::size_t at = begin + 1;
  while (at < code.size() && code[at] != code[begin] && code[at] != '\n') {
    at += code[at] == '\\' ? 2 : 1;
  }
  return std::min(at + 1, code.size());
}

std::optional<Language> language_of(const std::string& name) {
  const std::string ending = std::filesystem::path(name).extension().string();
  if (ending == ".c") return Language::c;
  const std::string plain = plain_text(ending);
  if (plain == ".cu") return Language::cuda;
  for (const char* of_cpp : {".cpp", ".cc", ".cxx", ".c++", ".c"}) {
    if (plain == of_cpp) return Language::cpp;
  }
  return std::nullopt;
}

std::string parameter_list(const Workload& workload) {
  std::vector<std::string> list;
  list.reserve(workload.parameters.size());
  for (const Parameter& parameter : workload.parameters) {
    list.push_back(fmt::format("{}{}{} {}", parameter.role == Role::in ? "const " : "",
                               name_of(parameter.type), parameter.is_buffer() ? "*" : "",
                               parameter.name));
  }
  return fmt::format("{}", fmt::join(list, ", "));
}

std::string solve_declaration(const Workload& workload, Backend backend) {
  return fmt::format("void solve({}{})", parameter_list(workload),
                     axis_of(backend) == Axis::block ? ", dim3 block" : "");
}

std::string without_comments(std::string_view code) {
  std::string bare(code);
  for (std::size_t at = 0; at < code.size();) {
    const std::string_view opening = code.substr(at, 2);
    if (opening == "//" || opening == "/*") {
      for (const std::size_t end = end_of_comment(code, at); at < end; ++at)
        bare[at] = code[at] == '\n' ? '\n' : ' ';
    } else {
      at = code[at] == '"' || code[at] == '\'' ? end_of_literal(code, at) : at + 1;
    }
  }
  return bare;
}

std::string whole_code(const CodeFile& file) {
  std::string bare = without_comments(file.source);
  for (const auto& [path, text] : file.headers) bare += "\n" + without_comments(text);
  return bare;
}

bool names_function(std::string_view code, std::string_view name) {
  return !brackets_after(without_comments(code), name).empty();
}

bool is_header_path(const std::string& path) {
  const std::filesystem::path parts(path);
  return path.size() <= 200 && parts.is_relative() && parts.has_filename() && path != "." &&
         path == one_line(path) && std::ranges::count(parts, "..") == 0;
}

HeaderFinder headers_in(const std::filesystem::path& folder) {
  return [folder](const std::string& path) -> std::optional<std::filesystem::path> {
    std::error_code missing;
    std::filesystem::path real = std::filesystem::canonical(folder / path, missing);
    const std::filesystem::path root = std::filesystem::canonical(folder / ".", missing);
    const bool is_inside = is_header_path(real.lexically_relative(root).string());
    if (!is_inside || !std::filesystem::is_regular_file(real, missing)) return std::nullopt;
    return real;
  };
}

std::string read_source(const std::filesystem::path& path) {
  std::string text = read_file(path, CodeFile::most_mib, "source file");
  if (text.find('\0') != std::string::npos) {
    throw InputError("It is in UTF-16, or is not text. Save it as UTF-8.");
  }
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  if (text.find('\n') == std::string::npos) std::ranges::replace(text, '\r', '\n');
  std::erase(text, '\r');
  return as_utf8(text);
}

CodeFile make_code_file(const std::string& name, std::string source, const HeaderFinder& finder) {
  const std::optional<Language> language = language_of(name);
  if (!language) throw InputError("Its name must end in .cpp, .c or .cu.");
  CodeFile file{.name = one_line(as_utf8(name)), .source = std::move(source)};
  require_size(file.bytes(), CodeFile::most_mib, "source file");
  if (finder) gather_headers(file.source, "", finder, file);

  const std::string bare = whole_code(file);
  if (language == Language::cuda) {
    file.backend = Backend::cuda;
    file.takes_block = std::ranges::any_of(
        brackets_after(bare, "solve"),
        [](std::string_view list) { return list.find("dim3") != std::string::npos; });
  } else if (has_openmp_pragma(bare)) {
    file.backend = Backend::openmp;
  }
  return file;
}

CodeFile load_code_file(const std::filesystem::path& path) {
  return naming_file(path, [&] {
    return make_code_file(path.filename().string(), read_source(path),
                          headers_in(std::filesystem::absolute(path).parent_path()));
  });
}

std::vector<CodeFile> load_code(const std::vector<std::filesystem::path>& paths) {
  std::vector<CodeFile> files;
  for (const std::filesystem::path& path : paths) {
    for (CodeFile& file : std::filesystem::is_directory(path) ? load_code_in(path)
                                                              : std::vector{load_code_file(path)}) {
      if (std::ranges::count(files, file) > 0) continue;
      const std::filesystem::path name = file.name;
      for (int number = 2; std::ranges::count(files, file.name, &CodeFile::name) > 0; ++number) {
        file.name =
            fmt::format("{} ({}){}", name.stem().string(), number, name.extension().string());
      }
      files.push_back(std::move(file));
    }
  }
  return files;
}

std::vector<std::string> parse_flags(std::string_view typed) {
  std::vector<std::string> flags;
  std::istringstream words(one_line(typed));
  for (std::string word; words >> std::quoted(word);) {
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
