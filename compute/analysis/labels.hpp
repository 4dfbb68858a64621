// The names that charts, tables and findings share.
#pragma once

#include <string>
#include <vector>

#include "compute/model/report.hpp"

namespace speedlab {

/// Leaves out those that are empty.
std::string join_parts(std::vector<std::string> parts, const char* separator);

/// "1,000 × 1,000", or "n = 10 million".
std::string size_label(const Workload& workload, Index size);

/// "data: course", or nothing for a workload without options.
std::string options_label(const Options& options);

/// The size and the options.
std::string input_label(const Workload& workload, const Input& input);

/// "Matrix multiply, 1,000 × 1,000".
std::string problem_title(const Workload& workload, Index size);

/// "Textbook".
std::string level_title(const Workload& workload, const std::string& level);

/// The level's summary, with all that it can use on a GPU.
std::string level_summary(const Level& level);

/// The level's summary, with what it uses on the report's devices.
std::string level_summary(const Level& level, const Report& report);

/// ", dynamic", or nothing for a variant without options of its own.
std::string own_options_label(const Job& job);

/// "solve.cpp", or "solve.cpp, attempt 2" for an earlier text of it.
std::string code_label(const Job& job);

/// "Serial", "OpenMP, 8 threads" or "CUDA, block 16×16", as it really ran; for code, after its
/// name.
std::string runs_on_label(const Result& result);

/// The same, but built-in OpenCL code is named by its device, which may be of any kind.
std::string runs_on_label(const Report& report, const Result& result);

/// "Test PASSED", "Test FAILED", or why there was no test.
std::string status_label(const Result& result);

/// "not checked for races", or nothing where every check that applies has run.
std::string unchecked_label(const Result& result);

/// "races, memory": the same as a table's cell.
std::string unchecked_list(const Result& result);

/// What the person at the keyboard can do about a result that lacked a GPU, or else nothing.
std::string advice_on(const Report& report, const Result& result);

/// Half the distance between the quartiles, as a share of the median.
double spread_of(const Measurement& measurement);
inline constexpr double wide_spread = 0.1;  ///< Beyond it, a time gets a warning.

/// "74%"; a part is never rounded up to the whole, but is "over 99%".
std::string part_label(double share);

/// "AMD EPYC, 16 cores".
std::string cpu_label(const CpuInfo& cpu);

/// The CPU and the devices that a report's plan used.
std::string hardware_label(const Report& report);

/// The hardware and, for a recording, that it is one and its date. Every export carries this.
std::string origin_label(const Report& report);

/// The same, and then any options.
std::string origin_label(const Report& report, const Options& options);

/// "rank" for MPI, and otherwise "thread".
const char* worker_noun(Backend backend);

/// "8 threads", "4 ranks" or "4 ranks × 2 threads on 2 hosts".
std::string launch_label(const Result& result);

}  // namespace speedlab
