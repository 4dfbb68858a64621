// What the window and handouts say of a lab's task and points.
#pragma once

#include <QString>

#include <optional>

#include "compute/model/report.hpp"
#include "compute/model/score.hpp"

namespace speedlab {

/// The task, or else the description, and then the function to write and the lab's rules.
QString task_markdown(const Lab& lab, const Workload& workload);

/// "OpenMP and CUDA".
QString backends_in_words(const std::vector<Backend>& backends);

/// Of a file's finished results in a run of a lab with cases: the worst in its answers, and among
/// equals the fastest.
std::optional<Score> score_of_file(const Report& report, const CodeFile& file);

/// Whether the lab has points for speed, and nothing was timed against its reference.
bool leaves_speed_open(const Score& score);

/// "2 of 3". Points for speed that are left open count on neither side.
QString case_points(const Score& score, const CaseScore& one);

/// "4 of 6 points", likewise.
QString points_in_all(const Score& score);

}  // namespace speedlab
