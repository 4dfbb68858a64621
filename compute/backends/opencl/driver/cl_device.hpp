#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include <optional>
#include "compute/backends/opencl/driver/bindings.hpp"
#include "compute/base/time.hpp"
#include "compute/model/machine.hpp"

namespace speedlab {

// NOLINTNEXTLINE(bugprone-exception-escape): moving one of Khronos's handles may release another.
struct FoundDevice {
  cl::Device handle;
  OpenClDevice facts;
};

/// Those that can compile OpenCL C 1.2. GPUs come first, and among them those with their own
/// memory.
std::vector<FoundDevice> find_devices();

/// A program that does not compile. The message is the compiler's.
class BuildFailure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// One device with its context, which takes long to make.
class ClDevice {
 public:
  /// Throws std::runtime_error if there is no such device.
  explicit ClDevice(int index);

  [[nodiscard]] int index() const { return index_; }
  [[nodiscard]] const OpenClDevice& facts() const { return found_.facts; }
  [[nodiscard]] const cl::Device& handle() const { return found_.handle; }
  [[nodiscard]] const cl::Context& context() const { return context_; }

  /// As OpenCL C 1.2. Throws BuildFailure.
  [[nodiscard]] cl::Program build(const std::string& source, const std::string& options) const;
  /// The same, from the cache where it has been built before.
  [[nodiscard]] cl::Program build_once(const std::string& source, const std::string& options) const;

 private:
  int index_;
  FoundDevice found_;
  cl::Context context_;
};

/// How long a finished command took by the device's clock. Rusticl 22 has none.
std::optional<Duration> device_time_of(const cl::Event& event);

/// What has failed, and what to do about it.
std::string sentence_on(const cl::Error& error);

}  // namespace speedlab
