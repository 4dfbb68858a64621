#include "compute/code/diagnostics.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include <array>
#include <filesystem>
#include <sstream>
#include "compute/base/one_line.hpp"
#include "compute/code/call_source.hpp"
#include "compute/formats/typed_text.hpp"

namespace speedlab {
namespace {

/// "file:12:5: rest" or "file(12): rest".
struct PlacedLine {
  std::string_view file;
  int line = 0;
  int column = 0;
  std::string_view rest{};
};

bool take_place_number(std::string_view& text, int& number) {
  if (text.size() < 2 || (text[0] != ':' && text[0] != '(') || text[1] == '-') return false;
  const auto [end, error] = std::from_chars(text.data() + 1, text.data() + text.size(), number);
  if (error != std::errc{}) return false;
  text.remove_prefix(static_cast<std::size_t>(end - text.data()));
  return true;
}

PlacedLine placed(std::string_view text) {
  for (std::size_t at = text.find_first_of(":("); at != std::string::npos;
       at = text.find_first_of(":(", at + 1)) {
    PlacedLine place{text.substr(0, at), 0, 0, text.substr(at)};
    if (!take_place_number(place.rest, place.line)) continue;
    take_place_number(place.rest, place.column);
    place.rest.remove_prefix(std::min(place.rest.size(), place.rest.find_first_not_of("):, ")));
    return place;
  }
  return {"", 0, 0, text};
}

/// Of two lines' ends, the later in the enum counts.
CompileEnd end_told_by(std::string_view line, bool is_at_own_line) {
  // GCC puts a failed write at the file's last line, and the linker a missing name at its use.
  if (line.ends_with("No space left on device") || line.ends_with("No space left on device'"))
    return CompileEnd::no_space;
  if (line.find("undefined reference to") != std::string::npos) return CompileEnd::unlinked;
  if (line.ends_with("Disk quota exceeded")) return CompileEnd::killed;
  if (is_at_own_line) return CompileEnd::as_diagnosed;
  constexpr std::array<std::pair<std::string_view, CompileEnd>, 10> signs{{
      {"File size limit exceeded", CompileEnd::too_large},
      {"File too large", CompileEnd::too_large},
      {"due to signal 25", CompileEnd::too_large},
      {"relocation truncated", CompileEnd::too_large},
      {"out of memory", CompileEnd::too_large},
      {"memory exhausted", CompileEnd::too_large},
      {"Killed", CompileEnd::killed},
      {"Terminated", CompileEnd::killed},
      {"due to signal", CompileEnd::killed},
      {"terminated with signal", CompileEnd::killed},
  }};
  for (const auto& [words, end] : signs) {
    if (line.find(words) != std::string::npos) return end;
  }
  return CompileEnd::as_diagnosed;
}

/// The severity and the message of a line that has them.
std::optional<Diagnostic> complaint_in(std::string_view text) {
  const auto with = [](Severity severity, std::string_view message) {
    message.remove_prefix(std::min(message.size(), message.find_first_not_of(' ')));
    return Diagnostic{severity, one_line(fmt::format("{:.400}", message))};
  };
  for (const char* words : {"undefined reference to", "multiple definition of"}) {
    if (const std::size_t at = text.find(words); at != std::string::npos)
      return with(Severity::error, text.substr(at));
  }
  std::size_t first = std::string::npos;
  for (const char* word :
       {"error:", "Error:", "error #", "error   :", "fatal   :", "warning:", "warning #"}) {
    first = std::min(first, text.find(word));
  }
  const std::size_t colon = text.find(':', first);
  if (colon == std::string::npos || text.starts_with("note:")) return std::nullopt;
  return with(text[first] == 'w' ? Severity::warning : Severity::error, text.substr(colon + 1));
}

/// A quoted line of code may hold anything. GCC and Clang are told to quote none; nvcc indents it.
bool is_quotation(std::string_view line) {
  return line.empty() || (line.starts_with(' ') && !line.starts_with("                 from "));
}

/// Once there are too many, a warning makes room for an error.
void keep_diagnostic(const Diagnostic& diagnostic, std::vector<Diagnostic>& found) {
  constexpr std::size_t most_diagnostics = 50;
  if (std::ranges::count(found, diagnostic) == 0) found.push_back(diagnostic);
  if (found.size() <= most_diagnostics) return;
  const auto warning =
      std::ranges::find(found.rbegin(), found.rend(), Severity::warning, &Diagnostic::severity);
  found.erase((warning == found.rend() ? found.end() : warning.base()) - 1);
}

/// GCC names the line that calls an intrinsic only after its error, which lies in a header.
void move_to_call(const Diagnostic& call, std::vector<Diagnostic>& found) {
  if (found.empty() || !found.back().message.starts_with("inlining failed")) return;
  found.back() = {Severity::error, found.back().message, call.line, call.column, call.header};
}

}  // namespace

std::optional<Diagnostic> own_place(std::string_view file, int line, int column) {
  // The linker's paths are absolute, and "In file included from" comes before others.
  const std::size_t at = file.rfind(staged_folder);
  if (at == std::string::npos || (at > 0 && file[at - 1] != '/' && file[at - 1] != ' '))
    return std::nullopt;
  const auto path =
      std::filesystem::path(file.substr(at + staged_folder.size())).lexically_normal();
  return Diagnostic{Severity::error, "", line, column,
                    path.stem() == staged_stem ? "" : one_line(path.string())};
}

static bool is_our_caller(std::string_view file) {
  return file.starts_with("call.") || file.ends_with("/call.hpp");
}

static Diagnostic placed_at(const Diagnostic& complaint, const std::optional<Diagnostic>& where) {
  if (!where) return complaint;
  return {complaint.severity, complaint.message, where->line, where->column, where->header};
}

CompilerWords read_compiler_output(std::string_view output) {
  CompilerWords words;
  std::optional<Diagnostic> led_from;
  std::istringstream lines{std::string(output)};
  for (std::string line; std::getline(lines, line);) {
    if (is_quotation(line)) continue;
    const PlacedLine place = placed(line);
    const std::optional<Diagnostic> own = own_place(place.file, place.line, place.column);
    words.end = std::max(words.end, end_told_by(line, own.has_value()));
    if (line.starts_with("collect2:")) continue;
    if (own && place.rest == "note: called from here") move_to_call(*own, words.diagnostics);
    const std::optional<Diagnostic> complaint = complaint_in(place.rest);
    if (!complaint) {
      if (own && !place.rest.starts_with("note:")) led_from = own;
      continue;
    }
    const bool is_error = complaint->severity == Severity::error;
    const std::optional<Diagnostic> where = own ? own : std::exchange(led_from, std::nullopt);
    const bool is_in_call = !own && is_our_caller(place.file);
    if (is_in_call && is_error) words.end = std::max(words.end, CompileEnd::call_does_not_fit);
    if (is_in_call) continue;
    if (own || is_error) keep_diagnostic(placed_at(*complaint, where), words.diagnostics);
  }
  return words;
}

std::string missing_flag(const std::vector<Diagnostic>& diagnostics) {
  // In the words of GCC, and of Clang.
  const bool lacks_instructions = std::ranges::any_of(diagnostics, [](const Diagnostic& one) {
    return one.severity == Severity::error &&
           (one.message.find("target specific option mismatch") != std::string::npos ||
            one.message.find("requires target feature") != std::string::npos);
  });
  return lacks_instructions ? "-march=native" : "";
}

std::optional<Diagnostic> first_own_place(std::string_view text) {
  for (const std::string& line : split_at(text, "\n")) {
    const std::size_t at = line.rfind(staged_folder);
    if (at == std::string::npos) continue;
    const PlacedLine place = placed(std::string_view(line).substr(at));
    const std::optional<Diagnostic> own = own_place(place.file, place.line, place.column);
    if (own && own->line > 0) return own;
  }
  return std::nullopt;
}

}  // namespace speedlab
