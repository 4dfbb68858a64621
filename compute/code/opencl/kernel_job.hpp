// What Speedlab and speedlab-opencl tell each other about a user's kernel, as JSON files.
#pragma once

#include <map>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

namespace speedlab {

/// The first arguments of speedlab-opencl. The second is the file with the KernelJob.
inline constexpr const char* describe_kernel_flag = "--describe-kernel";
inline constexpr const char* serve_kernel_flag = "--serve-kernel";

/// Where the first of those leaves its KernelFacts.
inline constexpr const char* kernel_facts_name = "facts.json";

/// Which of `solve`'s values say how many work-items there are, by position. −1 is none.
struct KernelGrid {
  int across = -1;  ///< Along dimension 0.
  int less = -1;    ///< Taken from `across`: the first number of a range.
  int down = -1;    ///< Along dimension 1.
  /// The output has the input's rows as its columns. Then each side is the longer of the two, so
  /// that a kernel may count its items by either matrix.
  bool is_turned = false;
};

struct KernelParameter {
  bool is_buffer = false;
  bool is_floating = false;
  int bytes = 0;
};

/// All that it takes to build and launch a user's `solve`.
struct KernelJob {
  std::map<std::string, std::string> files;  ///< By path.
  std::string first_file;
  std::string options;
  int device = 0;
  std::string device_name;  ///< Empty under Oclgrind, which offers only itself.
  std::vector<KernelParameter> parameters;
  KernelGrid grid;
};

/// One parameter as the kernel declares it.
struct KernelArgument {
  enum class Space { value, global, local };

  Space space = Space::value;
  std::string type;  ///< "uint*" or "float", or the name of a typedef.
  std::string name;
};

/// What the device's compiler made of a file.
struct KernelFacts {
  std::string trouble;  ///< The driver's, where the file is not to blame.
  std::string log;
  bool is_built = false;
  bool has_double = false;  ///< The device has.
  bool has_solve = false;
  std::vector<KernelArgument> parameters;
};

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(KernelGrid, across, less, down, is_turned)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(KernelParameter, is_buffer, is_floating, bytes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(KernelJob, files, first_file, options, device, device_name,
                                   parameters, grid)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(KernelArgument, space, type, name)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(KernelFacts, trouble, log, is_built, has_double, has_solve,
                                   parameters)

/// A compiler's log may quote bytes that are not UTF-8.
inline std::string kernel_json_text(const nlohmann::json& json) {
  return json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace speedlab
