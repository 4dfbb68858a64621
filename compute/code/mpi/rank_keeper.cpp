#include "compute/code/mpi/rank_keeper.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "compute/base/errors.hpp"
#include "compute/base/one_line.hpp"
#include "compute/base/quantities.hpp"
#include "compute/code/mpi/rank_words.hpp"
#include "compute/code/worker_confinement.hpp"
#include "compute/code/worker_faults.hpp"
#include "compute/formats/code_text.hpp"
#include "compute/platform/signals.hpp"
#include "compute/platform/system.hpp"

namespace speedlab {
namespace {

constexpr std::chrono::milliseconds rank_look{5};
constexpr Seconds between_questions{0.25};
constexpr Seconds longest_start{120};

/// Launchers frame their messages with rules.
std::string launchers_words(ConfinedProcess& launcher) {
  launcher.listen(rank_look);  // It may have ended with its words still on their way.
  launcher.listen({});
  std::string said = launcher.output().substr(0, 2000);
  for (const char* rule : {"----", "===="}) {
    for (std::size_t at = 0; (at = said.find(rule, at)) != std::string::npos;)
      said.erase(at, said.find_first_not_of(rule, at) - at);
  }
  std::ranges::replace(said, '\n', ' ');
  said = one_line(as_utf8(said));
  said.erase(0, said.find_first_not_of(' '));
  said.erase(said.find_last_not_of(' ') + 1);
  return said.empty() ? "" : fmt::format(" The launcher said: {:.400}", said);
}

template <class Done>
void wait_for_ranks(Seconds most, const std::stop_token& cancel, const Done& is_done) {
  const auto deadline = Clock::now() + most;
  while (!is_done() && Clock::now() < deadline) throw_if_cancelled(cancel);
}

/// Together they must not take all that the machine has.
Index share_of_memory(Index memory, int ranks) {
  return std::min(memory, std::max(free_memory().bytes / 10 * 9 / ranks, Index{512} << 20));
}

}  // namespace

RankKeeper::RankKeeper(const WorkerSetting& setting, const std::filesystem::path& folder,
                       Index memory)
    : WorkerKeeper(setting, memory),
      folder_(folder),
      memory_of_others_(share_of_memory(memory, setting.mpi.ranks)),
      lines_(setting.mpi.ranks, setting.mpi.launcher.empty() ? folder : "") {}

Confinement RankKeeper::launch(Confinement worker, const Access& access) const {
  worker.environment.push_back(lines_.variable());
  if (setting().mpi.is_crowded())
    worker.environment.push_back(std::string(worker::crowded_variable) + "=1");
  Access wider = access;
  wider.readable.push_back(folder_);
  return on_ranks(std::move(worker), std::move(wider), setting().mpi, setting().sandbox);
}

Index RankKeeper::memory_of_other_ranks() const {
  if (setting().program.purpose == Purpose::sanitizing) return 0;
  return memory_of_others_ + room_for_stacks(setting());
}

void RankKeeper::await_start(ConfinedProcess& launcher) {
  is_launching_ = false;
  const int wanted = setting().mpi.ranks;
  wait_for_ranks(longest_start, setting().cancel, [&] {
    lines_.listen(rank_look);
    launcher.listen({});
    return lines_.is_complete() || lines_.other_count() || launcher.ending();
  });
  if (const std::optional<int> count = lines_.other_count()) {
    throw CaseFailure(
        Failure::machine,
        fmt::format("MPI counts {}, where {} were asked for. The launcher must set no number of "
                    "its own, and must suit the MPI that compiled the code, which MPICXX chooses.",
                    count_of(*count, "rank"), wanted));
  }
  if (!lines_.is_complete()) {
    throw CaseFailure(
        Failure::machine,
        fmt::format("{} of {} had started {}.{}", lines_.joined(), count_of(wanted, "rank"),
                    launcher.ending() ? "when the launcher ended"
                                      : "after " + format_round_duration(longest_start),
                    launchers_words(launcher)));
  }
  OwnedDescriptor channel;
  lines_.hand_over_channel(channel);
  launcher.replace_channel(channel);
}

/// When one rank ends, the launcher kills the others, or MPI gives them errors.
int RankKeeper::first_to_fail() const {
  for (const int rank : lines_.ended()) {
    const auto told = fault_in(lines_.ranks()[rank].last_words);
    if (told && told->cause != worker::Cause::misused_mpi) return rank;
  }
  for (const int rank : lines_.ended()) {
    if (lines_.ranks()[rank].line == Switchboard::State::lost) return rank;
  }
  return lines_.ended().front();
}

std::string RankKeeper::last_words(const ConfinedProcess& /*launcher*/) const {
  return lines_.ended().empty() ? "" : lines_.ranks()[first_to_fail()].last_words;
}

void RankKeeper::dismiss(ConfinedProcess& launcher) {
  hang_up();
  wait_for_ranks(Seconds(5), setting().cancel, [&] {
    launcher.listen(rank_look);
    return launcher.ending().has_value();
  });
}

CaseFailure RankKeeper::cut_off(const std::string& host) const {
  std::vector<int> there;
  for (int rank = 0; rank < setting().mpi.ranks; ++rank) {
    if (lines_.ranks()[rank].host == host) there.push_back(rank);
  }
  return {Failure::machine,
          fmt::format("The host {}, with {}, stopped answering.", host, name_of_ranks(there))};
}

CaseFailure RankKeeper::failure_of(int rank, ConfinedProcess& launcher,
                                   const std::vector<const Parameter*>& parameters) const {
  const RankLines::Rank& ended = lines_.ranks()[rank];
  if (ended.line == Switchboard::State::lost) return cut_off(ended.host);
  const std::string name = fmt::format("Rank {}{}", rank, hosts() > 1 ? " on " + ended.host : "");
  const std::optional<worker::ExitReport> told = fault_in(ended.last_words);
  // The launcher passes on the rank's prints, and its status.
  wait_for_ranks(Seconds(told ? 0.1 : 2), setting().cancel, [&] {
    launcher.listen(rank_look);
    return launcher.ending().has_value();
  });
  const ConfinedProcess::Ending ending = launcher.ending().value_or(ConfinedProcess::Ending{});
  const bool was_killed =
      ending.status % 128 == signals::kill || ending.status % 128 == signals::terminate;
  if (!told && (was_killed || !setting().mpi.launcher.empty())) {
    return {Failure::machine, name + " ended without a word, as one does that is killed." +
                                  launchers_words(launcher)};
  }
  const Index limit = rank == 0 ? memory() : memory_of_others_;
  const CaseFailure fault = fault_of_ended_worker(
      setting(), {ending, ended.last_words, launcher.output(), limit, false}, parameters);
  const std::string what = fault.what();
  std::string words = what.starts_with("It ") ? name + what.substr(2) : name + ": " + what;
  if (rank > 0 && setting().whole_program == nullptr && told &&
      told->cause == worker::Cause::signal && told->number == signals::segmentation_fault)
    add_sentence(words, "Only rank 0 has the arrays: on the others, their pointers are null.");
  return fault.reworded(words);
}

void RankKeeper::require_alive(ConfinedProcess& launcher, const Printed& /*earlier*/,
                               const std::vector<const Parameter*>& parameters) {
  lines_.listen({});
  if (lines_.ended().empty() && !launcher.ending()) return;
  wait_for_ranks(Seconds(0.1), setting().cancel, [&] {
    lines_.listen(rank_look);
    return false;
  });
  if (!lines_.ended().empty()) throw failure_of(first_to_fail(), launcher, parameters);
  throw CaseFailure(Failure::machine,
                    "The launcher ended before its ranks." + launchers_words(launcher));
}

/// A large message keeps both of its ends in their calls while it moves. The rates are far below
/// those of any memory and any cluster's network.
Seconds RankKeeper::patience(Index problem_bytes) const {
  const auto any = [&](std::int32_t worker::RankState::* flag) {
    return std::ranges::any_of(lines_.ranks(),
                               [&](const RankLines::Rank& rank) { return rank.state.*flag != 0; });
  };
  if (!any(&worker::RankState::may_send) || !any(&worker::RankState::may_receive))
    return Seconds(1.25);
  const double rate = hosts() > 1 ? 5e6 : 200e6;
  return Seconds(3 + static_cast<double>(problem_bytes) * setting().mpi.ranks / rate);
}

void RankKeeper::require_progress(Clock::time_point since, Index problem_bytes) {
  if (asked_ < since) stuck_calls_.clear();
  if (Clock::now() - std::max(since, asked_) < between_questions || !lines_.have_all_answered())
    return;
  std::vector<std::uint64_t> calls;
  bool has_waiter = false;
  for (const RankLines::Rank& rank : lines_.ranks()) {
    const bool waits = rank.state.phase == worker::Phase::in_call;
    has_waiter = has_waiter || waits;
    if (waits || rank.state.phase == worker::Phase::returned) calls.push_back(rank.state.calls);
  }
  if (!has_waiter || calls.size() < lines_.ranks().size() || asked_ < since) calls.clear();
  // Answers are counted, and not the time between them, in which the machine may have stood still.
  stuck_for_ = !calls.empty() && calls == stuck_calls_ ? stuck_for_ + between_questions : Seconds{};
  stuck_calls_ = calls;
  if (stuck_for_ >= patience(problem_bytes)) {
    has_deadlocked_ = true;
    throw with_whereabouts({Failure::wrong_answer, "It ends in a deadlock."});
  }
  lines_.ask(worker::Question::state);
  asked_ = Clock::now();
}

CaseFailure RankKeeper::with_whereabouts(const CaseFailure& failure) {
  const auto await_answers = [&] {
    wait_for_ranks(Seconds(2), setting().cancel, [&] {
      lines_.listen(rank_look);
      return lines_.have_all_answered();
    });
  };
  await_answers();
  lines_.ask(worker::Question::state_and_stack);
  await_answers();
  const auto silent = std::ranges::find(lines_.ranks(), false, &RankLines::Rank::has_answered);
  if (silent != lines_.ranks().end() && hosts() > 1) return cut_off(silent->host);

  const Whereabouts all =
      whereabouts_of(lines_, setting().program.file, setting().whole_program != nullptr);
  std::string words = failure.what();
  add_sentence(words, all.sentences);
  if (silent != lines_.ranks().end())
    add_sentence(words, fmt::format("Rank {} does not answer.", silent - lines_.ranks().begin()));
  CaseFailure placed = failure.reworded(words);
  placed.place = all.place;
  if (placed.place) placed.place->message = words;
  return placed;
}

}  // namespace speedlab
