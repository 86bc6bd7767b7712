#include <gmock/gmock.h>

#include "core/communities/correlation_network.h"
#include "core/communities/flow_redcap.h"
#include "core/communities/gravity_network.h"
#include "core/communities/scscd_count.h"
#include "core/districts/districting.h"
#include "core/modularity/consensus.h"
#include "core/modularity/detection.h"
#include "core/modularity/radiation.h"
#include "core/quality/agreement.h"
#include "core/quality/network_scores.h"
#include "core/regions/clustgeo.h"
#include "core/regions/free_linkage.h"
#include "core/search/zoning.h"
#include "core/simulation/grid_layout.h"
#include "core/simulation/planted_network.h"
#include "core/simulation/sar.h"
#include "core/spatial/delaunay.h"
#include "core/spatial/proximity.h"
#include "core/terms/border_length.h"
#include "tests/core/support/fixtures.h"

namespace regio::core {
namespace {

/// A map whose attributes and flows follow four planted quadrants.
struct Quadrants {
  Sites sites;
  Graph map;
  Partition truth;
  Matrix values;
  std::vector<double> people;
  Graph network;

  explicit Quadrants(Index units, Seed seed = 60) {
    Random random(seed);
    sites = randomSites(units, random);
    map = delaunay(sites);
    values = randomValues(units, 3, 0, random);
    for (Index unit = 0; unit < units; ++unit) {
      const Position& place = sites.positions[unit];
      truth.labels.push_back((place[0] < 0.5 ? 0 : 1) + (place[1] < 0.5 ? 0 : 2));
      values[unit][0] += 20 * truth[unit];
      people.push_back(1 + random.below(9));
    }
    truth = Partition::of(truth.labels);
    network = nearestNeighbours(sites, 20).reweighted([&](Index a, Index b, double) {
      return (truth[a] == truth[b] ? 1 : 0.001) * people[a] * people[b];
    });
  }

  Partition communities(const DetectionOptions& options, Index slices = 1,
                        double resolution = 1) const {
    const Partition whole = Partition::whole(map.size());
    return Detection(Slices(slices, network), sites, map, whole, options).find(resolution).units;
  }
  Bounds between(double low, double high) const {
    return Bounds({{"people", people, low * sumOf(people), high * sumOf(people)}});
  }
};

/// The results of `work` with a threshold at 0 and out of reach.
template <class T, class Work>
auto bothSides(T& threshold, const Work& work) {
  const T usual = std::exchange(threshold, 0);
  auto above = work();
  threshold = 1'000'000'000;
  auto below = work();
  threshold = usual;
  return std::array{std::move(above), std::move(below)};
}

template <class T, class Work>
void expectSameOnBothSides(T& threshold, const Work& work) {
  const auto [above, below] = bothSides(threshold, work);
  EXPECT_EQ(above, below);
}

/// A gravity network around the cores of a layout.
struct Hubs {
  Graph map;
  SarSample sample;
  Graph network;

  explicit Hubs(const GridLayout& layout)
      : map(layout.queenNeighbours()),
        sample(simulateSar(map, layout.cores, {})),
        network(gravityNetwork(centroidsOf(layout.cells()), sample.values, {}).links) {}

