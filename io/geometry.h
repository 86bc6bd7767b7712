#pragma once

#include <qgsgeometry.h>
#include <qgslinestring.h>

#include "core/spatial/geometry.h"

namespace regio {

std::unique_ptr<QgsLineString> lineThrough(core::Span<const core::Point> points);

/// The polygon whose shell is `ring`, which then moves past its holes.
std::unique_ptr<QgsPolygon> polygonAt(const core::Shapes& shapes, core::Index unit,
                                      core::Index& ring);

/// A unit as a multi-polygon, or as a multi-point.
QgsGeometry geometryOf(const core::Shapes& shapes, core::Index unit, bool points);

}  // namespace regio
