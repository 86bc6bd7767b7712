#include <gmock/gmock.h>

#include <geos_c.h>

#include "core/spatial/contiguity.h"
#include "tests/core/support/fixtures.h"

namespace regio::core {
namespace {

// Triangles on a coarse lattice meet in every degenerate way.
TEST(Contiguity, AgreesWithGeosOnRandomTriangles) {
  GEOSContextHandle_t geos = GEOS_init_r();
  Random random(5);
  std::vector<std::vector<Point>> corners;
  std::vector<GEOSGeometry*> triangles;
  while (corners.size() < 150) {
    const Point origin{1.0 * random.below(12), 1.0 * random.below(12)};
    std::vector<Point> ring(3);
    for (Point& p : ring) p = {origin.x + random.below(6), origin.y + random.below(6)};
    if ((ring[1].x - ring[0].x) * (ring[2].y - ring[0].y) ==
        (ring[2].x - ring[0].x) * (ring[1].y - ring[0].y)) {
      continue;
    }
    corners.push_back(ring);
    GEOSCoordSequence* vertices = GEOSCoordSeq_create_r(geos, 4, 2);
    for (unsigned at = 0; at < 4; ++at) {
      GEOSCoordSeq_setXY_r(geos, vertices, at, ring[at % 3].x, ring[at % 3].y);
    }
    triangles.push_back(
        GEOSGeom_createPolygon_r(geos, GEOSGeom_createLinearRing_r(geos, vertices), nullptr, 0));
  }
  const Graph queen = contiguity(polygons(corners), {false});
  const Graph rook = contiguity(polygons(corners), {true});
  for (Index a = 0; a < sizeOf(corners); ++a) {
    for (Index b = 0; b < a; ++b) {
      const auto relate = [&](const char* pattern) {
        return GEOSRelatePattern_r(geos, triangles[a], triangles[b], pattern) == 1;
      };
      EXPECT_EQ(queen.linked(a, b), !relate("FF*FF****")) << a << " " << b;
      EXPECT_EQ(rook.linked(a, b), relate("2********") || relate("****1****")) << a << " " << b;
    }
  }
  for (GEOSGeometry* triangle : triangles) GEOSGeom_destroy_r(geos, triangle);
  GEOS_finish_r(geos);
}

}  // namespace
}  // namespace regio::core
