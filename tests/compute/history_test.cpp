#include "compute/session/history.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <thread>

#include "compute/base/errors.hpp"
#include "tests/support/made_up_report.hpp"
#include "tests/support/temp_folder.hpp"

namespace speedlab::testing {
namespace {

Report run_named(const std::string& name) {
  Report report = MadeUpReport().passed(Backend::serial, 1).report();
  report.name = name;
  return report;
}

TEST(History, KeepsReplacesAndRemovesRuns) {
  const TempFolder folder;
  const History history(folder.path() / "not" / "there", catalog());
  EXPECT_TRUE(history.ids().empty());
  const std::string older = History::new_id();
  const std::string newer = History::new_id();
  history.save(newer, run_named("second"));
  history.save(older, run_named("first"));
  history.save(older, run_named("renamed"));
  EXPECT_EQ(history.ids(), (std::vector{newer, older}));
  EXPECT_EQ(history.load(older).name, "renamed");
  history.remove(newer);
  history.remove(newer);
  EXPECT_EQ(history.ids(), std::vector{older});
}

TEST(History, LosesNothingToASecondWriter) {
  const TempFolder folder;
  const auto save_some = [&] {
    const History history(folder.path(), catalog());
    for (int run = 0; run < 10; ++run) history.save(History::new_id(), run_named(""));
  };
  {
    const std::jthread other(save_some);
    save_some();
  }
  EXPECT_EQ(History(folder.path(), catalog()).ids().size(), 20U);
}

TEST(HistoryEdges, IdsSortByTimeWithinASecondAndHaveARandomEnd) {
  std::vector<std::string> ids(20);
  std::ranges::generate(ids, History::new_id);
  EXPECT_TRUE(std::ranges::is_sorted(ids));
  EXPECT_NE(ids[0].substr(ids[0].rfind('-')), ids[1].substr(ids[1].rfind('-')));
}

TEST(HistoryEdges, SaysWhatItCannotDo) {
  const TempFolder folder;
  folder.write("stays.json/inside", "");
  const History history(folder.path(), catalog());
  EXPECT_THROW(history.remove("stays"), std::runtime_error);
  EXPECT_THROW(history.save("", run_named("")), InputError);
}

TEST(History, ListsNoDraftsAndReadsNoFile) {
  const TempFolder folder;
  for (const char* name : {".speedlab-0.part", ".#a.json", "notes.txt", "b.json/c", "torn.json"}) {
    folder.write(name, "{");
  }
  const History history(folder.path(), catalog());
  EXPECT_EQ(history.ids(), std::vector<std::string>{"torn"});
  EXPECT_THROW(static_cast<void>(history.load("torn")), InputError);
  EXPECT_THROW(history.remove("b.json/c"), InputError);
}

}  // namespace
}  // namespace speedlab::testing
