#include "compute/code/check/checker.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "compute/base/errors.hpp"
#include "compute/base/quantities.hpp"
#include "compute/code/check/cuda_syntax.hpp"
#include "compute/code/check/cuda_tokens.hpp"
#include "compute/code/check/emulator_notes.hpp"
#include "compute/code/check/note_words.hpp"
#include "compute/code/check/sanitizer_reports.hpp"
#include "compute/code/probes.hpp"
#include "compute/code/worker_faults.hpp"
#include "compute/formats/code_text.hpp"

namespace speedlab {
namespace {

/// Whether it has `ordered depend(sink: …)`, or `doacross` as OpenMP 5.2 calls that.
bool waits_for_other_turns(const CodeFile& file) {
  std::string code = whole_code(file);
  std::erase_if(code, [](char letter) { return letter == ' ' || letter == '\t'; });
  return code.find("depend(sink:") != std::string::npos ||
         code.find("doacross(sink:") != std::string::npos;
}

/// How a worker's executions ended.
struct CheckedRun {
  std::optional<CaseFailure> wrong{};  ///< The first wrong answer.
  std::optional<CaseFailure> end{};    ///< What ended the worker.
  std::string last_words{};
  std::string output{};
};

/// A name of CUDA's that the compiler does not know may be a slip, or one that the emulator lacks.
bool names_unknown_cuda(const Diagnostic& error) {
  const auto says = [&](const char* words) {
    return error.message.find(words) != std::string::npos;
  };
  if (says("cudaDeviceProp") && says("no member")) return true;
  return (says("'cuda") || says("'__")) && !says("did you mean") &&
         (says("not declared") || says("undeclared") || says("does not name a type"));
}

class FileCheck {
 public:
  FileCheck(const CodeFile& file, const CheckSetting& setting)
      : file_(file),
        setting_(setting),
        workload_(setting.oracle != nullptr ? setting.oracle->workload : nullptr),
        report_{file.name} {}

  CheckReport run() {
    try {
      if (workload_ == nullptr && !names_function(file_.source, "main")) {
        throw Unavailable(
            "It has no main. To check its solve, name the workload or lab that it solves.");
      }
      if (on_device(file_.backend)) {
        emulate();
      } else {
        setting_.races_only ? look_for_races() : sanitize();
      }
    } catch (const Unavailable& obstacle) {
      end_as(CheckReport::End::refused, obstacle.what());
    }
    return report_;
  }

 private:
  void end_as(CheckReport::End end, std::string reason, const Diagnostic& place = {}) {
    report_.end = end;
    report_.reason = std::move(reason);
    report_.reason_line = place.header.empty() ? place.line : 0;
  }

  [[nodiscard]] Program compile(const CodeFile& file, Purpose purpose) const {
    return setting_.compiler.compile(workload_, file, purpose, setting_.cancel);
  }

  bool has_compiled(const Program& program) {
    if (!program.file.empty()) return true;
    std::ranges::copy_if(program.diagnostics, std::back_inserter(report_.errors),
                         [](const Diagnostic& one) { return one.severity == Severity::error; });
    const auto error =
        std::ranges::find(program.diagnostics, Severity::error, &Diagnostic::severity);
    const Diagnostic place = error == program.diagnostics.end() ? Diagnostic() : *error;
    if (on_device(file_.backend) && names_unknown_cuda(place)) {
      end_as(CheckReport::End::refused,
             fmt::format("Line {}: {}. That is a slip, or a part of CUDA that the checker lacks.",
                         place.line, place.message),
             place);
    } else {
      end_as(CheckReport::End::not_compiled, program.failure, place);
    }
    return false;
  }

  void emulate() {
    if (const std::optional<Diagnostic> use = first_unsupported(file_)) {
      end_as(CheckReport::End::refused, on_unsupported(*use), *use);
      return;
    }
    if (const std::optional<Diagnostic> call = first_plain_call_of_kernel(file_)) {
      end_as(CheckReport::End::not_compiled, call->message, *call);
      return;
    }
    const Program program = compile(as_plain_cpp(file_), Purpose::emulating);
    if (!has_compiled(program)) return;
    report_.checks = {
        "races, bounds, unset memory, barriers, pointers and launches, with each "
        "CUDA thread run on the CPU"};
    WorkerSetting worker = worker_setting(program);
    worker.environment = {fmt::format("SPEEDLAB_CHECK_SECONDS={}", setting_.time_limit.count())};
    // The emulator stops itself, and can say where. It counts the CPU's time.
    worker.time_limit = 4 * setting_.time_limit;
    const CheckedRun trial = try_out(worker);
    const int output_line =
        read_emulator_notes(trial.last_words, worker, file_, workload_, report_);
    report_.output = shown_output(trial.output);
    judge(trial, output_line);
    note_answers();
  }

