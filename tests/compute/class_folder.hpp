#pragma once

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "compute/marking/own_work.hpp"
#include "tests/support/temp_folder.hpp"

namespace speedlab::testing {

class ClassFolder : public ::testing::Test {
 protected:
  void hand_in(const std::vector<std::string>& names) const {
    for (const std::string& name : names) folder.write(name, "void solve() {}");
  }

  /// "student (id, late): files" for each.
  [[nodiscard]] std::vector<std::string> rows(const Layout& layout = {}) const {
    std::vector<std::string> found;
    for (const Submission& one : find_submissions(place, layout)) {
      found.push_back(fmt::format("{} ({}{}):", one.student, one.id, one.is_late ? ", late" : ""));
      const Submission whole = one.unfolded();
      for (const auto& [name, path] : whole.files) found.back() += " " + name;
    }
    return found;
  }

  /// For each student the files that run and the remark, or why nothing runs.
  [[nodiscard]] std::vector<std::string> work(const HandedOut& handed_out = {}) const {
    std::vector<std::string> found;
    for (const Submission& one : find_submissions(place)) {
      try {
        const OwnWork own = own_work_in(one, handed_out);
        found.emplace_back();
        for (const CodeFile& file : own.files) found.back() += file.name + ";";
        found.back() += own.remark;
      } catch (const InputError& error) {
        found.emplace_back(error.what());
      }
    }
    return found;
  }

  TempFolder folder;
  std::filesystem::path place = folder.path();  ///< What is marked.
};

}  // namespace speedlab::testing
