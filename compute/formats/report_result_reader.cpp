#include <fmt/format.h>

#include <algorithm>

#include "compute/base/quantities.hpp"
#include "compute/formats/report_fields.hpp"
#include "compute/formats/typed_number.hpp"
#include "compute/formats/typed_text.hpp"
#include "compute/model/statistics.hpp"

namespace speedlab {
namespace {

// In nanoseconds: from a picosecond to 30 years. Only a projection may be longer.
constexpr double shortest_stored_time = 1e-3;
constexpr double longest_stored_time = 1e18;
constexpr double longest_projection = 1e27;

Duration time_from_json(const JsonField& json, double least = shortest_stored_time,
                        double most = longest_stored_time) {
  return Duration(json.number(least, most));
}

/// What follows "/threads:" or "/block:" in a result's name, which alone says what was asked for.
std::optional<std::string> asked_in(const std::string& name, std::string_view key) {
  const std::size_t found = name.find(key);
  if (found == std::string::npos) return std::nullopt;
  const std::size_t begin = found + key.size();
  return name.substr(begin, name.find('/', begin) - begin);
}

std::optional<int> count_asked_in(const JsonField& name, std::string_view noun, int most) {
  const auto asked = asked_in(name.text(), fmt::format("/{}:", noun));
  if (!asked) return std::nullopt;
  const Reading count = read_integer(*asked);
  if (!count || count.value < 1 || count.value > most)
    name.refuse(fmt::format("must ask for 1 to {} {}", group_digits(most), noun));
  return static_cast<int>(count.value);
}

void read_job_options(const JsonField& json, const Workload& workload, const Plan& plan, Job& job) {
  for (const OptionSpec& option : workload.options) {
    const JsonField value = json[option.id];
    if (option.owner) {
      if (value && option.owner == std::pair(job.level, job.backend)) {
        job.own_options[option.id] = option_from_json(value, option);
      }
    } else if (value) {
      job.input.options[option.id] = option_from_json(value, option);
    } else {
      const auto planned = plan.options.find(option.id);
      const bool in_plan = planned != plan.options.end();
      if (in_plan && planned->second.size() > 1) value.refuse("is missing");
      job.input.options[option.id] = in_plan ? planned->second.front() : option.initial;
    }
  }
}

void read_job(const JsonField& row, const Workload& workload, const Plan& plan, Result& result) {
  Job& job = result.job;
  if (const JsonField own = row["workload"]; own && own.text() != workload.id) {
    own.refuse("is not the plan's workload");
  }
  job.backend = backend_from_json(row["backend"]);
  job.level = level_from_json(row["level"], workload);
  const Variant* variant = workload.find_variant(job.level, job.backend);
  if (variant == nullptr) row["level"].refuse("does not exist on that back end");
  job.input.size = row["size"].integer<Index>(1, workload.size.largest);
  read_job_options(row["options"], workload, plan, job);

  const JsonField name = row["name"];
  if (is_threaded(job.backend)) {
    job.threads = count_asked_in(name, "threads", Plan::most_threads);
    result.threads = job.threads ? *job.threads : row["threads"].integer(1, Plan::most_threads);
    job.threads = result.threads;
  } else if (has_ranks(job.backend)) {
    result.ranks = row["ranks"].integer(1, Plan::most_ranks);
    row["hosts"].read(result.hosts, 1, result.ranks);
    job.ranks = count_asked_in(name, "ranks", Plan::most_ranks).value_or(result.ranks);
    job.threads = count_asked_in(name, "threads", Plan::most_threads);
  } else if (axis_of(job.backend) == Axis::block) {
    if (const JsonField ran = row["block"]) result.block = block_from_json(ran, ran.text());
    if (const auto asked = asked_in(name.text(), "/block:")) {
      job.block = block_from_json(name, *asked);
    } else if (variant->block_choice == BlockChoice::user) {
      job.block = result.block.value_or(Block{});
    }
  }
  row["threads"].read(result.threads, 1, Plan::most_threads);
}

Statistics statistics_from_json(const JsonField& row, const std::vector<Duration>& samples) {
  const Duration median = time_from_json(row["real_time"]);
  const JsonField lower = row["lower_quartile"];
  const JsonField upper = row["upper_quartile"];
  const JsonField mean = row["mean_time"];
  const Statistics own = lower && upper && mean ? Statistics{} : summarize(samples);
  return {median,
          lower ? time_from_json(lower, shortest_stored_time, median.count())
                : std::min(own.lower_quartile, median),
          upper ? time_from_json(upper, median.count()) : std::max(own.upper_quartile, median),
          mean ? time_from_json(mean) : own.mean};
}

Measurement measurement_from_json(const JsonField& row) {
  constexpr std::size_t most_samples = 1'000'000;
  if (const JsonField unit = row["time_unit"]; unit && unit.text() != "ns") {
    unit.refuse("must be ns");
  }
  Measurement measurement;
  const JsonField samples = row["samples"];
  measurement.samples.reserve(samples.count(most_samples));
  samples.each(most_samples, [&](const JsonField& sample) {
    measurement.samples.push_back(time_from_json(sample));
  });
  if (measurement.samples.empty()) samples.refuse("must hold at least one time");
  measurement.iterations = std::ssize(measurement.samples);
  row["iterations"].read(measurement.iterations, 1, Index{1} << 52);
  measurement.time = statistics_from_json(row, measurement.samples);

  // The GPU has a clock of its own, by which a part can take a little longer than the whole.
  const double longest_part = 2 * measurement.time.median.count();
  if (const JsonField kernel = row["kernel_time"]) {
    // Kernels too short for that clock have no time that a ratio or a log axis could use.
    const Duration time = time_from_json(kernel, 0, longest_part);
    if (time.count() >= shortest_stored_time) measurement.kernel_time = time;
  }
  if (const JsonField copies = row["copy_time"]) {
    measurement.copy_time = time_from_json(copies, 0, longest_part);
  }
  if (const JsonField calls = row["communication_time"]) {
    measurement.communication_time =
        std::min(measurement.time.median, time_from_json(calls, 0, longest_part));
  }
  return measurement;
}

Overrun overrun_from_json(const JsonField& row) {
  const Duration elapsed = time_from_json(row["elapsed_time"]);
  return {elapsed, std::max(elapsed, time_from_json(row["projected_time"], 0, longest_projection))};
}

Span span_from_json(const JsonField& json, const Trace& trace, bool is_wait) {
  if (json.count(4) < 4) json.refuse("must hold a lane, a kind of work, a begin and an end");
  const auto* work = std::ranges::find(work_ids, json.item(1).text());
  const auto kind = static_cast<Work>(work - work_ids.begin());
  const bool names_a_wait = kind == Work::lock || kind == Work::barrier;
  if (work == work_ids.end() || names_a_wait != is_wait)
    json.item(1).refuse(is_wait ? "is no kind of wait" : "is no kind of work");
  const Duration begin = time_from_json(json.item(2), -longest_stored_time);
  const Duration end = time_from_json(json.item(3), begin.count());
  // Spans and the length can come from different clocks, and so overhang a little.
  return {json.item(0).integer(0, trace.lanes - 1), kind, std::clamp(begin, {}, trace.length),
          std::clamp(end, {}, trace.length)};
}

TracedMessage message_from_json(const JsonField& json, const Trace& trace) {
  if (json.count(5) < 5) json.refuse("must hold two ranks, two times and its bytes");
  // The clocks of two hosts differ a little, so a message may seem to arrive before it was sent.
  const auto moment = [&](std::size_t place) {
    return std::clamp(time_from_json(json.item(place), -longest_stored_time), {}, trace.length);
  };
  return {json.item(0).integer(0, trace.lanes - 1), json.item(1).integer(0, trace.lanes - 1),
          moment(2), moment(3), json.item(4).integer<Index>(0, Index{1} << 50)};
}

Trace trace_from_json(const JsonField& json, Backend backend) {
  constexpr int gpu_lanes = 3;
  Trace trace;
  trace.lanes =
      on_device(backend)
          ? json["lanes"].integer(gpu_lanes, gpu_lanes)
          : json["lanes"].integer(1, has_ranks(backend) ? Plan::most_ranks : Plan::most_threads);
  trace.length = time_from_json(json["length"]);
  json["spans"].each(Trace::most_spans, [&](const JsonField& span) {
    trace.spans.push_back(span_from_json(span, trace, false));
  });
  if (json["waits"] && !on_device(backend)) {
    std::vector<Span>& waits = trace.waits.emplace();
    json["waits"].each(2 * Trace::most_spans, [&](const JsonField& span) {
      waits.push_back(span_from_json(span, trace, true));
    });
  }
  json["messages"].each(Trace::most_messages, [&](const JsonField& message) {
    trace.messages.push_back(message_from_json(message, trace));
  });
  json["messages_left_out"].read(trace.messages_left_out, 0, Index{1} << 52);
  // A stored file may not say. Joining leaves hundreds of spans.
  trace.joined =
      json["joined"] ? json["joined"].flag() : trace.spans.size() >= Trace::most_spans / 4;
  return trace;
}

Excerpt excerpt_from_json(const JsonField& json, Index size) {
  constexpr Index widest = Index{1} << 52;
  Excerpt excerpt{json["name"].text(20)};
  json["row"].read(excerpt.first_row, 0, size - 1);
  json["column"].read(excerpt.first_column, 0, size - 1);
  const JsonField cells = json["cells"];
  cells.each(Excerpt::most_rows, [&](const JsonField& row) {
    std::vector<Index>& values = excerpt.rows.emplace_back();
    row.each(Excerpt::most_rows,
             [&](const JsonField& cell) { values.push_back(cell.integer(-widest, widest)); });
    if (values.size() != cells.count(Excerpt::most_rows)) cells.refuse("must be square");
  });
  if (excerpt.rows.empty()) cells.refuse("is missing");
  if (const JsonField wrong = json["wrong"]) {
    const Index last = std::ssize(excerpt.rows) - 1;
    excerpt.wrong = {wrong["row"].integer(excerpt.first_row, excerpt.first_row + last),
                     wrong["column"].integer(excerpt.first_column, excerpt.first_column + last),
                     wrong["expected"].integer(-widest, widest)};
  }
  return excerpt;
}

void read_outcome(const JsonField& row, const Level& level, Result& result) {
  row["message"].read(result.message, longest_stored_message);
  const std::string id = row["status"].text();
  const auto* known = std::ranges::find(status_ids, id);
  if (known == status_ids.end()) {
    result.end_as(Status::failed);
    result.message = fmt::format("Its status {} is unknown, and counts as not passed.{}{}",
                                 in_quotes(id), result.message.empty() ? "" : " ", result.message);
    return;
  }
  const auto status = static_cast<Status>(known - status_ids.begin());
  if (status != Status::passed && status != Status::stopped) {
    result.end_as(status == Status::pending ? Status::cancelled : status);
  } else if (level.mistake) {
    row["status"].refuse("gives a time to a mistake");
  } else if (status == Status::stopped) {
    result.stop(overrun_from_json(row));
  } else {
    result.pass(measurement_from_json(row));
    if (const JsonField trace = row["trace"])
      result.trace = trace_from_json(trace, result.job.backend);
  }
}

}  // namespace

Result result_from_json(const JsonField& row, const Workload& workload, const Plan& plan) {
  Result result;
  read_job(row, workload, plan, result);
  read_outcome(row, *workload.find_level(result.job.level), result);
  read_code_fields(row, result);
  row["answer"].read(result.answer);
  row["expected"].read(result.expected);
  if (const JsonField occupancy = row["occupancy"]) result.occupancy = occupancy.number(0, 1);
  if (const JsonField load = row["other_load"]) {
    result.other_load = load.number(0, most_stored_cores);
  }
  if (const JsonField lost = row["gpu_lost"]) result.gpu_lost = lost.flag();
  row["excerpts"].each(4, [&](const JsonField& excerpt) {
    result.excerpts.push_back(excerpt_from_json(excerpt, result.job.input.size));
  });
  row["pictures"].each(
      4, [&](const JsonField& picture) { result.pictures.push_back(picture_from_json(picture)); });
  row["row_threads"].each(Picture::largest_side, [&](const JsonField& thread) {
    result.row_threads.push_back(thread.integer(0, result.workers() - 1));
  });
  return result;
}

}  // namespace speedlab
