#include <QLineEdit>
#include <QListWidget>
#include <QTreeWidget>

#include "tests/ui/legible.hpp"
#include "tests/ui/own_code_fixture.hpp"
#include "ui/charts/warp_plot.hpp"

namespace speedlab {
namespace {

class DebugTab : public OwnCodeTest {
 protected:
  [[nodiscard]] ChartView& arrays() const {
    return dynamic_cast<ChartView&>(find<QWidget>("arrays-chart"));
  }

  void turn_to_debug() const {
    find<QTabWidget>("file-results").setCurrentWidget(&find<QWidget>("debug-panel"));
  }

  [[nodiscard]] bool comes_to_show(const QString& words) const {
    return QTest::qWaitFor([&] { return arrays().accessibleDescription().contains(words); },
                           120'000);
  }
};

constexpr const char* skewed_sum = R"(#include <cstdio>
__global__ void add(const int* a, const int* b, int* c, int count) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i == 0) printf("%d cells\n", count);
  if (i >= count) return;
  const int left = a[i];
  c[i] = left + b[i] + (i == 3);
}
void solve(const int* a, const int* b, int* c, int rows, int n) {
  add<<<(rows * n + 63) / 64, 64>>>(a, b, c, rows * n);
}
)";

TEST_F(DebugTab, ShowsTheFailingCallAndRunsOneSizeWithoutChangingTheVerdict) {
  window->resize(1024, 700);
  window->code().open(write("skew.cu", skewed_sum));
  find<QAction>("check-code").trigger();
  auto& entries = find<QListWidget>("check-entries-skew.cu");
  ASSERT_TRUE(QTest::qWaitFor([&] { return entries.count() > 0; }, 120'000));
  EXPECT_TRUE(find<QWidget>("check skew.cu-chart").accessibleDescription().contains("c, wanted"));
  const std::string verdict = judgement("skew.cu");

  turn_to_debug();
  ASSERT_TRUE(comes_to_show("1 of the 4 cells of c is wrong"));
  EXPECT_EQ(find<QLineEdit>("debug-size").text(), "2");
  find<QLineEdit>("debug-size").selectAll();
  QTest::keyClicks(&find<QLineEdit>("debug-size"), "9x40");
  QTest::keyClick(&find<QLineEdit>("debug-size"), Qt::Key_Return);
  ASSERT_TRUE(comes_to_show("part of 9 × 40"));
  expect_legible(arrays().chart(), {1024, 768}, 12);
  EXPECT_EQ(find<QPlainTextEdit>("debug-prints").toPlainText(),
            "size 40 (rows = 9, n = 40), where it failed\n| 360 cells\n");
  EXPECT_EQ(judgement("skew.cu"), verdict);

  auto& steps = find<QTreeWidget>("debug-steps");
  ASSERT_EQ(steps.topLevelItemCount(), 3);
  EXPECT_EQ(steps.topLevelItem(2)->text(2), "c[0][3]");
  steps.setCurrentItem(steps.topLevelItem(0));
  int line = 0;
  int column = 0;
  editor("skew.cu").getCursorPosition(&line, &column);
  EXPECT_EQ(line, 5);
}

TEST_F(DebugTab, ARacesPictureNamesItsThreadsAsTheTextDoes) {
  Collision race{"tile[1][0]",
                 {"thread (1, 0) of block 0", "reads", 5},
                 {"thread (0, 1) of block 0", "writes", 4, 0},
                 {"tile", true, true, 4, "0", 32, std::vector<std::optional<Index>>(32, 128)}};
  race.warp.block_size = {32, 32};
  ChartView view("Race");
  view.resize(900, 400);
  view.show();
  view.show_chart(plot_collision(race, "flip.cu"));
  EXPECT_TRUE(view.accessibleDescription().contains("threads (0, 1) to (31, 1) of block 0"));
  EXPECT_FALSE(view.accessibleDescription().contains("33"));
}

}  // namespace
}  // namespace speedlab
