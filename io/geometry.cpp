#include "io/geometry.h"

#include <qgsmultipoint.h>
#include <qgsmultipolygon.h>
#include <qgspolygon.h>

#include "io/messages.h"

namespace regio {

std::unique_ptr<QgsLineString> lineThrough(core::Span<const core::Point> points) {
  QVector<double> x(points.size());
  QVector<double> y(points.size());
  for (Index at = 0; at < points.size(); ++at) {
    x[at] = points[at].x;
    y[at] = points[at].y;
  }
  return std::make_unique<QgsLineString>(x, y);
}

std::unique_ptr<QgsPolygon> polygonAt(const core::Shapes& shapes, Index unit, Index& ring) {
  auto polygon = std::make_unique<QgsPolygon>();
  polygon->setExteriorRing(lineThrough(shapes.ring(ring++)).release());
  while (ring < shapes.endRing(unit) && shapes.isHole(ring))
    polygon->addInteriorRing(lineThrough(shapes.ring(ring++)).release());
  return polygon;
}

QgsGeometry geometryOf(const core::Shapes& shapes, Index unit, bool points) {
  std::unique_ptr<QgsGeometryCollection> parts = std::make_unique<QgsMultiPolygon>();
  if (points) parts = std::make_unique<QgsMultiPoint>();
  for (Index ring = shapes.firstRing(unit); ring < shapes.endRing(unit);) {
    if (points) {
      const core::Point point = shapes.ring(ring++)[0];
      parts->addGeometry(new QgsPoint(point.x, point.y));
    } else {
      parts->addGeometry(polygonAt(shapes, unit, ring).release());
    }
  }
  return QgsGeometry(std::move(parts));
}

}  // namespace regio
