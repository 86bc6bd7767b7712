#include "io/output/packed_index.h"

#include <gdal.h>

#include <QDataStream>

#include "core/spatial/hilbert.h"
#include "io/gdal.h"
#include "io/messages.h"

namespace regio {
namespace {

/// An entry of a node of SQLite's R-tree: a feature or a lower node, and its box.
struct Cell {
  qint64 id;
  std::array<float, 4> box;  ///< West, east, south, north.
};

/// Has GDAL index an empty twin of the layer, and repeats the tables and triggers that this makes.
void createEmptyIndex(const Dataset& file, OGRLayerH layer) {
  const QByteArray path = say("/vsimem/regio/", layer, ".gpkg").toUtf8();
  Dataset twin(GDALCreate(GDALGetDriverByName("GPKG"), path, 0, 0, 0, GDT_Unknown, nullptr));
  CPLStringList options;
  options.SetNameValue("FID", OGR_L_GetFIDColumn(layer))
      .SetNameValue("GEOMETRY_NAME", OGR_L_GetGeometryColumn(layer));
  GDALDatasetCreateLayer(twin.get(), OGR_L_GetName(layer), nullptr, wkbUnknown, options.List());
  twin.reset();
  twin = openDataset(path);
  const QStringList statements =
      query(twin,
            "SELECT replace(sql, 'CREATE TABLE', 'CREATE TABLE IF NOT EXISTS') FROM sqlite_master "
            "WHERE name = 'gpkg_extensions' "
            "OR (name GLOB 'rtree_*' AND (type = 'trigger' OR sql GLOB 'CREATE VIRTUAL*'))") +
      query(twin,
            "SELECT printf('INSERT INTO gpkg_extensions VALUES (%Q, %Q, %Q, %Q, %Q)', table_name, "
            "column_name, extension_name, "
            "definition, scope) FROM gpkg_extensions WHERE extension_name = 'gpkg_rtree_index'");
  twin.reset();
  VSIUnlink(path);
  for (const QString& statement : statements) query(file, statement);
}

/// Along a Hilbert curve, so that each run of them has a small box. The boxes are rounded outwards.
std::vector<Cell> cellsOf(const Dataset& file, OGRLayerH layer, const core::Progress& progress) {
  const QString shape = sqlName(OGR_L_GetGeometryColumn(layer));
  // GDAL would take a plain id for the result's key, and guesses an integer's width from one row.
  const QString sql =
      say("SELECT ", sqlName(OGR_L_GetFIDColumn(layer)), " || '' AS regio_id, ST_MinX(", shape,
          ") AS regio_west, ST_MaxX(", shape, ") AS regio_east, ST_MinY(", shape,
          ") AS regio_south, ST_MaxY(", shape, ") AS regio_north FROM ",
          sqlName(OGR_L_GetName(layer)), " WHERE NOT ST_IsEmpty(", shape, ")");
  const auto release = [&](OGRLayerH rows) { GDALDatasetReleaseResultSet(file.get(), rows); };
  const std::unique_ptr<void, decltype(release)> rows(
      GDALDatasetExecuteSQL(file.get(), sql.toUtf8(), nullptr, nullptr), release);
  const std::int64_t total = OGR_L_GetFeatureCount(layer, TRUE);
  std::vector<Cell> cells;
  std::vector<core::Point> corners;
  while (
      const gdal::ogr_feature_unique_ptr row{rows ? OGR_L_GetNextFeature(rows.get()) : nullptr}) {
    progress.tick(sizeOf(cells), total);
    Cell& cell = cells.emplace_back(Cell{OGR_F_GetFieldAsInteger64(row.get(), 0), {}});
    for (int side = 0; side < 4; ++side) {
      const double limit = std::clamp(OGR_F_GetFieldAsDouble(row.get(), 1 + side), -3e38, 3e38);
      cell.box[side] =
          std::nextafter(static_cast<float>(limit), side % 2 == 0 ? -HUGE_VALF : HUGE_VALF);
    }
    corners.push_back({cell.box[0], cell.box[2]});
  }
  return core::gather(cells, core::hilbertOrder(corners));
}

/// Inserts rows some thousands at a time.
class Inserter {
 public:
  Inserter(const Dataset& file, const QString& table)
      : file_(file), head_("REPLACE INTO " + sqlName(table).toUtf8() + " VALUES") {}

