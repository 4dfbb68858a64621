#pragma once

#include <string>

namespace speedlab {

enum class Refusal { error, signal };

/// A seccomp program that lets a process start threads, and no other process or program. It
/// refuses internet sockets too. Throws std::system_error.
std::string filter_against_processes(Refusal refusal);

}  // namespace speedlab
