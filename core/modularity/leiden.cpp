#include "core/modularity/leiden.h"

#include <atomic>
#include <cmath>
#include <mutex>

#include "core/base/parallel.h"
#include "core/modularity/node_mover.h"

namespace regio::core {
namespace {

struct Iteration {
  Optimiser optimiser;
  double resolution;
  double epsilon;
  bool movesOnReturn;  ///< Each level moves its border nodes again, once those above are done.
  Index finestNodes;
  Random& random;
  Progress progress;
};

/// The network at one level of an iteration.
struct Level {
  const Graph& links;
  std::unique_ptr<NullModel> null;
  std::unique_ptr<ContiguityConstraint> contiguity;

  Level above(const Graph& contractedLinks, const Partition& groups) const {
    return {contractedLinks, null->contracted(groups),
            contiguity ? contiguity->contracted(groups) : nullptr};
  }
};

/// Moves the nodes of a level, and then groups of them on the levels above. False if none moved.
bool iterate(const Level& level, Partition& communities, const Iteration& how) {
  const Index nodes = level.links.size();
  how.progress.report(how.finestNodes - nodes, how.finestNodes);
  NodeMover mover(level.links, *level.null, level.contiguity.get(), how.resolution, how.epsilon);
  std::vector<Index> order = NodeMover::randomOrder(nodes, how.random);
  const bool isLeiden = how.optimiser == Optimiser::Leiden;
  bool moved = false;
  while (mover.moveNodes(communities.labels, order, how.progress)) {
    moved = true;
    if (isLeiden) break;
  }
  communities = Partition::of(std::move(communities.labels));
  if (communities.count == nodes) return moved;

  Partition groups = isLeiden ? mover.refine(communities, order, how.progress) : communities;
  // Around a hub, refining may join only a node or two, and each would then take a level.
  if (nodes - groups.count <= (nodes - communities.count) / 20) groups = communities;
  Partition coarse{std::vector<Index>(groups.count), communities.count};
  for (Index node = 0; node < nodes; ++node) coarse.labels[groups[node]] = communities[node];
  const Graph links = level.links.contracted(groups);
  if (!iterate(level.above(links, groups), coarse, how)) return moved;
  communities = groups.mergedBy(coarse);
  if (how.movesOnReturn) {
    const std::vector<double> foreign = level.links.rowSums(
        [&](Index a, Index b, double) { return communities[a] != communities[b] ? 1 : 0; });
    eraseIf(order, [&](Index node) { return foreign[node] == 0; });
    mover.moveNodes(communities.labels, order, how.progress);
  }
  communities = Partition::of(std::move(communities.labels));
  return true;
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
  const Partition nodes = Partition::singletons(problem.links.size());
  const Level level{
      problem.links, problem.null.contracted(nodes),
      problem.contiguity != nullptr ? problem.contiguity->contracted(nodes) : nullptr};
  // Moving on return has the gain of a second round, at a third of its cost.
  const bool movesOnReturn = optimiser == Optimiser::Leiden && rounds == 1;
  for (Index round = 0; round < rounds; ++round) {
    const Progress share = progress.part(round / (round + 2.0), (round + 1) / (round + 3.0));
    if (!iterate(
            level, start,
            {optimiser, problem.resolution, epsilon, movesOnReturn, nodes.count, random, share}))
      break;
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
