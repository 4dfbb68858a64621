#include <nlohmann/json.hpp>

#include "compute/formats/report_fields.hpp"
#include "compute/formats/report_json.hpp"

namespace speedlab {
namespace {

using OrderedJson = nlohmann::ordered_json;

void add_measurement(OrderedJson& row, const Measurement& measurement) {
  row["run_type"] = "iteration";
  row["real_time"] = row["cpu_time"] = measurement.time.median.count();
  row["time_unit"] = "ns";
  row["lower_quartile"] = measurement.time.lower_quartile.count();
  row["upper_quartile"] = measurement.time.upper_quartile.count();
  row["mean_time"] = measurement.time.mean.count();
  if (measurement.kernel_time) row["kernel_time"] = measurement.kernel_time->count();
  if (measurement.copy_time) row["copy_time"] = measurement.copy_time->count();
  if (measurement.communication_time)
    row["communication_time"] = measurement.communication_time->count();
  row["iterations"] = measurement.iterations;
  for (const Duration sample : measurement.samples) row["samples"].push_back(sample.count());
}

OrderedJson spans_json(const std::vector<Span>& spans) {
  OrderedJson json = OrderedJson::array();
  for (const Span& span : spans) {
    json.push_back({span.lane, work_ids.at(static_cast<std::size_t>(span.work)), span.begin.count(),
                    span.end.count()});
  }
  return json;
}

OrderedJson trace_json(const Trace& trace) {
  OrderedJson json{{"lanes", trace.lanes},
                   {"length", trace.length.count()},
                   {"joined", trace.joined},
                   {"spans", spans_json(trace.spans)}};
  // They have a field of their own, since earlier versions refuse a span of an unknown kind.
  if (trace.waits) json["waits"] = spans_json(*trace.waits);
  for (const TracedMessage& message : trace.messages) {
    json["messages"].push_back(
        {message.from, message.to, message.sent.count(), message.received.count(), message.bytes});
  }
  if (trace.messages_left_out > 0) json["messages_left_out"] = trace.messages_left_out;
  return json;
}

OrderedJson excerpt_json(const Excerpt& excerpt) {
  OrderedJson json{{"name", excerpt.name},
                   {"row", excerpt.first_row},
                   {"column", excerpt.first_column},
                   {"cells", excerpt.rows}};
  if (const auto& wrong = excerpt.wrong) {
    json["wrong"] = {{"row", wrong->row}, {"column", wrong->column}, {"expected", wrong->expected}};
  }
  return json;
}

void add_opencl(OrderedJson& context, const OpenClInfo& opencl) {
  for (const OpenClDevice& device : opencl.devices) {
    context["opencl_devices"].push_back({{"name", device.name},
                                         {"driver", device.driver},
                                         {"is_gpu", device.is_gpu},
                                         {"shares_memory", device.shares_memory},
                                         {"compute_units", device.compute_units},
                                         {"largest_group", device.largest_group},
                                         {"local_memory", device.local_memory},
                                         {"memory", device.memory},
                                         {"largest_buffer", device.largest_buffer},
                                         {"cache", device.cache}});
  }
  if (!opencl.obstacle.empty()) context["opencl_obstacle"] = opencl.obstacle;
  if (!opencl.advice.empty()) context["opencl_advice"] = opencl.advice;
}

void add_mpi(OrderedJson& context, const MpiInfo& mpi) {
  if (!mpi.name.empty()) context["mpi"] = mpi.name;
  if (!mpi.obstacle.empty()) context["mpi_obstacle"] = mpi.obstacle;
  if (!mpi.advice.empty()) context["mpi_advice"] = mpi.advice;
}

/// A line for each result: indenting every sample would add a third to a large file.
void append_rows(std::string& text, const Report& report, bool passed) {
  const char* separator = "\n  ";
  for (std::size_t index = 0; index < report.results.size(); ++index) {
    const Result& result = report.results[index];
    if ((result.status() == Status::passed) != passed) continue;
    text += separator;
    text += compact_text(result_json(report.plan.workload, result, index));
    separator = ",\n  ";
  }
}

}  // namespace

OrderedJson context_json(const Report& report) {
  const Machine& machine = report.machine;
  const CpuInfo& cpu = machine.cpu;
  OrderedJson gpus = OrderedJson::array();
  for (const GpuInfo& gpu : machine.cuda.gpus) {
    gpus.push_back({{"name", gpu.name},
                    {"capability", gpu.capability},
                    {"multiprocessors", gpu.multiprocessors},
                    {"memory", gpu.memory},
                    {"cache", gpu.cache}});
  }
  OrderedJson limits;
  for (const auto& [key, member] : limit_keys) {
    const bool is_optional =
        std::string_view(key).starts_with("opencl") || std::string_view(key).starts_with("mpi");
    if (!is_optional || machine.limits.*member > 0) limits[key] = machine.limits.*member;
  }
  OrderedJson context{
      {"speedlab_format", report_format},
      {"speedlab_version", machine.version},
      {"name", report.name},
      {"date", report.date},
      {"recording", report.recording},
      {"host_name", machine.host},
      {"cpu", cpu.name},
      {"num_cpus", cpu.allowed_cores},
      {"physical_cores", cpu.physical_cores},
      {"logical_cores", cpu.logical_cores},
      {"cache_sizes", {cpu.caches.level1, cpu.caches.level2, cpu.caches.last_level}},
      {"vector_units", cpu.vector_units},
      {"memory", cpu.memory},
      {"gpu", report.gpu() != nullptr ? report.gpu()->name : ""},
      {"gpus", gpus},
      {"gpu_obstacle", machine.cuda.obstacle},
      {"cuda_runtime", machine.cuda.runtime_version},
      {"cuda_driver", machine.cuda.driver_version},
      {"limits", limits},
      {"compiler", machine.compiler},
      {"library_build_type", machine.debug_build ? "debug" : "release"}};
  if (!machine.cuda.advice.empty()) context["gpu_advice"] = machine.cuda.advice;
  add_opencl(context, machine.opencl);
  add_mpi(context, machine.mpi);
  if (cpu.fast_cores > 0) context["fast_cores"] = cpu.fast_cores;
  return context;
}

OrderedJson plan_json(const Plan& plan) {
  OrderedJson json{{"workload", plan.workload},
                   {"options", plan.options},
                   {"sizes", plan.sizes},
                   {"threads", plan.threads}};
  for (const Block& block : plan.blocks) json["blocks"].push_back(block.text());
  for (const Backend backend : plan.backends) json["backends"].push_back(id_of(backend));
  json["levels"] = plan.levels;
  json["runs"] = plan.runs ? OrderedJson(*plan.runs) : OrderedJson();
  json["time_limit"] = plan.time_limit.count();
  json["gpu"] = plan.gpu;
  if (plan.uses(Backend::opencl)) json["device"] = plan.device;
  if (plan.needs_opencl_gpu) json["needs_gpu"] = true;
  if (plan.uses(Backend::mpi)) json["ranks"] = plan.ranks;
  if (plan.shares_threads) json["shares_threads"] = true;
  json["trace"] = plan.trace;
  if (plan.image) json["image"] = picture_json(*plan.image);
  add_code_json(plan, json);
  return json;
}

OrderedJson result_json(const std::string& workload, const Result& result, std::size_t index) {
  const Job& job = result.job;
  const bool pending = result.status() == Status::pending;
  OrderedJson row{{"name", job_name(workload, job)},
                  {"index", index},
                  {"status", id_of(pending ? Status::cancelled : result.status())},
                  {"workload", workload},
                  {"backend", id_of(job.backend)},
                  {"level", job.level},
                  {"size", job.input.size}};
  if (!on_device(job.backend)) row["threads"] = result.threads;
  if (has_ranks(job.backend)) row["ranks"] = result.ranks;
  if (result.hosts > 1) row["hosts"] = result.hosts;
  if (result.block) row["block"] = result.block->text();
  row["options"] = job.all_options();
  if (!result.answer.empty()) row["answer"] = result.answer;
  if (!result.expected.empty()) row["expected"] = result.expected;
  if (!result.message.empty()) row["message"] = result.message;
  if (pending) row["message"] = "The run ended before this result was measured.";
  if (result.occupancy) row["occupancy"] = *result.occupancy;
  if (result.other_load > 0) row["other_load"] = result.other_load;
  add_code_json(result, row);
  if (result.gpu_lost) row["gpu_lost"] = true;
  if (result.measurement()) add_measurement(row, *result.measurement());
  if (result.overrun()) {
    row["elapsed_time"] = result.overrun()->elapsed.count();
    row["projected_time"] = result.overrun()->projected.count();
  }
  for (const Excerpt& excerpt : result.excerpts) row["excerpts"].push_back(excerpt_json(excerpt));
  for (const Picture& picture : result.pictures) row["pictures"].push_back(picture_json(picture));
  if (!result.row_threads.empty()) row["row_threads"] = result.row_threads;
  if (result.trace) row["trace"] = trace_json(*result.trace);
  return row;
}

std::string to_json(const Report& report) {
  std::string text = "{\n \"context\": " + compact_text(context_json(report));
  if (report.lesson_text)
    text += ",\n \"lesson\": " + compact_text(lesson_text_json(*report.lesson_text));
  text += ",\n \"workload\": " + compact_text(workload_json(report.workload));
  text += ",\n \"plan\": " + compact_text(plan_json(report.plan));
  text += ",\n \"benchmarks\": [";
  append_rows(text, report, true);
  text += "\n ],\n \"not_passed\": [";
  append_rows(text, report, false);
  text += "\n ]\n}\n";
  return text;
}

}  // namespace speedlab
