#include "io/input/layer.h"

#include <ogr_srs_api.h>
#include <qgsellipsoidutils.h>
#include <qgsgeometrycollection.h>
#include <qgslinestring.h>
#include <qgsogrutils.h>
#include <qgspolygon.h>

#include <cmath>

#include "core/base/score_table.h"
#include "io/compat.h"
#include "io/geometry.h"
#include "io/input/cells.h"

namespace regio {
namespace {

/// Far beyond any map, and still safe to square.
constexpr double kFarthest = 1e100;

bool isUsable(const QgsAbstractGeometry* geometry) {
  return geometry != nullptr && !geometry->isEmpty();
}

/// False if a coordinate is not a finite number.
bool addVertex(double x, double y, core::Shapes& shapes) {
  shapes.addVertex({x, y});
  return std::abs(x) < kFarthest && std::abs(y) < kFarthest;
}

bool addRing(const QgsCurve& ring, bool hole, core::Shapes& shapes) {
  std::unique_ptr<QgsLineString> straightened;
  const auto* line = qgsgeometry_cast<const QgsLineString*>(&ring);
  if (line == nullptr) {
    straightened.reset(ring.curveToLine());
    line = straightened.get();
  }
  bool finite = true;
  for (int at = 0; at < line->numPoints(); ++at)
    finite = addVertex(line->xData()[at], line->yData()[at], shapes) && finite;
  shapes.closeRing(hole);
  return finite;
}

/// Adds the polygons, or the points, that a geometry holds.
bool addParts(const QgsAbstractGeometry* geometry, bool polygonal, core::Shapes& shapes) {
  if (!isUsable(geometry)) return true;
  bool finite = true;
  if (const auto* parts = qgsgeometry_cast<const QgsGeometryCollection*>(geometry)) {
    for (int part = 0; part < parts->numGeometries(); ++part)
      finite = addParts(parts->geometryN(part), polygonal, shapes) && finite;
  } else if (const auto* polygon = qgsgeometry_cast<const QgsCurvePolygon*>(geometry)) {
    finite = addRing(*polygon->exteriorRing(), false, shapes);
    for (int hole = 0; hole < polygon->numInteriorRings(); ++hole)
      finite = addRing(*polygon->interiorRing(hole), true, shapes) && finite;
  } else if (const auto* point = qgsgeometry_cast<const QgsPoint*>(geometry); point && !polygonal) {
    finite = addVertex(point->x(), point->y(), shapes);
    shapes.closeRing(false);
  }
  return finite;
}

/// Whether the last of `shapes` is all that there is to `geometry`: flat polygons without an empty
/// or open ring.
bool holdsExactly(const core::Shapes& shapes, const QgsGeometry& geometry) {
  constexpr int kHeader = 9;
  const bool multi = geometry.wkbType() == compat::WkbType::MultiPolygon;
  if (!multi && geometry.wkbType() != compat::WkbType::Polygon) return false;
  int bytes = multi ? kHeader : 0;
  int vertices = 0;
  const Index unit = shapes.size() - 1;
  for (Index ring = shapes.firstRing(unit); ring < shapes.endRing(unit); ++ring) {
    bytes += shapes.isHole(ring) ? 4 : 4 + kHeader;
    vertices += shapes.ring(ring).size();
  }
  return vertices > 0 && vertices == geometry.constGet()->nCoordinates() &&
         bytes + 16 * vertices == geometry.wkbSize();
}

/// An unsaved feature holds placeholders such as "Autogenerate" where its database will put values.
void clearPlaceholders(QgsAttributes& cells, const QgsFields& fields) {
  for (int column = 0; column < std::min(sizeOf(cells), fields.size()); ++column) {
    QVariant cell = cells[column];
    if (cell.userType() >= QMetaType::User || !fields[column].convertCompatible(cell))
      cells[column] = QVariant();
  }
}

}  // namespace

Layer::Layer(const Source& source, const Notation& notation, const QString& idField,
             const core::Progress& progress)
    : table_(source, notation, Table::Use::Features), progress_(progress) {
  if (!idField.isEmpty()) idColumn_ = table_.column(idField, say(setting::kIdField));
  features_.reserve(std::max<std::int64_t>(table_.source()->featureCount(), 0));
  cells_.reserve(features_.capacity() * table_.names().size());
  table_.scanFeatures({}, progress, [&](const QgsFeature& feature) { add(feature); });
  rows_ = core::allRows(size());
  chooseSurface();
}

Layer::~Layer() = default;

void Layer::add(const QgsFeature& feature) {
  const QgsGeometry geometry = feature.geometry();
  Feature& own = features_.emplace_back(Feature{feature.id(), geometry.wkbType(), {}});
  QgsAttributes cells = feature.attributes();
  if (FID_IS_NEW(own.id)) clearPlaceholders(cells, table_.source()->fields());
  for (int column = 0; column < table_.names().size(); ++column)
    cells_.push_back(cells.value(column));
  someLackGeometry_ = someLackGeometry_ || geometry.isEmpty();
  if (!geometry.isNull() && std::count(types_.begin(), types_.end(), geometry.wkbType()) == 0)
    types_.push_back(geometry.wkbType());
  if (!polygonal_ && isUsable(geometry.constGet()) && geometry.constGet()->dimension() == 2) {
    // Among polygons, the points before this one are no units.
    polygonal_ = true;
    for (shapes_ = {}; shapes_.size() + 1 < sizeOf(features_);) shapes_.closeUnit();
  }
  if (!addParts(geometry.constGet(), polygonal_, shapes_)) shapes_.clearOpenUnit();
  shapes_.closeUnit();
  if (!holdsExactly(shapes_, geometry)) own.wkb = geometry.asWkb();
}

void Layer::chooseSurface() {
  const QgsCoordinateReferenceSystem crs = table_.source()->sourceCrs();
  // A GeoPackage without a CRS declares an undefined geographic one.
  if (!crs.isValid() || !crs.isGeographic() || crs.description().startsWith("Undefined")) return;
  // QGIS calls every angular unit a degree.
  OGRSpatialReferenceH reference = QgsOgrUtils::crsToOGRSpatialReference(crs);
  const double fullTurn =
      reference == nullptr
          ? 360
          : std::round(2e6 * core::kPi / OSRGetAngularUnits(reference, nullptr)) / 1e6;
  OSRRelease(reference);
  const std::vector<core::Point>& vertices = shapes_.vertices();
  const auto isOnGlobe = [&](core::Point p) {
    return std::abs(p.y) < 0.2515 * fullTurn && std::abs(p.x) < 1.503 * fullTurn;
  };
  if (!std::all_of(vertices.begin(), vertices.end(), isOnGlobe)) {
    warn(progress_, "The CRS of ", table_.name(), " is in degrees, but its coordinates cannot be. ",
         "They are taken as planar; assign the layer its true CRS to silence this.");
    return;
  }
  auto ellipsoid = QgsEllipsoidUtils::ellipsoidParameters(crs.ellipsoidAcronym());
  if (!ellipsoid.valid) ellipsoid = QgsEllipsoidUtils::ellipsoidParameters("EPSG:7030");
  surface_ = core::Surface(ellipsoid.semiMajor, ellipsoid.semiMinor, fullTurn);
}

QString Layer::title() const { return table_.source()->sourceName(); }

QgsGeometry Layer::geometry(Row row) const {
  const Index unit = indexOf(row);
  const Feature& own = features_[unit];
  QgsGeometry geometry;
  if (!own.wkb.isEmpty()) {
    geometry.fromWkb(own.wkb);
  } else if (own.type == compat::WkbType::MultiPolygon) {
    geometry = geometryOf(shapes_, unit, false);
  } else if (own.type == compat::WkbType::Polygon) {
    Index ring = shapes_.firstRing(unit);
    geometry.set(polygonAt(shapes_, unit, ring).release());
  }
  return geometry;
}

core::Span<const QVariant> Layer::cells(Row row) const {
  const std::size_t width = table_.names().size();
  const QVariant* first = cells_.data() + width * indexOf(row);
  return {first, first + width};
}

QVariant Layer::cell(Row row, int column) const { return cells(row)[column]; }

qint64 Layer::featureId(Row row) const { return features_[indexOf(row)].id; }

QVariant Layer::id(Row row) const {
  return idColumn_ == kNone ? QVariant(featureId(row)) : cell(row, idColumn_);
}

QString Layer::nameOfRow(Row row) const {
  return idColumn_ == kNone || isBlank(id(row)) ? say("feature ", featureId(row))
                                                : say("unit ", quoted(cellText(id(row))));
}

core::Map Layer::map(const QStringList& firstFields) const {
  std::vector<int> columns{idColumn_};
  for (const QString& name : firstFields) columns.push_back(table_.find(name));
  // A GeoPackage's fid only numbers the rows.
  const int fid = table_.find("fid");
  for (int column = 0; column < table_.names().size(); ++column)
    columns.push_back(column == fid ? kNone : column);
  const auto before = [this, columns](Row a, Row b) {
    for (const int column : columns) {
      const int order = column == kNone ? 0 : compareCells(cell(a, column), cell(b, column));
      if (order != 0) return order < 0;
    }
    return false;
  };
  return {shapes_, surface_, polygonal_, before,
          [this](Row row) { return nameOfRow(row).toStdString(); }};
}

std::vector<core::NumberField> Layer::numbers(const std::vector<FieldName>& fields) const {
  return mapped(fields, [&](const FieldName& field) {
    progress_.check();
    const int column = table_.column(field.name, field.asker);
    const QString name = table_.names()[column];
    const auto numbers = std::make_shared<NumberColumn>(table_.notation());
    for (const Row row : rows_) numbers->add(cell(row, column));
    const auto rough = [&](Index at) {
      return numbers->isMissing(at) ? core::kMissing : numbers->roughValue(at);
    };
    const auto exact = [this, numbers, name](const std::vector<Row>& rows) {
      return numbers->values(mapped(rows, core::indexOf), [&](Index at) {
        return say("Field ", quoted(name), " of ", nameOfRow(Row{at}));
      });
    };
    return core::NumberField{name.toStdString(),
                             {mapped(core::sequence(size()), rough)},
                             numbers->describeMarks().toStdString(),
                             exact};
  });
}

core::ByRow<Index> Layer::labels(const FieldName& field) const {
  const int column = table_.column(field.name, field.asker);
  DistinctCells distinct;
  core::Partition labels;
  for (const Row row : rows_)
    labels.labels.push_back(isBlank(cell(row, column)) ? kNone : distinct.add(cell(row, column)));
  const std::vector<Index> order =
      core::orderOf(distinct.values(),
                    [](const QVariant& a, const QVariant& b) { return compareCells(a, b) < 0; });
  return {labels.mergedBy({core::positionsIn(order, sizeOf(order)), sizeOf(order)}).labels};
}

core::ByRow<Index> Layer::ranksById() const {
  bool numeric = true;
  auto keys = mapped(rows_, [&](Row row) {
    const QString text = cellText(id(row));
    return std::pair(numeric ? text.toLongLong(&numeric) : 0, text);
  });
  for (auto& key : keys) key.first *= numeric ? 1 : 0;
  return {core::positionsIn(core::orderOf(keys), size())};
}

core::ByRow<bool> Layer::matches(const QString& expression, QgsExpressionContext context,
                                 const QString& asker) const {
  context.setFields(table_.source()->fields());
  QgsExpression test(expression);
  if (test.hasParserError()) fail(asker, ": ", test.parserErrorString());
  for (const QString& name : test.referencedColumns()) {
    if (name != QgsFeatureRequest::ALL_ATTRIBUTES && context.fields().lookupField(name) < 0)
      fail(asker, ": ", table_.name(), " has no field ", quoted(name), ".");
  }
  test.prepare(&context);
  return {mapped(rows_, [&](Row row) {
    progress_.check();
    QgsFeature feature(context.fields(), featureId(row));
    feature.setAttributes(QVector<QVariant>(cells(row).begin(), cells(row).end()));
    feature.setGeometry(geometry(row));
    context.setFeature(feature);
    const bool holds = test.evaluate(&context).toBool();
    if (test.hasEvalError()) fail(asker, ", feature ", feature.id(), ": ", test.evalErrorString());
    return holds;
  })};
}

}  // namespace regio
