#pragma once

#include <QObject>

#include <thread>

#include "compute/marking/marking.hpp"
#include "ui/common/mailbox.hpp"

namespace speedlab {

/// Marks a class on a background thread. All its members and signals belong to the UI thread.
class MarkingRun : public QObject {
  Q_OBJECT

 public:
  explicit MarkingRun(Session& session) : session_(session) {}

  /// The submissions may be an archive, if the marks' folder is given. Like open(), it does nothing
  /// while a marking is under way.
  void start(const Marking& marking, const Destination& destination);
  /// Reads an earlier marking's marks, and runs no code. It ends as a marking does.
  void open(const std::filesystem::path& folder);
  /// The end comes a little later, once what has been marked is written.
  void cancel() { worker_.request_stop(); }
  [[nodiscard]] bool is_running() const { return running_; }

 Q_SIGNALS:
  void listed(const std::vector<speedlab::Mark>& marks);
  void marked(std::size_t index, const speedlab::Mark& mark);
  void waiting(const QString& state);
  // Just one of these ends a marking.
  void finished(const speedlab::MarkingOutcome& outcome);
  void lacks_sandbox(const QString& reason);
  void asks(speedlab::LayoutQuestion::About about, const QString& doubt);
  void failed(const QString& reason);

 private:
  using Work = std::function<MarkingOutcome(const std::stop_token&)>;

  void launch(const Work& work);
  /// Gives what the UI thread is to announce.
  std::function<void()> attempt(const Work& work, const std::stop_token& stop);
  MarkingListener listener();

  Session& session_;
  bool running_ = false;
  Mailbox mailbox_;
  std::jthread worker_;  ///< It posts to this object, so it comes last.
};

}  // namespace speedlab
