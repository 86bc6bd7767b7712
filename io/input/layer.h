#pragma once

#include <vector>

#include <qgsattributes.h>
#include <qgsgeometry.h>
#include "core/study/study.h"
#include "io/compat.h"
#include "io/input/table.h"

class QgsExpressionContext;

namespace regio {

/// The name of a field, and what names it, for messages.
struct FieldName {
  QString name;
  QString asker;
};

/// The features of the units' layer, read once and kept in their order for the output.
class Layer {
 public:
  /// `idField` may be empty.
  Layer(const Source& source, const Notation& notation, const QString& idField,
        const core::Progress& progress);
  ~Layer();

  Index size() const { return shapes_.size(); }
  const std::vector<Row>& rows() const { return rows_; }
  const Table& table() const { return table_; }
  QString title() const;  ///< As the layer tree has it.
  core::Span<const QVariant> cells(Row row) const;
  QgsGeometry geometry(Row row) const;
  QVariant cell(Row row, int column) const;
  qint64 featureId(Row row) const;

  /// The column of the id field, or kNone.
  int idColumn() const { return idColumn_; }

  /// The id field of a row, or else its feature id.
  QVariant id(Row row) const;
  QString nameOfRow(Row row) const;

  /// The flattened geometry. Rows at one place go by their id, then by `firstFields`, then by the
  /// rest. It refers to this object.
  core::Map map(const QStringList& firstFields = {}) const;

  /// Only the rows that take part in the study must hold sound numbers. They refer to this object.
  std::vector<core::NumberField> numbers(const std::vector<FieldName>& fields) const;

  /// A label for each row, in the order of the field's values; kNone where it is blank.
  core::ByRow<Index> labels(const FieldName& field) const;

  /// Each row's place in the order of the ids: by value if all are whole numbers, and else as text.
  core::ByRow<Index> ranksById() const;

  const core::Surface& surface() const { return surface_; }
  const core::Shapes& shapes() const { return shapes_; }

  /// The types that the geometries have, each once, in the order in which they come.
  const std::vector<compat::WkbType>& geometryTypes() const { return types_; }
  bool someLackGeometry() const { return someLackGeometry_; }
  bool hasShape(Row row) const {
    return shapes_.firstRing(indexOf(row)) < shapes_.endRing(indexOf(row));
  }

  /// For each row, whether the expression is true.
  core::ByRow<bool> matches(const QString& expression, QgsExpressionContext context,
                            const QString& asker) const;

 private:
  /// QGIS's own features take several times the memory.
  struct Feature {
    qint64 id;
    compat::WkbType type;
    QByteArray wkb;  ///< Empty where `shapes_` holds the geometry exactly.
  };

  void add(const QgsFeature& feature);
  void chooseSurface();

  Table table_;
  core::Progress progress_;
  int idColumn_ = kNone;
  std::vector<Feature> features_;
  std::vector<QVariant> cells_;  ///< Row by row.
  std::vector<compat::WkbType> types_;
  bool someLackGeometry_ = false;
  std::vector<Row> rows_;
  bool polygonal_ = false;
  core::Surface surface_;
  core::Shapes shapes_;
};

}  // namespace regio
