// The baseline of a marking, whose report also holds the settings that all of its marks share.
#pragma once

#include "compute/marking/marking.hpp"

namespace speedlab {

/// The plan for some files on a machine. Throws InputError, also for a sweep.
Plan marking_plan(const Marking& marking, const Catalog& catalog, const Machine& machine,
                  const std::vector<CodeFile>& code = {});

/// The lab's reference or the textbook serial code, as a file that is compiled and timed just as
/// the students' are.
CodeFile baseline_file(const Marking& marking, const Session& session);

/// A report of that file's result alone, which stands there as the textbook serial variant's.
Report baseline_report(Report begun, Result result, const Catalog& catalog);

/// Whether times under these two plans can stand in one list.
bool have_same_settings(Plan one, Plan other);

/// Whether two results of one file show that its compiler or Speedlab's flags have changed.
bool builds_differ(const Result& one, const Result& other);

/// Throws RemoteError if the baseline is from other hardware.
void require_same_hardware(const Report& baseline, const Report& now);

/// A report for one student. It holds nothing of the lab's code.
Report student_report(Report baseline, const std::string& student, std::vector<CodeFile> files,
                      const std::vector<Result>& results);

}  // namespace speedlab
