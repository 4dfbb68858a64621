#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compute/model/machine.hpp"
#include "compute/model/workload.hpp"

namespace speedlab::peers {

/// A peer is dressed as a variant, so that the same runner times it and the same check judges it.
/// Its `level` is its name.
struct Contest {
  std::string workload;
  Input input;
  std::string level;  ///< Ours.
  Variant peer;
  bool kernels_only = false;
  std::optional<Variant> part_of_ours = std::nullopt;  ///< Runs in place of our whole variant.
};

/// A peer with an OpenMP pragma meets our serial variant on one thread, and our OpenMP one on all.
template <auto Function>
void add_cpu_contests(std::vector<Contest>& contests, const std::string& workload,
                      const Input& input, const std::string& level, const std::string& name) {
  contests.push_back({workload, input, level, serial_variant<Function>(name)});
  contests.push_back({workload, input, level, openmp_variant<Function>(name)});
}

void add_gpu_libraries(std::vector<Contest>& contests);
void add_bare_loops(std::vector<Contest>& contests);
void add_native_loops(std::vector<Contest>& contests);
void add_primesieve(std::vector<Contest>& contests);
void add_eigen(std::vector<Contest>& contests);

/// Runs both sides in alternation and gives a row of the table. Throws if either does not pass.
std::vector<std::string> hold(const Contest& contest, const Machine& machine, int rounds);

}  // namespace speedlab::peers
