#include "compute/code/opencl/kernel_errors.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "compute/base/errors.hpp"
#include "compute/base/one_line.hpp"
#include "compute/code/check/checked_run.hpp"
#include "compute/code/check/cuda_tokens.hpp"
#include "compute/code/diagnostics.hpp"
#include "compute/formats/code_text.hpp"
#include "compute/formats/typed_text.hpp"

namespace speedlab {
namespace {

/// The log's lines about the user's files, as Clang writes them. PoCL puts the severity before the
/// place, and a macro's own place after it. Other drivers quote the code, which may hold anything.
std::string in_clangs_form(const std::string& log) {
  std::string lines;
  for (std::string line : split_at(log, "\n")) {
    if (const std::size_t at = line.find(" <Spelling="); at != std::string::npos)
      line.erase(at, line.find('>', at) + 1 - at);
    const std::size_t end = line.find(": ", line.find(staged_folder));
    if (end == std::string::npos) continue;
    for (const std::string_view severity : {"error: ", "warning: "}) {
      if (line.starts_with(severity)) line = line.insert(end + 2, severity).substr(severity.size());
    }
    lines += line + "\n";
  }
  return lines;
}

/// What OpenCL C has in place of the first of CUDA's or C's words from this line on.
std::string advice_on_habit(const Tokens& tokens, int line) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 12> habits{{
      {"__global__", "kernel"},
      {"__device__", "a plain function"},
      {"__shared__", "local"},
      {"__constant__", "constant"},
      {"__syncthreads", "barrier(CLK_LOCAL_MEM_FENCE)"},
      {"threadIdx", "get_local_id(0), and get_global_id(0) in the whole launch"},
      {"blockIdx", "get_group_id(0), and a thread's own number is get_global_id(0)"},
      {"blockDim", "get_local_size(0)"},
      {"gridDim", "get_num_groups(0)"},
      {"atomicAdd", "atomic_add, for 32-bit integers"},
      {"atomicMin", "atomic_min"},
      {"atomicMax", "atomic_max"},
  }};
  for (std::ptrdiff_t at = 0; at < tokens.size(); ++at) {
    if (tokens[at].line != line) continue;
    for (const auto& [cuda, opencl] : habits) {
      if (tokens[at].text == cuda)
        return fmt::format(" {} is CUDA's. In OpenCL, it is {}.", cuda, opencl);
    }
    if (tokens.spell(at, "<<<")) return " A .cl file has no host code: Speedlab launches solve.";
    if (tokens[at].text == "long" && tokens[at + 1].text == "long")
      return " In OpenCL, long long is written long.";
    if (tokens[at].text == "include" && tokens.spell(at + 1, "<"))
      return " OpenCL C has no standard headers. Its maths and printf are built in.";
  }
  return "";
}

int first_line_with_double(const Tokens& tokens) {
  for (std::ptrdiff_t at = 0; at < tokens.size(); ++at) {
    const std::string& word = tokens[at].text;
    if (word.starts_with("double") && word.find_first_not_of("0123456789", 6) == std::string::npos)
      return tokens[at].line;
  }
  return 0;
}

std::string on_kernel_errors(const Tokens& tokens, const Program& program) {
  const std::vector<Diagnostic>& all = program.diagnostics;
  const auto errors = std::ranges::count(all, Severity::error, &Diagnostic::severity);
  if (errors == 0) return one_line(fmt::format("It does not compile: {:.300}", program.log));
  const Diagnostic& first = *std::ranges::find(all, Severity::error, &Diagnostic::severity);
  const std::string advice = first.header.empty() ? advice_on_habit(tokens, first.line) : "";
  return fmt::format("It does not compile. Line {}{}: {}{}{}", first.line,
                     first.header.empty() ? "" : " of " + first.header, first.message,
                     errors > 1 ? fmt::format(" (and {} more)", errors - 1) : "",
                     advice.empty() ? "" : "." + advice);
}

/// Without its sign and its star. A vector of a buffer's items serves for them too.
std::string bare_kernel_type(std::string type, bool is_buffer) {
  std::erase(type, '*');
  if (type.starts_with("unsigned ")) type.erase(0, 9);
  if (type.starts_with('u')) type.erase(0, 1);
  type.erase(type.find_last_not_of(is_buffer ? " 0123456789" : " ") + 1);
  return type;
}

/// What is wrong with one parameter, after its name. A typedef's name says nothing, and so passes.
std::string misfit_of(const KernelArgument& declared, const Parameter& wanted) {
  const bool is_pointer = declared.space == KernelArgument::Space::global;
  if (is_pointer != wanted.is_buffer())
    return is_pointer ? "must be a number, and not a pointer." : "must be a global pointer.";
  constexpr std::array known{"char", "short", "int",    "long",
                             "half", "float", "double", "long long"};
  const std::string own = bare_kernel_type(declared.type, is_pointer);
  const std::string_view due = kernel_type_of(wanted.type);
  const bool is_a_size = !is_pointer && wanted.type.kind != NumberType::Kind::floating &&
                         (own == "int" || own == "long");
  if (is_a_size || own == bare_kernel_type(std::string(due), false) ||
      std::ranges::count(known, bare_kernel_type(declared.type, true)) == 0)
    return "";
  return fmt::format("must be {}{}, and not {}.", due, is_pointer ? "*" : "",
                     one_line(declared.type));
}

/// Empty for a `solve` that fits.
std::string misfit_of_solve(const Workload& workload, const CodeFile& file,
                            const KernelFacts& facts) {
  if (!facts.has_solve) {
    return names_function(whole_code(file), "solve") ? "Its solve is not marked as a kernel."
                                                     : "It has no kernel solve.";
  }
  if (std::ranges::count(facts.parameters, KernelArgument::Space::local, &KernelArgument::space) >
      0) {
    return "Its solve has a local parameter, to which nothing gives a size. Declare that array "
           "inside the kernel, as in local int tile[256].";
  }
  if (facts.parameters.size() != workload.parameters.size()) {
    return fmt::format("Its solve has {} parameters, and this problem has {}.",
                       facts.parameters.size(), workload.parameters.size());
  }
  for (std::size_t index = 0; index < facts.parameters.size(); ++index) {
    const Parameter& wanted = workload.parameters[index];
    const std::string misfit = misfit_of(facts.parameters[index], wanted);
    if (!misfit.empty())
      return fmt::format("Parameter {} of its solve, {}, {}", index + 1, wanted.name, misfit);
  }
  return "";
}

}  // namespace

void explain_kernel_build(const Workload& workload, const CodeFile& file, const KernelFacts& facts,
                          const std::string& device_name, Program& program) {
  program.diagnostics = read_compiler_output(in_clangs_form(facts.log)).diagnostics;
  const Tokens tokens(file.source);
  if (!facts.is_built) {
    if (const int line = first_line_with_double(tokens); line > 0 && !facts.has_double) {
      throw Unavailable(fmt::format("Line {} uses double, which {} does not have. Use float.", line,
                                    device_name));
    }
    if (program.diagnostics.empty() && facts.log.find("file not found") != std::string::npos)
      throw Unavailable(
          one_line(fmt::format("The driver lacks its own headers: {:.300}", facts.log)));
    program.failure = on_kernel_errors(tokens, program);
    return;
  }
  const std::string misfit = misfit_of_solve(workload, file, facts);
  if (misfit.empty()) return;
  program.failure =
      fmt::format("{} Write: {}", misfit, solve_declaration(workload, Backend::opencl));
  if (const int line = line_of_function(file, "solve"); line > 0)
    program.diagnostics.push_back({Severity::error, program.failure, line});
}

}  // namespace speedlab
