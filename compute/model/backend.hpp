#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

// A back end is a row of this table. Charts, tables, the form and the flags read the row.

namespace speedlab {

enum class Backend { serial, openmp, threads, cuda, opencl, mpi };

/// The setting that a back end is launched along. A plan has a job for each of its values.
enum class Axis { none, threads, block, ranks };

/// A tool that runs a file to find its faults, and gives no time.
enum class Checker {
  sanitizers,    ///< AddressSanitizer and UBSan.
  race_checker,  ///< ThreadSanitizer, with Archer for OpenMP.
  cuda_emulator,
  oclgrind,
  mpi_checker
};

struct BackendRow {
  Backend backend;
  std::string_view id;           ///< In flags and files.
  std::string_view title;        ///< In charts and tables.
  std::string_view in_sentence;  ///< The title, where it does not open a sentence.
  std::uint32_t colour;          ///< 0xRRGGBB, on white.
  std::uint32_t dark_colour;     ///< On the dark theme's background.
  Axis axis;
  bool on_device;           ///< It runs on a GPU, and its time includes the copies.
  bool is_built_in;         ///< The workloads have code for it, so a default run has its bar.
  std::string_view ending;  ///< Of its source files' names.
  std::span<const Checker> checkers;
};

inline constexpr std::array serial_checkers{Checker::sanitizers};
inline constexpr std::array threaded_checkers{Checker::sanitizers, Checker::race_checker};
inline constexpr std::array cuda_checkers{Checker::cuda_emulator};
inline constexpr std::array opencl_checkers{Checker::oclgrind};
inline constexpr std::array mpi_checkers{Checker::mpi_checker};

/// In the enum's order. The colours stay apart under the three kinds of colour blindness, as
/// tests/ui/colours_test.cpp checks.
inline constexpr std::array<BackendRow, 6> backend_rows{{
    {Backend::serial, "serial", "Serial", "serial", 0x555555, 0x858585, Axis::none, false, true,
     "cpp", serial_checkers},
    {Backend::openmp, "openmp", "OpenMP", "OpenMP", 0x2060D8, 0x5AA0FF, Axis::threads, false, true,
     "cpp", threaded_checkers},
    {Backend::threads, "threads", "Threads", "threads", 0xCC79A7, 0xFFB0D8, Axis::threads, false,
     false, "cpp", threaded_checkers},
    {Backend::cuda, "cuda", "CUDA", "CUDA", 0x64A41C, 0xA6E050, Axis::block, true, true, "cu",
     cuda_checkers},
    {Backend::opencl, "opencl", "OpenCL", "OpenCL", 0x882200, 0xCC6633, Axis::block, true, false,
     "cl", opencl_checkers},
    {Backend::mpi, "mpi", "MPI", "MPI", 0x550066, 0x9933FF, Axis::ranks, false, false, "cpp",
     mpi_checkers},
}};

inline constexpr auto all_backends = [] {
  std::array<Backend, backend_rows.size()> all{};
  for (std::size_t index = 0; index < all.size(); ++index) all[index] = backend_rows[index].backend;
  return all;
}();

constexpr const BackendRow& row_of(Backend backend) {
  return backend_rows.at(static_cast<std::size_t>(backend));
}

constexpr std::string_view id_of(Backend backend) { return row_of(backend).id; }
constexpr std::string_view title_of(Backend backend) { return row_of(backend).title; }
constexpr Axis axis_of(Backend backend) { return row_of(backend).axis; }
constexpr bool on_device(Backend backend) { return row_of(backend).on_device; }
constexpr bool is_threaded(Backend backend) { return axis_of(backend) == Axis::threads; }
constexpr bool has_ranks(Backend backend) { return axis_of(backend) == Axis::ranks; }

/// Whether it is what speed-ups are against: one thread of the CPU.
constexpr bool is_serial(Backend backend) { return axis_of(backend) == Axis::none; }

/// Those of a default run.
inline std::vector<Backend> built_in_backends() {
  std::vector<Backend> built_in;
  for (const BackendRow& row : backend_rows) {
    if (row.is_built_in) built_in.push_back(row.backend);
  }
  return built_in;
}

/// Whether a file on `backend` runs. A choice of all the built-in back ends leaves no file out.
inline bool admits(const std::vector<Backend>& chosen, Backend backend) {
  const auto is_chosen = [&](Backend one) { return std::ranges::count(chosen, one) > 0; };
  return is_chosen(backend) || std::ranges::all_of(built_in_backends(), is_chosen);
}

}  // namespace speedlab
