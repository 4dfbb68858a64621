// Runs MPI code under AddressSanitizer and UBSan, with worker/mpi_check/ in place of MPI's calls.

#include <fmt/format.h>

#include <algorithm>

#include "compute/base/errors.hpp"
#include "compute/base/quantities.hpp"
#include "compute/code/call_prints.hpp"
#include "compute/code/check/checked_run.hpp"
#include "compute/code/check/mpi_notes.hpp"
#include "compute/code/check/printed_words.hpp"
#include "compute/code/check/sanitizer_reports.hpp"
#include "compute/code/program_text.hpp"
#include "compute/code/worker/mpi/rank_messages.hpp"
#include "compute/code/worker/mpi_check/note_format.hpp"
#include "compute/code/worker_faults.hpp"
#include "compute/formats/code_text.hpp"

namespace speedlab {
namespace {

/// An even number, one that divides few sizes, and a rank that is its own neighbour.
constexpr std::array ranks_of_solve{4, 3, 1};

/// The first of the file's names that fits, or nothing.
std::string first_name_that(const CodeFile& file, bool (*fits)(std::string_view)) {
  const Tokens tokens(whole_code(file));
  for (std::ptrdiff_t at = 0; at < tokens.size(); ++at) {
    if (fits(tokens[at].text)) return tokens[at].text;
  }
  return "";
}

bool is_named_like(std::string_view name, std::initializer_list<std::string_view> beginnings) {
  return std::ranges::any_of(beginnings, [&](auto one) { return name.starts_with(one); });
}

/// The checker would see only one end of such a call's message, or would not know its communicator.
bool goes_round_checker(std::string_view name) {
  return (name.starts_with("MPI_") && name.ends_with("_c")) ||
         is_named_like(name, {"PMPI_", "MPI_Mprobe", "MPI_Improbe", "MPI_Isendrecv",
                              "MPI_Comm_idup", "MPI_Comm_spawn", "MPI_Comm_accept",
                              "MPI_Comm_connect", "MPI_Comm_join", "MPI_Session_"});
}

/// These work beside the checker, unseen.
bool moves_data_unseen(std::string_view name) {
  return is_named_like(name, {"MPI_Win_fence", "MPI_Win_lock", "MPI_Win_start",
                              "MPI_Win_allocate_shared", "MPI_File_open"});
}

bool has_mpi_fault(const Inspection& inspection) {
  return std::ranges::any_of(inspection.findings, &Finding::is_fault);
}

WorkerSetting setting_for_ranks(const CheckTarget& target, int ranks) {
  WorkerSetting setting = target.worker_setting();
  setting.backend = target.file.backend;
  setting.threads = target.file.is_hybrid ? 2 : 1;
  setting.mpi = {ranks, setting.threads};
  setting.environment = sanitizer_environment(target.program.toolchain);
  if (!first_name_that(target.file, goes_round_checker).empty())
    setting.environment.push_back(fmt::format("{}=1", mpi_check::unwatched_variable));
  if (ProgramText(target.file).names_any({"MPI_THREAD_SERIALIZED", "MPI_THREAD_MULTIPLE"}))
    setting.environment.push_back(fmt::format("{}=1", worker::threads_variable));
  return setting;
}

/// Throws Unavailable for a whole program that turns this number of ranks away.
void require_welcome(const CheckedRun& run, const Inspection& inspection, int ranks) {
  const std::optional<worker::ExitReport> end = fault_in(run.last_words);
  if (!end || end->cause != worker::Cause::exit) return;
  const std::optional<std::string> line = line_of_wanted_ranks(inspection.output.text());
  if (line && (end->number != 0 || inspection.output.text().size() < 2 * line->size())) {
    throw Unavailable(fmt::format("On {}, it ends with “{}”. Choose another number with --ranks.",
                                  count_of(ranks, "rank"), *line));
  }
}

/// The launcher reads standard input for rank 0, so only the text shows that a program wants some.
/// Throws Unavailable if it has gone astray without any.
void require_typed_input(const CheckTarget& target, const CheckedRun& run,
                         const Inspection& inspection) {
  const std::optional<worker::ExitReport> end = fault_in(run.last_words);
  const bool has_ended_well = end && end->cause == worker::Cause::exit && end->number == 0;
  if ((has_ended_well && !has_mpi_fault(inspection)) || !target.scope.invocation.input.empty() ||
      !ProgramText(target.file).reads_values()) {
    return;
  }
  throw Unavailable(
      "It reads from standard input, where nobody types. Put what you would type in a file, and "
      "name that with --input. In the window, it is under Input.");
}

/// No other run has this number of ranks, so a crash counts here.
void add_crash(const CheckedRun& run, Inspection& inspection) {
  const std::optional<worker::ExitReport> end = fault_in(run.last_words);
  if (!run.end || !end || run.end->kind != Failure::crash || has_mpi_fault(inspection)) return;
  // Unoptimised, and with the sanitizer's margins, code needs more stack and memory.
  if (end->cause == worker::Cause::stack_overflow || end->no_memory != 0) return;
  if (end->cause != worker::Cause::checker_stop)
    inspection.findings.push_back(finding_of(*run.end, 0));
}

Inspection inspect_on_ranks(const CheckTarget& target, int ranks) {
  Inspection inspection;
  CheckedRun run = target.run(setting_for_ranks(target, ranks));
  const auto read_reports = [&](const std::string& output, Inspection& into) {
    const std::filesystem::path& program = target.program.file;
    return read_sanitizer_reports(read_mpi_notes(output, program, into), program, into.findings);
  };
  // The launcher passes prints on late, so a report may lie across two calls' parts.
  read_reports(run.output, inspection);
  Inspection again;
  for (Printed::Part& part : run.prints.parts) {
    if (!part.text.empty()) part.text = read_reports(part.text, again);
  }
  run.output = run.prints.text();
  inspection.output = shown_prints(run.prints, run.failing_label());
  const std::optional<worker::ExitReport> end = fault_in(run.last_words);
  if (end && end->cause == worker::Cause::checker_stop && inspection.findings.empty()) {
    throw Unavailable(inspection.unchecked.empty() ? "The checker stopped, and its reason was lost."
                                                   : inspection.unchecked.back().reason);
  }
  if (target.tools.oracle != nullptr) {
    add_crash(run, inspection);
  } else {
    if (!has_mpi_fault(inspection)) require_welcome(run, inspection, ranks);
    require_typed_input(target, run, inspection);
  }
  target.add_outcome(run, 0, inspection);
  for (Finding& finding : inspection.findings)
    add_sentence(finding.message, fmt::format("It ran on {}.", count_of(ranks, "rank")));
  return inspection;
}

void add_what_is_unseen(const CodeFile& file, Inspection& inspection) {
  for (const auto fits : {goes_round_checker, moves_data_unseen}) {
    if (const std::string name = first_name_that(file, fits); !name.empty())
      inspection.unchecked.push_back(
          {{Check::messages}, "The checker does not follow " + name + "."});
  }
  if (file.is_hybrid)
    inspection.unchecked.push_back({{Check::races}, "The race checker does not run MPI code."});
}

}  // namespace

Inspection watch_messages(const CheckTarget& target) {
  std::vector<int> counts{target.scope.ranks};
  if (target.tools.oracle != nullptr) counts.assign(ranks_of_solve.begin(), ranks_of_solve.end());
  Inspection inspection;
  for (const int ranks : counts) {
    Inspection latest = inspect_on_ranks(target, ranks);
    const bool is_last = has_mpi_fault(latest) || latest.end != Inspection::End::complete;
    if (is_last || inspection.findings.empty()) inspection = std::move(latest);
    if (is_last) break;
  }
  const bool is_watched = first_name_that(target.file, goes_round_checker).empty();
  if (is_watched) inspection.checks = {"deadlocks, and messages that do not match"};
  inspection.checks.insert(
      inspection.checks.end(),
      {"bounds and freed memory, with AddressSanitizer", "undefined behaviour, with UBSan"});
  add_what_is_unseen(target.file, inspection);
  return inspection;
}

}  // namespace speedlab
