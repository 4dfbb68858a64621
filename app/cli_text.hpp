// What speedlab-cli prints for people to read.
#pragma once

#include <string>

#include "compute/model/report.hpp"

namespace speedlab {

std::string catalog_text(const Catalog& catalog);
std::string lessons_text(const Catalog& catalog, const CpuInfo& cpu);
std::string machine_text(const Machine& machine);
std::string report_text(const Report& report);

}  // namespace speedlab
