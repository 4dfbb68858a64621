// Pieces for CPU threads, and slices for GPU launches.
#include <gtest/gtest.h>

#include "compute/backends/cpu/pieces.hpp"
#include "compute/backends/pacer.hpp"

namespace speedlab::testing {
namespace {

TEST(CpuPieces, CoverEveryItemOnceAndEvenly) {
  for (const Index items : std::vector<Index>{1, 5, 8193, 1'000'003, 10'000'000'000'000}) {
    for (const int threads : {1, 7, 1024}) {
      Progress progress(1);
      const Pieces pieces(items, 1, threads, progress);
      ASSERT_LE(pieces.count(), 65'536);
      ASSERT_TRUE(pieces.count() % threads == 0 || pieces.count() == items);
      Index covered = 0;
      for (int index = 0; index < pieces.count(); ++index) {
        const Piece piece = pieces[index];
        const Index extra = piece.size() - items / pieces.count();
        ASSERT_TRUE(piece.begin == covered && (extra == 0 || extra == 1)) << items;
        covered = piece.end;
      }
      EXPECT_EQ(covered, items);
      EXPECT_EQ(progress.done(), static_cast<double>(items));
    }
  }
}

TEST(CpuPieces, EndEarlyAfterAStopAndRecordWhatWasDone) {
  Progress progress(1);
  const Pieces pieces(2, 10'000, 1, progress);
  {
    Piece piece = pieces[0];
    for (int step = 0; step < 2500; ++step) ASSERT_TRUE(piece.go_on());
    progress.stop();
    EXPECT_FALSE(piece.go_on());
  }
  EXPECT_EQ(pieces[1].size(), 0);
  EXPECT_EQ(progress.done(), 0.25);
}

TEST(GpuSlicing, LaunchesGrowButStayUnder100Milliseconds) {
  constexpr Seconds per_block(1e-6);
  Pacer pacer;
  int launches = 0;
  for (Index remaining = 1'000'000; remaining > 0; ++launches) {
    const Index blocks = pacer.next(remaining, {132});
    ASSERT_TRUE(blocks > 0 && blocks <= std::min<Index>(remaining, 100'000)) << blocks;
    pacer.learn(blocks, per_block * static_cast<double>(blocks), {132});
    remaining -= blocks;
  }
  EXPECT_LT(launches, 40);
  EXPECT_EQ(pacer.next(50'000, {132}), 50'000);
}

TEST(GpuSlicing, NeverLaunchesLessThanAWave) {
  Pacer pacer;
  pacer.learn(132, Seconds(5), {132});
  EXPECT_EQ(pacer.next(1000, {132}), 132);
}

TEST(GpuSlicing, TakesPartOfAWaveOfRowsOnlyWhereAWholeOneIsTooLong) {
  constexpr PortionSizes rows{64, 1, 65'535};
  Pacer pacer;
  EXPECT_EQ(pacer.next(1000, rows), 1);
  pacer.learn(64, Seconds(0.32), rows);
  EXPECT_EQ(pacer.next(1000, rows), 8);
  pacer.learn(100'000, Seconds(0.001), rows);
  EXPECT_EQ(pacer.next(1'000'000, rows), 65'472);
}

}  // namespace
}  // namespace speedlab::testing
