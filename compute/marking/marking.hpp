#pragma once

#include <filesystem>
#include <functional>
#include <stop_token>

#include "compute/formats/plan_text.hpp"
#include "compute/marking/submissions.hpp"
#include "compute/model/mark.hpp"
#include "compute/session/session.hpp"

namespace speedlab {

struct Marking {
  PlanText plan;  ///< With one size, thread count and block. Its back ends filter the files.
  std::filesystem::path submissions;  ///< A folder or an archive.
  std::filesystem::path folder{};     ///< For the marks. Empty is usual_marks_folder().
  std::vector<std::string> flags{};
  bool hides_names = false;  ///< In the leaderboard.
  Layout layout{};
  std::filesystem::path
      lab_place{};              ///< The folder that the plan's lab came from, or a file in it.
  std::filesystem::path csv{};  ///< Gets a copy of the gradebook.
  /// Sees all the students before any is run, and gives those whom another list calls late. It may
  /// throw, to refuse the marking.
  std::function<std::set<std::size_t>(const std::vector<Mark>&)> find_late = nullptr;
};

/// Hears of a marking on the thread that runs it. Any member may be null.
struct MarkingListener {
  /// With every student, before any is run: those of an earlier marking have their marks.
  /// It is called again if those turn out to have had another compiler.
  std::function<void(const std::vector<Mark>&)> on_start = nullptr;
  /// A student whose files run again is told of again.
  std::function<void(std::size_t index, const Mark&)> on_mark = nullptr;
  std::function<void(const std::string& state)> on_wait = nullptr;
};

struct MarkingOutcome {
  Gradebook gradebook;
  std::filesystem::path folder;
  std::string broken_off{};          ///< Why some are still `pending`, unless it was a cancel.
  std::vector<std::string> notes{};  ///< On the files that were moved out of the way.
};

/// "homework-marks", beside "homework" or "homework.zip".
std::filesystem::path usual_marks_folder(const std::filesystem::path& submissions);

/// Marks every submission, and writes gradebook.csv, leaderboard.svg, feedback/ and reports/. A
/// submission that the folder has marks for, with the same text and settings, is not run again. So
/// a marking that was cancelled or broken off goes on where it was. Throws InputError,
/// LayoutQuestion, NoSandbox or RemoteError if none could be run, and std::runtime_error if a file
/// cannot be written.
MarkingOutcome mark_class(Session& session, const Marking& marking, const Destination& destination,
                          const std::stop_token& cancel = {}, const MarkingListener& listener = {});

}  // namespace speedlab
