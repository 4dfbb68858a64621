#include "compute/code/line_table.hpp"

#include <fmt/format.h>

#include "compute/code/diagnostics.hpp"
#include "compute/formats/typed_text.hpp"

namespace speedlab {

LineTable::LineTable(const WorkerSetting& setting, const std::set<std::uint64_t>& addresses) {
  const std::optional<std::filesystem::path> tool = find_program("addr2line");
  if (!tool || addresses.empty()) return;
  Confinement lookup{.words = {*tool, "--inlines", "--addresses", "--exe", setting.program.file},
                     .memory = Index{1} << 30};
  for (const std::uint64_t address : addresses)
    lookup.words.push_back(fmt::format("{:#x}", address));
  Access access{setting.program.toolchain.folders};
  access.readable.insert(access.readable.end(), {*tool, setting.program.file});
  const std::string answer =
      run_to_end(setting.sandbox.confine(lookup, access), Seconds(10), setting.cancel).output;
  std::uint64_t address = 0;
  for (const std::string& line : split_at(answer, "\n")) {
    if (line.starts_with("0x")) {
      address = std::strtoull(line.c_str(), nullptr, 16);
    } else if (const std::optional<Diagnostic> place = first_own_place(line)) {
      places_.emplace(address, *place);
    }
  }
}

std::optional<LineTable::Found> LineTable::innermost(std::span<const std::uint64_t> frames,
                                                     int skipped) const {
  for (const std::uint64_t address : frames) {
    if (const auto found = places_.find(address); found != places_.end() && skipped-- == 0)
      return Found{address, found->second};
  }
  return std::nullopt;
}

}  // namespace speedlab
