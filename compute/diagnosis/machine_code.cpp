#include "compute/diagnosis/machine_code.hpp"

#include <algorithm>
#include <charconv>
#include <map>
#include <set>
#include <sstream>

namespace speedlab {
namespace {

using Edges = std::multimap<int, int>;

/// All that can be reached from `start` in one step or more.
std::set<int> reached_from(int start, const Edges& edges) {
  std::set<int> reached;
  for (std::vector<int> open{start}; !open.empty();) {
    const auto [first, last] = edges.equal_range(open.back());
    open.pop_back();
    for (auto edge = first; edge != last; ++edge) {
      if (reached.insert(edge->second).second) open.push_back(edge->second);
    }
  }
  return reached;
}

/// With single spaces, and without objdump's comment.
std::string tidied_instruction(const std::string& text) {
  std::istringstream words(text.substr(0, std::min(text.find(" # "), text.find("//"))));
  std::string tidy;
  for (std::string word; words >> word;) tidy += (tidy.empty() ? "" : " ") + word;
  return tidy;
}

}  // namespace

MachineCode::MachineCode(std::string_view listing) {
  std::istringstream lines{std::string(listing)};
  for (std::string line; std::getline(lines, line);) {
    const std::size_t begin = std::min(line.find_first_not_of(' '), line.size());
    std::uint64_t address = 0;
    const auto [end, error] =
        std::from_chars(line.data() + begin, line.data() + line.size(), address, 16);
    const std::string rest(end);
    if (error != std::errc{}) continue;
    if (rest.starts_with(" <") && rest.ends_with(">:")) {
      functions.push_back(rest.substr(2, rest.size() - 4));
    } else if (rest.starts_with(":\t") && !functions.empty() &&
               (instructions.empty() || address > instructions.back().address)) {
      instructions.push_back(
          {address, tidied_instruction(rest.substr(2)), static_cast<int>(functions.size()) - 1});
    }
  }
  has_loops_.resize(functions.size());
}

int MachineCode::find(std::uint64_t address) const {
  const auto after =
      std::ranges::upper_bound(instructions, address, {}, &MachineInstruction::address);
  return static_cast<int>(after - instructions.begin()) - 1;
}

void MachineCode::find_loops(int function) {
  if (has_loops_.at(function)) return;
  has_loops_[function] = true;
  std::vector<int> members;
  for (int index = 0; index < std::ssize(instructions); ++index) {
    if (instructions[index].function == function) members.push_back(index);
  }
  split_into_loops(members, MachineInstruction::no_loop);
}

/// A loop is a set of instructions that can all reach each other. Without the ways back to where it
/// is entered, what still forms such a set is a loop inside it.
void MachineCode::split_into_loops(const std::vector<int>& members, int outer) {
  const auto successors = [&](int index) {
    std::vector<int> next;
    if (instructions[index].falls_through()) next.push_back(index + 1);
    if (const std::uint64_t target = instructions[index].jump_target())
      next.push_back(find(target));
    return next;
  };
  Edges forward;
  Edges backward;
  std::set<int> starts;  // Every loop has a jump back.
  for (const int from : members) {
    for (const int to : successors(from)) {
      if (!std::ranges::binary_search(members, to)) continue;
      forward.emplace(from, to);
      backward.emplace(to, from);
      if (to <= from) starts.insert(to);
    }
  }
  for (const int start : starts) {
    if (instructions[start].loop != outer) continue;
    std::vector<int> loop;
    std::ranges::set_intersection(reached_from(start, forward), reached_from(start, backward),
                                  std::back_inserter(loop));
    if (loop.empty()) continue;
    const int number = static_cast<int>(loops.size());
    loops.push_back({loop});
    if (outer != MachineInstruction::no_loop) loops[outer].is_innermost = false;
    for (const int member : loop) instructions[member].loop = number;
    const auto is_entry = [&](int member) {
      const auto [first, last] = backward.equal_range(member);
      return first == last || std::any_of(first, last, [&](const auto& edge) {
               return instructions[edge.second].loop != number;
             });
    };
    // An entry from the outer loop's own entry is not among the edges, as that has been taken out.
    const auto entry = std::ranges::find_if(loop, is_entry);
    loop.erase(entry != loop.end() ? entry : loop.begin());
    split_into_loops(loop, number);
  }
}

}  // namespace speedlab
