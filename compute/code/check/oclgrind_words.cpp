// Oclgrind's reports, in the words that the CUDA checker has for the same faults.
#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "compute/base/one_line.hpp"
#include "compute/base/quantities.hpp"
#include "compute/code/check/oclgrind_reports.hpp"

namespace speedlab {
namespace {

class OclgrindWords {
 public:
  OclgrindWords(const OclgrindReport& report, const WorkloadCode& workload)
      : report_(report), workload_(workload), actor_(report.parties.front()) {}

  [[nodiscard]] std::optional<Finding> finding() const {
    if (says("data race") && report_.parties.size() > 1) return found(FindingKind::race, race());
    if (says("Invalid read of") || says("Invalid write of"))
      return found(FindingKind::bounds, out_of_bounds());
    if (says("static array size")) return found(FindingKind::bounds, bad_index());
    if (says("aligned")) {
      return found(FindingKind::bounds,
                   subject() +
                       " uses an address that is no multiple of its type's size. Cast a pointer to "
                       "a wider type only where it is aligned for that, or use vload and vstore.");
    }
    if (says("divergence")) return found(FindingKind::barrier, barrier());
    // An unset value may pass through local memory and never be used. If it is, that is reported.
    if (says("Uninitialized value written to local")) return std::nullopt;
    if (says("ninitialized")) return found(FindingKind::uninitialised, unset());
    return found(FindingKind::undefined,
                 fmt::format("Oclgrind says: {}.", one_line(report_.title)));
  }

 private:
  using Party = OclgrindReport::Party;

  /// A place in one of `solve`'s arrays, or else in memory that Oclgrind does not name.
  struct Cell {
    const Parameter* array = nullptr;
    Index offset = 0;
  };

  [[nodiscard]] bool says(std::string_view words) const {
    return report_.title.find(words) != std::string::npos;
  }

  [[nodiscard]] Finding found(FindingKind kind, const std::string& message) const {
    const int other = report_.parties.size() > 1 ? report_.parties[1].place.line : 0;
    return {kind, actor_.place.header, actor_.place.line, other, message};
  }

  [[nodiscard]] std::string index_of(const std::vector<int>& index) const {
    if (workload_.size.shape == Shape::line) return std::to_string(index[0]);
    return fmt::format("({}, {})", index[0], index[1]);
  }

  [[nodiscard]] std::string who(const Party& party) const {
    if (party.block.empty()) return "a thread";
    if (party.thread.empty()) return "block " + index_of(party.block);
    return fmt::format("thread {} of block {}", index_of(party.thread), index_of(party.block));
  }

  [[nodiscard]] std::string subject() const {
    if (report_.call.empty()) return "Here " + who(actor_);
    return fmt::format("At {}, {}", report_.call, who(actor_));
  }

  static bool is_atomic(const Party& party) {
    return party.instruction.find("call ") != std::string::npos &&
           party.instruction.find("atom") != std::string::npos;
  }

  static bool writes(const Party& party) {
    return party.instruction.find("store") != std::string::npos;
  }

  static const char* act_of(const Party& party) {
    if (is_atomic(party)) return "updates";
    return writes(party) ? "writes" : "reads";
  }

  /// An address has its buffer's number in its top 16 bits, and the parameters' come first.
  [[nodiscard]] Cell cell() const {
    constexpr int offset_bits = 48;
    const std::string& title = report_.title;
    const std::size_t at = title.find("0x");
    if (at == std::string::npos) return {};
    std::uint64_t address = 0;
    std::from_chars(title.data() + at + 2, title.data() + title.size(), address, 16);
    // An address just before a buffer looks like one far into the buffer before it.
    const std::uint64_t number = (address + (1ULL << (offset_bits - 1))) >> offset_bits;
    Cell cell{nullptr, static_cast<Index>(address - (number << offset_bits))};
    if (!says("global memory") && !says("constant memory")) return cell;
    for (std::uint64_t seen = 0; const Parameter& parameter : workload_.parameters) {
      if (parameter.is_buffer() && ++seen == number) cell.array = &parameter;
    }
    return cell;
  }

  [[nodiscard]] std::string cell_name() const {
    const auto [array, offset] = cell();
    if (array == nullptr && says("local memory")) return "an item in local memory";
    if (array == nullptr) return says("private") ? "an item of its own array" : "an item";
    if (array->amount.text() == "1" && offset >= 0 && offset < array->type.bytes)
      return "*" + array->name;
    return fmt::format("{}[{}]", array->name, offset / array->type.bytes);
  }

