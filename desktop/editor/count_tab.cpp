#include "desktop/editor/count_tab.h"

#include <qgscheckablecombobox.h>
#include <qgsmapcanvas.h>
#include <qgsrubberband.h>
#include <qgsvectorlayer.h>

#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QSlider>
#include <QSvgRenderer>

#include "desktop/editor/layer_edits.h"
#include "desktop/editor/widgets.h"
#include "io/geometry.h"
#include "io/output/styles.h"
#include "io/report/plot.h"

namespace regio {

/// A plot of the report, on paper.
class CurveView : public QWidget {
 public:
  CurveView() { setMinimumHeight(200); }

  void setPlot(const Plot& plot) {
    svg_ = plot.isEmpty() ? QByteArray() : plot.toSvg();
    update();
  }

 private:
  void paintEvent(QPaintEvent* /*event*/) override {
    if (svg_.isEmpty()) return;
    QSvgRenderer picture(svg_);
    const QRectF paper({}, picture.viewBoxF().size().scaled(size(), Qt::KeepAspectRatio));
    QPainter painter(this);
    painter.fillRect(paper, Qt::white);
    picture.render(&painter, paper);
  }

  QByteArray svg_;
};

CountTab::CountTab(QgsMapCanvas& canvas, std::function<void(const QString&)> kept)
    : canvas_(canvas),
      kept_(std::move(kept)),
      attributes_(named<QgsCheckableComboBox>("attributes")),
      method_(named<QComboBox>("method")),
      count_(named<QSlider>("count", Qt::Horizontal)),
      score_(plainLabel("score")),
      curve_(new CurveView),
      fieldName_(named<QLineEdit>("fieldName", "region")),
      keep_(named<QPushButton>("keep", "Keep")),
      building_([this](const QString& message) { score_->setText(message); }) {
  auto* build = named<QPushButton>("build", "Build tree");
  method_->addItems({"REDCAP", "SKATER"});
  count_->setPageStep(1);
  keep_->setToolTip("Writes these regions into a new field of the layer.");
  auto* form = new QFormLayout(this);
  form->addRow("Attributes", attributes_);
  form->addRow("Method", sideBySide({method_, build}));
  form->addRow("Regions", count_);
  form->addRow(score_);
  form->addRow(curve_);
  form->addRow("New field", sideBySide({fieldName_, keep_}));
  connect(build, &QPushButton::clicked, this, &CountTab::build);
  connect(keep_, &QPushButton::clicked, this, &CountTab::keep);
  connect(count_, &QSlider::valueChanged, this, &CountTab::showCount);
  connect(&canvas, &QgsMapCanvas::destinationCrsChanged, this, [this] {
    clearPreview();
    showCount();
  });
  forget();
}

void CountTab::setLayer(QgsVectorLayer* layer) {
  layer_ = layer;
  watch_ = std::make_unique<QObject>();
  attributes_->clear();
  forget();
  if (layer == nullptr) return;
  listFields();
  connect(layer, &QgsVectorLayer::updatedFields, watch_.get(), [this] { listFields(); });
  const auto outdatedBy = [&](auto... signal) {
    (connect(layer, signal, watch_.get(), [this] { forget(); }), ...);
  };
  outdatedBy(&QgsVectorLayer::featureAdded, &QgsVectorLayer::featureDeleted,
             &QgsVectorLayer::geometryChanged, &QgsVectorLayer::committedFeaturesRemoved,
             &QgsVectorLayer::subsetStringChanged, &QgsVectorLayer::dataSourceChanged);
  connect(layer, &QgsVectorLayer::attributeValueChanged, watch_.get(),
          [this](QgsFeatureId, int column) {
            if (used_.contains(layer_->fields().at(column).name())) forget();
          });
}

void CountTab::listFields() {
  const QStringList checked = attributes_->checkedItems();
  attributes_->clear();
  for (const QgsField& field : layer_->fields()) {
    const bool isKey =
        layer_->primaryKeyAttributes().contains(layer_->fields().indexOf(field.name()));
    if (field.isNumeric() && !isKey) attributes_->addItem(field.name());
  }
  attributes_->setCheckedItems(checked);
}

void CountTab::forget() {
  building_.cancel();
  tree_.reset();
  used_.clear();
  clearPreview();
  curve_->setPlot({});
  count_->setEnabled(false);
  keep_->setEnabled(false);
  score_->setText("Tick the attributes to group by, and build the tree.");
}

void CountTab::build() {
  forget();
  used_ = attributes_->checkedItems();
  if (!layer_ || used_.isEmpty()) return;
  score_->setText("Building...");
  building_.start("Building the tree", [this, snapshot = snapshotOf(*layer_), fields = used_,
                                        redcap = method_->currentIndex() ==
                                                 0](const core::Progress& progress) {
    return [this, tree = std::make_shared<const CountTree>(snapshot, fields, redcap, progress)] {
      count_->setRange(tree->levels.fewestRegions(), tree->levels.mostRegions());
      count_->setValue(tree->regions.partition.count);
      tree_ = tree;
      count_->setEnabled(true);
      keep_->setEnabled(true);
      showCount();
    };
  });
}

void CountTab::showCount() {
  if (!tree_ || !layer_ || !isVisible()) return;
  const Index count = count_->value();
  const bool polygonal = tree_->map.study.roster.map().polygonal;
  while (sizeOf(preview_) < tree_->outlines.size()) {
    auto* band = new QgsRubberBand(&canvas_, polygonal ? compat::kPolygons : compat::kPoints);
    band->setToGeometry(geometryOf(tree_->outlines, sizeOf(preview_), !polygonal), layer_->crs());
    preview_.emplace_back(band);
  }
  const std::vector<Index> colours = tree_->coloursAt(count);
  for (Index piece = 0; piece < sizeOf(colours); ++piece) {
    preview_[piece]->setColor(paletteColour(colours[piece]));
    preview_[piece]->update();
  }
  const core::ScoreTable& scores = tree_->regions.sweep;
  Plot plot = Plot::ofTable({}, scores, {"explained"});
  plot.chosenX = count;
  curve_->setPlot(plot);
  score_->setText(say(count, count == 1 ? " region explains " : " regions explain ",
                      core::percent(scores.values("explained")[count - count_->minimum()], 1),
                      " of the variance. The data suggests ", tree_->regions.partition.count, "."));
}

void CountTab::clearPreview() {
  for (QgsRubberBand* band : std::exchange(preview_, {})) delete band;
}

void CountTab::keep() {
  if (!tree_ || !layer_) return;
  const std::shared_ptr<const CountTree> tree = tree_;
  const core::Partition regions = tree->regions.hierarchy.at(count_->value()).largestFirst();
  const QString name = fieldName_->text().trimmed();
  int column = -1;
  const auto fails = [&](Index unit) {
    return !layer_->changeAttributeValue(tree->map.featureOf(unit), column, regions[unit] + 1);
  };
  const bool written = editAsOne(*layer_, say("Keep ", regions.count, " regions"), [&] {
    column = addIntegerField(*layer_, name.isEmpty() ? "region" : name);
    return column >= 0 && !anyOf(core::sequence(regions.size()), fails);
  });
  written ? kept_(layer_->fields().at(column).name()) : score_->setText(kNotEditable);
}

}  // namespace regio
