#include <gmock/gmock.h>

#include "core/spatial/contiguity.h"
#include "tests/core/support/fixtures.h"

namespace regio::core {
namespace {

Index linkCount(const std::vector<std::vector<Point>>& corners, bool rook, double tolerance = 0) {
  return sizeOf(contiguity(polygons(corners), {rook, tolerance}).links());
}

TEST(Contiguity, NeedsNoSharedVertex) {
  EXPECT_EQ(linkCount({rectangle(0, 0, 3, 1), rectangle(1, 1, 2, 2)}, true), 1);
}

TEST(Contiguity, LinksOverlappingAndNestedPolygons) {
  EXPECT_EQ(linkCount({rectangle(0, 0, 1.01, 1), rectangle(1, 0.2, 2, 0.8)}, true), 1);
  EXPECT_EQ(linkCount({rectangle(0, 0, 3, 3), rectangle(1, 1, 2, 2)}, true), 1);
  EXPECT_EQ(linkCount({rectangle(0, 0, 2, 2), {{1, 0}, {2, 1}, {1, 2}, {0, 1}}}, true), 1);
}

TEST(Contiguity, ToleranceClosesGapsButMakesNoRookLinkOfACorner) {
  const std::vector apart{rectangle(0, 0, 1, 1), rectangle(1.00005, 0, 2, 1)};
  EXPECT_EQ(linkCount(apart, false), 0);
  EXPECT_EQ(linkCount(apart, true, 0.0001), 1);
  const std::vector grid{rectangle(0, 0, 1, 1), rectangle(1, 0, 2, 1), rectangle(0, 1, 1, 2),
                         rectangle(1, 1, 2, 2)};
  EXPECT_EQ(linkCount(grid, true, 0.0001), 4);
  EXPECT_EQ(linkCount(grid, false, 0.0001), 6);
}

TEST(Contiguity, RoundingDoesNotOpenARotatedTJunction) {
  for (int degrees = 1; degrees < 90; ++degrees) {
    std::vector corners{rectangle(0, 0, 30, 10), rectangle(10, 10, 20, 20)};
    const double angle = degrees * 0.0174533;
    for (std::vector<Point>& ring : corners) {
      for (Point& p : ring) {
        p = {5e5 + p.x * std::cos(angle) - p.y * std::sin(angle),
             5e6 + p.x * std::sin(angle) + p.y * std::cos(angle)};
      }
    }
    EXPECT_EQ(linkCount(corners, true), 1) << degrees;
  }
}

TEST(Contiguity, ReachesAcrossTheAntimeridian) {
  const Shapes halves = polygons({rectangle(170, 0, 180, 10), rectangle(-180, 0, -170, 10)});
  EXPECT_TRUE(contiguity(halves, {true, 0, 360}).linked(0, 1));
  EXPECT_FALSE(contiguity(halves, {true, 0, false}).linked(0, 1));
}

TEST(Contiguity, APolygonInAHoleIsANeighbourOnlyIfItTouches) {
  Shapes shapes;
  for (const Point& corner : rectangle(0, 0, 9, 9)) shapes.addVertex(corner);
  shapes.closeRing(false);
  for (const Point& corner : rectangle(2, 2, 7, 7)) shapes.addVertex(corner);
  shapes.closeRing(true);
  shapes.closeUnit();
  for (const auto& ring : {rectangle(2, 2, 3, 3), rectangle(5, 5, 6, 6)}) {
    for (const Point& corner : ring) shapes.addVertex(corner);
    shapes.closeRing(false);
    shapes.closeUnit();
  }
  EXPECT_THAT(pairsOf(contiguity(shapes, {true})), testing::ElementsAre(std::pair(0, 1)));
}

}  // namespace
}  // namespace regio::core
