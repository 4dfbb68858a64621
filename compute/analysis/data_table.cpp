// The results as data for a spreadsheet.
#include <fmt/format.h>

#include "compute/analysis/device.hpp"
#include "compute/analysis/labels.hpp"
#include "compute/analysis/results_table.hpp"
#include "compute/analysis/speedup.hpp"

namespace speedlab {
namespace {

std::string plain_number(double value) { return fmt::format("{:.9g}", value); }

std::string plain_milliseconds(std::optional<Duration> time) {
  return time ? plain_number(std::chrono::duration<double, std::milli>(*time).count()) : "";
}

CellText same_in_each_row(std::string text) {
  return [text = std::move(text)](const Result&) { return text; };
}

CellText statistic_cell(Duration Statistics::* statistic) {
  return [statistic](const Result& result) {
    return result.measurement() ? plain_milliseconds(result.measurement()->time.*statistic) : "";
  };
}

CellText part_cell(std::optional<Duration> Measurement::* part) {
  return [part](const Result& result) {
    return result.measurement() ? plain_milliseconds((*result.measurement()).*part) : "";
  };
}

CellText rank_cell(int Result::* count) {
  return [count](const Result& result) {
    return has_ranks(result.job.backend) ? std::to_string(result.*count) : "";
  };
}

std::string speedup_number(const Baselines& baselines, const Result& result) {
  if (const auto speedup = baselines.speedup(result)) return plain_number(speedup->ratio);
  return result.measurement() && baselines.of(result) == &result ? "1" : "";
}

std::string speedup_caveat(const Baselines& baselines, const Result& result) {
  const auto speedup = baselines.speedup(result);
  if (speedup && speedup->at_least) return "at least";
  return speedup && !speedup->clear ? "within noise" : "";
}

}  // namespace

Table data_table(const Report& report) {
  const Workload& workload = report.workload;
  const Baselines baselines(report, Baselines::Kind::by_level);
  std::vector<ResultColumn> columns;
  const auto text = [&](const std::string& title, CellText cell) {
    columns.push_back({{title, Align::left}, std::move(cell)});
  };
  const auto number = [&](const std::string& title, CellText cell) {
    columns.push_back({{title, Align::right}, std::move(cell)});
  };

  text("Run", same_in_each_row(report.name));
  text("Workload", same_in_each_row(workload.id));
  number("Size", [](const Result& result) { return std::to_string(result.job.input.size); });
  for (const OptionSpec& option : workload.options) {
    text(option.title, [&](const Result& result) { return result.job.all_options()[option.id]; });
  }
  text("Level", [](const Result& result) { return result.job.level; });
  text("Back end", [](const Result& result) { return std::string(id_of(result.job.backend)); });
  number("Threads", [](const Result& result) {
    return on_device(result.job.backend) ? "" : std::to_string(result.threads);
  });
  text("Block", [](const Result& result) { return result.block ? result.block->text() : ""; });
  text("Status", [](const Result& result) { return std::string(id_of(result.status())); });
  number("Median (ms)", statistic_cell(&Statistics::median));
  number("Lower quartile (ms)", statistic_cell(&Statistics::lower_quartile));
  number("Upper quartile (ms)", statistic_cell(&Statistics::upper_quartile));
  number("Mean (ms)", statistic_cell(&Statistics::mean));
  number("Kernel (ms)", part_cell(&Measurement::kernel_time));
  number("Copies (ms)", part_cell(&Measurement::copy_time));
  number("Samples", [](const Result& result) {
    return result.measurement() ? std::to_string(result.measurement()->samples.size()) : "";
  });
  number("Speed-up", [&](const Result& result) { return speedup_number(baselines, result); });
  text("Speed-up is", [&](const Result& result) { return speedup_caveat(baselines, result); });
  number("Occupancy (%)", [](const Result& result) {
    return result.occupancy ? plain_number(100 * *result.occupancy) : "";
  });
  number("Stopped after (ms)", [](const Result& result) {
    return result.overrun() ? plain_milliseconds(result.overrun()->elapsed) : "";
  });
  number("Projected (ms)", [](const Result& result) {
    const bool known = result.overrun() && result.overrun()->is_projected();
    return known ? plain_milliseconds(result.overrun()->projected) : "";
  });
  number("Answer", [](const Result& result) { return result.answer; });
  text("Note", [](const Result& result) { return result.message; });
  text("CPU", same_in_each_row(cpu_label(report.machine.cpu)));
  text("GPU", same_in_each_row(gpu_name_of(report)));
  text("Date", same_in_each_row(report.date));
  text("Source", same_in_each_row(report.recording ? "recording" : "run"));
  text("Host", same_in_each_row(report.machine.host));
  if (report.plan.uses(Backend::opencl)) {
    text("OpenCL device",
         same_in_each_row(device_of(report, Backend::opencl).value_or(Device{}).name));
  }
  if (report.plan.uses(Backend::mpi)) {
    number("Ranks", rank_cell(&Result::ranks));
    number("Hosts", rank_cell(&Result::hosts));
    number("Communication (ms)", part_cell(&Measurement::communication_time));
    text("MPI", same_in_each_row(report.machine.mpi.name));
  }
  if (report.plan.runs_code()) {
    text("Code", [](const Result& result) { return result.job.code; });
    number("Attempt", [](const Result& result) {
      return result.job.attempt > 0 ? std::to_string(result.job.attempt) : "";
    });
    text("Compiled by", [](const Result& result) { return result.build; });
    text("Not checked for", unchecked_list);
  }
  return tabulate(report, columns);
}

std::string report_csv(const Report& report) { return to_csv(data_table(report)); }

}  // namespace speedlab