  void add(qint64 key, const QByteArray& value) {
    rows_.append(",(").append(QByteArray::number(key)).append(',').append(value).append(')');
    if (rows_.size() > 100'000) flush();
  }
  void flush() {
    if (!rows_.isEmpty()) query(file_, QString::fromUtf8(head_ + std::exchange(rows_, {}).mid(1)));
  }

 private:
  const Dataset& file_;
  QByteArray head_;
  QByteArray rows_;
};

}  // namespace

bool packsIndex(const QString& driver, Index rows) {
  return driver == "GPKG" && rows >= 5000 && GDAL_VERSION_NUM < GDAL_COMPUTE_VERSION(3, 8, 0);
}

void addPackedIndex(const QString& path, const core::Progress& progress) {
  const Dataset file = openDataset(path, GDAL_OF_UPDATE | GDAL_OF_VERBOSE_ERROR);
  if (!file) return;
  OGRLayerH layer = GDALDatasetGetLayer(file.get(), 0);
  std::vector<Cell> cells = cellsOf(file, layer, progress.part(0, 0.6));
  const QString tree = say("rtree_", OGR_L_GetName(layer), "_", OGR_L_GetGeometryColumn(layer));
  GDALDatasetStartTransaction(file.get(), FALSE);
  createEmptyIndex(file, layer);

  // SQLite documents the format in rtree.c. Node 1 is the root, and it alone states the depth.
  const int bytes =
      query(file, "SELECT length(data) FROM " + sqlName(tree + "_node")).value(0).toInt();
  const Index capacity = (bytes - 4) / 24;
  Inserter nodes(file, tree + "_node");
  qint64 lastNode = 1;
  for (qint16 depth = 0; capacity > 1 && !cells.empty(); ++depth) {
    const bool isRoot = sizeOf(cells) <= capacity;
    std::vector<Cell> above;
    std::vector<std::pair<qint64, qint64>> holders;
    for (Index first = 0; first < sizeOf(cells); first += capacity) {
      progress.check();
      const core::Span<Cell> own{&cells[first],
                                 cells.data() + std::min(first + capacity, sizeOf(cells))};
      Cell node{isRoot ? 1 : ++lastNode, own[0].box};
      QByteArray data;
      QDataStream stream(&data, QIODevice::WriteOnly);
      stream.setFloatingPointPrecision(QDataStream::SinglePrecision);
      stream << static_cast<qint16>(isRoot ? depth : 0) << static_cast<qint16>(own.size());
      for (const auto& [id, box] : own) {
        stream << id << box[0] << box[1] << box[2] << box[3];
        node.box = {std::min(node.box[0], box[0]), std::max(node.box[1], box[1]),
                    std::min(node.box[2], box[2]), std::max(node.box[3], box[3])};
        holders.emplace_back(id, node.id);
      }
      nodes.add(node.id, "x'" + data.leftJustified(bytes, '\0').toHex() + "'");
      if (!isRoot) above.push_back(node);
    }
    std::sort(holders.begin(), holders.end());
    Inserter places(file, tree + (depth == 0 ? "_rowid" : "_parent"));
    for (Index at = 0; at < sizeOf(holders); ++at) {
      if (depth == 0) progress.part(0.7, 1).tick(at, sizeOf(holders));
      places.add(holders[at].first, QByteArray::number(holders[at].second));
    }
    places.flush();
    cells = std::move(above);
  }
  nodes.flush();
  GDALDatasetCommitTransaction(file.get());
}

}  // namespace regio
