#include "io/output/layer_copy.h"

#include <cpl_string.h>
#include <QRegularExpression>

#include "io/output/styles.h"

namespace regio {
namespace {

constexpr const char* kStyles = "layer_styles";

void require(bool succeeded) {
  if (!succeeded) fail(QString::fromUtf8(CPLGetLastErrorMsg()));
}

OGRLayerH layerOf(const Dataset& dataset, const QString& table) {
  const int number =
      table.isEmpty()
          ? 0
          : layerNames(dataset).indexOf(QRegularExpression(
                QRegularExpression::escape(table), QRegularExpression::CaseInsensitiveOption));
  return number < 0 ? nullptr : GDALDatasetGetLayer(dataset.get(), number);
}

OGRLayerH createLike(OGRLayerH source, const Dataset& target) {
  CPLStringList options;
  options.SetNameValue("FID", OGR_L_GetFIDColumn(source));
  if (OGR_L_GetGeomType(source) != wkbNone)
    options.SetNameValue("GEOMETRY_NAME", OGR_L_GetGeometryColumn(source));
  options.SetNameValue("LAUNDER", "NO");
  // SpatiaLite would otherwise index on closing, even after a rollback has restored the old table.
  options.SetNameValue("SPATIAL_INDEX", OGR_L_GetGeomType(source) != wkbNone ? "IMMEDIATE" : "NO");
  OGRLayerH layer =
      GDALDatasetCreateLayer(target.get(), OGR_L_GetName(source), OGR_L_GetSpatialRef(source),
                             OGR_L_GetGeomType(source), options.List());
  require(layer != nullptr);
  OGRFeatureDefnH fields = OGR_L_GetLayerDefn(source);
  for (int at = 0; at < OGR_FD_GetFieldCount(fields); ++at)
    require(OGR_L_CreateField(layer, OGR_FD_GetFieldDefn(fields, at), TRUE) == OGRERR_NONE);
  return layer;
}

void copyFeatures(OGRLayerH source, OGRLayerH target, bool keepIds,
                  const core::Progress& progress) {
  require(source != nullptr && target != nullptr);
  OGRFeatureDefnH fields = OGR_L_GetLayerDefn(source);
  std::vector<int> columns(OGR_FD_GetFieldCount(fields) + 1);
  for (int at = 0; at + 1 < sizeOf(columns); ++at) {
    columns[at] = OGR_FD_GetFieldIndex(OGR_L_GetLayerDefn(target),
                                       OGR_Fld_GetNameRef(OGR_FD_GetFieldDefn(fields, at)));
  }
  const std::int64_t total = OGR_L_GetFeatureCount(source, TRUE);
  std::int64_t copied = 0;
  OGR_L_ResetReading(source);
  while (const gdal::ogr_feature_unique_ptr feature{OGR_L_GetNextFeature(source)}) {
    progress.tick(copied++, total);
    const gdal::ogr_feature_unique_ptr copy(OGR_F_Create(OGR_L_GetLayerDefn(target)));
    require(OGR_F_SetFromWithMap(copy.get(), feature.get(), TRUE, columns.data()) == OGRERR_NONE);
    if (keepIds) OGR_F_SetFID(copy.get(), OGR_F_GetFID(feature.get()));
    require(OGR_L_CreateFeature(target, copy.get()) == OGRERR_NONE);
  }
  require(copied == total && OGR_L_SyncToDisk(target) == OGRERR_NONE);
}

}  // namespace

void replaceLayer(const Dataset& source, const QString& table, const Dataset& target,
                  const core::Progress& progress) {
  const QStringList names = layerNames(target);
  for (int at = 0; at < names.size(); ++at) {
    if (names[at].compare(table, Qt::CaseInsensitive) == 0)
      require(GDALDatasetDeleteLayer(target.get(), at) == OGRERR_NONE);
  }
  OGRLayerH layer = layerOf(source, table);
  require(layer != nullptr);
  copyFeatures(layer, createLike(layer, target), true, progress);

  OGRLayerH style = layerOf(source, kStyles);
  OGRLayerH styles = layerOf(target, kStyles);
  if (styles != nullptr) {
    // The user's own styles of this layer stay, but would show the wrong legend as its default.
    const QString own = " WHERE f_table_name = " + sqlText(table);
    query(target, say("DELETE FROM ", kStyles, own, " AND styleName = '", kStyleName, "'"));
    if (style != nullptr) query(target, say("UPDATE ", kStyles, " SET useAsDefault = 0", own));
  }
  if (style != nullptr)
    copyFeatures(style, styles != nullptr ? styles : createLike(style, target), false, progress);
}

void appendLayer(const Dataset& source, const Dataset& target, const QString& table,
                 const core::Progress& progress) {
  copyFeatures(layerOf(source, {}), layerOf(target, table), false, progress);
}

}  // namespace regio
