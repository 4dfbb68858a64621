#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compute/session/session.hpp"
#include "compute/workloads/assembly.hpp"

namespace speedlab::peers {

/// A peer is dressed as a variant, so that the same runner times it and the same check judges it.
/// Its `level` is its name. It meets our tuned variant on the same back end.
struct Contest {
  std::string workload;
  Input input;
  VariantCode peer;
  bool kernels_only = false;
  std::optional<VariantCode> part_of_ours = std::nullopt;  ///< Runs in place of our whole variant.
};

inline const Input long_line{1 << 28, {}};
inline const Input many_keys{1 << 26, {{"data", "random"}}};
inline const Input large_square{16'384, {}};

/// A peer meets our serial variant on one thread, and our OpenMP one on all.
template <class Function>
void add_cpu_contests(std::vector<Contest>& contests, const std::string& workload,
                      const Input& input, const std::string& name, Function serial,
                      Function threaded) {
  contests.push_back({workload, input, {{name, Backend::serial}, tuned(serial)}});
  contests.push_back({workload, input, {{name, Backend::openmp}, tuned(threaded)}});
}

template <class View>
VariantCode cuda_variant(Execution (*prepare)(View&, Gpu&), const char* level) {
  return {{level, Backend::cuda, {}, BlockChoice::own}, nullptr, tuned(prepare)};
}

void add_gpu_libraries(std::vector<Contest>& contests);
void add_npp(std::vector<Contest>& contests);
void add_native_loops(std::vector<Contest>& contests);
void add_sorts(std::vector<Contest>& contests);
void add_primesieve(std::vector<Contest>& contests);
void add_eigen(std::vector<Contest>& contests);
void add_tbb(std::vector<Contest>& contests);
void add_opencv(std::vector<Contest>& contests);
void add_ispc(std::vector<Contest>& contests);

/// Runs both sides in alternation and gives a row of the table. Throws if either does not pass.
std::vector<std::string> hold(const Contest& contest, int rounds);

}  // namespace speedlab::peers
