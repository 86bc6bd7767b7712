// Times one core method on arrays that run.py wrote: core_driver FOLDER METHOD [NAME=VALUE ...].
// It includes putting the shuffled units into Hilbert order. As with the peers, it leaves out
// building the graphs from their lists of links.

#include <chrono>
#include <fstream>
#include <functional>
#include <iostream>
#include <map>

#include "core/communities/flow_redcap.h"
#include "core/communities/gravity_network.h"
#include "core/communities/scscd_count.h"
#include "core/districts/districting.h"
#include "core/districts/plan_scores.h"
#include "core/graph/flows.h"
#include "core/labour/area_repair.h"
#include "core/labour/commuting_zones.h"
#include "core/labour/coombes_bond.h"
#include "core/modularity/detection.h"
#include "core/quality/attribute_scores.h"
#include "core/quality/network_scores.h"
#include "core/regions/clustgeo.h"
#include "core/regions/free_linkage.h"
#include "core/search/zoning.h"
#include "core/spatial/hilbert.h"
#include "core/terms/border_length.h"

namespace regio::core {
namespace {

/// The arrays of one input, renumbered on demand.
class Input {
 public:
  Input(std::string folder, std::map<std::string, std::string> settings)
      : folder_(std::move(folder)), settings_(std::move(settings)) {
    const std::vector<double> coordinates = read("points");
    for (std::size_t at = 0; at < coordinates.size(); at += 2) {
      points_.push_back({coordinates[at], coordinates[at + 1]});
    }
    for (const char* name : {"neighbours", "mass", "values"}) arrays_[name] = read(name);
    for (const std::string& name : networkNames()) arrays_[name] = read(name);
  }

  std::vector<std::string> networkNames() const {
    std::vector<std::string> names(integer("slices", 1), "flows");
    for (Index slice = 0; slice < sizeOf(names) && names.size() > 1; ++slice)
      names[slice] = text("slice", slice);
    return names;
  }

  std::string word(const std::string& name, const std::string& usual = "") const {
    return settings_.count(name) > 0 ? settings_.at(name) : usual;
  }
  Index integer(const std::string& name, Index usual) const {
    return static_cast<Index>(number(name, usual));
  }

  double number(const std::string& name, double usual) const {
    return std::stod(word(name, text(usual)));
  }

  void order() {
    order_ = hilbertOrder(points_);
    units_ = positionsIn(order_, sizeOf(order_));
  }

  void buildGraphs() {
    neighbours_ = Graph::linking(sizeOf(order_), rows<Link>("neighbours"));
    for (const std::string& name : networkNames())
      networks_.push_back((flows_ = {sizeOf(order_), rows<Flow>(name)}).network(false));
    for (const char* name : {"neighbours", "flows"}) arrays_.erase(name);
  }

  Sites sites() const { return {Surface(), gather(points_, order_)}; }
  std::vector<double> masses() const { return gather(arrays_.at("mass"), order_); }
  const Graph& neighbours() const { return neighbours_; }
  std::vector<Graph> takeNetworks() const { return std::move(networks_); }
  const Graph& network() const { return networks_[0]; }

  const Flows& flows() const { return flows_; }

  Matrix values() const {
    const std::vector<double>& all = arrays_.at("values");
    Matrix chosen(sizeOf(order_), integer("variables", 6));
    for (Index unit = 0; unit < chosen.rows(); ++unit) {
      std::copy_n(&all[all.size() / order_.size() * order_[unit]], chosen.columns(), chosen[unit]);
    }
    return chosen;
  }

 private:
  std::vector<double> read(const std::string& name) const {
    std::ifstream file(folder_ + "/" + name + ".f64", std::ios::binary | std::ios::ate);
    std::vector<double> values(file ? file.tellg() / sizeof(double) : 0);
    file.seekg(0).read(reinterpret_cast<char*>(values.data()),
                       static_cast<std::streamsize>(values.size() * sizeof(double)));
    return values;
  }

