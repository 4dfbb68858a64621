#include "compute/workloads/sources.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

namespace speedlab {

std::string variant_file_name(const Variant& variant) {
  std::string level = variant.level;
  std::ranges::replace(level, '-', '_');
  return fmt::format("{}_{}.{}", level, id_of(variant.backend), row_of(variant.backend).ending);
}

std::string copy_of_plain_file(std::string_view text) {
  std::string copy(text);
  constexpr std::string_view own_line = "if (stopped(";
  for (std::size_t at = copy.find(own_line); at != std::string::npos; at = copy.find(own_line)) {
    const std::size_t begin = copy.rfind('\n', at);
    copy.erase(begin, copy.find('\n', at) - begin);
  }
  return copy;
}

std::string plain_file_to_guess(std::string_view text) {
  std::string bare;
  std::istringstream lines(copy_of_plain_file(text));
  for (std::string line; std::getline(lines, line);) {
    const bool was_blank = line.empty();
    line.erase(std::min(line.size(), line.find("//")));
    line.erase(line.find_last_not_of(' ') + 1);
    if (!line.empty() || (was_blank && !bare.empty())) bare += line + "\n";
  }
  return bare;
}

std::vector<Source> sources_of(const WorkloadCode& workload) {
  std::vector<Source> sources;
  sources.reserve(workload.code.size());
  for (const VariantCode& code : workload.code) {
    sources.push_back(
        {fmt::format("{}, {}", workload.find_level(code.level)->title, title_of(code.backend)),
         code.source->path, code.source->text, workload.find_variant(code.level, code.backend)});
  }
  for (const EmbeddedFile& file : workload.files) {
    if (!file.path.starts_with(workload.folder) && &file != workload.fill_source) continue;
    if (std::ranges::count(sources, file.path, &Source::path) > 0) continue;
    const bool is_own = file.path.starts_with(workload.folder);
    const std::size_t name = is_own ? workload.folder.size() : file.path.rfind('/') + 1;
    sources.push_back({std::string(file.path.substr(name)), file.path, file.text});
  }
  return sources;
}

std::vector<const Variant*> variants_to_show(const Workload& workload, const Plan& plan,
                                             std::size_t most) {
  std::vector<const Variant*> planned;
  for (const std::string& level : plan.levels) {
    for (const Backend backend : plan.backends) {
      const Variant* variant = workload.find_variant(level, backend);
      if (variant == nullptr) continue;
      const Variant* spoiled = workload.find_variant(variant->bug.right_level, backend);
      if (workload.find_level(level)->mistake && spoiled != nullptr) return {spoiled, variant};
      planned.push_back(variant);
    }
  }
  // The first and the last differ the most.
  if (planned.size() > most) {
    planned.erase(planned.begin() + static_cast<std::ptrdiff_t>(most) - 1, planned.end() - 1);
  }
  return planned;
}

}  // namespace speedlab
