// From source files, as people save them, to CodeFiles. All errors are InputErrors.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compute/model/code_file.hpp"
#include "compute/model/workload.hpp"

namespace speedlab {

enum class Language { c, cpp, cuda };

/// By the name's ending. Nothing for a header, or any other file.
std::optional<Language> language_of(const std::string& name);

/// "const int* a, int n": the parameters of the workload's `solve`.
std::string parameter_list(const Workload& workload);

/// "void solve(const int* a, int n)", with the block for CUDA.
std::string solve_declaration(const Workload& workload, Backend backend);

bool is_in_identifier(char letter);

/// Where the string or character that opens at `begin` ends. A digit separator opens none.
std::size_t end_of_literal(std::string_view code, std::size_t begin);

/// The code with spaces in place of its comments.
std::string without_comments(std::string_view code);

/// The file and then its headers, without their comments.
std::string whole_code(const CodeFile& file);

/// Whether the code has this name before a bracket, outside its comments.
bool names_function(std::string_view code, std::string_view name);

/// Whether a header may have this path: one that stays inside the file's folder.
bool is_header_path(const std::string& path);

/// Gives the file for a path that an `#include "…"` names, if there is one that may be read.
using HeaderFinder = std::function<std::optional<std::filesystem::path>(const std::string& path)>;

/// Finds the files in and below a folder, and follows no link out of it.
HeaderFinder headers_in(const std::filesystem::path& folder);

/// With U+FFFD for each byte that is not UTF-8.
std::string as_utf8(const std::string& text);

/// UTF-8 with LF, and no byte-order mark.
std::string read_source(const std::filesystem::path& path);

/// Gathers the headers, and works out the back end.
CodeFile make_code_file(const std::string& name, std::string source, const HeaderFinder& finder);

/// A file, with the headers beside it. Errors name it.
CodeFile load_code_file(const std::filesystem::path& path);

/// Files, and the files with a `solve` in folders. Names that would be the same get a number.
std::vector<CodeFile> load_code(const std::vector<std::filesystem::path>& paths);

/// Compiler flags as typed: words between spaces, where quotes keep a word together.
std::vector<std::string> parse_flags(std::string_view typed);

}  // namespace speedlab