  template <class Row>
  std::vector<Row> rows(const std::string& name) const {
    const std::vector<double>& cells = arrays_.at(name);
    std::vector<Row> rows;
    rows.reserve(cells.size() / 3);
    for (std::size_t at = 0; at < cells.size(); at += 3) {
      rows.push_back({units_[static_cast<Index>(cells[at])],
                      units_[static_cast<Index>(cells[at + 1])], cells[at + 2]});
    }
    return rows;
  }

  std::string folder_;
  std::map<std::string, std::string> settings_;
  std::map<std::string, std::vector<double>> arrays_;
  std::vector<Point> points_;
  std::vector<Index> order_;
  std::vector<Index> units_;
  Graph neighbours_;
  Flows flows_;
  mutable std::vector<Graph> networks_;
};

double runScscd(const Input& input) {
  const Graph& network = input.network();
  const Graph& neighbours = input.neighbours();
  const Scscd scscd(network, neighbours,
                    {input.word("start") == "paper" ? ScscdStart::Paper : ScscdStart::Auto,
                     isNearestNeighbourNetwork(network)});
  const Index count = chooseCount(scscd, CountRule::Auto, {input.integer("regions", 20)}).count;
  return modularity(network, scscd.detect(count));
}

double runGravity(const Input& input) {
  return gravityNetwork(input.sites(), input.masses(), {}).lcr;
}

Linkage linkageOf(const Input& input) {
  return std::map<std::string, Linkage>{{"ward", Linkage::Ward},
                                        {"single", Linkage::Single},
                                        {"average", Linkage::Average},
                                        {"complete", Linkage::Complete}}
      .at(input.word("linkage", "ward"));
}

double explained(const Matrix& values, const Partition& regions) {
  return explainedShare(withinSquares(values, regions), totalSquares(values));
}

/// The settings floor and ceiling are shares of the total mass.
Bounds boundsOf(const Input& input) {
  if (input.word("floor").empty()) return {};
  const std::vector<double> masses = input.masses();
  const double total = sumOf(masses);
  return Bounds({{"mass", masses, total * input.number("floor", 0),
                  total * input.number("ceiling", kInfinity)}});
}

TreeOptions treeOptionsOf(const Input& input) {
  return {{input.integer("regions", 20)}, boundsOf(input)};
}

double runSkater(const Input& input) {
  const Matrix values = input.values();
  return explained(values, skater(input.neighbours(), values, treeOptionsOf(input)).partition);
}

double runRedcap(const Input& input) {
  const Matrix values = input.values();
  const RedcapOptions options{treeOptionsOf(input), linkageOf(input)};
  return explained(values, redcap(input.neighbours(), values, options).partition);
}

double runHierarchical(const Input& input) {
  const Matrix values = input.values();
  const Hierarchy hierarchy{
      Partition::singletons(values.rows()),
      input.word("contiguous") == "true"
          ? contiguousMerges(input.neighbours(), values, linkageOf(input), LinkageOrder::Full)
          : freeMerges(values, linkageOf(input), Partition::whole(values.rows()))};
  return explained(values, hierarchy.at(input.integer("regions", 20)));
}

double runClustGeo(const Input& input) {
  const Matrix values = input.values();
  const Index count = input.integer("regions", 20);
  const ClustGeo method(values, input.sites(), {}, Partition::whole(values.rows()));
  const double alpha = input.word("alpha").empty() ? ClustGeo::bestAlpha(method.alphaTable(count))
                                                   : input.number("alpha", 0);
  return explained(values, method.hierarchy(alpha).at(count));
}

ZoningOptions zoningOf(const Input& input) {
  const std::string search = input.word("search");
  ZoningOptions options;
  options.search = {search == "tabu"     ? Acceptance::Tabu
                    : search == "greedy" ? Acceptance::Greedy
                                         : Acceptance::Annealing,
                    input.number("effort", 1), static_cast<Seed>(input.integer("seed", 1))};
  if (!input.word("compactness").empty()) options.compactness = input.number("compactness", 0);
  return options;
}

double runAzp(const Input& input) {
  const Matrix values = input.values();
  return explained(values, azp({input.neighbours(), values, input.sites(), boundsOf(input)},
                               {input.integer("regions", 20)}, zoningOf(input))
                               .partition);
}

/// The number of regions, with the share explained as its fraction.
double runMaxP(const Input& input) {
  const Matrix values = input.values();
  const Partition regions =
      maxP({input.neighbours(), values, input.sites(), boundsOf(input)}, zoningOf(input)).partition;
  return regions.count + explained(values, regions);
}

/// The links between districts.
double runDistricts(const Input& input) {
  Districting request{input.neighbours(), input.sites(), input.masses(),
                      input.integer("regions", 20), input.number("deviation", 5) / 100};
  request.shape = input.word("shape") == "links" ? Shape::Borders : Shape::Round;
  return BorderLength(input.neighbours(), 1)
      .value(districts(request, zoningOf(input).search).partition);
}

double runFlowRedcap(const Input& input) {
  const Graph& network = input.network();
  return modularity(network,
                    flowRedcap(input.neighbours(), network, {treeOptionsOf(input)}).partition);
}

/// The number of areas, with the share of workers that the repair moved as its fraction.
double repaired(const Input& input, const Partition& official, const Bounds& bounds) {
  const Partition plan = repairAreas(input.neighbours(), input.flows(), official, bounds);
  const std::vector<double> workers = input.flows().leaving();
  std::vector<bool> moved;
  return Partition::of(plan.labels).count +
         flagMoves(plan, official, workers, moved) / sumOf(workers);
}

double runTravelToWork(const Input& input) {
  const Flows& flows = input.flows();
  const Partition areas =
      coombesBond(flows, {}, sequence(flows.units()), Partition::whole(flows.units()));
  if (input.word("repair") == "false") return areas.count;
  return repaired(input, areas, Bounds({}, ContainmentBound{flows, {}}));
}

double runCommutingZones(const Input& input) {
  return repaired(input, commutingZones(input.flows(), input.neighbours(), {}).partition, {});
}

double runModularity(const Input& input) {
  const std::string null = input.word("null_model");
  DetectionOptions options;
  options.null = null == "gravity"     ? NullKind::Gravity
                 : null == "radiation" ? NullKind::Radiation
                                       : NullKind::Newman;
  options.populations = input.masses();
  options.contiguous = input.word("contiguous") == "true";
  options.coupling = 0.1;
  options.runs = input.integer("runs", 0);
  options.combine = input.word("combine") == "consensus" ? Combine::Consensus : Combine::Best;
  const Partition whole = Partition::whole(input.network().size());
  return Detection(input.takeNetworks(), input.sites(), input.neighbours(), whole, options)
      .find(1)
      .modularity;
}

/// Each returns a measure of the result's quality.
const std::map<std::string, double (*)(const Input&)> kMethods{
    {"skater", runSkater},
    {"redcap", runRedcap},
    {"flowredcap", runFlowRedcap},
    {"traveltowork", runTravelToWork},
    {"commutingzones", runCommutingZones},
    {"modularity", runModularity},
    {"hierarchical", runHierarchical},
    {"clustgeo", runClustGeo},
    {"azp", runAzp},
    {"maxp", runMaxP},
    {"districts", runDistricts},
    {"scscd", runScscd},
    {"gravitynetwork", runGravity},
};

double secondsOf(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

void time(const std::vector<std::string>& arguments) {
  std::map<std::string, std::string> settings;
  for (const std::string& argument : arguments) {
    const std::size_t sign = argument.find('=');
    if (sign != std::string::npos) settings[argument.substr(0, sign)] = argument.substr(sign + 1);
  }
  Input input(arguments.at(1), settings);
  double quality = 0;
  // The peers have started their threads by now.
  parallelFor(2, [](Index) {});
  const double ordering = secondsOf([&] { input.order(); });
  input.buildGraphs();
  const double solving = secondsOf([&] { quality = kMethods.at(arguments.at(2))(input); });
  std::cout << text(R"({"seconds": )", ordering + solving, R"(, "quality": )", quality, "}\n");
}

}  // namespace
}  // namespace regio::core

int main(int count, char** arguments) {
  try {
    regio::core::time({arguments, arguments + count});
    return 0;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
