#include "compute/formats/code_backend.hpp"

#include <algorithm>

#include "compute/formats/code_text.hpp"
#include "compute/formats/code_words.hpp"

namespace speedlab {
namespace {

bool has_openmp_pragma(const std::string& bare_code) {
  const auto is_openmp = [](std::string_view words) {
    return words.starts_with("omp") || words.starts_with("\"omp");
  };
  return std::ranges::any_of(directives_in(bare_code, "pragma"), is_openmp) ||
         std::ranges::any_of(brackets_after(bare_code, "_Pragma"), is_openmp);
}

/// Tells `thread worker(…)` and `vector<thread>` from a variable, as in `for (int thread = 0; …)`.
bool stands_as_type_or_call(std::string_view before, std::string_view after) {
  if (before == "." || before == "::") return false;
  if (before == "<") return after == ">" || after == "," || after == "*" || after == "[";
  if (before == "new" || before == "return") return after == "(" || after == "{" || after == "[";
  return is_name(after) || (!is_name(before) && (after == "(" || after == "{"));
}

bool starts_threads(const std::string& bare_code) {
  const std::vector<std::string_view> words = words_of(bare_code, Directives::kept);
  const auto word = [&](std::size_t at) { return at < words.size() ? words[at] : ""; };
  bool std_is_open = false;
  for (std::size_t at = 0; at < words.size(); ++at) {
    const std::string_view name = words[at];
    const std::string_view before = word(at - 1);
    if (name == "pthread_create" || name == "thrd_create") return true;
    if (name == "std" && before == "namespace") std_is_open = true;
    // std::thread::hardware_concurrency() starts none.
    if ((name != "thread" && name != "jthread" && name != "async") || word(at + 1) == "::")
      continue;
    if (before == "::" && word(at - 2) == "std") return true;
    if (std_is_open && word(at - 2) != "include" && stands_as_type_or_call(before, word(at + 1)))
      return true;
  }
  return false;
}

/// A quoted "mpi.h" is blanked with the other strings, so MPI's own names count too.
bool uses_mpi(const std::string& bare_code) {
  const auto names_header = [](std::string_view words) { return words.starts_with("<mpi.h>"); };
  const auto is_mpi_name = [](std::string_view word) {
    return word == "MPI_COMM_WORLD" || word == "MPI_Init";
  };
  return std::ranges::any_of(directives_in(bare_code, "include"), names_header) ||
         std::ranges::any_of(words_of(bare_code, Directives::kept), is_mpi_name);
}

/// How strongly a file shows that it is for a back end. The strongest sign wins.
enum class BackendSign { none, any_file, library_call, directive, message_passing, file_ending };

BackendSign sign_of(Backend backend, const std::string& name, const std::string& bare_code) {
  switch (backend) {
    case Backend::serial:
      return BackendSign::any_file;
    case Backend::threads:
      return starts_threads(bare_code) ? BackendSign::library_call : BackendSign::none;
    case Backend::openmp:
      return has_openmp_pragma(bare_code) ? BackendSign::directive : BackendSign::none;
    case Backend::mpi:
      return uses_mpi(bare_code) ? BackendSign::message_passing : BackendSign::none;
    case Backend::cuda:
      return language_of(name) == Language::cuda ? BackendSign::file_ending : BackendSign::none;
    case Backend::opencl:
      return language_of(name) == Language::opencl ? BackendSign::file_ending : BackendSign::none;
  }
  return BackendSign::none;
}

}  // namespace

void recognise_backend(CodeFile& file, const std::string& function) {
  const std::string bare = whole_code(file);
  BackendSign strongest = BackendSign::none;
  for (const Backend backend : all_backends) {
    const BackendSign sign = sign_of(backend, file.name, bare);
    if (sign <= strongest) continue;
    strongest = sign;
    file.backend = backend;
  }
  file.is_hybrid = file.backend == Backend::mpi && has_openmp_pragma(bare);
  if (file.backend == Backend::opencl) {
    file.takes_block = brackets_after(bare, "reqd_work_group_size").empty();
    return;
  }
  const auto has_block = [](std::string_view list) {
    return list.find("dim3") != std::string::npos;
  };
  file.takes_block = axis_of(file.backend) == Axis::block &&
                     std::ranges::any_of(brackets_after(bare, function), has_block);
}

}  // namespace speedlab
