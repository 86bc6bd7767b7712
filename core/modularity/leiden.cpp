#include "core/modularity/leiden.h"

#include <atomic>
#include <cmath>
#include <mutex>

#include "core/base/parallel.h"
#include "core/modularity/node_mover.h"

namespace regio::core {
namespace {

/// Random within windows, so that large maps are still walked through in the order of memory.
std::vector<Index> visitingOrder(Index nodes, Random& random) {
  constexpr Index kWindow = 1024;
  std::vector<Index> order = sequence(nodes);
  for (Index at = 1; at < nodes; ++at)
    std::swap(order[at], order[at - random.below(at % kWindow + 1)]);
  return order;
}

/// One iteration, from the nodes to the coarsest level. False if no node moved.
bool iterate(const ModularityProblem& problem, Optimiser optimiser, double epsilon,
             Partition& result, Random& random, const Progress& progress) {
  const Graph* links = &problem.links;
  Graph coarseLinks;
  Partition nodeOf = Partition::singletons(links->size());
  std::unique_ptr<NullModel> null = problem.null.contracted(nodeOf);
  std::unique_ptr<ContiguityConstraint> contiguity =
      problem.contiguity != nullptr ? problem.contiguity->contracted(nodeOf) : nullptr;
  Partition communities = std::move(result);
  bool moved = false;
  while (true) {
    progress.report(problem.links.size() - links->size(), problem.links.size());
    NodeMover level(*links, *null, contiguity.get(), problem.resolution, epsilon);
    const std::vector<Index> order = visitingOrder(links->size(), random);
    while (level.moveNodes(communities.labels, order, progress)) {
      moved = true;
      if (optimiser == Optimiser::Leiden) break;
    }
    communities = Partition::of(std::move(communities.labels));
    if (communities.count == links->size()) break;

    Partition groups =
        optimiser == Optimiser::Leiden ? level.refine(communities, order, progress) : communities;
    // Around a hub, refining may join only a node or two, and each would then take a level.
    const Index joined = links->size() - groups.count;
    if (joined <= (links->size() - communities.count) / 20) groups = communities;
    std::vector<Index> labels(groups.count);
    for (Index node = 0; node < groups.size(); ++node) labels[groups[node]] = communities[node];
    communities.labels = std::move(labels);
    nodeOf = nodeOf.mergedBy(groups);
    coarseLinks = links->contracted(groups);
    links = &coarseLinks;
    null = null->contracted(groups);
    if (contiguity) contiguity = contiguity->contracted(groups);
  }
  result = Partition::of(nodeOf.mergedBy(communities).labels);
  return moved;
}

template <class Use>
void forRuns(const ModularityProblem& problem, const RunOptions& options, const Progress& progress,
             const Use& use) {
  std::atomic<Index> begun{0};
  parallelFor(options.runs, [&](Index run) {
    const Progress share = progress.step(begun++, options.runs);
    Random random(options.seed, run);
    Partition start = Partition::singletons(problem.links.size());
    // Neighbours need not exchange flows directly, so growing from single units can stall. Every
    // other run therefore starts from the connected pieces of an unconstrained one.
    if (problem.contiguity != nullptr && run % 2 == 0) {
      const ModularityProblem free{problem.links, problem.null, problem.resolution};
      start = problem.contiguity->piecesOf(
          optimise(free, options.optimiser, start, 2, random, share.part(0, 0)));
    }
    use(run,
        optimise(problem, options.optimiser, std::move(start), options.mostRounds, random, share));
  });
}

}  // namespace

double ModularityProblem::value(const Partition& communities) const {
  const double inside = sumOf(links.rowSums([&](Index a, Index b, double weight) {
    return communities[a] == communities[b] ? weight : 0;
  }));
  const Partition nodes = Partition::singletons(links.size());
  return inside - resolution * null.contracted(nodes)->expectedInside(communities);
}

Partition optimise(const ModularityProblem& problem, Optimiser optimiser, Partition start,
                   Index mostRounds, Random& random, const Progress& progress) {
  // Gains at the level of rounding must not count, or nodes could move back and forth for ever.
  const std::vector<double> strengths =
      problem.links.rowSums([](Index, Index, double weight) { return std::abs(weight); });
  const double heaviest = strengths.empty() ? 0 : strengths[positionOfLargest(strengths)];
  const double epsilon = heaviest > 0 ? 1e-12 * heaviest : 1e-9;
  const Index rounds = optimiser == Optimiser::Leiden ? mostRounds : 1;
  for (Index round = 0; round < rounds; ++round) {
    const Progress share = progress.part(round / (round + 2.0), (round + 1) / (round + 3.0));
    if (!iterate(problem, optimiser, epsilon, start, random, share)) break;
  }
  return start;
}

std::vector<Partition> runMany(const ModularityProblem& problem, const RunOptions& options,
                               const Progress& progress) {
  std::vector<Partition> partitions(options.runs);
  forRuns(problem, options, progress,
          [&](Index run, Partition found) { partitions[run] = std::move(found); });
  return partitions;
}

Partition bestRun(const ModularityProblem& problem, const RunOptions& options,
                  const Progress& progress) {
  std::mutex mutex;
  std::pair<double, Index> bestRank{-kInfinity, 0};
  Partition best;
  forRuns(problem, options, progress, [&](Index run, Partition found) {
    const std::pair rank{options.runs > 1 ? problem.value(found) : 0, -run};
    const std::lock_guard lock(mutex);
    if (rank < bestRank) return;
    bestRank = rank;
    best = std::move(found);
  });
  return best;
}

}  // namespace regio::core
