// Prints a digest of each method's regions on simulated countries, so that systems can be compared.

#include <iostream>

#include "core/communities/flow_redcap.h"
#include "core/communities/gravity_network.h"
#include "core/communities/scscd_count.h"
#include "core/districts/districting.h"
#include "core/labour/area_repair.h"
#include "core/labour/commuting_zones.h"
#include "core/labour/coombes_bond.h"
#include "core/modularity/detection.h"
#include "core/numeric/scaling.h"
#include "core/regions/clustgeo.h"
#include "core/regions/free_linkage.h"
#include "core/search/zoning.h"
#include "core/simulation/country.h"
#include "core/spatial/contiguity.h"

namespace regio::core {
namespace {

void print(const std::string& method, const Partition& regions) {
  std::uint64_t digest = 0;
  for (const Index label : regions.labels) digest = digest * 1'000'003 + label;
  std::cout << method << " on " << regions.size() << ": " << regions.count << " regions, " << digest
            << '\n';
}

void printByAttributes(const Country& country, const Graph& neighbours, const Sites& sites) {
  const Matrix values = scaled({country.income, country.age}, Scaling::ZScore);
  const Partition whole = Partition::whole(values.rows());
  const Bounds floor({{"people", country.population, sumOf(country.population) / 40}});
  print("skater", skater(neighbours, values, {{12}, floor}).partition);
  for (const Linkage linkage :
       {Linkage::Ward, Linkage::Single, Linkage::Average, Linkage::Complete}) {
    const int number = static_cast<int>(linkage);
    print(text("redcap ", number), redcap(neighbours, values, {{{12}, {}}, linkage}).partition);
    print(text("hierarchical ", number),
          Hierarchy{Partition::singletons(whole.size()), freeMerges(values, linkage, whole)}.at(9));
  }
  print("clustgeo", ClustGeo(values, sites, {}, whole).hierarchy(0.3).at(9));
  print("azp, choosing the count", azp({neighbours, values, sites, {}}, {}, {}).partition);
  print("azp", azp({neighbours, values, sites, floor}, {15}, {}).partition);
  print("maxp", maxP({neighbours, values, sites, floor}, {}).partition);
  print("districts", districts({neighbours, sites, country.population, 7, 0.02}, {}).partition);
}

void printByFlows(const Country& country, const Graph& neighbours, const Sites& sites) {
  const Partition whole = Partition::whole(neighbours.size());
  const Flows flows(whole.size(), mapped(country.commuting, [](const Link& trip) {
                      return Flow{trip.a, trip.b, trip.weight};
                    }));
  const Graph network = flows.network(false);
  print("flowredcap", flowRedcap(neighbours, network, {}).partition);
  for (const ScscdStart start : {ScscdStart::Auto, ScscdStart::Paper}) {
    const Scscd method(network, neighbours, {start});
    print(text("scscd ", static_cast<int>(start)),
          method.detect(chooseCount(method, CountRule::Auto, {}).count));
  }
  for (const NullKind null : {NullKind::Newman, NullKind::Gravity, NullKind::Radiation}) {
    DetectionOptions options;
    options.null = null;
    options.populations = country.population;
    print(text("modularity ", static_cast<int>(null)),
          Detection({network}, sites, neighbours, whole, options).find(1).units);
  }
  const Partition areas = coombesBond(flows, {}, sequence(whole.size()), whole);
  print("traveltowork",
        repairAreas(neighbours, flows, areas, Bounds({}, ContainmentBound{flows, {}})));
  print("commutingzones", commutingZones(flows, neighbours, {}).partition);
}

void printAll() {
  // The larger is above most of the sizes at which methods change course.
  for (const Index units : {300, 3500}) {
    const Country country = simulateCountry(units, units);
    const Graph neighbours = contiguity(country.outlines, {true});
    const Sites sites{Surface(), mapped(sequence(neighbours.size()), [&](Index at) {
                        return centroid(country.outlines, at, {});
                      })};
    printByAttributes(country, neighbours, sites);
    printByFlows(country, neighbours, sites);
  }
}

}  // namespace
}  // namespace regio::core

int main() {
  try {
    regio::core::printAll();
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