  Scscd scscd(bool nearest = true) const { return {network, map, {ScscdStart::Peaks, nearest}}; }
};

TEST(Thresholds, ScscdFindsTheCoresOnEveryPath) {
  const Hubs hubs(GridLayout::named('g'));
  const auto f1 = [&] { return agreement(hubs.sample.truth, hubs.scscd().detect(4)).f1; };
  EXPECT_THAT(bothSides(thresholds.mostDirectNodes, f1), testing::Each(1));
  EXPECT_THAT(bothSides(thresholds.mostUnitsMovedTogether, f1), testing::Each(1));
  EXPECT_THAT(bothSides(thresholds.mostSparseRowEntries, f1), testing::Each(1));
  const auto count = [&] { return chooseCount(hubs.scscd(false), CountRule::Auto).count; };
  EXPECT_THAT(bothSides(thresholds.mostFinelySweptUnits, count), testing::Each(4));

  const ScopedThresholds scope;
  thresholds.fewestEigenvectors = 0;
  EXPECT_THAT(bothSides(thresholds.mostEigenvectorWork, f1), testing::Each(1));
}

TEST(Thresholds, ScscdsUsualPathForLargeMapsIsAsGoodAsTheExactOne) {
  for (const Index cores : {20, 90}) {
    GridLayout layout(70, 70);
    Random random(61);
    layout.scatterCores(cores, random);
    const Hubs hubs(layout);
    ASSERT_GT(hubs.map.size(), thresholds.mostUnitsMovedTogether);
    ASSERT_GE(hubs.scscd().mostEigenvectors(), cores);
    const Partition found = hubs.scscd().detect(cores);
    EXPECT_TRUE(isContiguous(hubs.map, found));
    EXPECT_EQ(Partition::of(found.labels).count, cores);

    const ScopedThresholds scope;
    thresholds.mostDirectNodes = thresholds.mostUnitsMovedTogether = kMostIndex;
    EXPECT_NEAR(modularity(hubs.network, found),
                modularity(hubs.network, hubs.scscd().detect(cores)), 0.001);
  }
}

TEST(Thresholds, ThoseForTimeAndMemoryChangeNothing) {
  const Quadrants data(300);
  DetectionOptions options;
  options.null = NullKind::Gravity;
  options.runs = 2;
  expectSameOnBothSides(thresholds.mostTabulatedGroups, [&] { return data.communities(options); });
  expectSameOnBothSides(thresholds.mostUnprunedUnits, [&] {
    const auto merges =
        contiguousMerges(data.map, data.values, Linkage::Complete, LinkageOrder::Full);
    return Hierarchy{Partition::singletons(300), merges}.at(30);
  });
  expectSameOnBothSides(thresholds.mostParallelMatrixUnits, [&] {
    PairMatrix distances(300, [&](Index a, Index b) { return data.sites.distance(a, b); });
    return ClustGeo(data.values, std::move(distances), {}, Partition::whole(300))
        .alphaTable(6)
        .values("q1");
  });
}

TEST(Thresholds, ShortlistsOfBordersChangeNoMerge) {
  const auto ends = [](const std::vector<Merge>& merges) {
    return mapped(merges, [](const Merge& merge) { return std::pair(merge.a, merge.b); });
  };
  for (Seed seed = 0; seed < 12; ++seed) {
    Random random(seed);
    std::vector<Link> links = randomConnectedGraph(500, 700, random).links();
    for (Index unit = 3; unit < 500 && seed % 2 == 0; ++unit) links.push_back({unit % 3, unit});
    const Graph map = Graph::linking(500, links);
    Matrix values = randomValues(500, 1 + seed % 3, seed % 4 == 3 ? 4 : 0, random);
    for (Index unit = 0; unit < 500; ++unit) values[unit][0] = std::exp(3 * values[unit][0]);
    const Graph flows = randomConnectedGraph(500, 3000, random);
    const auto all = [&] {
      auto merges = ends(flowLinkageTree(map, flows));
      for (const Linkage linkage : {Linkage::Ward, Linkage::Average, Linkage::Complete})
        append(merges, ends(contiguousMerges(map, values, linkage, LinkageOrder::Full)));
      return merges;
    };
    const auto [listed, plain] = bothSides(thresholds.mostUnlistedBorders, all);
    EXPECT_TRUE(listed == plain) << seed;
    const ScopedThresholds scope;
    thresholds.mostUnlistedBorders = 20;
    EXPECT_TRUE(all() == plain) << seed;
  }
}

TEST(Thresholds, EstimatesAreCloseToTheExactValues) {
  const Quadrants data(200);
  const auto means =
      bothSides(thresholds.mostExactMeanUnits, [&] { return meanDistance(data.sites); });
  EXPECT_NEAR(means[0], means[1], 1e-3);
  const Quadrants many(1000);
  const ClustGeo method(many.values, many.sites, many.people, Partition::whole(1000));
  const auto q1 =
      bothSides(thresholds.mostAlphaUnits, [&] { return method.alphaTable(4).values("q1"); });
  EXPECT_THAT(q1[0], testing::Pointwise(testing::DoubleNear(0.1), q1[1]));
  const auto fluxes = bothSides(thresholds.mostExactFluxUnits,
                                [&] { return RadiationFlux(data.sites, data.people); });
  for (Index b = 1; b < 200; ++b) EXPECT_NEAR(fluxes[0](0, b) / fluxes[1](0, b), 1, 2e-7);
}

TEST(Thresholds, SharedFluxesStillAccountForEachSlice) {
  const Quadrants data(60);
  const Graph without =
      data.network.reweighted([](Index a, Index b, double w) { return a * b > 0 ? w : 0; });
  const auto fit = [&] {
    return fitSpatial({data.network, without}, data.sites, {NullKind::Radiation, data.people});
  };
  for (const FittedNull& model : bothSides(thresholds.mostOwnFluxPairs, fit)) {
    EXPECT_NEAR(model.null->expectedInside(Partition::whole(120)), model.total, 1e-9);
  }
}

TEST(Thresholds, ModularityFindsPlantedCommunitiesOnEveryPath) {
  const Quadrants data(200);
  DetectionOptions options;
  options.runs = 4;
  EXPECT_THAT(
      bothSides(thresholds.mostThoroughWork, [&] { return data.communities(options, 1, 0.3); }),
      testing::Each(data.truth));
  {
    const ScopedThresholds scope;
    thresholds.mostNodesInTurn = 10;
    EXPECT_EQ(data.communities(options, 1, 0.3), data.truth);
  }
  Random random(62);
  std::vector<Partition> runs(15, data.truth);
  for (Partition& run : runs) {
    for (Index& label : run.labels) label = random.below(10) == 0 ? random.below(4) : label;
  }
  EXPECT_THAT(
      bothSides(thresholds.mostListedGroups, [&] { return consensus(runs, nullptr, 1, 1); }),
      testing::Each(data.truth));
}

TEST(Thresholds, TheSearchMeetsItsBoundsOnEveryPath) {
  const Quadrants data(120);
  const Bounds bounds = data.between(0.09, 0.12);
  const auto zone = [&] {
    return maxP({data.map, data.values, data.sites, bounds},
                {{Acceptance::Annealing, 0.1}, 0, 0, {}})
        .partition;
  };
  for (Index* threshold : {&thresholds.mostRegionsAsOne, &thresholds.mostRetriedUnits}) {
    for (const Partition& found : bothSides(*threshold, zone)) {
      EXPECT_GE(found.count, 10);
      EXPECT_TRUE(isContiguous(data.map, found) && bounds.heldBy(found));
    }
  }
}

TEST(Thresholds, DistrictsAreAsGoodOnUnitsAsOnGroupsOfThem) {
  const Quadrants data(300);
  Districting request{data.map, data.sites, data.people, 4, 0.01};
  request.shape = Shape::Borders;
  const auto plans = bothSides(thresholds.mostUncoarsenedUnits, [&] {
    return districts(request, {Acceptance::Annealing, 0.05}).partition;
  });
  const BorderLength border(data.map, 1);
  for (const Partition& plan : plans) {
    EXPECT_TRUE(isContiguous(data.map, plan) && data.between(0.2475, 0.2525).heldBy(plan));
    EXPECT_LE(border.value(plan), border.value(data.truth));
  }
}

/// The sizes are above the blocks into which each engine divides its work.
TEST(Threads, NoEngineDependsOnTheirNumber) {
  const Quadrants large(9000);
  const Quadrants little(2200);
  const auto cut = [](Index units, const std::vector<Merge>& merges) {
    return Hierarchy{Partition::singletons(units), merges}.at(200).labels;
  };
  const auto ends = [](const std::vector<Link>& links) {
    std::vector<Index> all;
    for (const Link& link : links)
      all.insert(all.end(),
                 {link.a, link.b, static_cast<Index>(std::hash<double>()(link.weight) >> 33U)});
    return all;
  };
  const Bounds floor = large.between(0.02, kInfinity);
  const ZoningMap map{large.map, large.values, large.sites, floor};
  const ZoningOptions brief{{Acceptance::Annealing, 0.01}, 0.5, 0, {}};
  std::vector<std::function<std::vector<Index>()>> engines{
      [&] {
        return skater(large.map, large.values, {{9}, floor}).partition.labels;
      },
      [&] {
        return flowRedcap(large.map, large.network, {{{}, floor}}).partition.labels;
      },
      [&] { return azp(map, {9}, brief).partition.labels; },
      [&] { return maxP(map, brief).partition.labels; },
      [&] {
        return districts({large.map, large.sites, large.people, 12}, brief.search).partition.labels;
      },
      [&] { return ends(gravityNetwork(large.sites, large.people, {}).links.links()); },
      [&] { return ends(distanceBand(large.sites, 0.01).links()); },
      [&] { return ends(correlationNetwork(little.values.withRows(sequence(300)), 0, 0).links); },
      [&] {
        return ends(plantNetwork({PlantedModel::Flux, true, 200}).links);
      },
      [&] {
        return ends(
            {{0, 0, sumOf(simulateSar(GridLayout(200, 200).queenNeighbours(), {5}, {}).values)}});
      },
      [&] {
        const ClustGeo method(little.values, little.sites, little.people, Partition::whole(2200));
        return method.hierarchy(ClustGeo::bestAlpha(method.alphaTable(9))).at(9).labels;
      }};
  for (const Linkage linkage :
       {Linkage::Ward, Linkage::Single, Linkage::Average, Linkage::Complete}) {
    engines.emplace_back([&, linkage] {
      return cut(2200, freeMerges(little.values, linkage, Partition::whole(2200)));
    });
    engines.emplace_back([&, linkage] {
      return redcap(large.map, large.values, {{{30}, {}}, linkage}).partition.labels;
    });
  }
  for (const Index count : {0, 15, 100}) {
    engines.emplace_back([&, count] {
      const Scscd method(large.network, large.map,
                         {count == 15 ? ScscdStart::Paper : ScscdStart::Peaks});
      return method.detect(chooseCount(method, CountRule::Auto, {count}).count).labels;
    });
  }
  for (const NullKind null : {NullKind::Newman, NullKind::Gravity, NullKind::Radiation}) {
    engines.emplace_back([&, null] {
      DetectionOptions options;
      options.null = null;
      options.runs = 3;
      options.contiguous = null == NullKind::Newman;
      options.combine = null == NullKind::Gravity ? Combine::Consensus : Combine::Best;
      return little.communities(options, null == NullKind::Newman ? 2 : 1).labels;
    });
  }
  engines.emplace_back([&] {
    Random random(63);
    Matrix series = randomValues(600, 50, 0, random);
    for (Index unit = 0; unit < 600; ++unit) series[unit][unit % 5] += 6;
    const Graph links = Graph::summing(600, correlationNetwork(series, 0, 0).links);
    return ends(
        fitCorrelations({links}, {NullKind::Correlation, {}, 0, 50}).linksAt(1)->front().links());
  });
  for (Index at = 0; at < sizeOf(engines); ++at) {
    std::vector<Index> alone;
    withThreads(1, [&] { alone = engines[at](); });
    EXPECT_TRUE(engines[at]() == alone) << "engine " << at;
  }
}

}  // namespace

}  // namespace regio::core
