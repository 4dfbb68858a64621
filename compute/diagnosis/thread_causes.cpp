#include "compute/diagnosis/thread_causes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <sstream>

#include "compute/base/quantities.hpp"
#include "compute/formats/code_text.hpp"

namespace speedlab {
namespace {

/// A share of the threads' time, by the lines that it is blamed on.
class Loss {
 public:
  void add(const SourceLine& place, double share) {
    total_ += share;
    if (place.line > 0) lines_[place] += share;
  }
  [[nodiscard]] double total() const { return total_; }
  [[nodiscard]] SourceLine worst_line() const {
    const auto worst = std::ranges::max_element(lines_, {}, [](auto& one) { return one.second; });
    return worst == lines_.end() ? SourceLine{} : worst->first;
  }

 private:
  double total_ = 0;
  std::map<SourceLine, double> lines_;
};

class IdleTime {
 public:
  IdleTime(const TimeProfile& profile, const CodeFile& file) : profile_(profile), file_(file) {
    const std::string code = whole_code(file);
    has_serial_construct_ =
        code.find("task") == std::string::npos &&
        std::ranges::any_of(
            std::array{"omp single", "omp master", "omp masked", "num_threads(1)"},
            [&](const char* words) { return code.find(words) != std::string::npos; });
    for (const Snapshot& snapshot : profile.snapshots) note_company(snapshot);
    for (const Snapshot& snapshot : profile.snapshots) blame(snapshot);
  }

  Loss locks;
  Loss atomics;
  Loss overhead;
  Loss serial;
  Loss uneven;

 private:
  struct Company {
    int moments = 0;
    int alone = 0;
    std::set<int> threads;
  };

  static int count(const Snapshot& snapshot, Doing doing) {
    return static_cast<int>(std::ranges::count(snapshot, doing, &ThreadMoment::doing));
  }

  static int active_in(const Snapshot& snapshot) {
    return static_cast<int>(snapshot.size()) - count(snapshot, Doing::waiting);
  }

  void note_company(const Snapshot& snapshot) {
    for (const ThreadMoment& moment : snapshot) {
      if (moment.doing != Doing::work) continue;
      ++company_[moment.place].moments;
      company_[moment.place].threads.insert(moment.thread);
      if (active_in(snapshot) == 1) ++company_[moment.place].alone;
    }
  }

  [[nodiscard]] bool is_serial_work(const ThreadMoment& moment) const {
    const Company& company = company_.at(moment.place);
    const bool is_always_alone = company.alone >= 0.97 * company.moments;
    // One thread that was given all the work is an uneven load. Threads that work in turn are not.
    const bool take_turns =
        static_cast<double>(company.threads.size()) >= 1.5 * profile_.whole_calls;
    if (file_.backend == Backend::threads)
      return is_always_alone && (moment.thread == 0 || take_turns);
    return !moment.is_in_region || (is_always_alone && has_serial_construct_);
  }

  void blame(const Snapshot& snapshot) {
    const int active = active_in(snapshot);
    const double each =
        profile_.unit() * std::min(1.0, 1.0 * profile_.threads / std::max(active, 1));
    const double idle = profile_.unit() * std::max(profile_.threads - active, 0);
    // With nobody at work, the threads are being started, woken or gathered.
    if (active == 0) {
      const auto first = std::ranges::find(snapshot, 0, &ThreadMoment::thread);
      overhead.add(first != snapshot.end() ? first->place : SourceLine{}, idle);
    }
    for (const ThreadMoment& moment : snapshot) {
      switch (moment.doing) {
        case Doing::work:
          if (is_serial_work(moment)) {
            serial.add(moment.place, idle / active);
          } else {
            uneven.add(moment.is_in_region ? moment.outer_place : moment.place, idle / active);
          }
          break;
        case Doing::atomic_update:
          atomics.add(moment.place, each + idle / active);
          break;
        case Doing::lock:
          locks.add(moment.place, each + idle / active);
          break;
        case Doing::overhead:
          overhead.add(moment.place, each + idle / active);
          break;
        case Doing::waiting:
          break;
      }
    }
  }

