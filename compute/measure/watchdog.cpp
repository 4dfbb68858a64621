#include "compute/measure/watchdog.hpp"

#include <algorithm>
#include <utility>

namespace speedlab {
namespace {

constexpr std::chrono::milliseconds patrol_interval{10};
constexpr std::chrono::milliseconds report_interval{200};  // A repaint takes a core from the run.

}  // namespace

Watchdog::Watchdog(int jobs, ActivityListener listener)
    : listener_(std::move(listener)),
      activity_{0, jobs, "Starting", 0},
      thread_([this](const std::stop_token& quit) { patrol(quit); }) {}

void Watchdog::announce(int job, std::string what) {
  const std::scoped_lock lock(mutex_);
  if (job != activity_.job) share_before_ = share_after_ = 0;
  activity_.job = job;
  activity_.what = std::move(what);
}

int Watchdog::pauses() {
  const std::scoped_lock lock(mutex_);
  look_for_pause();
  return pauses_;
}

void Watchdog::look_for_pause() {
  const Moment now = Moment::now();
  if (!paused_between(std::exchange(last_look_, now), now)) return;
  ++pauses_;
  if (watched_ != nullptr) watched_->stop();
}

Watchdog::Watch::Watch(Watchdog& watchdog, Progress& progress, Duration limit, double share)
    : watchdog_(watchdog), pauses_before_(watchdog.pauses()) {
  const std::scoped_lock lock(watchdog.mutex_);
  watchdog.watched_ = &progress;
  watchdog.since_ = Clock::now();
  watchdog.limit_ = limit;
  watchdog.share_after_ = share;
}

Watchdog::Watch::~Watch() {
  const std::scoped_lock lock(watchdog_.mutex_);
  watchdog_.watched_ = nullptr;
  watchdog_.share_before_ = watchdog_.share_after_;
}

bool Watchdog::Watch::end() {
  const std::scoped_lock lock(watchdog_.mutex_);
  watchdog_.watched_ = nullptr;
  watchdog_.look_for_pause();
  return watchdog_.pauses_ != pauses_before_;
}

void Watchdog::update_share() {
  double of_job = share_before_;
  if (watched_ != nullptr && watched_->total() > 0) {
    const Duration elapsed = Clock::now() - since_;
    double of_execution = watched_->done() / static_cast<double>(watched_->total());
    if (limit_ > Duration{}) of_execution = std::max(of_execution, elapsed / limit_);
    // An execution of seconds is most of its job, whatever the sampler expected.
    const double goal = std::max(share_after_, std::min(1.0, Seconds(elapsed).count() / 2));
    of_job += (goal - share_before_) * std::min(of_execution, 1.0);
  }
  activity_.share = std::max(activity_.share, (activity_.job + of_job) / activity_.jobs);
}

void Watchdog::patrol(const std::stop_token& quit) {
  auto next_report = Clock::now();
  std::unique_lock lock(mutex_);
  while (!wake_.wait_for(lock, quit, patrol_interval, [&] { return quit.stop_requested(); })) {
    look_for_pause();
    const auto now = Clock::now();
    if (watched_ != nullptr && limit_ > Duration{} && now - since_ > limit_) watched_->stop();
    if (!listener_ || now < next_report) continue;
    next_report = now + report_interval;
    update_share();
    const Activity activity = activity_;
    lock.unlock();
    listener_(activity);
    lock.lock();
  }
}

}  // namespace speedlab
