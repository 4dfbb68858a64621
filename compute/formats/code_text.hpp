// From source files, as people save them, to CodeFiles. All errors are InputErrors.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compute/model/code_file.hpp"
#include "compute/model/workload.hpp"

namespace speedlab {

class Project;

// Names and declarations, in code_text.cpp.

enum class Language { c, cpp, cuda, opencl };

/// By the name's ending. Nothing for a header, or any other file.
std::optional<Language> language_of(const std::string& name);

/// Whether the name ends as a header's does, such as in .h or .cuh.
bool is_header_name(const std::string& name);

/// Whether a header may have this path: one that stays inside the project's folder.
bool is_header_path(const std::string& path);

/// "const int* a, int n": the parameters of the workload's `solve`.
std::string parameter_list(const Workload& workload);

/// As OpenCL C spells it: "uint", or "long" for 64 bits.
std::string_view kernel_type_of(NumberType type);

/// "global const int* a, int n": the same for an OpenCL kernel.
std::string kernel_parameter_list(const Workload& workload);

/// "void solve(const int* a, int n)", with the block for CUDA and the thread count for threads.
std::string solve_declaration(const Workload& workload, Backend backend);

/// With U+FFFD for what is not UTF-8.
std::string as_utf8(const std::string& text);

/// UTF-8 with LF, and no byte-order mark.
std::string read_source(const std::filesystem::path& path);

/// Compiler flags as typed: words between spaces, where quotes keep a word together.
std::vector<std::string> parse_flags(std::string_view typed);

// Comments and literals, in code_words.cpp.

bool is_in_identifier(char letter);

/// Where the string or character that opens at `begin` ends. A digit separator opens none.
std::size_t end_of_literal(std::string_view code, std::size_t begin);

/// The code with spaces in place of its comments.
std::string without_comments(std::string_view code);

/// The file and then its headers, without their comments.
std::string whole_code(const CodeFile& file);

/// Whether the code has this name before a bracket, outside its comments.
bool names_function(std::string_view code, std::string_view name);

// Loading, in code_loading.cpp. Run, Check, Mark and the window all load code this way.
// `function` is the name that a lab has in place of `solve`.

/// Gathers the headers and the sources to link, and works out the back end. `path` is from the
/// project's folder. Without a project, the file stands alone.
CodeFile make_code_file(const std::string& path, std::string source, const Project* project);

/// A file, with what it needs from around it and from the folders that -I names among its
/// compiler flags. Errors name it.
CodeFile load_code_file(const std::filesystem::path& path,
                        const std::vector<std::string>& flags = {},
                        const std::string& function = "solve");

/// The same with an editor's text for it, where the caller names the file in errors.
CodeFile load_edited_file(const std::filesystem::path& path, std::string source,
                          const std::vector<std::string>& flags = {},
                          const std::string& function = "solve");

struct LoadedProgram {
  CodeFile code;
  std::filesystem::path place;  ///< Of the file that it starts from, on disk.
};

/// Absolute, with no link among its folders.
std::filesystem::path place_on_disk(const std::filesystem::path& file);

/// Files that are one program, which starts from the one that defines `function`: main or solve.
/// Among several, those that are not code are passed over. It is in code_program.cpp.
LoadedProgram load_program(const std::vector<std::filesystem::path>& files,
                           const std::string& function, const std::vector<std::string>& flags);

/// Those of `paths` that define `solve`, themselves or in a header. A driver that only calls it is
/// none of them. A header that defines it counts where no source includes it.
std::vector<std::string> solutions_among(const std::vector<std::string>& paths,
                                         const Project& project);

/// The same for a folder and its src/. There must be one.
std::vector<std::filesystem::path> solutions_in(const std::filesystem::path& folder,
                                                const std::string& function = "solve");

/// Adds a file that is not there yet. A name that is taken gets a number.
void add_code_file(std::vector<CodeFile>& files, CodeFile file);

/// Files, and the solutions in folders.
std::vector<CodeFile> load_code(const std::vector<std::filesystem::path>& paths,
                                const std::vector<std::string>& flags = {},
                                const std::string& function = "solve");

}  // namespace speedlab
