#include "app/output_flags.hpp"

#include <iostream>

#include "app/cli_text.hpp"
#include "compute/analysis/data_sheet.hpp"
#include "compute/analysis/results_table.hpp"
#include "compute/base/errors.hpp"
#include "compute/formats/report_json.hpp"
#include "compute/platform/interrupt.hpp"
#include "compute/platform/system.hpp"

namespace speedlab {

void print(const std::string& text) {
  if (!(std::cout << text << std::flush)) {
    throw std::runtime_error("Cannot write to standard output.");
  }
}

OutputFlags::OutputFlags()
    : outputs_{{
          {"--json", "Writes the report; - is standard output", to_json, ""},
          {"--csv", "Writes the results for a spreadsheet", report_csv, ""},
          {"--markdown", "Writes the table as Markdown", report_markdown, ""},
          {"--latex", "Writes the table as a LaTeX document", report_latex, ""},
      }} {}

void OutputFlags::add_to(CLI::App& command) {
  for (Output& output : outputs_) {
    command.add_option(output.flag, output.file, output.help)->type_name("FILE");
  }
  command.add_flag("--print", print_data_, "Also prints A, B and C; their corner for large N");
}

void OutputFlags::require_usable_files() const {
  for (const Output& output : outputs_) {
    if (print_data_ && output.file == "-") {
      throw InputError(std::string("--print and ") + output.flag +
                       " - cannot both have standard output.");
    }
    const auto collides = [&](const Output& other) {
      if (output.file == "-" || other.file == "-") return output.file == other.file;
      return output.file == other.file || overwrite_each_other(output.file, other.file);
    };
    if (output.file.empty() || std::ranges::count_if(outputs_, collides) == 1) continue;
    throw InputError("Only one of --json, --csv, --markdown and --latex can write to " +
                     (output.file == "-" ? "standard output" : output.file) + ".");
  }
  for (const Output& output : outputs_) {
    if (!output.file.empty() && output.file != "-") require_writable(output.file);
  }
}

bool OutputFlags::write(const Report& report) const {
  bool all_written = true;
  const auto attempt = [&](const auto& write_one) {
    try {
      write_one();
    } catch (const std::runtime_error& error) {
      std::cerr << "speedlab-cli: " << error.what() << '\n';
      all_written = false;
    }
  };
  std::optional<std::string> printed;
  for (const Output& output : outputs_) {
    if (output.file == "-" || is_standard_output(output.file)) {
      printed = printed.value_or("") + output.text(report);
    } else if (!output.file.empty()) {
      const ClosedPipeGuard others_still_count;
      attempt([&] { write_file(output.file, output.text(report)); });
    }
  }
  attempt([&] {
    print(printed ? *printed : report_text(report));
    if (print_data_) print(data_text(report));
  });
  return all_written;
}

}  // namespace speedlab