  const TimeProfile& profile_;
  const CodeFile& file_;
  bool has_serial_construct_ = false;
  std::map<SourceLine, Company> company_;
};

/// The directive that shares out the work of this line, or else the line itself.
SourceLine directive_above(SourceLine place, const CodeFile& file) {
  if (!place.header.empty() || file.backend != Backend::openmp) return place;
  std::istringstream lines(without_comments(file.source));
  const int last = place.line;
  int number = 1;
  for (std::string line; number <= last && std::getline(lines, line); ++number) {
    const auto has = [&](const char* word) { return line.find(word) != std::string::npos; };
    if (has("pragma") && has("omp") && (has("parallel") || has(" for") || has("sections")))
      place.line = number;
  }
  return place;
}

Bottleneck on_locks(const IdleTime& idle, bool is_openmp) {
  const bool is_atomic = idle.atomics.total() > idle.locks.total();
  const Loss& loss = is_atomic ? idle.atomics : idle.locks;
  return {BottleneckKind::lock_wait, loss.worst_line(), idle.atomics.total() + idle.locks.total(),
          fmt::format("{} of the threads' time goes to {}.", format_percent(loss.total()),
                      is_atomic ? "atomic updates, each of which "
                                  "must have its cache line to itself"
                                : "waiting for a lock, taking it and letting it go"),
          is_openmp ? "Give each thread a result of its own, as reduction(…) does, and combine "
                      "them once at the end. Hold a lock only for what is shared."
                    : "Let each thread work on a result of its own without the lock, and combine "
                      "them once at the end."};
}

/// In regions this short, threads that start a little apart look like an uneven load.
Bottleneck on_small_pieces(const IdleTime& idle, bool is_openmp) {
  return {
      BottleneckKind::too_little_work, idle.overhead.worst_line(),
      idle.overhead.total() + idle.uneven.total(),
      fmt::format("{} of the threads' time goes to starting, handing out and gathering work, so "
                  "the pieces are too small for what each costs.",
                  format_percent(idle.overhead.total())),
      is_openmp ? "Make the pieces larger: run an outer loop in parallel, give the schedule a "
                  "chunk size, or make no task for little work."
                : "Start the threads once, and give each a large share of the work."};
}

/// Whoever has written `omp for` alone believes that the work is shared already.
const char* advice_on_serial_part(const CodeFile& file) {
  if (file.backend == Backend::openmp && whole_code(file).find("parallel") == std::string::npos) {
    return "This file starts no threads: directives such as omp for share work only inside a "
           "parallel region. Write #pragma omp parallel for, with reduction(…) for a total.";
  }
  return "Share this part among the threads too, or make it smaller.";
}

}  // namespace

std::vector<Bottleneck> thread_causes(const TimeProfile& profile, const CodeFile& file) {
  const IdleTime idle(profile, file);
  const bool is_openmp = file.backend == Backend::openmp;
  // A thread that lost its core is late by that much, and the others then wait for it.
  const double lateness = profile.dropped / (1 - profile.dropped) * (1 - 1.0 / profile.threads);
  const bool is_fine_grained = idle.overhead.total() >= 0.12 + lateness / 2;
  std::vector<Bottleneck> causes{on_locks(idle, is_openmp)};
  // Of the wall time, one thread works alone for this share while all the others are idle.
  const double alone = idle.serial.total() * profile.threads / std::max(profile.threads - 1, 1);
  causes.push_back(
      {BottleneckKind::serial_part, idle.serial.worst_line(), idle.serial.total(),
       fmt::format("For {} of the time one thread works alone, mostly here, and the others are "
                   "idle. By Amdahl's law, more threads cannot shorten that part.",
                   format_percent(std::min(alone, 1.0))),
       advice_on_serial_part(file)});
  if (profile.is_crowded()) return causes;
  if (is_fine_grained) {
    causes.push_back(on_small_pieces(idle, is_openmp));
    return causes;
  }
  causes.push_back(
      {BottleneckKind::imbalance, directive_above(idle.uneven.worst_line(), file),
       idle.uneven.total() - lateness,
       fmt::format("Threads are idle for {} of their time, because they have finished their share "
                   "while others are still at work.",
                   format_percent(idle.uneven.total())),
       is_openmp ? "Hand the work out in smaller pieces, as with schedule(dynamic), so that no "
                   "thread gets all the costly ones."
                 : "Hand the work out in smaller pieces, taken from an atomic counter, so that "
                   "no thread gets all the costly ones."});
  return causes;
}

}  // namespace speedlab
