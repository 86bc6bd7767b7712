#include "io/output/feature_maker.h"

#include <qgsdatasourceuri.h>
#include <qgslinestring.h>
#include <qgsprocessingcontext.h>
#include <qgsremappingproxyfeaturesink.h>

#include <cmath>

#include "io/geometry.h"
#include "io/input/cells.h"
#include "io/input/layer.h"

namespace regio {

QString unusedName(const QString& wanted, const QStringList& taken, int longest) {
  QString name = wanted.left(longest);
  for (int number = 2; taken.contains(name, Qt::CaseInsensitive); ++number) {
    const QString suffix = say("_", number);
    name = wanted.left(longest - suffix.size()) + suffix;
  }
  return name;
}

FeatureMaker::FeatureMaker(const OutputTable& table, const Destination& destination,
                           const QgsProcessingContext& context, const core::Progress& progress)
    : table_(table),
      destination_(destination),
      context_(context),
      geometryColumn_(destination.geometryColumn) {
  crs_ = table.layer != nullptr ? table.layer->table().source()->sourceCrs()
                                : QgsCoordinateReferenceSystem(table.crs);
  const int longest = destination.driver == "ESRI Shapefile" && !destination.appends()
                          ? 10
                          : std::numeric_limits<int>::max();
  QStringList taken;
  for (QgsField field : table.copyOf ? table.layer->table().source()->fields() : QgsFields()) {
    // Rows may repeat, and unsaved ones have no key yet.
    field.setConstraints({});
    fields_.append(field);
    taken << field.name().left(longest);
  }
  copiedFields_ = fields_.size();
  for (const Column& column : table.columns) {
    taken << unusedName(column.name, taken, longest);
    if (taken.last() != column.name.left(longest)) {
      note(progress, "The name ", quoted(column.name), " is taken, so the new field is ",
           quoted(taken.last()), ".");
    }
    fields_.append(compat::field(taken.last(), column.type));
  }
  chooseGeometryType();
  if (destination.appends() && destination.kind != Destination::Kind::Memory) mapOntoTarget();
}

/// Layers often hold more than they declare, such as multipolygons among polygons.
void FeatureMaker::chooseGeometryType() {
  using Types = QgsWkbTypes;
  using compat::WkbType;
  if (table_.point) geometryType_ = WkbType::Point;
  if (table_.line) geometryType_ = WkbType::LineString;
  if (table_.shapes != nullptr)
    geometryType_ = table_.shapesArePoints ? WkbType::MultiPoint : WkbType::MultiPolygon;
  if (!table_.copyOf) return;
  WkbType& type = geometryType_ = table_.layer->table().source()->wkbType();
  someLackGeometry_ = table_.layer->someLackGeometry();
  for (const WkbType own : table_.layer->geometryTypes()) {
    if (own == type) continue;
    if (Types::geometryType(own) != Types::geometryType(type)) type = WkbType::Unknown;
    if (Types::isCurvedType(own) && !Types::isCurvedType(type)) type = Types::curveType(type);
    if (Types::isMultiType(own)) type = Types::multiType(type);
    if (Types::hasZ(own)) type = Types::addZ(type);
    if (Types::hasM(own)) type = Types::addM(type);
  }
}

void FeatureMaker::mapOntoTarget() {
  const bool onServer = destination_.kind == Destination::Kind::Server;
  const Place& place = destination_.place;
  QgsVectorLayer::LayerOptions options(context_.transformContext(), false);
  options.skipCrsValidation = true;
  const QgsVectorLayer target(
      onServer ? destination_.path
               : place.file + (place.table.isEmpty() ? "" : "|layername=" + place.table),
      {}, onServer ? "postgres" : "ogr", options);
  if (!target.isValid()) fail(destination_.name, ": the layer to append to cannot be opened.");
  remapping_ = destination_.definition.remappingDefinition();

  // Fields that get no value keep their defaults, and a file numbers its features itself.
  QgsFields filled;
  for (int column = 0; column < target.fields().size(); ++column) {
    QgsField field = target.fields()[column];
    const QgsProperty value = remapping_->fieldMap().value(field.name());
    const bool isFid = !onServer && target.primaryKeyAttributes().contains(column);
    field.setConstraints({});
    if (value.isActive() && !value.asExpression().isEmpty() && !isFid) filled.append(field);
  }
  remapping_->setDestinationFields(filled);
  remapping_->setDestinationWkbType(target.wkbType());
  remapping_->setDestinationCrs(target.crs());
  remapping_->setSourceCrs(crs_);
  if (onServer) geometryColumn_ = target.dataProvider()->uri().geometryColumn();
}

QString FeatureMaker::geometryColumn() const {
  return unusedName(geometryColumn_.isEmpty() ? "geom" : geometryColumn_, fields().names());
}

QStringList FeatureMaker::layerOptions(const QString& driver) const {
  // The index of a FlatGeobuf sorts the features, and GeoJSON takes a field id as the feature's
  // own.
  if (driver == "FlatGeobuf") return {"SPATIAL_INDEX=NO"};
  if (driver == "GeoJSON" && fields_.lookupField("id") >= 0 && !isUnique("id"))
    return {"ID_GENERATE=YES"};
  if (destination_.kind != Destination::Kind::Database && !remapping_) return {};
  const bool isGeoPackage = driver == "GPKG";
  const bool isGeodatabase = driver.endsWith("GDB");
  const QString key = isGeoPackage ? "fid" : isGeodatabase ? "OBJECTID" : "ogc_fid";
  QStringList options{"FID=" + ((isGeoPackage || isGeodatabase) && canBeKey(key)
                                    ? key
                                    : unusedName(key, fields().names())),
                      "GEOMETRY_NAME=" + geometryColumn()};
  if (!isGeoPackage && !isGeodatabase) options << "LAUNDER=NO";
  return options;
}

bool FeatureMaker::isUnique(const QString& field) const {
  const int column = fields_.lookupField(field);
  DistinctCells distinct;
  for (Index row = 0; row < table_.rows; ++row) {
    if (isNull(cell(row, column)) || distinct.add(cell(row, column)) != row) return false;
  }
  return true;
}

/// A database returns rows in the order of their key.
bool FeatureMaker::canBeKey(const QString& field) const {
  // Newer versions of QGIS mix up the fields unless the key is the first.
  if (remapping_ || fields_.lookupField(field) != 0) return false;
  qlonglong previous = destination_.driver == "GPKG" ? -1 : 0;
  for (Index row = 0; row < table_.rows; ++row) {
    const QVariant key = cell(row, 0);
    const bool integer = key.userType() == QMetaType::Int || key.userType() == QMetaType::LongLong;
    if (!integer || key.isNull() || key.toLongLong() <= previous) return false;
    previous = key.toLongLong();
  }
  return true;
}

QVariant FeatureMaker::cell(Index row, int column) const {
  if (column < copiedFields_) return table_.layer->cell(table_.copyOf(row), column);
  const QVariant cell = table_.columns[column - copiedFields_].value(row);
  const bool unknown = cell.userType() == QMetaType::Double && !std::isfinite(cell.toDouble());
  if (unknown) return {};
  const bool counts = table_.columns[column - copiedFields_].type == QMetaType::Int;
  return counts && !isNull(cell) ? cell.toInt() : cell;
}

QgsFeature FeatureMaker::make(Index row) const {
  QgsFeature feature;
  QgsAttributes cells;
  cells.reserve(fields_.size());
  for (int column = 0; column < fields_.size(); ++column) cells << cell(row, column);
  if (remapping_) feature.setFields(fields_);
  feature.setAttributes(cells);
  feature.setGeometry(geometry(row));
  return feature;
}

QgsGeometry FeatureMaker::geometry(Index row) const {
  if (table_.copyOf) {
    QgsGeometry shape = table_.layer->geometry(table_.copyOf(row));
    const bool fits = shape.wkbType() == geometryType_ || geometryType_ == compat::WkbType::Unknown;
    return fits || shape.isNull() ? shape : shape.coerceToType(geometryType_).value(0);
  }
  if (table_.point) {
    const core::Point point = table_.point(row);
    return QgsGeometry(std::make_unique<QgsPoint>(point.x, point.y));
  }
  if (table_.line) {
    std::vector<core::Point> points = table_.line(row);
    // The short way round, across the antimeridian.
    const double turn = table_.layer != nullptr ? table_.layer->surface().fullTurn() : 0;
    if (turn > 0) points.back().x -= turn * std::round((points.back().x - points[0].x) / turn);
    return QgsGeometry(lineThrough(core::spanOf(points)));
  }
  if (table_.shapes == nullptr) return {};
  return geometryOf(*table_.shapes, row, table_.shapesArePoints);
}

void FeatureMaker::fill(QgsFeatureSink& sink, const core::Progress& progress) const {
  constexpr Index kBatch = 1024;
  std::optional<QgsRemappingProxyFeatureSink> remapper;
  if (remapping_) {
    QgsExpressionContext expressions = context_.expressionContext();
    expressions.setFields(fields_);
    remapper.emplace(*remapping_, &sink);
    remapper->setExpressionContext(expressions);
    remapper->setTransformContext(context_.transformContext());
  }
  for (Index begin = 0; begin < table_.rows; begin += kBatch) {
    progress.report(begin, table_.rows);
    QgsFeatureList batch;
    for (Index row = begin; row < std::min(table_.rows, begin + kBatch); ++row) batch << make(row);
    if (!(remapper ? *remapper : sink).addFeatures(batch, QgsFeatureSink::FastInsert))
      fail(destination_.name, " could not be written: ", sink.lastError());
  }
}

}  // namespace regio
