// Whatever the reader accepts must be safe to analyse, and must survive being saved again.
#include <cstdint>
#include <cstdlib>

#include "app/cli_text.hpp"
#include "compute/analysis/results_table.hpp"
#include "compute/base/errors.hpp"
#include "compute/formats/report_json.hpp"
#include "compute/session/session.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer looks this name up.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace speedlab;
  static const Session session;
  Report report;
  try {
    report = parse_report({reinterpret_cast<const char*>(data), size}, session.catalog());
  } catch (const InputError&) {
    return 0;
  }
  report_text(report);
  report_csv(report);
  report_markdown(report);
  const std::string saved = to_json(report);
  if (to_json(parse_report(saved, session.catalog())) != saved) std::abort();
  return 0;
}
