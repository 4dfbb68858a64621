// AddressSanitizer's reports on several ranks.
#pragma once

#include <fcntl.h>

#include "compute/code/worker/mpi_check/buffers.hpp"

// NOLINTBEGIN(readability-identifier-naming, misc-definitions-in-headers): the sanitizer's names.
extern "C" {
void* __asan_get_report_address();
int __asan_get_report_access_type();
void __asan_set_error_report_callback(void (*)(const char*));
void __sanitizer_set_report_fd(void*);
}

namespace speedlab::mpi_check {

/// Whether the fault is an access to a pending receive's buffer, which it then notes.
inline bool note_early_access() {
  const auto* address = static_cast<const char*>(__asan_get_report_address());
  const std::list<Loan>& all = loans(Use::receive);
  const auto loan = std::find_if(
      all.begin(), all.end(), [&](const Loan& one) { return one.stretch.surely_holds(address); });
  if (loan == all.end()) return false;
  note("race", whole_stack(),
       text("Rank %d %s the buffer of the %s, whose message may not have come yet. Call MPI_Wait "
            "on its request first.",
            my_rank, __asan_get_report_access_type() == 1 ? "writes to" : "reads",
            call_at(loan->site).c_str()));
  return true;
}

/// The lines of two ranks' reports would mingle, so only the first rank with a fault prints any.
inline bool may_print_report() {
  int first = 0;
  return board == nullptr || board->sanitizers_rank.compare_exchange_strong(first, my_rank + 1) ||
         first == my_rank + 1;
}

inline void send_reports_to(std::intptr_t stream) {
  __sanitizer_set_report_fd(reinterpret_cast<void*>(stream));  // NOLINT(performance-no-int-to-ptr)
}

}  // namespace speedlab::mpi_check

/// It is called just before each report.
extern "C" void __asan_on_error() {
  using namespace speedlab::mpi_check;
  if (!note_early_access() && may_print_report()) return;
  static const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
  send_reports_to(nowhere);
  __asan_set_error_report_callback([](const char*) { send_reports_to(STDERR_FILENO); });
}
// NOLINTEND(readability-identifier-naming, misc-definitions-in-headers)
