#include "compute/code/worker_faults.hpp"

#include <fmt/format.h>

#include <cstring>

#include "compute/base/one_line.hpp"
#include "compute/base/quantities.hpp"
#include "compute/code/program_image.hpp"
#include "compute/code/worker/observations.hpp"
#include "compute/formats/code_text.hpp"
#include "compute/platform/signals.hpp"

namespace speedlab {
namespace {

/// The innermost of the frames that lies in the user's files.
std::optional<Diagnostic> place_of(const WorkerSetting& setting, const worker::ExitReport& fault) {
  const std::span frames(fault.stack,
                         std::clamp<std::size_t>(fault.depth, 0, std::size(fault.stack)));
  const auto found = ProgramImage(setting.program.file).innermost(frames);
  return found ? std::optional(found->place) : std::nullopt;
}

std::string on_signal(int number, const WorkerRemains& remains) {
  const auto printed = [&](const char* words) {
    return remains.output.find(words) != std::string::npos;
  };
  switch (number) {
    case signals::segmentation_fault:
    case signals::bus_error:
      return "It crashed with a segmentation fault: it used memory that is not its own";
    case signals::arithmetic_error:
      return "It crashed with an arithmetic error, such as an integer division by zero";
    case signals::abort:
      if (printed("terminate called")) return "It crashed with an exception that nothing caught";
      return printed("Assertion") ? "It crashed with a failed assertion" : "It crashed: it aborted";
    case signals::illegal_instruction:
    case signals::trap:
      return "It crashed with an illegal instruction, as a missing return or a null pointer can "
             "cause";
    case signals::refused_call:
      return "It tried to fork or to start another process, which solve may not do";
    case signals::file_too_large:
      return "It wrote too large a file";
    case signals::kill:
      return "It was killed, perhaps for a lack of memory";
    default:
      return fmt::format("It crashed with signal {}", number);
  }
}

/// Zero or less if none ended it.
int signal_of(const ConfinedProcess::Ending& ending) {
  constexpr int status_after_signal = 128;  // Bubblewrap passes a signal on as a shell does.
  return ending.signal != 0 ? ending.signal : ending.status - status_after_signal;
}

CaseFailure at_line(Failure kind, const std::string& what, std::optional<Diagnostic> place) {
  if (!place) return {kind, what + "."};
  place->message = what + ".";
  return {kind,
          fmt::format("{} (line {}{}).", what, place->line,
                      place->header.empty() ? "" : " of " + place->header),
          place};
}

/// Nothing for a crash, which reads the same for a program as for `solve`.
std::optional<CaseFailure> end_of_program(const WorkerRemains& remains) {
  if (lacked_memory(remains.last_words, remains.output)) {
    return CaseFailure(Failure::machine,
                       "It needs more memory than the checker can give it here. Check it at a "
                       "smaller size.");
  }
  const std::optional<worker::ExitReport> told = fault_in(remains.last_words);
  if (told && told->cause == worker::Cause::signal && told->number == signals::file_too_large)
    return CaseFailure(Failure::machine, "It writes a larger file than the checker allows.");
  if (told && told->cause == worker::Cause::exit)
    return CaseFailure(Failure::crash, fmt::format("It ended with status {}.", told->number));
  if (told || signal_of(remains.ending) > 0) return std::nullopt;
  return CaseFailure(Failure::machine,
                     fmt::format("It ended with status {}, but neither returned from main nor "
                                 "called exit, so the checker did not hear all of its run.",
                                 remains.ending.status));
}

/// On a CPU device, a kernel's stray access ends its worker. A driver's frames have no lines.
CaseFailure fault_of_kernel_worker(const worker::ExitReport& fault, const std::string& text,
                                   const WorkerRemains& remains) {
  using worker::Cause;
  if (fault.cause == Cause::setup) return {Failure::machine, "It cannot run here: " + text + "."};
  if (fault.cause == Cause::gpu_error)
    return {Failure::crash, "OpenCL reported an error: " + text + "."};
  const int signal = fault.cause == Cause::signal ? fault.number : signals::segmentation_fault;
  // A kernel can neither abort nor exit. PoCL does where it finds no linker.
  if (fault.cause == Cause::exit || signal == signals::abort) {
    return {Failure::machine,
            one_line(as_utf8("The OpenCL driver gave up. " + remains.output.substr(0, 200)))};
  }
  return {Failure::crash, on_signal(signal, remains) + "."};
}

}  // namespace

std::string_view before_sanitizer_ran_out(std::string_view output) {
  for (const char* words : {"rss limit exhausted", "Sanitizer: out of memory",
                            "allocator is out of memory", "exceeds maximum supported size"}) {
    if (const std::size_t at = output.find(words); at != std::string::npos)
      output = output.substr(0, output.rfind('\n', at) + 1);
  }
  return output;
}

bool lacked_memory(std::string_view last_words, std::string_view output) {
  const std::optional<worker::ExitReport> told = fault_in(last_words);
  if (!told) return before_sanitizer_ran_out(output).size() < output.size();
  const bool gave_up = told->cause == worker::Cause::exit && told->number != 0;
  return told->no_memory != 0 && (gave_up || told->cause == worker::Cause::signal);
}

std::size_t notes_before_fault(std::string_view last_words) {
  const std::string_view mark(reinterpret_cast<const char*>(&worker::Observation::mark),
                              sizeof worker::Observation::mark);
  std::size_t count = 0;
  for (; last_words.size() >= sizeof(worker::Observation) && last_words.starts_with(mark); ++count)
    last_words.remove_prefix(sizeof(worker::Observation));
  return count;
}

std::optional<worker::ExitReport> fault_in(std::string_view last_words) {
  last_words.remove_prefix(notes_before_fault(last_words) * sizeof(worker::Observation));
  worker::ExitReport fault{};
  if (last_words.size() < sizeof fault) return std::nullopt;
  std::memcpy(&fault, last_words.data(), sizeof fault);
  return fault;
}

static CaseFailure end_without_last_words(const WorkerRemains& remains) {
  if (const int signal = signal_of(remains.ending); signal > 0)
    return {signal == signals::kill ? Failure::machine : Failure::crash,
            on_signal(signal, remains) + "."};
  return {Failure::crash,
          fmt::format("It ended the program, with exit status {}, where solve must return.",
                      remains.ending.status)};
}

/// The loader's complaint, where it could not start the program.
static std::string missing_library(const WorkerRemains& remains) {
  const std::size_t at = remains.output.find("error while loading shared libraries: ");
  if (remains.ending.status != 127 || at == std::string::npos) return "";
  return one_line(as_utf8(
      remains.output.substr(at, std::min<std::size_t>(remains.output.find('\n', at) - at, 200))));
}

CaseFailure fault_of_ended_worker(const WorkerSetting& setting, const WorkerRemains& remains,
                                  const std::vector<const Parameter*>& parameters) {
  using worker::Cause;
  const std::optional<worker::ExitReport> told = fault_in(remains.last_words);
  if (const std::string missing = missing_library(remains); !told && !missing.empty())
    return {Failure::machine, "The worker could not start: " + missing + "."};
  if (setting.whole_program != nullptr) {
    if (const std::optional<CaseFailure> end = end_of_program(remains)) return *end;
  }
  if (!told) return end_without_last_words(remains);
  const worker::ExitReport& fault = *told;
  const std::string text = one_line(as_utf8({fault.text, strnlen(fault.text, sizeof fault.text)}));
  if (setting.program.is_opencl()) return fault_of_kernel_worker(fault, text, remains);
  if (fault.cause == Cause::setup)
    return {Failure::machine, "The worker could not start: " + text + "."};
  if (fault.cause == Cause::gpu_error) {
    CaseFailure error(Failure::crash, fmt::format("CUDA reported an error: {}.", text));
    error.in_kernel = true;
    return error;
  }

  const std::optional<Diagnostic> place = place_of(setting, fault);
  if (fault.cause == Cause::misused_mpi) return at_line(Failure::crash, "It " + text, place);
  const bool is_parameter = fault.number >= 0 && fault.number < std::ssize(parameters);
  const std::string name = is_parameter ? parameters[fault.number]->name : "a buffer";
  if (fault.cause == Cause::write_to_input) {
    return at_line(Failure::wrong_answer,
                   fmt::format("It changed its input {}, which it may only read", name), place);
  }
  if (fault.cause == Cause::late_write) {
    return at_line(Failure::wrong_answer,
                   fmt::format("A thread of its own wrote to {} after solve had returned", name),
                   place);
  }
  std::string what =
      on_signal(fault.cause == Cause::new_process ? signals::refused_call : fault.number, remains);
  if (fault.cause == Cause::exit) what = "It called exit, where solve must return";
  if (fault.cause == Cause::out_of_bounds)
    what = "It crashed with a segmentation fault: it went out of the bounds of " + name;
  if (fault.cause == Cause::stack_overflow)
    what = "It crashed with a stack overflow, from a large local array or deep recursion";
  if (fault.no_memory != 0 && remains.is_short_of_memory) {
    return {Failure::machine, fmt::format("It ran out of memory, of which only {} was free for it.",
                                          format_bytes(remains.memory_limit))};
  }
  if (fault.no_memory != 0) {
    what = "It ran out of memory, of which it may use " + format_bytes(remains.memory_limit) +
           ". Since solve is called many times, it must free what it allocates";
  }
  if (on_device(setting.backend) && fault.cause == Cause::signal &&
      fault.number == signals::segmentation_fault) {
    what += ". The pointers are on the GPU, so only a kernel may read them";
  }
  return at_line(Failure::crash, what, place);
}

}  // namespace speedlab
