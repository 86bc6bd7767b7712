#include "io/place.h"

#include <cpl_string.h>
#include <qgsdatasourceuri.h>
#include <qgsproject.h>
#include <qgsproviderregistry.h>
#include <qgsvectorlayer.h>
#include <qgsvectorlayerjoininfo.h>
#include <qgsvirtuallayerdefinition.h>
#include <QDir>
#include <QRegularExpression>

#include <filesystem>

#include "io/gdal.h"

namespace regio {
namespace {

bool isSameDataset(QString a, QString b) {
  static const QRegularExpression kShapefilePart("\\.(shp|dbf|shx|prj|cpg)$",
                                                 QRegularExpression::CaseInsensitiveOption);
  std::error_code absent;
  return std::filesystem::equivalent(a.toStdU16String(), b.toStdU16String(), absent) ||
         a.replace(kShapefilePart, ".shp") == b.replace(kShapefilePart, ".shp");
}

bool mentions(const QString& sql, const QString& name) {
  return sql.contains(QRegularExpression("(?<!\\w)" + QRegularExpression::escape(name) + "(?!\\w)",
                                         QRegularExpression::CaseInsensitiveOption));
}

std::vector<Place> placeOf(const QString& provider, const QString& source) {
  if (provider == "postgres") return {Place::onServer(source)};
  const QVariantMap parts = QgsProviderRegistry::instance()->decodeUri(provider, source);
  if (parts["path"].toString().isEmpty()) return {};
  Place place = Place::ofFile(parts["path"].toString(), parts["layerName"].toString());
  if (place.table.isEmpty()) place.layerNumber = parts["layerId"].toInt();
  const QString subset = parts["subset"].toString();
  place.query = place.table.startsWith('(') ? place.table : mentions(subset, "from") ? subset : "";
  return {place};
}

void addPlaces(const QString& provider, const QString& source, std::vector<Place>& places) {
  for (const Place& place : placeOf(provider, source)) {
    places.push_back(place);
    const QFileInfo file(place.file);
    const bool isFolder = file.isDir() && file.suffix().toLower() != "gdb";
    if (!isFolder && file.suffix().toLower() != "vrt") continue;
    const Dataset dataset = openDataset(place.file);
    if (!dataset) continue;
    const QString table = layerNames(dataset).value(place.layerNumber, place.table);
    const CPLStringList members(GDALGetFileList(dataset.get()));
    for (int at = 0; at < members.size(); ++at) {
      const QFileInfo member(QString::fromUtf8(members[at]));
      if (!isFolder || member.completeBaseName() == table)
        places.push_back(Place::ofFile(member.filePath()));
    }
    // GDAL lists no members for a folder of CSV files.
    if (isFolder) places.push_back(Place::ofFile(place.file + '/' + table + ".csv"));
  }
}

void addPlaces(const QgsVectorLayer* layer, QSet<const QgsVectorLayer*>& seen,
               std::vector<Place>& places) {
  if (layer == nullptr || seen.contains(layer)) return;
  seen << layer;
  addPlaces(layer->providerType(), layer->source(), places);
  for (const QgsVectorLayerJoinInfo& join : layer->vectorJoins())
    addPlaces(join.joinLayer(), seen, places);
  if (layer->providerType() != "virtual") return;
  const auto definition =
      QgsVirtualLayerDefinition::fromUrl(QUrl::fromEncoded(layer->source().toUtf8()));
  QStringList referenced;
  for (const auto& source : definition.sourceLayers()) {
    referenced << source.reference();
    if (!source.isReferenced()) addPlaces(source.provider(), source.source(), places);
  }
  // A query may also name any layer of the project.
  for (const QgsVectorLayer* other : QgsProject::instance()->layers<QgsVectorLayer*>()) {
    if (referenced.contains(other->id()) || mentions(definition.query(), other->id()) ||
        mentions(definition.query(), other->name())) {
      addPlaces(other, seen, places);
    }
  }
}

}  // namespace

Place Place::ofFile(const QString& path, const QString& table) {
  std::error_code ignored;
  const auto resolved = std::filesystem::weakly_canonical(
      QDir::current().absoluteFilePath(path).toStdU16String(), ignored);
  Place place;
  place.file = resolved.empty() ? path : QString::fromStdU16String(resolved.u16string());
  place.table = table;
  return place;
}

Place Place::onServer(const QgsDataSourceUri& uri) {
  Place place;
  place.database = uri.database();
  place.table = (uri.schema().isEmpty() ? "public" : uri.schema()) + '.' + uri.table();
  if (uri.table().startsWith('(')) place.query = uri.table();
  return place;
}

bool Place::isChangedBy(const Place& written) const {
  if (file.isEmpty() || written.file.isEmpty()) {
    // One server goes by many names, so the host is not compared.
    const bool sameDatabase =
        database == written.database || database.isEmpty() || written.database.isEmpty();
    return file == written.file && sameDatabase &&
           (table == written.table || mentions(query, written.table.section('.', 1)));
  }
  if (!isSameDataset(file, written.file)) return false;
  if (written.table.isEmpty() || (table.isEmpty() && layerNumber < 0)) return true;

  const GdalErrors quiet;
  const Dataset dataset = openDataset(file);
  const QString read = layerNames(dataset).value(layerNumber, table);
  const QStringList views =
      dataset
          ? regio::query(dataset, "SELECT sql FROM sqlite_master WHERE type = 'view' AND name = " +
                                      sqlText(read))
          : QStringList();
  return read.compare(written.table, Qt::CaseInsensitive) == 0 ||
         mentions(query + ' ' + views.join(' '), written.table);
}

std::vector<Place> placeOf(const QgsVectorLayer& layer) {
  return placeOf(layer.providerType(), layer.source());
}

std::vector<Place> placesReadBy(const QgsVectorLayer& layer) {
  std::vector<Place> places;
  QSet<const QgsVectorLayer*> seen;
  addPlaces(&layer, seen, places);
  return places;
}

}  // namespace regio
