#include "io/output/styles.h"

#include <qgscategorizedsymbolrenderer.h>
#include <qgsgraduatedsymbolrenderer.h>
#include <qgsprocessingcontext.h>
#include <qgssinglesymbolrenderer.h>
#include <qgssymbol.h>
#include <qgssymbollayer.h>
#include <qgsvectorlayertemporalproperties.h>

#include <qgslinesymbollayer.h>
#include <qgspallabeling.h>
#include <qgsvectorlayerlabeling.h>
#include "io/compat.h"
#include "io/input/cells.h"

namespace regio {
namespace {

/// Beyond this many regions a legend is useless and slow, so one rule colours them all.
constexpr Index kMostCategories = 5000;

QString legendOf(const QString& name, Index rows, Index slices) {
  const Index units = std::max(1, (rows + slices / 2) / slices);
  return say(name, " (", units, units == 1 ? " unit" : " units", slices > 1 ? " on average)" : ")");
}

QgsFeatureRenderer* regions(const Style& style, Index rows, const QgsSymbol& base,
                            const QString& field) {
  QgsCategoryList categories;
  QString rule = field;
  if (sizeOf(style.colours) <= kMostCategories ||
      style.labels != plainLabels(sizeOf(style.colours))) {
    for (Index region = 0; region < sizeOf(style.colours); ++region) {
      if (style.sizes[region] == 0) continue;
      categories << QgsRendererCategory(
          style.labels[region], painted(base, paletteColour(style.colours[region])),
          legendOf(cellText(style.labels[region]), style.sizes[region], style.slices));
    }
  } else {
    // One letter for each region says which colour it has.
    QString letters;
    for (const Index colour : style.colours) letters += QChar('A' + colour % 26);
    rule = say("substr('", letters, "', ", QgsExpression::quotedColumnRef(field), ", 1)");
    const Index used = *std::max_element(style.colours.begin(), style.colours.end()) + 1;
    for (Index colour = 0; colour < std::min(used, 26); ++colour) {
      categories << QgsRendererCategory(QString(QChar('A' + colour)),
                                        painted(base, paletteColour(colour)),
                                        say("Colour ", colour + 1));
    }
  }
  if (const Index rest = rows - core::sumOf(style.sizes); rest > 0)
    categories << QgsRendererCategory(QVariant(), painted(base, paletteColour(kNone)),
                                      legendOf("No region", rest, style.slices));
  return new QgsCategorizedSymbolRenderer(rule, categories);
}

void outline(QgsVectorLayer& layer, const QString& field) {
  layer.setRenderer(new QgsSingleSymbolRenderer(QgsSymbol::defaultSymbol(layer.geometryType())));
  auto* line = new QgsSimpleLineSymbolLayer(QColor("#222222"), 0.45);
  line->setPenJoinStyle(Qt::RoundJoin);
  static_cast<QgsSingleSymbolRenderer*>(layer.renderer())->symbol()->changeSymbolLayer(0, line);
  QFont font;
  font.setBold(true);
  QgsTextFormat format;
  format.setFont(font);
  format.setSize(10);
  format.buffer().setEnabled(true);
  format.buffer().setSize(0.7);
  QgsPalLayerSettings labels;
  labels.fieldName = field;
  labels.placement = compat::kHorizontalLabels;
  labels.setFormat(format);
  layer.setLabeling(new QgsVectorLayerSimpleLabeling(labels));
  layer.setLabelsEnabled(true);
}

/// Of the classes for 0 and 1, those among `values`.
QgsFeatureRenderer* flags(const QString& field, const std::vector<double>& values,
                          const QgsCategoryList& classes) {
  QgsCategoryList used;
  for (const double value : values) used << classes[value > 0 ? 1 : 0];
  return new QgsCategorizedSymbolRenderer(field, used);
}

QgsFeatureRenderer* widths(const Style& style, const QgsSymbol& base, const QString& field) {
  const QString share =
      say("max(0, min(1, ", QgsExpression::quotedColumnRef(field), " / ", style.highest, "))");
  const QString width = say("0.08 + ", style.directed ? 2.4 : 1.6, " * sqrt(", share, ")");
  QgsSymbol* symbol = painted(base, QColor(31, 94, 158, 170));
  const auto define = [&](QgsSymbolLayer::Property property, const QString& expression) {
    symbol->symbolLayer(0)->setDataDefinedProperty(property,
                                                   QgsProperty::fromExpression(expression));
  };
  define(compat::kStrokeWidth, width);
  if (style.directed) {
    // Between regions nearly every pair has some flow, so the small ones fade.
    define(compat::kOffset, say("0.1 + (", width, ") / 2"));
    define(compat::kStrokeColour,
           say("color_rgba(24, 62, 110, min(230, 600 * sqrt(", share, ")))"));
  }
  return new QgsSingleSymbolRenderer(symbol);
}

QgsFeatureRenderer* shades(const std::vector<double>& values, const QgsSymbol& base,
                           const QString& field) {
  static constexpr std::array kShades{"#fff7dc", "#fee0a0", "#fdb863",
                                      "#ef7f3c", "#cc4125", "#7f1416"};
  const double step = (values.back() - values.front()) / kShades.size();
  const auto shown = [](double value) {
    return QString::number(value, std::abs(value) < 1000 ? 'g' : 'f',
                           std::abs(value) < 1000 ? 4 : 0);
  };
  QgsRangeList ranges;
  double from = values.front();
  auto unshaded = values.begin();
  for (const char* shade : kShades) {
    const double to = shade == kShades.back() ? values.back() : from + step;
    const auto above = std::upper_bound(unshaded, values.end(), to);
    if (std::exchange(unshaded, above) != above)
      ranges << QgsRendererRange(from, to, painted(base, QColor(shade)),
                                 say(shown(from), " to ", shown(to)));
    from = to;
  }
  return new QgsGraduatedSymbolRenderer(field, ranges);
}

void makeTemporal(QgsVectorLayer& layer, const QString& start, const QString& end) {
  auto* time = qobject_cast<QgsVectorLayerTemporalProperties*>(layer.temporalProperties());
  time->setMode(Qgis::VectorTemporalMode::FeatureDateTimeStartAndEndFromFields);
  time->setStartField(start);
  time->setEndField(end);
  time->setIsActive(true);
  layer.setCustomProperty(kSlicesProperty, "stored");
}

}  // namespace

QgsSymbol* painted(const QgsSymbol& base, const QColor& colour, double lineWidth) {
  QgsSymbol* symbol = base.clone();
  symbol->symbolLayer(0)->setStrokeColor(colour.darker(115));
  symbol->setColor(colour);
  if (auto* line = dynamic_cast<QgsLineSymbolLayer*>(symbol->symbolLayer(0)))
    line->setWidth(lineWidth);
  return symbol;
}

void restoreSlices(QgsMapLayer& layer) {
  if (layer.customProperty(kSlicesProperty) != "stored" || layer.temporalProperties() == nullptr)
    return;
  layer.temporalProperties()->setIsActive(true);
  layer.setCustomProperty(kSlicesProperty, "restored");
}

QColor paletteColour(Index entry) {
  static constexpr std::array<const char*, kPaletteSize> kPalette{
      "#5b9bd5", "#f4a259", "#6cbf84", "#e5737a", "#a58bd0", "#f2d45c",
      "#5cc8c8", "#f0a6ca", "#b08968", "#b5d46a", "#3f6fa8", "#c9603f"};
  if (entry == kNone) return {190, 190, 190};
  if (entry < sizeOf(kPalette)) return {kPalette[entry]};
  return QColor::fromHsv(entry * 137 % 360, 110 + entry * 53 % 100, 170 + entry * 29 % 70);
}

Styler::Styler(const OutputTable& table)
    : style_(table.style), rows_(table.rows), roles_(mapped(table.columns, &Column::role)) {
  using Role = Column::Role;
  for (const Column& column : table.columns) {
    if (column.role != Role::Shade && column.role != Role::Bridge && column.role != Role::Change)
      continue;
    for (Index row = 0; row < table.rows; ++row) {
      const QVariant cell = column.value(row);
      if (!isNull(cell) && std::isfinite(cell.toDouble())) values_.push_back(cell.toDouble());
    }
  }
  std::sort(values_.begin(), values_.end());
  values_.erase(std::unique(values_.begin(), values_.end()), values_.end());
}

bool Styler::apply(QgsVectorLayer& layer) const {
  const std::unique_ptr<QgsSymbol> base(QgsSymbol::defaultSymbol(layer.geometryType()));
  if (!base) return false;
  // Our fields come last, under whatever names the format allowed.
  using Role = Column::Role;
  std::map<Role, QString> fields;
  for (int column = 0; column < sizeOf(roles_); ++column)
    fields[roles_[column]] =
        layer.fields().at(layer.fields().size() - sizeOf(roles_) + column).name();
  if (fields.count(Role::Start) > 0) makeTemporal(layer, fields[Role::Start], fields[Role::End]);
  const auto category = [&](int value, const char* colour, double width, const char* name) {
    return QgsRendererCategory(value, painted(*base, QColor(colour), width), name);
  };
  if (style_.outlined) {
    outline(layer, fields[fields.count(Role::Name) > 0 ? Role::Name : Role::Region]);
  } else if (fields.count(Role::Region) > 0) {
    layer.setRenderer(regions(style_, rows_, *base, fields[Role::Region]));
  } else if (fields.count(Role::Bridge) > 0) {
    layer.setRenderer(
        flags(fields[Role::Bridge], values_,
              {category(0, "#5b6770", 0.2, "Neighbours"), category(1, "#e3211c", 0.9, "Bridge")}));
  } else if (fields.count(Role::Change) > 0) {
    layer.setRenderer(flags(
        fields[Role::Change], values_,
        {category(0, "#e9e9e4", 0, "Unchanged"), category(1, "#d1492e", 0, "In another region")}));
  } else if (fields.count(Role::Width) > 0) {
    layer.setRenderer(widths(style_, *base, fields[Role::Width]));
  } else if (fields.count(Role::Shade) > 0) {
    layer.setRenderer(shades(values_, *base, fields[Role::Shade]));
  } else {
    return false;
  }
  return true;
}

void Styler::store(const QString& path, const core::Progress& progress) const {
  QgsVectorLayer::LayerOptions options(QgsCoordinateTransformContext(), false);
  options.skipCrsValidation = true;
  QgsVectorLayer layer(path, {}, "ogr", options);
  QString error;
  if (apply(layer)) compat::saveDefaultStyle(layer, kStyleName, error);
  if (!error.isEmpty()) warn(progress, "The style could not be stored with the layer: ", error);
}

}  // namespace regio
