#include <sched.h>
#include <seccomp.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <memory>
#include <system_error>

#include <sys/socket.h>
#include "compute/platform/child_process.hpp"
#include "compute/platform/process_filter.hpp"

namespace speedlab {

std::string filter_against_processes(Refusal refusal) {
  const auto require = [](int outcome) {
    if (outcome < 0) throw std::system_error(-outcome, std::generic_category(), "libseccomp");
  };
  const std::unique_ptr<void, void (*)(void*)> filter(seccomp_init(SCMP_ACT_ALLOW),
                                                      seccomp_release);
  const std::uint32_t action = refusal == Refusal::error ? SCMP_ACT_ERRNO(EPERM) : SCMP_ACT_TRAP;
  for (const char* call : {"fork", "vfork", "execve", "execveat"})
    require(seccomp_rule_add(filter.get(), action, seccomp_syscall_resolve_name(call), 0));
  const scmp_arg_cmp is_no_thread{0, SCMP_CMP_MASKED_EQ, CLONE_THREAD, 0};
  require(seccomp_rule_add_array(filter.get(), action, SCMP_SYS(clone), 1, &is_no_thread));
  // Its flags are out of a filter's reach. The C library then falls back on clone.
  require(seccomp_rule_add(filter.get(), SCMP_ACT_ERRNO(ENOSYS),
                           seccomp_syscall_resolve_name("clone3"), 0));
  // Without a sandbox, code could otherwise send a hidden case's input away.
  for (const scmp_datum_t family : {AF_INET, AF_INET6}) {
    const scmp_arg_cmp is_of_family{0, SCMP_CMP_MASKED_EQ, 0xFFFFFFFF, family};
    require(seccomp_rule_add_array(filter.get(), SCMP_ACT_ERRNO(EACCES), SCMP_SYS(socket), 1,
                                   &is_of_family));
  }

  OwnedDescriptor file;
  file.number = memfd_create("filter", MFD_CLOEXEC);
  require(seccomp_export_bpf(filter.get(), file.number));
  std::string program(static_cast<std::size_t>(lseek(file.number, 0, SEEK_CUR)), '\0');
  if (pread(file.number, program.data(), program.size(), 0) < 0) require(-errno);
  return program;
}

}  // namespace speedlab
