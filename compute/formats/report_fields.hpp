// The parts of reports, which lessons and remote runs share. Each reader refuses values that no run
// could have given.
#pragma once

#include <array>
#include <string>
#include <utility>
#include <vector>

#include "compute/formats/json_field.hpp"
#include "compute/model/report.hpp"

namespace speedlab {

/// The keys of `context.limits`, for the writer too.
inline constexpr std::array<std::pair<const char*, double Limits::*>, 12> limit_keys{{
    {"core_bandwidth", &Limits::core_bandwidth},
    {"cpu_bandwidth", &Limits::cpu_bandwidth},
    {"core_operations", &Limits::core_operations},
    {"cpu_operations", &Limits::cpu_operations},
    {"gpu_bandwidth", &Limits::gpu_bandwidth},
    {"gpu_operations", &Limits::gpu_operations},
    {"bus_bandwidth", &Limits::bus_bandwidth},
    {"opencl_bandwidth", &Limits::opencl_bandwidth},
    {"opencl_operations", &Limits::opencl_operations},
    {"opencl_bus_bandwidth", &Limits::opencl_bus_bandwidth},
    {"mpi_latency", &Limits::mpi_latency},
    {"mpi_bandwidth", &Limits::mpi_bandwidth},
}};

inline constexpr int most_stored_cores = 65'536;
inline constexpr int longest_stored_message = 2000;

/// `gpu` is the plan's.
Machine machine_from_json(const JsonField& context, int gpu);

Workload workload_from_json(const JsonField& json);
Plan plan_from_json(const JsonField& json, const Workload& workload);

Result result_from_json(const JsonField& row, const Workload& workload, const Plan& plan);

/// A plan that is to be run: it takes what people type, and passes the same checks as the form.
Plan typed_plan_from_json(const JsonField& json, const Catalog& catalog, const CpuInfo& cpu);
LessonText lesson_text_from_json(const JsonField& json);

nlohmann::ordered_json context_json(const Report& report);
nlohmann::ordered_json workload_json(const Workload& workload);
nlohmann::ordered_json plan_json(const Plan& plan);
nlohmann::ordered_json lesson_text_json(const LessonText& lesson_text);
nlohmann::ordered_json result_json(const std::string& workload, const Result& result,
                                   std::size_t index);

// Other people's code. The readers take the plan, or the result, that holds it.
void add_code_json(const Plan& plan, nlohmann::ordered_json& json);
/// What a far machine needs of a lab beyond that. Throws InputError if it is too much.
void add_lab_data_json(const Plan& plan, nlohmann::ordered_json& json);
void add_code_json(const Result& result, nlohmann::ordered_json& row);
std::vector<CodeFile> code_from_json(const JsonField& plan);
std::optional<Lab> lab_from_json(const JsonField& plan);
void read_code_fields(const JsonField& row, Result& result);

nlohmann::ordered_json picture_json(const Picture& picture);
Picture picture_from_json(const JsonField& json);
std::optional<Picture> image_from_json(const JsonField& plan);

nlohmann::ordered_json collision_json(const Collision& collision);
Collision collision_from_json(const JsonField& json);

/// On one line.
inline std::string compact_text(const nlohmann::ordered_json& json) {
  return json.dump(-1, ' ', false, nlohmann::ordered_json::error_handler_t::replace);
}

/// The results say what ran, so the plan's lists gain what they lack of them, and lose repeats.
void cover_results(Report& report);

// Values that stand both in the plan and in results.
Backend backend_from_json(const JsonField& json);
std::string level_from_json(const JsonField& json, const Workload& workload);
std::string option_from_json(const JsonField& json, const OptionSpec& option);

/// `text` is all of `json`, or a part of it.
Block block_from_json(const JsonField& json, const std::string& text);

}  // namespace speedlab
