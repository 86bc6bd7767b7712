#include <gmock/gmock.h>

#include "core/graph/colouring.h"
#include "core/graph/components.h"
#include "core/graph/matching.h"
#include "core/graph/split_check.h"
#include "tests/core/support/fixtures.h"

namespace regio::core {
namespace {

using testing::ElementsAre;

TEST(Graph, SumsBothDirectionsAndRepeats) {
  const Graph graph = Graph::summing(2, {{0, 1, 1}, {1, 0, 1}, {0, 1, 3}, {1, 1, 10}});
  EXPECT_EQ(graph.weight(0, 1), 5);
  EXPECT_EQ(graph.weight(1, 0), 5);
  EXPECT_EQ(graph.weight(1, 1), 20);
}

TEST(Graph, SumsDoNotDependOnTheOrderOfRows) {
  Random random(1);
  std::vector<Link> links(200);
  for (Link& link : links) link = {random.below(4), random.below(4), random.uniform()};
  const std::vector<double> strengths = Graph::summing(4, links).strengths();
  random.shuffle(links);
  EXPECT_EQ(Graph::summing(4, links).strengths(), strengths);
}

TEST(Graph, ContractionKeepsInnerWeightAsALoop) {
  const Graph graph = twoTriangles().contracted(Partition::of({0, 0, 0, 1, 1, 1}));
  EXPECT_EQ(graph.weight(0, 0), 6);
  EXPECT_EQ(graph.weight(0, 1), 1);
}

TEST(Graph, SmallAndLargeSubgraphsKeepTheirLinks) {
  using Pair = std::pair<Index, Index>;
  for (const Index length : {10, 1000}) {
    EXPECT_THAT(pairsOf(chain(length).subgraph({2, 3, 5, 6})), ElementsAre(Pair(0, 1), Pair(2, 3)));
  }
  EXPECT_THAT(pairsOf(chain(5).subgraph({0, 1, 3, 4})), ElementsAre(Pair(0, 1), Pair(2, 3)));
  EXPECT_THAT(pairsOf(chain(4).subgraph({1, 2, 3})), ElementsAre(Pair(0, 1), Pair(1, 2)));
}

TEST(Partition, NumbersTheLargestGroupFirst) {
  EXPECT_THAT(Partition::of({5, 2, 2, kNone, 7}).largestFirst().labels,
              ElementsAre(1, 0, 0, kNone, 2));
}

TEST(SplitCheck, AgreesWithCountingPieces) {
  Random random(2);
  for (int trial = 0; trial < 50; ++trial) {
    const Graph graph = randomConnectedGraph(30, random.below(40), random);
    std::vector<Index> colours(30);
    for (Index& colour : colours) colour = random.below(2);
    const Partition regions = pieces(graph, colours);
    SplitCheck check(graph);
    for (Index unit = 0; unit < 30; ++unit) {
      std::vector<Index> without = regions.labels;
      without[unit] = kNone;
      const bool splits = pieces(graph, without).count > regions.count;
      EXPECT_EQ(check.splits(regions.labels, unit), splits);
      EXPECT_EQ(cutNodes(graph, colours)[unit], splits);
    }
  }
}

TEST(Colouring, NeighboursDifferEvenWhenThePaletteIsTooSmall) {
  Random random(3);
  for (const Index links : {0, 100, 5000}) {
    const Graph graph = randomConnectedGraph(60, links, random);
    const std::vector<Index> colours = colouring(graph, 4);
    for (const Link& link : graph.links()) EXPECT_NE(colours[link.a], colours[link.b]);
  }
}

TEST(Matching, IsAsHeavyAsTheBestPermutation) {
  Random random(4);
  for (int trial = 0; trial < 200; ++trial) {
    Matrix weights(6, 6);
    std::vector<Link> pairs;
    for (Index cell = 0; cell < 36; ++cell) {
      if (random.below(2) == 0) continue;
      pairs.push_back({cell / 6, cell % 6, weights[cell / 6][cell % 6] = 1 + random.below(9)});
    }
    double best = 0;
    std::vector<Index> order = sequence(6);
    do {
      double total = 0;
      for (Index left = 0; left < 6; ++left) total += weights[left][order[left]];
      best = std::max(best, total);
    } while (std::next_permutation(order.begin(), order.end()));
    double found = 0;
    for (const Link& pair : heaviestMatching(6, 6, pairs)) found += pair.weight;
    EXPECT_EQ(found, best);
  }
}

TEST(Flows, KeepDirectionsAndThePlacesOffTheMapApart) {
  const Flows flows(3, {{0, 1, 1},
                        {1, 0, 2},
                        {0, 1, 4},
                        {2, 2, 8},
                        {2, kNone, 16},
                        {kNone, 0, 32},
                        {kNone, kNone, 64}});
  EXPECT_EQ(flows.out().weight(0, 1), 5);
  EXPECT_EQ(flows.in().weight(0, 1), 2);
  EXPECT_THAT(flows.toOutside(), ElementsAre(0, 0, 16));
  EXPECT_THAT(flows.fromOutside(), ElementsAre(32, 0, 0));
  EXPECT_THAT(flows.network(true).strengths(), ElementsAre(7, 7, 16));
  EXPECT_THAT(flows.network(false).strengths(), ElementsAre(7, 7, 0));
}

TEST(Flows, TheirNetworkIsTheSumOfBothDirections) {
  Random random(5);
  std::vector<Link> rows(150);
  for (Link& row : rows) row = {random.below(20), random.below(20), 1.0 * random.below(4)};
  const Graph expected = Graph::summing(20, rows);
  const Graph network = flowsAlong(20, rows).network(true, true);
  EXPECT_EQ(pairsOf(network), pairsOf(expected));
  for (Index cell = 0; cell < 400; ++cell)
    EXPECT_EQ(network.weight(cell / 20, cell % 20), expected.weight(cell / 20, cell % 20));
}

}  // namespace
}  // namespace regio::core