  void sanitize() {
    const Program program = compile(file_, Purpose::sanitizing);
    if (!has_compiled(program)) return;
    report_.checks = {"bounds and freed memory, with AddressSanitizer",
                      "undefined behaviour, with UBSan"};
    const CheckedRun trial = run_sanitized(program);
    judge(trial, 0);
    if (is_threaded(file_.backend) && report_.end == CheckReport::End::complete) look_for_races();
    note_answers();
  }

  CheckedRun run_sanitized(const Program& program) {
    WorkerSetting worker = worker_setting(program);
    worker.environment = sanitizer_environment(program.toolchain);
    CheckedRun trial = try_out(worker);
    const std::string printed = read_sanitizer_reports(trial.output, worker, report_);
    if (report_.output.empty()) report_.output = shown_output(printed);
    return trial;
  }

  void look_for_races() {
    std::string obstacle;
    try {
      const Program program = compile(file_, Purpose::finding_races);
      obstacle = program.file.empty() ? "Clang says: " + program.failure : "";
      if (obstacle.empty() && waits_for_other_turns(file_))
        obstacle = "Archer does not see the order that a loop's sink and source make.";
      if (obstacle.empty()) {
        const CheckedRun trial = run_sanitized(program);
        // It has just run to its end without Archer, so the fault need not be the file's.
        if (trial.end && !fault_in(trial.last_words))
          obstacle = "As Clang builds it for Archer, it does not run to its end.";
      }
    } catch (const Unavailable& missing) {
      obstacle = missing.what();
    }
    if (obstacle.empty()) {
      report_.checks.emplace_back("races, with LLVM's Archer");
    } else {
      report_.left_out.push_back("Not checked for races. " + obstacle);
    }
  }

  [[nodiscard]] WorkerSetting worker_setting(const Program& program) const {
    constexpr int threads = 4;  // Enough for a race, on any machine.
    const bool square = workload_ != nullptr && workload_->size.shape == Shape::square;
    WorkerSetting worker{.sandbox = setting_.sandbox,
                         .program = program,
                         .threads = threads,
                         .block = square ? setting_.block.squared() : setting_.block.flattened(),
                         .time_limit = setting_.time_limit,
                         .cancel = setting_.cancel};
    if (workload_ == nullptr) worker.arguments = {"main"};
    if (workload_ == nullptr && setting_.size)
      worker.arguments.push_back(std::to_string(*setting_.size));
    return worker;
  }

  [[nodiscard]] Index full_size() const {
    return setting_.full_size.value_or(workload_->size.initial);
  }

  /// Whole tiles and warps, so that the counts are those of a large problem.
  [[nodiscard]] Index counted_size() const {
    // A lab with a small default size, such as N bodies, does much work for each item.
    const auto modest = static_cast<Index>(std::bit_floor(
        static_cast<std::uint64_t>(std::max<Index>(workload_->size.initial / 16, 64))));
    const Index usual = workload_->size.shape == Shape::square ? 64 : std::min<Index>(4096, modest);
    return setting_.size.value_or(
        std::clamp(usual, setting_.oracle->smallest, workload_->size.largest));
  }

  CheckedRun try_out(const WorkerSetting& setting) {
    CheckedRun trial;
    WorkerLink worker(setting);
    try {
      if (workload_ == nullptr) worker.await_end();
      trial.wrong = first_wrong_answer(worker, setting);
    } catch (const CaseFailure& fault) {
      if (worker.has_read_input()) throw Unavailable(fault.what());
      trial.end = fault;
    }
    trial.output = worker.all_output();
    if (!trial.end && setting.program.purpose == Purpose::emulating) rehearse(worker);
    trial.last_words = worker.last_words();
    return trial;
  }

  /// One block for the whole problem is right at small sizes. Whatever else goes wrong here is for
  /// lack of the data.
  void rehearse(WorkerLink& worker) const {
    const Call call(*workload_, {setting_.oracle->smallest, setting_.options}, std::nullopt);
    const Input full{full_size(), setting_.options};
    try {
      worker.load(call.slots());
      worker.run(call.slots(),
                 {.task = worker::Task::rehearse, .values = {values_at(*workload_, full)}});
    } catch (const CaseFailure&) {
      return;
    }
  }

