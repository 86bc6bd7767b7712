#pragma once

#include <qgscoordinatereferencesystem.h>
#include <qgsfeature.h>

#include "io/compat.h"
#include "io/output/destination.h"
#include "io/output/output_table.h"

namespace regio {

/// `wanted`, with a number added if it is taken.
QString unusedName(const QString& wanted, const QStringList& taken,
                   int longest = std::numeric_limits<int>::max());

/// Turns the rows of an `OutputTable` into QGIS features that suit their destination. For an append
/// they have the fields, the type and the CRS of the layer that is there.
class FeatureMaker {
 public:
  FeatureMaker(const OutputTable& table, const Destination& destination,
               const QgsProcessingContext& context, const core::Progress& progress);

  QgsFields fields() const { return remapping_ ? remapping_->destinationFields() : fields_; }
  compat::WkbType geometryType() const {
    return remapping_ ? remapping_->destinationWkbType() : geometryType_;
  }
  QgsCoordinateReferenceSystem crs() const {
    return remapping_ ? remapping_->destinationCrs() : crs_;
  }
  bool someLackGeometry() const { return someLackGeometry_; }

  /// A name that no field has.
  QString geometryColumn() const;

  /// Whether a field could be a key.
  bool isUnique(const QString& field) const;

  /// What keeps a format from changing the order, the names or the values.
  QStringList layerOptions(const QString& driver) const;

  void fill(QgsFeatureSink& sink, const core::Progress& progress) const;

 private:
  void chooseGeometryType();
  void mapOntoTarget();
  bool canBeKey(const QString& field) const;
  QVariant cell(Index row, int column) const;
  QgsFeature make(Index row) const;
  QgsGeometry geometry(Index row) const;

  const OutputTable& table_;
  const Destination& destination_;
  const QgsProcessingContext& context_;
  QgsFields fields_;
  int copiedFields_ = 0;
  compat::WkbType geometryType_ = compat::WkbType::NoGeometry;
  QgsCoordinateReferenceSystem crs_;
  bool someLackGeometry_ = false;
  QString geometryColumn_;
  std::optional<QgsRemappingSinkDefinition> remapping_;
};

}  // namespace regio
