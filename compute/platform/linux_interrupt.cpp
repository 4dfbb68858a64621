#include <semaphore.h>

#include <chrono>
#include <csignal>
#include <utility>

#include "compute/platform/interrupt.hpp"

namespace speedlab {
namespace {

// A signal handler takes no argument, and may do little more than post a semaphore.
sem_t interrupt_arrived;

void handle_interrupts(void (*handler)(int)) {
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, handler);
}

/// Leaves alone what is ignored, as a hang-up is under nohup.
void handle_lost_listeners(void (*handler)(int)) {
  for (const int signal : {SIGHUP, SIGPIPE}) {
    struct sigaction former{};
    sigaction(signal, nullptr, &former);
    if (former.sa_handler != SIG_IGN) std::signal(signal, handler);
  }
}

}  // namespace

InterruptHandler::InterruptHandler(std::function<void()> action) {
  sem_init(&interrupt_arrived, 0, 0);
  waiter_ = std::jthread([action = std::move(action)](const std::stop_token& quit) {
    while (sem_wait(&interrupt_arrived) != 0) {
    }
    if (quit.stop_requested()) return;
    action();
    // timeout(1) signals the process and then its group: that is one request, not two.
    using namespace std::chrono_literals;
    for (int tick = 0; tick < 50 && !quit.stop_requested(); ++tick)
      std::this_thread::sleep_for(10ms);
    handle_interrupts(SIG_DFL);
  });
  handle_interrupts([](int) { sem_post(&interrupt_arrived); });
  handle_lost_listeners([](int) {
    handle_lost_listeners(SIG_IGN);
    sem_post(&interrupt_arrived);
  });
}

InterruptHandler::~InterruptHandler() {
  handle_interrupts(SIG_DFL);
  handle_lost_listeners(SIG_DFL);
  waiter_.request_stop();
  sem_post(&interrupt_arrived);
}

ClosedPipeGuard::ClosedPipeGuard() : former_(std::signal(SIGPIPE, SIG_IGN)) {}

ClosedPipeGuard::~ClosedPipeGuard() { std::signal(SIGPIPE, former_); }

}  // namespace speedlab
