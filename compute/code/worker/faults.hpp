// However the user's code ends the worker, Speedlab hears why, and from which line.
#pragma once

#include <execinfo.h>
#include <ucontext.h>

#include <cerrno>
#include <csignal>
#include <cstddef>
#include <cstdio>
#include <cstdlib>

#include "compute/code/worker/buffer.hpp"

namespace speedlab::worker {

inline void (*before_last_words)() = nullptr;

/// An MPI rank stays until Speedlab hangs up, or the launcher would complain among its prints.
inline bool waits_to_be_ended = false;

/// `at` is the faulting instruction. The frames below it are return addresses, one past their call.
[[noreturn]] inline void give_up(Cause cause, int number, const char* text = "",
                                 std::uint64_t at = 0) {
  ExitReport fault{cause, number, errno == ENOMEM ? 1 : 0, 0, {}, {}};
  if (before_last_words != nullptr) before_last_words();
  std::strncpy(fault.text, text, sizeof fault.text - 1);
  void* frames[sizeof fault.stack / sizeof fault.stack[0]];
  fault.depth = backtrace(frames, sizeof frames / sizeof frames[0]);
  for (int index = 0; index < fault.depth; ++index) {
    const auto address = reinterpret_cast<std::uint64_t>(frames[index]);
    fault.stack[index] = address == at ? address : address - 1;
  }
  [[maybe_unused]] const ssize_t written = write(fault_stream, &fault, sizeof fault);
  if (waits_to_be_ended) sleep(10);
  _exit(EXIT_FAILURE);
}

#if defined(__x86_64__)
inline std::uint64_t instruction_of(void* context) {
  return static_cast<ucontext_t*>(context)->uc_mcontext.gregs[REG_RIP];
}
inline std::uint64_t stack_of(void* context) {
  return static_cast<ucontext_t*>(context)->uc_mcontext.gregs[REG_RSP];
}
#else
inline std::uint64_t instruction_of(void* context) {
  return static_cast<ucontext_t*>(context)->uc_mcontext.pc;
}
inline std::uint64_t stack_of(void* context) {
  return static_cast<ucontext_t*>(context)->uc_mcontext.sp;
}
#endif

inline void on_signal(int number, siginfo_t* info, void* context) {
  const std::uint64_t at = instruction_of(context);
  const std::uint64_t stack = stack_of(context);
  if (number == SIGSYS) give_up(Cause::new_process, 0, "", at);
  if (number != SIGSEGV) give_up(Cause::signal, number, "", at);

  const char* address = static_cast<const char*>(info->si_addr);
  for (int index = 0; index < buffers.count; ++index) {
    const Buffer& buffer = buffers.all[index];
    if (buffer.holds(address)) {
      give_up(buffer.is_output() ? Cause::late_write : Cause::write_to_input, index, "", at);
    }
    if (buffer.is_near(address)) give_up(Cause::out_of_bounds, index, "", at);
  }
  const std::uint64_t near_stack = reinterpret_cast<std::uint64_t>(address) - stack + 65'536;
  give_up(near_stack < std::uint64_t{1} << 32 ? Cause::stack_overflow : Cause::signal, number, "",
          at);
}

/// To be called before the constructors of the user's globals.
inline void watch_for_faults() {
  setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);  // What was printed before a crash is still shown.
  void* frame = nullptr;
  backtrace(&frame, 1);  // Its first call loads a library, which a handler must not.

  static char spare_stack[std::size_t{128} << 10];
  const stack_t spare{spare_stack, 0, sizeof spare_stack};
  sigaltstack(&spare, nullptr);
  struct sigaction action{};
  action.sa_sigaction = on_signal;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  const int signals[]{SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT, SIGSYS, SIGXFSZ};
  for (const int number : signals) sigaction(number, &action, nullptr);
  on_exit(
      [](int status, void*) {
        std::fflush(stdout);
        give_up(Cause::exit, status);
      },
      nullptr);
}

}  // namespace speedlab::worker
