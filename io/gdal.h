#pragma once

#include <gdal.h>
#include <qgsogrutils.h>
#include <QStringList>

namespace regio {

/// Collects the failures that GDAL reports on this thread, most of which QGIS does not pass on.
class GdalErrors {
 public:
  GdalErrors();
  ~GdalErrors();
  GdalErrors(const GdalErrors&) = delete;

  /// Empty if there was none.
  const QString& first() const { return first_; }

 private:
  QString first_;
};

using Dataset = gdal::dataset_unique_ptr;

/// A handle of our own, safe on any thread; null if the file does not open.
Dataset openDataset(const QString& path, unsigned flags = GDAL_OF_READONLY);

QStringList layerNames(const Dataset& dataset);

/// The first column of a query's rows.
QStringList query(const Dataset& dataset, const QString& sql);

bool driverCan(const QString& driver, const char* capability);

/// A name and a text, quoted for SQL.
inline QString sqlName(QString name) { return '"' + name.replace('"', "\"\"") + '"'; }
inline QString sqlText(QString text) { return "'" + text.replace("'", "''") + "'"; }

}  // namespace regio
