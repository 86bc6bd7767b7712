#include "core/modularity/node_mover.h"

#include "core/base/parallel.h"
#include "core/base/thresholds.h"

namespace regio::core {
namespace {

constexpr Index kBlocks = 8;
/// In place of a community: a new one.
constexpr Index kAlone = -2;

}  // namespace

/// The nodes of one task. The last task is the whole level, which takes what the others left.
struct NodeMover::Block {
  Index number;  ///< kNone for the whole level.
  Accumulator& weightTo;
  std::vector<Index> next;  ///< To be visited again.
  std::vector<Index> left;

  bool isWhole() const { return number == kNone; }
};

std::vector<Index> NodeMover::randomOrder(Index nodes, Random& random) {
  const Index window = std::max(1, thresholds.mostNodesInTurn / 2);
  std::vector<Index> order = sequence(nodes);
  for (Index at = 1; at < nodes; ++at)
    std::swap(order[at], order[at - random.below(at % window + 1)]);
  return order;
}

NodeMover::NodeMover(const Graph& links, NullModel& null, ContiguityConstraint* contiguity,
                     double resolution, double epsilon)
    : links_(links),
      null_(null),
      contiguity_(contiguity),
      resolution_(resolution),
      epsilon_(epsilon),
      prunes_(null.isNeverNegative()),
      blockSize_(
          null.isSeparable() && contiguity == nullptr
              ? thresholds.mostNodesInTurn *
                    blockCount(std::max(1, blockCount(links.size(), thresholds.mostNodesInTurn)),
                               kBlocks)
              : std::max(1, links.size())),
      weightsTo_(std::max(1, blockCount(links.size(), blockSize_))) {}

/// Calls `visit(node, block)`, which returns false to leave the node to the whole level. A block
/// sees only nodes whose links stay within it, and may change only the communities that it owns.
template <class Visit>
void NodeMover::byBlocks(const std::vector<Index>& order, const Progress& progress,
                         const Visit& visit) {
  const auto drain = [&](Block& block, std::vector<Index> queue) {
    const Index first = block.number * blockSize_;
    for (; !queue.empty(); queue = std::exchange(block.next, {})) {
      for (const Index node : queue) {
        if (node % 64 == 0) progress.check();
        const Span<const Index> around = links_.neighbours(node);
        const bool inside = block.isWhole() || around.empty() ||
                            (around[0] >= first && around[around.size() - 1] - first < blockSize_);
        queued_[node] = 0;
        if (inside && visit(node, block)) continue;
        queued_[node] = 1;
        block.left.push_back(node);
      }
    }
  };
  queued_.assign(links_.size(), 0);
  for (const Index node : order) queued_[node] = 1;
  const auto weightTo = [&](Index block) -> Accumulator& {
    return weightsTo_[block] ? *weightsTo_[block] : weightsTo_[block].emplace(links_.size());
  };
  Block whole{kNone, weightTo(0), {}, {}};
  if (weightsTo_.size() == 1) return drain(whole, order);
  const auto settle = [&](Index begin, Index end, std::vector<Index>& left) {
    Block block{begin / blockSize_, weightTo(begin / blockSize_), {}, {}};
    const auto startOf = [&](Index first) {
      return std::partition_point(order.begin(), order.end(),
                                  [&](Index node) { return node < first; });
    };
    drain(block, {startOf(begin), startOf(end)});
    left = std::move(block.left);
  };
  drain(whole, parallelCollect<Index>(links_.size(), blockSize_, settle));
}

bool NodeMover::moveNodes(std::vector<Index>& labels, const std::vector<Index>& order,
                          const Progress& progress) {
  start(labels);
  const std::vector<Index> before = labels;
  std::vector<Index> vacant;
  bool knowsVacant = false;
  byBlocks(order, progress, [&](Index node, Block& block) {
    const Index own = labels[node];
    links_.forEach(node, [&](Index other, double weight) {
      if (other != node) block.weightTo.add(labels[other], weight);
    });
    Index target = bestCommunity(node, own, block.weightTo);
    if (target == own) return true;
    if (!block.isWhole() &&
        (target == kAlone || owners_[own] != block.number || owners_[target] != block.number))
      return false;
    if (target == kAlone) {
      if (!std::exchange(knowsVacant, true))
        vacant = unitsWhere(links_.size(), [&](Index at) { return sizes_[at] == 0; });
      target = vacant.back();
      vacant.pop_back();
    }
    move(node, target, labels);
    if (knowsVacant && sizes_[own] == 0) vacant.push_back(own);
    const auto revisit = [&](Index other) {
      if (labels[other] != target && std::exchange(queued_[other], 1) == 0)
        block.next.push_back(other);
    };
    for (const Index other : links_.neighbours(node)) revisit(other);
    if (contiguity_ != nullptr) contiguity_->forNeighbours(node, revisit);
    return true;
  });
  return labels != before;
}

Partition NodeMover::refine(const Partition& communities, const std::vector<Index>& order,
                            const Progress& progress) {
  std::vector<Index> labels = sequence(links_.size());
  start(labels);
  byBlocks(order, progress, [&](Index node, Block& block) {
    if (sizes_[labels[node]] > 1) return true;
    links_.forEach(node, [&](Index other, double weight) {
      if (other != node && communities[other] == communities[node])
        block.weightTo.add(labels[other], weight);
    });
    const Index target = bestCommunity(node, labels[node], block.weightTo);
    if (target != labels[node]) move(node, target, labels);
    return true;
  });
  return Partition::of(std::move(labels));
}

void NodeMover::start(const std::vector<Index>& labels) {
  null_.clear();
  sizes_.assign(links_.size(), 0);
  owners_.resize(links_.size());
  for (Index node = 0, block = 0; node < links_.size(); ++node) {
    const Index community = labels[node];
    null_.insert(node, community);
    block += node - block * blockSize_ == blockSize_ ? 1 : 0;
    owners_[community] = sizes_[community]++ == 0 || owners_[community] == block ? block : kNone;
  }
  if (contiguity_ != nullptr) contiguity_->assign(labels);
}

/// The best of the node's own community, those in `weightTo`, which it clears, and `kAlone`.
Index NodeMover::bestCommunity(Index node, Index own, Accumulator& weightTo) const {
  Index target = own;
  double toBeat = epsilon_;
  if (sizes_[own] > 1) toBeat += weightTo[own] - resolution_ * null_.expectedOfMember(node, own);
  if (toBeat < 0) {
    target = kAlone;
    toBeat = 0;
  }
  for (const auto& [community, weight] : weightTo.entries()) {
    if (community == own || (prunes_ && weight <= toBeat)) continue;
    if (contiguity_ != nullptr && !contiguity_->canJoin(node, community)) continue;
    const double gain = weight - resolution_ * null_.expected(node, community);
    if (gain <= toBeat) continue;
    target = community;
    toBeat = gain;
  }
  weightTo.clear();
  return target != own && contiguity_ != nullptr && !contiguity_->canLeave(node) ? own : target;
}

void NodeMover::move(Index node, Index target, std::vector<Index>& labels) {
  const Index own = labels[node];
  if (contiguity_ != nullptr) contiguity_->move(node, own, target);
  null_.remove(node, own);
  null_.insert(node, target);
  --sizes_[own];
  ++sizes_[target];
  labels[node] = target;
}

}  // namespace regio::core
