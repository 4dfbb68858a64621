#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

#include "compute/model/report.hpp"

namespace speedlab {

/// Raised only by a change that older readers would misread. docs/report-format.md has the format.
inline constexpr int report_format = 1;

/// Readers refuse a larger file.
inline constexpr std::size_t most_report_bytes = std::size_t{64} << 20;

/// A result that is still `pending` is written as cancelled.
std::string to_json(const Report& report);

/// Throws InputError, naming the cause and the field. What it returns is safe to analyse and draw:
/// there are results, all of variants that its workload has; those that passed, and no others, have
/// a measurement, with samples and positive times; and the plan's lists cover them all. `catalog`
/// serves only reports of version 1.0, which do not describe their workload.
Report parse_report(std::string_view json, const Catalog& catalog);

/// The same, and its errors name the file too.
Report load_report(const std::filesystem::path& path, const Catalog& catalog);

}  // namespace speedlab
