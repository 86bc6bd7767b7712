#include "io/input/neighbour_file.h"

#include <QFile>
#include <QTextCodec>

#include "core/spatial/weights_file.h"
#include "io/input/cells.h"
#include "io/input/id_index.h"

namespace regio {
namespace {

using Pairs = std::vector<std::pair<Row, Row>>;

/// One way to take the ids of a file.
struct Reading {
  const char* word;  ///< The value of the setting that chooses it.
  QString description;
  Pairs pairs = {};     ///< Sorted.
  QString misfit = {};  ///< Why it does not fit; empty if it does.
};

Reading read(Reading reading, const core::WeightsFile& file,
             const std::function<Row(const QString&)>& rowOf,
             const std::function<QString(const QString&)>& advice) {
  std::vector<Row> rows;
  for (const auto& [text, line] : file.mentions) {
    const QString id = cellText(QString::fromStdString(text));
    if (rows.emplace_back(rowOf(id)) != kNoRow) continue;
    reading.misfit = say("Line ", line, " of the neighbour file: no unit has the id ", quoted(id),
                         ". ", advice(id));
    return reading;
  }
  for (const core::Link& link : file.links) reading.pairs.emplace_back(rows[link.a], rows[link.b]);
  std::sort(reading.pairs.begin(), reading.pairs.end());
  return reading;
}

Reading byField(const core::WeightsFile& file, const IdIndex& ids, const QString& field) {
  return read(
      {"field", say("values of the field ", quoted(field))}, file,
      [&](const QString& id) { return ids.find(id); },
      [&](const QString& id) { return ids.showBothSides({id}); });
}

Reading byRow(const core::WeightsFile& file, const Layer& layer, Index first) {
  Reading reading{first == 0 ? "rows0" : "rows1", say("row numbers from ", first)};
  const QString advice = say("If the ids are no row numbers, set ", setting::kIdField,
                             " to the field that holds them.");
  if (file.units != layer.size()) {
    reading.misfit = say("The neighbour file has ", file.units, " units, but ",
                         layer.table().name(), " has ", layer.size(), " rows. ", advice);
    return reading;
  }
  const auto rowOf = [&](const QString& id) {
    bool valid = false;
    const Index row = id.toInt(&valid) - first;
    return valid && row >= 0 && row < layer.size() ? Row{row} : kNoRow;
  };
  return read(reading, file, rowOf, [&](const QString&) { return QString(advice); });
}

std::vector<Reading> possibleReadings(const core::WeightsFile& file, const QString& name,
                                      NeighbourIds choice, const Layer& layer) {
  if (choice == NeighbourIds::RowsFromZero || choice == NeighbourIds::RowsFromOne)
    return {byRow(file, layer, choice == NeighbourIds::RowsFromOne ? 1 : 0)};
  const QString named = QString::fromStdString(file.idField);
  if (const int column = layer.table().find(named);
      choice == NeighbourIds::Auto && !named.isEmpty() && column != kNone)
    return {byField(file, {layer, column, name}, named)};

  std::vector<Reading> readings;
  if (layer.idColumn() != kNone || choice == NeighbourIds::IdField) {
    const IdIndex ids = IdIndex::byIdField(layer, name);
    readings.push_back(byField(file, ids, layer.table().names()[layer.idColumn()]));
  }
  if (choice == NeighbourIds::IdField) return readings;
  if (!named.isEmpty() && (readings.empty() || !readings[0].misfit.isEmpty())) {
    fail(name, " refers to units by the field ", quoted(named), ", which ", layer.table().name(),
         " does not have. Set ", setting::kIdField, " to the field that holds those ids, or ",
         setting::kNeighbourIds, " to rows0 or rows1 if they number the rows.");
  }
  readings.push_back(byRow(file, layer, 1));
  readings.push_back(byRow(file, layer, 0));
  return readings;
}

void logOneWayLinks(const Pairs& pairs, const QString& name, const Layer& layer,
                    const core::Progress& progress) {
  Pairs oneWay;
  for (const auto& [a, b] : pairs) {
    if (!std::binary_search(pairs.begin(), pairs.end(), std::pair(b, a))) oneWay.emplace_back(a, b);
  }
  if (oneWay.empty()) return;
  const auto describe = [&](Index at) {
    return say(layer.nameOfRow(oneWay[at].first), " to ", layer.nameOfRow(oneWay[at].second));
  };
  note(progress, "Made ", oneWay.size(), " one-way link(s) of ", name,
       " mutual: ", firstFew(sizeOf(oneWay), describe), ".");
}

}  // namespace

std::vector<core::RowPair> readNeighbourFile(const QString& path, const QString& name,
                                             NeighbourIds ids, const Layer& layer,
                                             const core::Progress& progress) {
  QFile file(path);
  if (!file.open(QIODevice::ReadOnly))
    fail(name, " ", path, " could not be read: ", file.errorString());
  const QByteArray bytes = file.readAll();
  QString text =
      QTextCodec::codecForUtfText(bytes, QTextCodec::codecForName("UTF-8"))->toUnicode(bytes);
  const std::string content = text.replace("\r\n", "\n").replace('\r', '\n').toStdString();
  const bool isGwt =
      path.endsWith(".gwt", Qt::CaseInsensitive) || path.endsWith(".kwt", Qt::CaseInsensitive);
  const std::vector<Reading> readings =
      possibleReadings(isGwt ? core::parseGwt(content) : core::parseGal(content), name, ids, layer);

  const Reading* chosen = nullptr;
  for (const Reading& reading : readings) {
    if (!reading.misfit.isEmpty()) continue;
    if (chosen == nullptr) chosen = &reading;
    if (reading.pairs == chosen->pairs) continue;
    fail("The ids in ", name, " could be ", chosen->description, " or ", reading.description,
         ", and the neighbours differ. Set ", setting::kNeighbourIds, " to ", chosen->word,
         " or to ", reading.word, ".");
  }
  if (chosen == nullptr) fail(readings[0].misfit);
  note(progress, "The ids in ", name, " are read as ", chosen->description, ".");
  logOneWayLinks(chosen->pairs, name, layer, progress);
  return mapped(chosen->pairs, [](auto pair) { return core::RowPair{pair.first, pair.second}; });
}

QByteArray galFile(const core::Graph& neighbours, const core::Roster& roster, const Layer& layer) {
  std::vector<core::Link> links = neighbours.links();
  for (core::Link& link : links)
    link = {indexOf(roster.rowOf(link.a)), indexOf(roster.rowOf(link.b))};
  const auto ids = mapped(layer.rows(), [&](Row row) {
    return cellText(layer.idColumn() == kNone ? indexOf(row) + 1 : layer.id(row)).toStdString();
  });
  return QByteArray::fromStdString(
      core::formatGal(core::Graph::linking(layer.size(), links), ids, "units",
                      layer.table().names().value(layer.idColumn()).toStdString()));
}

}  // namespace regio
