// However the user's code ends the worker, Speedlab hears why, and from which line.
#pragma once

#include <execinfo.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <ucontext.h>

#include <cerrno>
#include <csignal>
#include <cstddef>
#include <cstdio>
#include <cstdlib>

#include "compute/code/worker/buffer.hpp"

namespace speedlab::worker {

inline void (*before_last_words)() = nullptr;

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
  _exit(EXIT_FAILURE);
}

inline void on_signal(int number, siginfo_t* info, void* context) {
  const mcontext_t& registers = static_cast<ucontext_t*>(context)->uc_mcontext;
#if defined(__x86_64__)
  const std::uint64_t at = registers.gregs[REG_RIP];
  const std::uint64_t stack = registers.gregs[REG_RSP];
#else
  const std::uint64_t at = registers.pc;
  const std::uint64_t stack = registers.sp;
#endif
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

/// Threads are welcome, but a new process or program meets `refusal`, a seccomp action.
inline void forbid_processes(unsigned refusal) {
  constexpr unsigned load = BPF_LD | BPF_W | BPF_ABS;
  constexpr unsigned if_equal = BPF_JMP | BPF_JEQ | BPF_K;
  constexpr unsigned clone3 = 435;  // Older headers lack its name.
#if defined(SYS_fork)
  constexpr unsigned forks[]{SYS_fork, SYS_vfork};
#else
  constexpr unsigned forks[]{SYS_execve, SYS_execve};
#endif
  sock_filter steps[]{
      BPF_STMT(load, offsetof(seccomp_data, nr)),
      // Its flags are out of a filter's reach. The C library then falls back on clone.
      BPF_JUMP(if_equal, clone3, 0, 1), BPF_STMT(BPF_RET, SECCOMP_RET_ERRNO | ENOSYS),
      BPF_JUMP(if_equal, forks[0], 6, 0), BPF_JUMP(if_equal, forks[1], 5, 0),
      BPF_JUMP(if_equal, SYS_execve, 4, 0), BPF_JUMP(if_equal, SYS_execveat, 3, 0),
      BPF_JUMP(if_equal, SYS_clone, 0, 3), BPF_STMT(load, offsetof(seccomp_data, args)),
      BPF_JUMP(BPF_JMP | BPF_JSET | BPF_K, CLONE_THREAD, 1, 0), BPF_STMT(BPF_RET, refusal),
      BPF_STMT(BPF_RET, SECCOMP_RET_ALLOW)};
  const sock_fprog filter{sizeof steps / sizeof steps[0], steps};
  prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
  prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter);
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
