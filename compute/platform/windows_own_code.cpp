// What only users' own code needs. It rests on Linux's sandbox, so here all of it refuses.
#include <io.h>

#include "compute/base/errors.hpp"
#include "compute/platform/mpi_programs.hpp"
#include "compute/platform/other_user.hpp"
#include "compute/platform/process_filter.hpp"
#include "compute/platform/switchboard.hpp"
#include "compute/platform/system.hpp"

namespace speedlab {
namespace {

[[noreturn]] void refuse_own_code() { throw Unavailable(own_code_obstacle()); }

}  // namespace

std::string own_code_obstacle() {
  return "Own code, Check, “Why?”, labs and marking need a Linux machine. Choose one, or WSL, "
         "under “Run on”, or with --via on the command line.";
}

std::optional<MpiPrograms> find_mpi() { return std::nullopt; }

MpiInfo describe_mpi() {
  return {"", "MPI needs a Linux machine.",
          "Choose one, or WSL, under “Run on”, or with --via on the command line."};
}

void OwnedDescriptor::close() {
  if (number >= 0) _close(number);
  number = -1;
}

// NOLINTBEGIN(readability-convert-member-functions-to-static, performance-unnecessary-value-param)
std::string filter_against_processes(Refusal /*refusal*/) { refuse_own_code(); }

Confinement as_another_user(Confinement /*program*/,
                            const std::vector<std::filesystem::path>& /*files*/) {
  refuse_own_code();
}

void ConfinedProcess::replace_channel(OwnedDescriptor& /*other*/) { refuse_own_code(); }
bool ConfinedProcess::has_read_input() const { refuse_own_code(); }

Switchboard::Switchboard(const std::filesystem::path& /*folder*/) { refuse_own_code(); }
std::string Switchboard::address() const { refuse_own_code(); }
std::vector<Switchboard::News> Switchboard::listen(std::chrono::milliseconds /*wait*/) {
  refuse_own_code();
}
void Switchboard::send(int /*line*/, std::string_view /*bytes*/) const { refuse_own_code(); }
void Switchboard::hand_over(int /*line*/, OwnedDescriptor& /*to*/) { refuse_own_code(); }
void Switchboard::close_to_callers() { refuse_own_code(); }
void Switchboard::hang_up() { refuse_own_code(); }
// NOLINTEND(readability-convert-member-functions-to-static, performance-unnecessary-value-param)

}  // namespace speedlab
