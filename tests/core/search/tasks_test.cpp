#include <gmock/gmock.h>

#include <thread>

#include "core/base/parallel.h"
#include "core/search/even_division.h"
#include "core/search/race.h"
#include "core/search/zoning.h"
#include "core/spatial/delaunay.h"
#include "tests/core/support/fixtures.h"

namespace regio::core {
namespace {

TEST(Race, TheLowestSuccessWinsAndStopsThoseBehindIt) {
  const auto attempt = [](Index number, const Progress& progress) -> std::optional<Partition> {
    if (number < 3) return std::nullopt;
    while (number > 4 && !progress.cancelled()) std::this_thread::yield();
    progress.check();
    return Partition::whole(number);
  };
  for (int trial = 0; trial < 50; ++trial)
    EXPECT_EQ(firstFound(9, {}, attempt), Partition::whole(3));
  EXPECT_EQ(firstFound(3, {}, attempt), std::nullopt);
}

TEST(EvenDivision, IsConnectedAndWithinAFewUnitsOfEqual) {
  Random random(1);
  for (const Index units : {900, 12'000}) {
    const Graph map = delaunay(randomSites(units, random));
    const auto sizes = mapped(sequence(units), [&](Index) { return 0.5 + random.uniform(); });
    const Partition plan = divideEvenly(map, sizes, 13, random);
    EXPECT_TRUE(isContiguous(map, plan));
    EXPECT_THAT(plan.sums(sizes), testing::Each(testing::DoubleNear(sumOf(sizes) / 13, 2)));
  }
}

TEST(SearchTasks, GiveOneResultOnAnyNumberOfThreads) {
  Random random(2);
  const Sites sites = randomSites(400, random);
  const Graph map = delaunay(sites);
  const Matrix values = randomValues(400, 2, 0, random);
  const auto people = mapped(sequence(400), [&](Index) { return std::exp(random.normal()); });
  const Bounds floor({{"people", people, 12}});
  ZoningOptions options;
  options.search.effort = 0.1;
  const auto plans = [&] {
    return std::pair(azp({map, values, sites, floor}, {7}, options).partition,
                     maxP({map, values, sites, floor}, options).partition);
  };
  const auto together = plans();
  withThreads(1, [&] { EXPECT_EQ(plans(), together); });
}

}  // namespace
}  // namespace regio::core
