#pragma once

#include <functional>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <span>
#include <stdexcept>

#include <future>
#include "compute/backends/opencl/steps.hpp"
#include "compute/backends/progress.hpp"
#include "compute/model/machine.hpp"

namespace speedlab {

class ConfinedProcess;

/// The device has refused a work-group of this size for one of the kernels.
class GroupTooLarge : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The near end of speedlab-opencl, which starts when it is first needed. A driver that crashes or
/// hangs takes only that process with it, and is a std::runtime_error here. Once `progress` is
/// stopped, the process is ended and the call throws Interrupted.
class OpenClLink {
 public:
  /// How long the driver may stay silent. Launches are far shorter, but a build can be slow.
  struct Patience {
    Seconds listing{15};
    Seconds building{120};
    Seconds running{30};
  };

  OpenClLink();
  explicit OpenClLink(Patience patience);
  OpenClLink(const OpenClLink&) = delete;
  OpenClLink& operator=(const OpenClLink&) = delete;
  ~OpenClLink();

  /// GPUs come first, and among them those with memory of their own. Throws Unavailable if the
  /// OpenCL library is missing.
  std::vector<OpenClDevice> list_devices(const Progress& progress);

  /// Builds the kernels and allocates the memory. `arrays` has the bytes of each of the steps'.
  void prepare(const ClSteps& steps, const std::vector<const std::byte*>& arrays,
               const Progress& progress);
  [[nodiscard]] bool is_prepared() const { return is_prepared_; }
  /// Poisons the outputs and the device's buffers, and restores each `inout`.
  void reset(const Progress& progress);
  ClTiming run(Index batch, bool is_logged, Progress& progress);
  void fetch(int array, std::span<std::byte> bytes, const Progress& progress);
  /// Gives the memory back, and keeps the driver loaded for the next job.
  void release() noexcept;

  /// What the process has used so far.
  [[nodiscard]] Seconds cpu_time() const { return cpu_time_; }

 private:
  nlohmann::json ask(const nlohmann::json& order, Seconds patience, const Progress& progress,
                     const std::function<void(const nlohmann::json&)>& on_progress = nullptr);
  template <class Byte>
  void transfer(std::span<Byte> bytes, Seconds patience, const Progress& progress);
  [[noreturn]] void throw_its_end();
  void end();
  /// Ends it without waiting: a driver takes longer to clear up than Cancel may.
  void abandon();

  Patience patience_;
  std::unique_ptr<ConfinedProcess> process_;
  std::future<void> abandoned_;
  bool is_prepared_ = false;
  Seconds cpu_time_{};
};

}  // namespace speedlab
