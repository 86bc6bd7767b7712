#include <gmock/gmock.h>

#include "core/base/disjoint_sets.h"
#include "core/graph/components.h"
#include "core/spatial/bridges.h"
#include "core/spatial/delaunay.h"
#include "core/spatial/hilbert.h"
#include "core/spatial/proximity.h"
#include "tests/core/support/fixtures.h"
#include "tests/core/support/worked_example.h"

namespace regio::core {
namespace {

const Surface kEarth = Surface(6378137, 6356752.314245);

Sites latticeSites(Index count, Random& random) {
  std::vector<Point> points(count);
  for (Point& point : points) point = {1.0 * random.below(9), 1.0 * random.below(9)};
  return {Surface(), points};
}

TEST(Surface, MeasuresOnTheEllipsoidAndAcrossTheAntimeridian) {
  const Sites sites(kEarth, {{179.5, 0}, {-179.5, 0}, {0, 60}, {0, 61}});
  EXPECT_NEAR(sites.distance(0, 1), 111319.49, 1);
  EXPECT_NEAR(sites.distance(2, 3), 111420.7, 1);
}

TEST(Surface, AUnitSplitAtTheAntimeridianHasItsCentreThere) {
  Shapes shapes;
  for (const auto& ring : {rectangle(178, 10, 180, 12), rectangle(-180, 10, -178, 12)}) {
    for (const Point& corner : ring) shapes.addVertex(corner);
    shapes.closeRing(false);
  }
  shapes.closeUnit();
  EXPECT_NEAR(std::abs(centroid(shapes, 0, kEarth).x), 180, 1e-9);
  EXPECT_NEAR(centroid(shapes, 0, kEarth).y, 11, 0.01);
}

TEST(Hilbert, StepsToAnAdjacentCellEachTime) {
  std::vector<Point> points;
  for (int x = 0; x < 16; ++x) {
    for (int y = 0; y < 16; ++y) points.push_back({1.0 * x, 1.0 * y});
  }
  const Sites path(Surface(), gather(points, hilbertOrder(points)));
  for (Index step = 1; step < path.size(); ++step) EXPECT_EQ(path.distance(step - 1, step), 1);
}

TEST(Proximity, NearestAndBandAgreeWithAllPairsDespiteTiesAndDuplicates) {
  Random random(6);
  const Sites sites = latticeSites(150, random);
  std::vector<Link> nearest;
  std::vector<Link> band;
  for (Index a = 0; a < sites.size(); ++a) {
    std::vector<Index> others = sequence(sites.size());
    others.erase(others.begin() + a);
    std::stable_sort(others.begin(), others.end(),
                     [&](Index p, Index q) { return sites.distance(a, p) < sites.distance(a, q); });
    for (Index rank = 0; rank < sizeOf(others); ++rank) {
      if (rank < 5) nearest.push_back({a, others[rank]});
      if (sites.distance(a, others[rank]) <= 2) band.push_back({a, others[rank]});
    }
  }
  EXPECT_EQ(pairsOf(nearestNeighbours(sites, 5)), pairsOf(Graph::linking(150, nearest)));
  EXPECT_EQ(pairsOf(distanceBand(sites, 2)), pairsOf(Graph::linking(150, band)));
}

TEST(Proximity, AStackOfPointsHasNoHub) {
  const Graph links = nearestNeighbours({Surface(), std::vector<Point>(100, {3, 4})}, 6);
  for (Index unit = 0; unit < 100; ++unit)
    EXPECT_THAT(links.degree(unit), testing::AllOf(testing::Ge(6), testing::Le(9)));
}

TEST(Proximity, SampledMeanDistanceIsThatOfTheUnitSquare) {
  Random random(7);
  EXPECT_NEAR(meanDistance(randomSites(20000, random)), 0.5214, 0.004);
}

TEST_F(WorkedExample, MeanDistance) {
  expectClose(meanDistance(sites()), number("gravity_knn/mean_distance"));
}

TEST(Delaunay, LinksTheCornersOfEveryEmptyCircle) {
  Random random(8);
  const Sites sites = randomSites(40, random);
  const auto side = [&](Index a, Index b, Index c, Index d) {
    std::array<Position, 3> m{};
    int row = 0;
    for (const Index corner : {a, b, c}) {
      const double x = sites.positions[corner][0] - sites.positions[d][0];
      const double y = sites.positions[corner][1] - sites.positions[d][1];
      m[row++] = {x, y, x * x + y * y};
    }
    const auto cross = [&](int p, int q) { return m[p][0] * m[q][1] - m[p][1] * m[q][0]; };
    return (m[0][2] * cross(1, 2) + m[1][2] * cross(2, 0) + m[2][2] * cross(0, 1)) *
           (cross(1, 2) + cross(2, 0) + cross(0, 1));
  };
  std::vector<Link> expected;
  for (Index triple = 0; triple < 40 * 40 * 40; ++triple) {
    const Index a = triple / 1600;
    const Index b = triple / 40 % 40;
    const Index c = triple % 40;
    bool empty = a < b && b < c;
    for (Index d = 0; d < 40 && empty; ++d)
      empty = d == a || d == b || d == c || side(a, b, c, d) < 0;
    if (empty) expected.insert(expected.end(), {{a, b}, {b, c}, {a, c}});
  }
  EXPECT_EQ(pairsOf(delaunay(sites)), pairsOf(Graph::linking(40, expected)));
}

TEST(Delaunay, ConnectsCollinearAndIdenticalPoints) {
  EXPECT_EQ(pairsOf(delaunay({Surface(), {{0, 0}, {1, 1}, {2, 2}, {3, 3}}})), pairsOf(chain(4)));
  EXPECT_EQ(pairsOf(delaunay({Surface(), std::vector<Point>(5)})), pairsOf(chain(5)));
  Random random(9);
  EXPECT_EQ(components(delaunay(latticeSites(300, random))).count, 1);
}

TEST(Bridges, CrossTheNarrowestGapNotTheNearestCentres) {
  const Shapes shapes =
      polygons({rectangle(0, 0, 20, 1), rectangle(16, 1, 17, 2), rectangle(21, 0, 22, 1)});
  const std::vector<Link> bridges =
      shortestBridges(shapes, centroidsOf(shapes), Partition::of({0, 0, 1}), Partition::whole(3));
  ASSERT_EQ(bridges.size(), 1);
  EXPECT_EQ(bridges[0].a, 0);
  EXPECT_EQ(bridges[0].weight, 1);
}

TEST(Bridges, AreAMinimumSpanningTreeInEachZone) {
  Random random(10);
  const Sites sites = randomSites(200, random);
  std::vector<std::vector<Point>> points;
  std::vector<Index> zones;
  for (const Position& position : sites.positions) {
    points.push_back({{position[0], position[1]}});
    zones.push_back(random.below(2));
  }
  const Partition parts = components(distanceBand(sites, 0.06).within(Partition::of(zones)));
  std::vector<Link> pairs;
  for (Index a = 0; a < 200; ++a) {
    for (Index b = 0; b < a; ++b) {
      if (zones[a] == zones[b]) pairs.push_back({a, b, sites.distance(a, b)});
    }
  }
  std::sort(pairs.begin(), pairs.end(), [](Link p, Link q) { return p.weight < q.weight; });
  DisjointSets joined(parts.count);
  std::vector<double> expected;
  for (const Link& pair : pairs) {
    if (joined.unite(parts[pair.a], parts[pair.b])) expected.push_back(pair.weight);
  }
  std::vector<double> lengths;
  for (const Link& bridge : shortestBridges(polygons(points), sites, parts, Partition::of(zones))) {
    lengths.push_back(bridge.weight);
  }
  EXPECT_EQ(lengths, expected);
}

}  // namespace
}  // namespace regio::core