  /// The counted size is run even after a wrong answer, since its cause may show only there.
  std::optional<CaseFailure> first_wrong_answer(WorkerLink& worker, const WorkerSetting& setting) {
    Prober prober(*setting_.oracle, setting_.cancel);
    const Input input{counted_size(), setting_.options};
    std::vector<Probe> probes =
        awkward_probes(*setting_.oracle, {workload_->size.initial, input.options}, setting.block);
    // A product's work grows with the cube, and two tiles and a bit show what four would.
    std::erase_if(probes, [&](const Probe& probe) {
      return workload_->size.shape == Shape::square && !probe.units &&
             probe.input.size > std::max<Index>(65, setting_.oracle->smallest + 1);
    });
    largest_size_ = input.size;
    for (const Probe& probe : probes) {
      if (!probe.units) largest_size_ = std::max(largest_size_, probe.input.size);
    }
    std::optional<CaseFailure> wrong;
    try {
      prober.require_all(worker, probes);
      if (setting.program.purpose == Purpose::finding_races) grow_until_parallel(prober, worker);
    } catch (const CaseFailure& fault) {
      if (!worker.is_idle()) throw;
      wrong = fault;
    }
    try {
      prober.require_all(worker, {prober.counted(input)});
    } catch (const CaseFailure& fault) {
      if (!wrong && !worker.is_idle()) throw;
      if (!wrong) wrong = fault;
    }
    return wrong;
  }

  /// Code may keep to one thread while the problem is small.
  void grow_until_parallel(Prober& prober, WorkerLink& worker) {
    if (without_comments(file_.source).find("parallel") == std::string::npos) return;
    const Index factor = workload_->size.shape == Shape::square ? 2 : 4;
    while (!prober.has_seen_team() && largest_size_ < full_size()) {
      largest_size_ = std::min(factor * largest_size_, full_size());
      prober.require_all(worker, {{{largest_size_, setting_.options}}});
    }
  }

  void note_answers() {
    if (workload_ == nullptr) return;
    report_.checks.emplace_back("the answers");
    if (report_.end != CheckReport::End::complete || !report_.findings.empty()) largest_size_ = 0;
    if (largest_size_ > 0)
      report_.scope = fmt::format("It ran at awkward sizes up to {}.", group_digits(largest_size_));
    report_.largest_size = largest_size_;
    if (report_.costs.empty()) return;
    report_.scope += fmt::format("{}The counts are at size {}.", largest_size_ > 0 ? " " : "",
                                 group_digits(counted_size()));
  }

  [[nodiscard]] int line_of(std::string_view function) const {
    const Tokens tokens(file_.source);
    for (std::ptrdiff_t at = 0; at < tokens.size(); ++at) {
      if (tokens[at].text == function && tokens.spell(at + 1, "(")) return tokens[at].line;
    }
    return 0;
  }

  void add_fault(FindingKind kind, const CaseFailure& fault, int line) {
    const bool is_in_header = fault.place && !fault.place->header.empty();
    report_.findings.push_back({kind, is_in_header ? fault.place->header : file_.name,
                                fault.place ? fault.place->line : line, 0, fault.what()});
  }

  /// Adds what the worker's own notes and reports have not explained.
  void judge(const CheckedRun& trial, int output_line) {
    const std::optional<worker::ExitReport> fault = fault_in(trial.last_words);
    const bool is_explained = !report_.findings.empty();
    if (trial.wrong)
      add_fault(FindingKind::wrong, *trial.wrong, output_line > 0 ? output_line : line_of("solve"));
    if (!trial.end || (fault && fault->cause == worker::Cause::checker_stop)) return;
    if (workload_ == nullptr && fault && fault->cause == worker::Cause::exit) {
      if (fault->number == 0 || is_explained) return;
      if (!report_.left_out.empty()) {
        end_as(CheckReport::End::refused,
               "It gives up before its first launch. Here it can open no file, and its one "
               "argument is --size.");
        return;
      }
      add_fault(FindingKind::wrong,
                {Status::wrong, fmt::format("The program ends with status {}, which says that it "
                                            "failed. What it printed may say why.",
                                            fault->number)},
                line_of("main"));
    } else if (trial.end->status == Status::unavailable) {
      end_as(CheckReport::End::refused, trial.end->what());
    } else if (trial.end->status == Status::wrong || (fault && !is_explained)) {
      add_fault(trial.end->status == Status::wrong ? FindingKind::wrong : FindingKind::crash,
                *trial.end, 0);
    } else if (!is_explained || trial.end->elapsed > Duration{}) {
      end_as(CheckReport::End::stopped, trial.end->what());
    }
  }

  const CodeFile& file_;
  const CheckSetting& setting_;
  const Workload* workload_;
  CheckReport report_;
  Index largest_size_ = 0;
};

}  // namespace

CheckReport check_file(const CodeFile& file, const CheckSetting& setting) {
  return FileCheck(file, setting).run();
}

}  // namespace speedlab
