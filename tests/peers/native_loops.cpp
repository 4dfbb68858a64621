// What the compiler makes of the plain loops when it may use all that this CPU has.
#include "tests/peers/contest.hpp"
#include "tests/peers/plain_loops.hpp"

namespace speedlab::peers {

void add_native_loops(std::vector<Contest>& contests) {
  add_cpu_contests<plain_search>(contests, "square-search", {1'000'000'000, {{"target", "20"}}},
                                 tuned_level, "native loop");
  add_cpu_contests<plain_add>(contests, "matrix-add", {8192, {{"data", "course"}}}, tuned_level,
                              "native loop");
}

}  // namespace speedlab::peers
