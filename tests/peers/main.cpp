// Usage: peer-bench [PATTERN [ROUNDS]]. The regular expression picks contests by
// "workload/back end/peer".
#include <fmt/format.h>

#include <iostream>
#include <regex>

#include "compute/analysis/labels.hpp"
#include "compute/formats/table.hpp"
#include "tests/peers/contest.hpp"

namespace speedlab::peers {
namespace {

void run_contests(const std::regex& pattern, int rounds) {
  const Machine machine = Session().local_machine();
  std::vector<Contest> contests;
  add_native_loops(contests);
  add_sorts(contests);
#ifdef SPEEDLAB_HAS_PRIMESIEVE
  add_primesieve(contests);
#endif
#ifdef SPEEDLAB_LINKS_CUDA
  add_gpu_libraries(contests);
#endif
#ifdef SPEEDLAB_HAS_NPP
  add_npp(contests);
#endif
#ifdef SPEEDLAB_HAS_TBB
  add_tbb(contests);
#endif
#ifdef SPEEDLAB_HAS_OPENCV
  add_opencv(contests);
#endif
#ifdef SPEEDLAB_HAS_ISPC
  add_ispc(contests);
#endif
#ifdef SPEEDLAB_HAS_EIGEN
  add_eigen(contests);
#endif

  Table table{{{"Work"},
               {"On"},
               {"Tuned", Align::right},
               {"Peer"},
               {"Time", Align::right},
               {"Our speed", Align::right},
               {"Our memory", Align::right},
               {"Peer's", Align::right}},
              {}};
  for (const Contest& contest : contests) {
    const std::string name =
        fmt::format("{}/{}/{}", contest.workload, id_of(contest.peer.backend), contest.peer.level);
    if (!std::regex_search(name, pattern)) continue;
    if (contest.peer.backend == Backend::cuda && machine.cuda.gpus.empty()) {
      std::cerr << name << ": skipped, no GPU\n";
      continue;
    }
    std::cerr << name << '\n';
    table.rows.push_back(hold(contest, rounds));
  }
  std::cout << cpu_label(machine.cpu) << ", " << machine.cpu.vector_units << ", "
            << machine.compiler;
  if (!machine.cuda.gpus.empty()) std::cout << "; " << machine.cuda.gpus.front().name;
  std::cout << "\nEvery answer below passed the same check.\n\n" << to_text(table);
}

}  // namespace
}  // namespace speedlab::peers

int main(int argc, char** argv) {
  try {
    speedlab::peers::run_contests(std::regex(argc > 1 ? argv[1] : ""),
                                  argc > 2 ? std::stoi(argv[2]) : 3);
    return 0;
  } catch (const std::exception& error) {
    std::cerr << "peer-bench: " << error.what() << '\n';
    return 1;
  }
}