  [[nodiscard]] const char* race_advice() const {
    const Party& other = report_.parties[1];
    const bool is_same_line = actor_.place.line == other.place.line;
    const Parameter* array = cell().array;
    if (is_atomic(actor_) || is_atomic(other)) {
      return "An atomic is safe only among other atomics. Make the plain access atomic too, or "
             "keep the two apart by a barrier, which serves only within a block.";
    }
    if (is_same_line && array != nullptr && array->role == Role::sum)
      return "If they all update it, use an atomic, such as atomic_add.";
    if (writes(actor_) && writes(other))
      return "Give each thread a place of its own, or combine their values with an atomic.";
    if (actor_.block != other.block)
      return "Blocks cannot wait for each other. Use an atomic, or give each block its own places.";
    if (array != nullptr) {
      return "Put barrier(CLK_GLOBAL_MEM_FENCE) between the two. CLK_LOCAL_MEM_FENCE orders only "
             "local memory.";
    }
    return is_same_line ? "If they all update it, use an atomic. If one needs the other's value, "
                          "put barrier(CLK_LOCAL_MEM_FENCE) between the read and the write, and "
                          "between steps."
                        : "Put barrier(CLK_LOCAL_MEM_FENCE) between the two.";
  }

  [[nodiscard]] std::string race() const {
    const Party& other = report_.parties[1];
    return fmt::format("{} {} {}, which {} {} {}, and nothing says which comes first. {}",
                       subject(), act_of(actor_), cell_name(), who(other), act_of(other),
                       other.place.line == actor_.place.line
                           ? "on this same line"
                           : fmt::format("at line {}", other.place.line),
                       race_advice());
  }

  [[nodiscard]] const char* bounds_advice() const {
    const auto [array, offset] = cell();
    if (offset < 0) return "Treat the first item, row or column apart.";
    if (says("local memory"))
      return "Make the array as large as the block needs, and index it by get_local_id.";
    if (says("private memory")) return "Keep the index below the array's size.";
    if (array != nullptr && array->role == Role::sum && array->amount.text() == "1") {
      return "It is one number for all blocks, and no host code adds up their parts. Let each "
             "block add its part to it with an atomic.";
    }
    // The launch is rounded up to whole blocks, which never makes a block's first thread spare.
    const auto is_first = [](const std::vector<int>& index) {
      return std::ranges::count(index, 0) == std::ssize(index);
    };
    if (is_first(actor_.thread) && (is_first(actor_.block) || !workload_.transposes))
      return "This thread has an item of its own, so look at how the index is worked out.";
    return "The last blocks may have threads to spare, so test each index against its own limit, "
           "such as i < n or row < rows.";
  }

  [[nodiscard]] std::string out_of_bounds() const {
    return fmt::format("{} {} {}, {} of the array. {}", subject(),
                       says("Invalid read") ? "reads" : "writes", cell_name(),
                       cell().offset < 0 ? "before the start" : "beyond the end", bounds_advice());
  }

  /// "Index (10) exceeds static array size (4)".
  [[nodiscard]] std::string bad_index() const {
    const auto number_at = [&](std::size_t bracket) {
      return report_.title.substr(bracket + 1, report_.title.find(')', bracket) - bracket - 1);
    };
    return fmt::format(
        "{} uses the index {} in an array of {}. Keep each index below its own dimension, or make "
        "the array larger. A kernel that needs a certain block says so with reqd_work_group_size.",
        subject(), number_at(report_.title.find('(')), number_at(report_.title.rfind('(')));
  }

  [[nodiscard]] std::string barrier() const {
    // "Only 2 out of 4 work-items executed barrier".
    const auto count = std::ranges::find_if(
        report_.details, [](const std::string& line) { return line.starts_with("Only "); });
    std::string some = "Not all threads";
    if (count != report_.details.end()) {
      some = count->substr(0, count->find(" work-items")) + " threads";
      if (const std::size_t out = some.find(" out"); out != std::string::npos) some.erase(out, 4);
    }
    return fmt::format(
        "{} reach this {}. All of a block must reach the same one, so take it out of the "
        "condition, and guard the work in place of returning early.",
        some, says("async") ? "copy" : "barrier");
  }

  [[nodiscard]] std::string unset() const {
    std::string deed = "makes an address from a value";
    if (says("Controlflow")) deed = "branches on a value";
    if (says("written")) deed = fmt::format("gives {} a value", cell_name());
    return fmt::format(
        "{} {} that comes from memory which nothing has set. Local memory and variables do not "
        "start at zero. Let threads without data store a zero.",
        subject(), deed);
  }

  const OclgrindReport& report_;
  const WorkloadCode& workload_;
  const Party& actor_;
};

}  // namespace

std::optional<Finding> finding_of(const OclgrindReport& report, const WorkloadCode& workload) {
  return OclgrindWords(report, workload).finding();
}

}  // namespace speedlab
