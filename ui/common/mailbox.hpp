#pragma once

#include <QCoreApplication>
#include <QEvent>
#include <QObject>
#include <deque>
#include <functional>
#include <mutex>

namespace speedlab {

/// Hands actions from any thread to the one that made the mailbox, in order. They pass under a lock
/// of our own, which ThreadSanitizer can see, unlike the one on Qt's queue.
class Mailbox : public QObject {
 public:
  void post(std::function<void()> action) {
    const std::scoped_lock lock(mutex_);
    actions_.push_back(std::move(action));
    QCoreApplication::postEvent(this, new QEvent(QEvent::User));
  }

 protected:
  void customEvent(QEvent* /*event*/) override {
    std::unique_lock lock(mutex_);
    const std::function<void()> action = std::move(actions_.front());
    actions_.pop_front();
    lock.unlock();
    action();
  }

 private:
  std::mutex mutex_;
  std::deque<std::function<void()>> actions_;
};

}  // namespace speedlab
