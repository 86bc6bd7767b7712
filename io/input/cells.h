#pragma once

#include <QHash>
#include <QString>
#include <QVariant>

#include <vector>

namespace regio {

/// Qt 6 no longer looks into a variant for a null text or date, which is how some providers say
/// NULL.
bool isNull(const QVariant& cell);

/// NULL, or text without a visible character.
bool isBlank(const QVariant& cell);

/// The text by which a cell is compared and shown: trimmed, with accents composed, and whole
/// numbers without a decimal point.
QString cellText(const QVariant& cell);

/// A total order on cells: NULL, then numbers by value, then the rest by text.
int compareCells(const QVariant& a, const QVariant& b);

bool isNumeric(const QVariant& cell);

/// Numbers the different values of a column in the order in which they come.
class DistinctCells {
 public:
  int add(const QVariant& cell);
  const std::vector<QVariant>& values() const { return values_; }

 private:
  QHash<QString, int> byText_;  ///< With every spelling met so far.
  QHash<qlonglong, int> byInteger_;
  std::vector<QVariant> values_;
};

}  // namespace regio
