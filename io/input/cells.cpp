#include "io/input/cells.h"

#include <QDateTime>
#include <cmath>
#include "core/base/index.h"

namespace regio {

bool isNumeric(const QVariant& cell) {
  const int type = cell.userType();
  return (type >= QMetaType::Bool && type <= QMetaType::Double) || type == QMetaType::Float;
}

bool isNull(const QVariant& cell) {
  const int type = cell.userType();
  if (type == QMetaType::QString) return cell.toString().isNull();
  if (type == QMetaType::QDate) return cell.toDate().isNull();
  if (type == QMetaType::QDateTime) return cell.toDateTime().isNull();
  return cell.isNull();
}

bool isBlank(const QVariant& cell) {
  if (isNull(cell) || cell.userType() != QMetaType::QString) return isNull(cell);
  return !core::anyOf(cell.toString(), [](QChar letter) { return !letter.isSpace(); });
}

QString cellText(const QVariant& cell) {
  if (isNull(cell)) return {};
  if (cell.userType() == QMetaType::Double) {
    const double value = cell.toDouble();
    if (value == std::trunc(value) && std::abs(value) < 1e18)
      return QString::number(static_cast<qlonglong>(value));
  }
  return cell.toString().trimmed().normalized(QString::NormalizationForm_C);
}

int DistinctCells::add(const QVariant& cell) {
  const auto remembered = [&](auto& known, const auto& key) {
    if (const auto found = known.constFind(key); found != known.constEnd()) return *found;
    const QString text = cellText(cell);
    const int number = byText_.value(text, static_cast<int>(values_.size()));
    if (number == static_cast<int>(values_.size())) values_.push_back(cell);
    byText_.insert(text, number);
    return *known.insert(key, number);
  };
  if (isNull(cell)) return remembered(byText_, QString());
  if (cell.userType() == QMetaType::Int || cell.userType() == QMetaType::LongLong)
    return remembered(byInteger_, cell.toLongLong());
  return remembered(byText_, cell.toString());
}

int compareCells(const QVariant& a, const QVariant& b) {
  const auto rank = [](const QVariant& cell) {
    if (isNull(cell)) return 0;
    return isNumeric(cell) && !std::isnan(cell.toDouble()) ? 1 : 2;
  };
  if (rank(a) != rank(b) || rank(a) == 0) return rank(a) - rank(b);
  if (rank(a) == 1 && a.toDouble() != b.toDouble()) return a.toDouble() < b.toDouble() ? -1 : 1;
  return cellText(a).compare(cellText(b));
}

}  // namespace regio
