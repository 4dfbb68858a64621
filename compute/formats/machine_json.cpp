#include "compute/formats/machine_json.hpp"

#include "compute/formats/report_fields.hpp"

namespace speedlab {

std::string far_machine_text(const Machine& machine) {
  return compact_text({{"free_memory", machine.far_memory.value_or(0)},
                       {"context", context_json({"", machine, {}, {}})}});
}

Machine parse_far_machine(std::string_view text, const std::string& name) {
  const nlohmann::json json = parse_json(text);
  const JsonField root(json);
  Machine machine = machine_from_json(root["context"], 0);
  machine.host = name;
  machine.far_memory = root["free_memory"].integer<Index>(0, Index{1} << 52);
  return machine;
}

}  // namespace speedlab
